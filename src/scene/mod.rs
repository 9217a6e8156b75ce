//! Scenes: objects, and the events that happen to them.
//!
//! A scene is the resolver's input, a study's recording and a training corpus. This module has its format, the
//! geometry and colours of its objects, and where a mention lies in its utterance and in time.

#[cfg(feature = "scene")]
pub(crate) mod colour;
#[cfg(feature = "scene")]
mod colour_function;
#[cfg(any(feature = "scene", feature = "understand"))]
mod context;
mod fields;
mod format;
pub mod geometry;
pub mod limits;
pub mod near_miss;
mod referent;
#[cfg(feature = "board")]
mod span;
#[cfg(feature = "board")]
pub mod timing;

#[cfg(any(feature = "scene", feature = "understand"))]
pub use context::{Context, ObjectSummary, PastMention};
pub use format::*;
pub use referent::{Candidate, Moment};
#[cfg(feature = "board")]
pub use span::UtteranceSpan;

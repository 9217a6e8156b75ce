//! Scenes: objects, and the events that happen to them.
//!
//! A scene is the resolver's input, a study's recording and a training corpus. This module has its format, and the
//! geometry and colours of its objects.

#[cfg(feature = "scene")]
pub(crate) mod colour;
mod fields;
mod format;
pub mod geometry;
pub mod limits;

pub use format::*;

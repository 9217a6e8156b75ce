//! What an utterance asks for: clauses, each with an action and with arguments that are objects of the scene.

mod clause;
mod continuation;
mod conversation;
mod frame;
mod grammar;
mod ground;
mod lexicon;
mod options;
mod past;
mod plan;
mod reply;
mod report;
mod resolver;
mod slots;
mod speech;
mod undeclared;
mod utterance;

pub use clause::{Amount, Argument, Clause, Direction, Place, Relation, Size, Spin};
pub use conversation::Conversation;
pub use lexicon::{Actions, MAX_ACTIONS};
pub use options::{Options, TimedWord};
pub use reply::{Reply, ReplyKind};
#[cfg(feature = "scene")]
pub use resolver::native::DialogueWithOptions;
pub use resolver::{Query, Resolved, Resolver};
pub use undeclared::*;
pub use utterance::understand;

pub use crate::scene::{Candidate, Moment};
pub use crate::syntax::{Case, Span};

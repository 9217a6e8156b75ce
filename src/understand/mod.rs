//! What an utterance asks for: clauses, each with an action and with arguments that are objects of the scene.

mod actions;
mod clause;
mod conversation;
mod options;
mod reply;
mod resolver;
mod utterance;

pub use actions::Actions;
pub use clause::{Amount, Argument, Clause, Direction, Place, Relation, Size, Spin};
pub use conversation::Conversation;
pub use options::{Options, TimedWord};
pub use reply::{Reply, ReplyKind};
pub use resolver::{Query, Resolved, Resolver};
pub use utterance::understand;

pub use crate::scene::{Candidate, Moment};
pub use crate::syntax::{Case, Span};

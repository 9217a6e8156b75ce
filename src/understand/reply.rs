//! What a conversation asks of the application after each turn.

use serde::{Deserialize, Serialize};

use super::clause::Clause;
use crate::scene::Candidate;

/// What to do or to say next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null, rename = "ConversationReply"))]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    /// Only `act` is to be carried out.
    pub kind: ReplyKind,
    /// What is to be done, now or once the question is answered. A span is of the utterance that had those words.
    pub clauses: Vec<Clause>,
    /// Whether to undo the last `act` first, as after 「違う」.
    pub takes_back: bool,
    /// The index of the clause that a question is about.
    pub clause: Option<usize>,
    /// The role that a question is about.
    pub role: Option<String>,
    /// For `which`, what to choose from.
    pub options: Vec<Candidate>,
    /// For `confirm` and `unknown`.
    pub unknown_words: Vec<String>,
}

/// The kinds of reply.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ReplyKind {
    /// Carry out the clauses.
    Act,
    /// Ask which objects are meant.
    Which,
    /// Ask for a role that was left out.
    Missing,
    /// Some words are unknown, or it is not plainly a request. Ask whether the clauses are what was meant.
    Confirm,
    /// Some words are unknown, and there is nothing to offer. An open question stays open.
    Unknown,
    /// No object fits the words of a role.
    NotFound,
    /// The landmark or target is the object itself.
    Itself,
    /// The user wants nothing done.
    Declined,
    /// The user agrees, and no question was open.
    Acknowledged,
    /// There was no instruction in it.
    #[default]
    Unclear,
}

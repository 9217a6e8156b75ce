//! The rules of English, in which the verb comes first and a phrase may belong to the noun before it or to the verb.

mod attachment;
mod names;
mod requests;
mod roles;
mod words;

pub use self::requests::tentative_stretches;
use super::rule::Rule;

/// Each list has one pass over the utterance.
pub const PASSES: [&[Rule]; 4] = [words::RULES, names::RULES, attachment::RULES, roles::RULES];

//! The rules of Japanese, in which a modifier comes before its noun and the verb comes last.

mod modifiers;
mod names;
mod requests;
mod roles;
mod words;

pub use self::requests::tentative_stretches;
use super::rule::Rule;

/// Each list has one pass over the utterance.
pub const PASSES: [&[Rule]; 4] = [words::RULES, modifiers::RULES, names::RULES, roles::RULES];

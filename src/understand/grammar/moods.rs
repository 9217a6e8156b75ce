//! Questions and reports that only a word's place in its sentence gives away.

use super::token::Token;
use crate::understand::lexicon::kind::{Class, Kind};
use crate::understand::slots::Mood;

/// "Is the door open?" asks, and "the door is open" reports. After a verb, "is" belongs to a name or a purpose.
pub fn mark_copulas(tokens: &mut [Token]) {
    let (mut is_first, mut has_verb, mut follows_copula) = (true, false, false);
    for token in tokens {
        if token.class == Class::Copula && is_first {
            (token.kind, token.slots.mood) = (Kind::Question, Mood::Report);
        }
        if follows_copula && !has_verb && token.kind == Kind::Verb {
            token.slots.mood = token.slots.mood.max(Mood::Report);
        }
        if token.kind == Kind::Filler {
            follows_copula |= token.class == Class::Copula;
            continue;
        }
        follows_copula = false;
        let is_opener = matches!(token.kind, Kind::Yes | Kind::No | Kind::So | Kind::And | Kind::Sorry | Kind::Pause);
        is_first = token.kind == Kind::Break || (is_first && is_opener);
        has_verb = !is_first && (has_verb || token.kind == Kind::Verb);
    }
}

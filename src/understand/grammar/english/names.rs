//! Joins a noun with the words before it.

use crate::understand::grammar::rule::Rewrite::Join;
use crate::understand::grammar::rule::{Cursor, Rewrite, Rule};
use crate::understand::lexicon::kind::Class;
use crate::understand::lexicon::kind::Kind::*;
use crate::understand::slots::Mood;

pub const RULES: &[Rule] = &[
    Rule {
        name: "all of them",
        examples: &["turn [them both]"],
        apply: |at| matches!(at.kinds, [Pronoun, All, ..]).then_some(Join(2, Name)),
    },
    Rule {
        name: "a noun with its modifiers",
        examples: &["turn [the top left triangle]", "turn [two big triangles]", "turn [that one]", "turn [the banana]"],
        apply: noun_phrase,
    },
    Rule {
        name: "a named place as the object",
        examples: &["turn [the head]"],
        apply: |at| {
            let follows_verb = at.previous() == Verb && at.before.last()?.slots.action().is_some();
            let has_object = at.ahead(2).iter().any(|token| token.kind == With);
            (matches!(at.kinds, [Article, Place, ..]) && follows_verb && !has_object).then_some(Join(2, Name))
        },
    },
    Rule {
        name: "what was done to it",
        examples: &["turn [the one you just nudged]"],
        apply: |at| {
            let verb = 1 + at.optional(1, &[Pronoun]);
            let is_past = at.kind(0) == Name && at.kind(verb) == Verb && at.tokens[verb].slots.mood == Mood::Report;
            is_past.then_some(Join(verb + 1, Name))
        },
    },
    Rule {
        name: "a name that goes on",
        examples: &["turn [the triangle closest to the square]", "turn [all the triangles]"],
        apply: |at| match at.kinds {
            [Name, Name, ..] => Some(Join(2, Name)),
            [Name, Pronoun, Name, ..] if at.tokens[1].class == Class::Medial => Some(Join(3, Name)),
            [Name, Pronoun, ..] if at.tokens[0].class == Class::Plain => Some(Join(2, Name)),
            [Name, Article, ..] if at.tokens[0].class == Class::Plain => Some(Join(1 + phrase_length(at, 1)?, Name)),
            _ => None,
        },
    },
];

fn noun_phrase(at: &Cursor) -> Option<Rewrite> {
    let length = phrase_length(at, 0)?;
    (length > 1 || at.kind(0) != Name).then_some(Join(length, Name))
}

/// How many tokens from `start` are a determiner, modifiers and their noun.
fn phrase_length(at: &Cursor, start: usize) -> Option<usize> {
    let first = &at.tokens[start];
    let has_determiner =
        first.kind == Article || (first.kind == Pronoun && matches!(first.class, Class::Plain | Class::Medial));
    let (mut length, mut has_noun) = (None, false);
    for (index, token) in at.tokens.iter().enumerate().skip(start + usize::from(has_determiner)) {
        let is_noun = token.kind == One || token.class == Class::Noun;
        match token.kind {
            // In "move left blue" the side is the verb's, and in "the left triangle" the noun's.
            Name if !has_determiner && length.is_none() && index > start && !is_noun && first.kind != Number => {
                return None;
            }
            Name | One | Another | All => length = Some(index + 1 - start),
            Unknown if first.kind == Article && !has_noun => length = Some(index + 1 - start),
            Number if first.kind == Article && length.is_none() => length = Some(index + 1 - start),
            Number if first.kind == Pronoun && index == start + 1 && first.class != Class::Medial => length = Some(2),
            Side | Number | Value | State | Place if !has_noun && (has_determiner || length.is_none()) => {}
            Yes | No | Repeat if first.kind == Article && length.is_none() => {}
            _ => break,
        }
        has_noun |= is_noun && token.kind != Unknown;
    }
    length
}

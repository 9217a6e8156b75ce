//! Words that are written in several pieces, and words whose neighbours tell which of two they are.

use crate::understand::clause;
use crate::understand::grammar::rule::Rewrite::{Drop, Join, Replace};
use crate::understand::grammar::rule::{Cursor, Rewrite, Rule, ends_clause};
use crate::understand::grammar::token::Token;
use crate::understand::lexicon::kind::Class;
use crate::understand::lexicon::kind::Kind::*;
use crate::understand::slots::{self, Mood};

pub const RULES: &[Rule] = &[
    Rule {
        name: "an ordinal that orders the steps",
        examples: &["[1st], turn the red one"],
        apply: |at| {
            let length = if matches!(at.kinds, [Number, Nth, ..]) { 2 } else { usize::from(at.kind(0) == Nth) };
            let is_alone = at.previous() != Article && (ends_clause(at.kind(length)) || at.kind(length) == Verb);
            let has_verb = at.verb_before().is_some() || at.kinds.contains(&Verb);
            (length > 0 && is_alone && has_verb).then_some(Drop(length))
        },
    },
    Rule {
        name: "an ordinal",
        examples: &["turn the [2nd] triangle", "turn the [second] triangle"],
        apply: |at| match at.kinds {
            [Number, Nth, ..] => Some(Join(2, Name)),
            [Nth, ..] => Some(Join(1, Name)),
            _ => None,
        },
    },
    Rule {
        name: "no, before what is not to be done",
        examples: &["[no] turning"],
        apply: |at| {
            let is_prohibition = matches!(at.kinds, [No, Verb, ..]) && at.tokens[1].class == Class::Plain;
            let mut dont = at.first_as(Dont);
            dont.slots.mood = Mood::Forbidden;
            is_prohibition.then_some(Replace(1, dont))
        },
    },
    Rule {
        name: "no, as a number of objects",
        examples: &["turn [no] triangles"],
        apply: |at| (at.previous() == Verb && matches!(at.kinds, [No, Name, ..])).then_some(Join(1, Unknown)),
    },
    Rule {
        name: "keep, as in go on",
        examples: &["[keep] turning it"],
        apply: |at| {
            let mut more = Token::plain(Repeat, at.tokens[0].bytes.clone());
            more.slots.repeat = Some(slots::Repeat::More);
            (matches!(at.kinds, [Keep, Verb, ..]) && at.tokens[1].class == Class::Plain).then_some(Replace(1, more))
        },
    },
    Rule {
        name: "a verb as the noun of a light one",
        examples: &["give the red one [a turn]"],
        apply: |at| {
            let is_light = at.verb_before().is_none_or(|verb| verb.slots.verb == Some(slots::Verb::Light));
            let size = at.optional(1, &[Size]);
            let is_noun =
                at.kind(0) == Article && at.kind(1 + size) == Verb && !matches!(at.kind(2 + size), Name | One);
            (is_light && is_noun).then_some(Join(2 + size, Verb))
        },
    },
    Rule {
        name: "how it is wanted",
        examples: &["I'd like the red one [flipped]"],
        apply: |at| {
            let is_wanted = at.verb_before()?.slots.verb == Some(slots::Verb::Light);
            // "The one you flipped" has a word before the participle.
            let follows_name = matches!(at.previous(), Name | One | Pronoun)
                && at.before.last()?.bytes.end + 1 == at.tokens[0].bytes.start;
            let is_last =
                !at.ahead(1).iter().any(|token| matches!(token.kind, Verb | One) || token.class == Class::Noun);
            let mut verb = at.first_as(Verb);
            let is_participle = std::mem::take(&mut verb.slots.mood) == Mood::Report && at.kind(0) == Verb;
            (is_wanted && follows_name && is_last && is_participle).then_some(Replace(1, verb))
        },
    },
    Rule {
        name: "a verb that is a label",
        examples: &["turn the [delete] button", "turn [delete]", "put it next to [delete]"],
        apply: |at| {
            let follows_verb = at.previous() == Verb && at.before.last()?.slots.has_full_verb();
            let is_noun = match at.previous() {
                Article | Possessive | Owner | Of | Relation => true,
                Name => at.kind(1) == Name && at.tokens[1].class == Class::Noun,
                _ => follows_verb && !matches!(at.kind(1), Article | Pronoun),
            };
            (at.kind(0) == Verb && is_noun).then_some(Join(1, Name))
        },
    },
    Rule {
        name: "what the verb is for",
        examples: &["turn it to [face] left", "turn it so the tip [points] left"],
        apply: purpose,
    },
    Rule {
        name: "the subject of a purpose",
        examples: &["turn the red one [so it] points up", "turn it [so its] long side is down"],
        apply: |at| matches!(at.kinds, [So, Pronoun | Possessive, ..]).then(|| Replace(2, at.tokens[0].clone())),
    },
    Rule {
        name: "the way there, before the place itself",
        examples: &["put it [right] next to the square", "move it [down] into the body"],
        apply: way_there,
    },
    Rule {
        name: "the screen as a whole",
        examples: &["move it to the top [of the canvas]"],
        apply: |at| matches!(at.kinds, [Of | At | In, Article, Board, ..]).then_some(Drop(3)),
    },
    Rule {
        name: "two sides of one landmark",
        examples: &["put it [above and to the left] of the square"],
        apply: |at| {
            let side = 2 + at.run(2, &[To, Article]);
            let is_diagonal =
                matches!(at.kinds, [Relation, And, ..]) && at.kind(side) == Side && at.kind(side + 1) == Of;
            is_diagonal.then_some(Join(side + 1, Side))
        },
    },
    Rule {
        name: "two sides, or a side and an edge",
        examples: &["move it to the [top left]", "move it [up and to the right]", "move it [all the way to the left]"],
        apply: two_sides,
    },
    Rule {
        name: "a part of a named place",
        examples: &["put it on the [duck's head]", "put it on the [head of the duck]"],
        apply: |at| match at.kinds {
            [Place, Owner, Place, ..] => Some(Join(3, Place)),
            [Place, Place, ..] => Some(Join(2, Place)),
            [Place, Of | In, Article, Place, ..] => Some(Replace(4, at.tokens[0].clone())),
            _ => None,
        },
    },
    Rule {
        name: "one, as a number",
        examples: &["move it [one] step left", "move it left [one]"],
        apply: |at| {
            let has_object =
                at.before.iter().rev().nth(1).is_some_and(|token| {
                    token.class == Class::Noun || token.class == Class::Anaphor || token.kind == One
                });
            let is_count = at.kind(1) == Unit || at.previous() == By || (at.previous() == Side && has_object);
            let mut number = at.first_as(Number);
            number.slots.amount.number = Some(1.0);
            (at.kind(0) == One && is_count).then_some(Replace(1, number))
        },
    },
    Rule {
        name: "more of an amount",
        examples: &["[another] 90 degrees"],
        apply: |at| {
            let is_more = matches!(at.kinds, [Another, Number | Amount | Size | Unit, ..]);
            is_more.then(|| Replace(1, at.first_as(Repeat)))
        },
    },
    Rule {
        name: "a number with its unit",
        examples: &["turn it [45 degrees]", "turn it [two more times]", "move it [a step] left"],
        apply: |at| match at.kinds {
            [Number, Unit, ..] => Some(Join(2, Amount)),
            [Number, Repeat, Unit, ..] => Some(Join(3, Amount)),
            [Article | Repeat, Unit, ..] if at.kind(2) != Name => {
                let mut amount = Token::joining(&at.tokens[..2], Amount);
                amount.slots.amount.number = Some(1.0);
                Some(Replace(2, amount))
            }
            _ => None,
        },
    },
    Rule {
        name: "a unit without a number",
        examples: &["turn the red [unit]"],
        apply: |at| (at.kind(0) == Unit).then_some(Join(1, Name)),
    },
];

fn purpose(at: &Cursor) -> Option<Rewrite> {
    let mut clause = at.behind().take_while(|token| token.kind != Verb);
    let is_purpose = at.previous() == To || clause.any(|token| token.kind == So);
    let main = at.behind().find(|token| token.kind == Verb)?;
    let mut state = at.first_as(State);
    state.slots.implied = state.slots.action().cloned().or(state.slots.implied.take());
    state.slots.verb = None;
    let is_declared = at.tokens[0].slots.verb != Some(slots::Verb::Undeclared);
    (at.kind(0) == Verb && is_purpose && is_declared && main.slots.has_full_verb()).then_some(Replace(1, state))
}

fn two_sides(at: &Cursor) -> Option<Rewrite> {
    let first = &at.tokens[0].slots.way;
    let and = at.optional(1, &[And]);
    let second = 1 + and + at.run(1 + and, &[To, Article, Over]);
    let later = &at.tokens.get(second).filter(|token| token.kind == Side && at.kind(0) == Side)?.slots.way;
    let is_diagonal = first.side.zip(later.side).is_some_and(|(a, b)| a[0] * b[0] == 0 && a[1] * b[1] == 0);
    // In "move the one on the left up", the first side says which one.
    let is_located = at.previous() == Article && at.before.iter().rev().nth(1).is_some_and(|word| word.kind == At);
    let is_diagonal = is_diagonal && !(is_located && !later.is_extreme && first.side.is_some_and(|[_, y]| y == 0));
    let is_joined = match second {
        1 => is_diagonal || first.side.is_none() || later.side.is_none(),
        // "Up and left 20" and "down to the left of it" each have two things to say.
        _ if matches!(at.kind(second + 1), Number | Amount | Size | Of | Name | One) => false,
        _ => is_diagonal || (first.is_edge && and == 0),
    };
    is_joined.then_some(Join(second + 1, Side))
}

fn way_there(at: &Cursor) -> Option<Rewrite> {
    use clause::Relation::{Away, Until};
    let is_direction =
        at.kind(0) == Side && at.tokens[0].slots.way.side.is_some() && !at.tokens[0].slots.way.is_extreme;
    let noun = 2 + at.optional(2, &[Article]);
    let has_place = match at.tokens.get(1)? {
        relation if relation.kind == Relation => !matches!(relation.slots.way.relation, Some(Away | Until)),
        preposition if matches!(preposition.kind, Over | At | In | To) => {
            let is_center = at.kind(noun) == Side && at.tokens[noun].slots.way.place.is_some();
            is_center || matches!(at.kind(noun), Name | Pronoun | Place)
        }
        _ => false,
    };
    (is_direction && has_place && !matches!(at.previous(), Article | Side | To | Owner | Possessive | State))
        .then_some(Drop(1))
}

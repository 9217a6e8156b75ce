//! Tells a landmark from the object, by the prepositions.

use crate::understand::clause;
use crate::understand::grammar::rule::Rewrite::{Drop, Join, Replace};
use crate::understand::grammar::rule::{Cursor, Rewrite, Rule};
use crate::understand::grammar::token::Token;
use crate::understand::lexicon::kind::Class;
use crate::understand::lexicon::kind::Kind::*;

pub const RULES: &[Rule] = &[
    Rule {
        name: "an apology that corrects",
        examples: &["[sorry], the blue one"],
        apply: |at| {
            let is_request = at.tokens.iter().any(|token| token.slots.has_full_verb());
            (at.kind(0) == Sorry).then_some(if is_request { Drop(1) } else { Join(1, No) })
        },
    },
    Rule {
        name: "a preposition before the object",
        examples: &["make a turn [with] the red one", "turn [on] the red one"],
        apply: |at| {
            let has_object = at.behind().any(|token| matches!(token.kind, Name | Pronoun));
            let takes_landmark = at.action_of(at.verb_before()).is_some_and(|action| action.takes_landmark());
            let is_object = match at.kinds {
                [With, Name | Pronoun, ..] => {
                    !takes_landmark || at.behind().any(|token| token.slots.way.place.is_some())
                }
                [At | To | Of, Name | Pronoun, ..] => {
                    at.verb_before().is_some_and(|verb| verb.slots.has_full_verb())
                        && !takes_landmark
                        && at.previous() == Verb
                }
                _ => false,
            };
            (is_object && !has_object).then_some(Drop(1))
        },
    },
    Rule {
        name: "the object's own side",
        examples: &["put [the left side of] red against the right side of blue"],
        apply: |at| {
            let is_own = at.previous() == Verb && matches!(at.kinds, [Article, Side, Of, Name | Pronoun, ..]);
            (is_own && at.ahead(4).iter().any(|token| matches!(token.kind, Side | Relation))).then_some(Drop(3))
        },
    },
    Rule {
        name: "a preposition that is a relation",
        examples: &[
            "put it [on] the square",
            "put it [in] the square",
            "put it [by] the square",
            "move it [over] the square",
        ],
        apply: preposition,
    },
    Rule {
        name: "the place that it leaves",
        examples: &["move it [from the head]", "move it [from the head] to the body"],
        apply: |at| {
            let place = 1 + at.optional(1, &[Article]);
            (at.kind(0) == From && at.kind(place) == Place).then(|| at.leaving(place + 1))
        },
    },
    Rule {
        name: "a landmark",
        examples: &["put it left of [the square]", "put it on [the square]'s left", "swap it with [the square]"],
        apply: |at| {
            let earlier = |back: usize| at.before.iter().rev().nth(back).map(|token| token.kind);
            // In "put the long side of the red one against it", the owner of a part is the object.
            let is_owner = earlier(1) == Some(Value) && !at.behind().any(|token| matches!(token.kind, Name | Pronoun));
            let is_landmark = match at.previous() {
                Of => !is_owner,
                To | With | From | Relation | At | In => true,
                _ => matches!(at.kinds, [_, Owner, Side | Relation, ..]),
            };
            (matches!(at.kind(0), Name | Pronoun) && is_landmark).then(|| Replace(1, at.first_as(Landmark)))
        },
    },
    Rule {
        name: "its side",
        examples: &["turn red and put blue on [its] left"],
        apply: |at| {
            let has_landmark =
                at.before.iter().rev().take_while(|token| token.kind != Verb).any(|token| token.kind == Landmark);
            let it = Token { class: Class::Same, ..at.first_as(Landmark) };
            (matches!(at.kinds, [Possessive, Side, ..]) && !has_landmark).then_some(Replace(1, it))
        },
    },
];

fn preposition(at: &Cursor) -> Option<Rewrite> {
    let mut relation = at.first_as(Relation);
    let way = &mut relation.slots.way;
    match at.kinds {
        [_, _, Owner, ..] => return None,
        [At, Name | Pronoun, ..] => {
            way.relation = Some(clause::Relation::On);
        }
        [In, Name | Pronoun, ..] => way.relation = Some(clause::Relation::In),
        [By, Name | Pronoun, ..] => way.relation = Some(clause::Relation::Touching),
        [Over, Name | Pronoun, ..] => way.side = Some([0, -1]),
        _ => return None,
    }
    Some(Replace(1, relation))
}

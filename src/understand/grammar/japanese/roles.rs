//! Tells a landmark from the object, by the particles.

use crate::understand::clause;
use crate::understand::grammar::rule::Rewrite::{Drop, Join, Replace};
use crate::understand::grammar::rule::{Cursor, Rewrite, Rule};
use crate::understand::lexicon::action::DIRECTION;
use crate::understand::lexicon::kind::Class;
use crate::understand::lexicon::kind::Kind::*;

pub const RULES: &[Rule] = &[
    Rule {
        name: "an apology that corrects",
        examples: &["[ごめん]、青", "[ごめん]、右"],
        apply: |at| {
            let is_request = at.tokens.iter().any(|token| token.slots.has_full_verb());
            (at.kind(0) == Sorry).then_some(if is_request { Drop(1) } else { Join(1, No) })
        },
    },
    Rule {
        name: "the object's own side",
        examples: &["赤[の右側を]青の左にくっつけて", "赤[の右側を]青にくっつけて"],
        apply: own_side,
    },
    Rule {
        name: "what it is to become",
        examples: &["やっぱり[青に]して"],
        apply: |at| {
            let is_becoming =
                matches!(at.kinds, [Name | Pronoun, To, Verb, ..]) && at.tokens[2].class == Class::Becoming;
            // With an object it asks for a change that no action makes. Without one, it chooses.
            let kind = if at.previous() == Object { Unknown } else { Name };
            is_becoming.then(|| Replace(2, at.first_as(kind)))
        },
    },
    Rule {
        name: "a landmark",
        examples: &["赤を[青]の右に", "赤を[青]にくっつけて", "赤を[青]と交換して", "赤を[青]の長い辺に"],
        apply: |at| {
            let is_landmark = match at.kinds.get(1..)? {
                [Link, Value, next, ..] => matches!(next, To | With | UpTo),
                [Link, Side, Object, ..] => false,
                [Link, ..] => matches!(at.kind(2 + at.run(2, &[Size, Repeat, Amount])), Side | Relation | Place | One),
                [From, ..] => !at.ahead(2).is_empty(),
                [To | With | UpTo | Relation, ..] => true,
                [Verb, ..] => at.previous() == Object && at.action_of(at.tokens.get(1))?.takes_landmark(),
                _ => false,
            };
            (matches!(at.kind(0), Name | Pronoun) && is_landmark).then(|| Replace(1, at.first_as(Landmark)))
        },
    },
    Rule {
        name: "the place that it leaves",
        examples: &["赤を[頭から]動かして", "赤を[頭から]胴体へ"],
        apply: |at| matches!(at.kinds, [Place, From, ..]).then(|| at.leaving(2)),
    },
    Rule {
        name: "toward a landmark",
        examples: &["赤を青の[方]へ動かして"],
        apply: |at| {
            let mut toward = at.first_as(Relation);
            toward.slots.way.relation = Some(clause::Relation::Toward);
            matches!(at.kinds, [One, To | UpTo, ..]).then_some(Replace(1, toward))
        },
    },
    Rule {
        name: "as far as it goes",
        examples: &["赤を[上まで]動かして"],
        apply: |at| {
            let particle = at.optional(1, &[To]);
            let mut edge = at.first_as(Side);
            edge.slots.way.is_edge = edge.slots.way.side.is_some();
            let is_far = at.kind(0) == Side && at.kind(particle + 1) == UpTo && at.previous() != Link;
            is_far.then_some(Replace(particle + 2, edge))
        },
    },
    Rule {
        name: "an object that is no name",
        examples: &["[45度]を消して"],
        apply: |at| {
            let is_faced = at.action_of(at.tokens.get(2)).is_some_and(|action| action.has(DIRECTION));
            let is_odd = matches!(at.kinds, [Number | Amount | Size | Relation | Spin, Object, Verb, ..]) && !is_faced;
            (is_odd && at.previous() != Link).then_some(Join(1, Name))
        },
    },
];

/// The side with which it meets the landmark, unless the clause names the landmark's side too.
fn own_side(at: &Cursor) -> Option<Rewrite> {
    if !matches!(at.kinds, [Link, Side, Object, ..]) || !matches!(at.previous(), Name | Pronoun) {
        return None;
    }
    let mut side = at.tokens[1].clone();
    side.slots.way.relation = Some(clause::Relation::Until);
    Some(if at.ahead(3).iter().any(|token| token.kind == Side) { Drop(3) } else { Replace(3, side) })
}

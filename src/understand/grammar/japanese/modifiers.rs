//! Words that could be about the action, but here describe an object.

use crate::understand::grammar::rule::Rewrite::{Join, Replace};
use crate::understand::grammar::rule::{Cursor, Rewrite, Rule};
use crate::understand::grammar::token::Token;
use crate::understand::lexicon::action::{AMOUNT, ANGLE, DIRECTION};
use crate::understand::lexicon::kind::Class;
use crate::understand::lexicon::kind::Kind::{self, *};
use crate::understand::slots::{Mood, Repeat};

/// After these, what came before is an object.
pub const CASES: &[Kind] = &[Object, Topic, Too];

pub const RULES: &[Rule] = &[
    Rule {
        name: "what was done to it",
        examples: &["[右に寄せたやつ]を回して", "[はめたの]を右に"],
        apply: |at| {
            let manner = match at.kinds {
                [Side | Place | Amount | Spin, To, ..] | [Side, Object, ..] => 2,
                [Size | Spin | Amount, ..] => 1,
                _ => 0,
            };
            let word = at.tokens.get(manner)?;
            let is_past = word.class == Class::Deed || (word.kind == Verb && word.slots.mood == Mood::Report);
            let is_before_noun = matches!(at.kind(manner + 1), Name | Link | One);
            (is_past && is_before_noun).then_some(Join(manner + 2, Name))
        },
    },
    Rule {
        name: "an ordinal",
        examples: &["[左から2番目]の三角を回して", "[2番目に]大きい三角を回して"],
        apply: |at| {
            let start = if matches!(at.kinds, [Side, From, ..]) { 2 } else { 0 };
            let is_ordinal = matches!(at.kinds[start..], [Number, Nth, ..]);
            let is_graded = at.kind(start + 2) == To && at.kind(start + 3) == Name;
            is_ordinal.then_some(Join(start + 2 + usize::from(is_graded), Name))
        },
    },
    Rule {
        name: "one more step, or the other one",
        examples: &["[もう一つ]左", "[もう一つ]の三角を回して"],
        apply: |at| {
            let is_step = matches!(at.kind(1), Side | Spin | By) && at.kind(2) != Link;
            (at.kind(0) == Another).then_some(Join(1, if is_step { Amount } else { Name }))
        },
    },
    Rule {
        name: "a count of objects, or of steps", examples: &["三角[2つ]を回して", "下に[三つ]"], apply: count
    },
    Rule {
        name: "more of an amount",
        examples: &["[あと]90度", "[もう]右"],
        apply: |at| {
            let is_more = matches!(at.kind(1), Number | Amount | Counter | Size | Side | Break | Pause);
            (at.kind(0) == Still && is_more).then(|| {
                let mut more = at.first_as(Kind::Repeat);
                more.slots.repeat = Some(Repeat::More);
                Replace(1, more)
            })
        },
    },
    Rule {
        name: "the one on a side, or that way",
        examples: &["大きい三角の[右の方]を回して", "[右のほう]に動かして"],
        apply: |at| {
            let link = at.optional(1, &[Link]);
            let is_object = CASES.contains(&at.kind(link + 2)) || matches!(at.kind(link + 2), Not | NotOne);
            let is_faced = at.action_of(at.tokens.get(link + 3)).is_some_and(|action| action.requires(DIRECTION));
            let kind = if is_object && !is_faced { Name } else { Side };
            (at.kind(0) == Side && at.kind(link + 1) == One).then_some(Join(link + 2, kind))
        },
    },
    Rule {
        name: "the way that it faces",
        examples: &["[上向きの三角]を回して", "[とんがりが左向きの]を回して"],
        apply: |at| {
            let start = if matches!(at.kinds, [Value, Topic, ..]) { 2 } else { 0 };
            let is_state = matches!(at.kinds[start..], [Side, State, Link | Name, ..]) && at.kind(start + 3) != Value;
            let noun = usize::from(at.kind(start + 2) == Link && at.kind(start + 3) == Name);
            is_state.then_some(Join(start + 3 + noun, Name))
        },
    },
    Rule {
        name: "a side with the word that it is the direction of",
        examples: &["赤を[上向き]にして"],
        apply: |at| matches!(at.kinds, [Side, State, ..]).then_some(Join(2, State)),
    },
    Rule {
        name: "where it is",
        examples: &["[右の三角]を回して", "正方形の[隣の三角]を回して", "[右の]を回して", "[一番大きい]三角を回して"],
        apply: located,
    },
    Rule {
        name: "a place as the object",
        examples: &["[右]を回して", "[ここ]を回して"],
        apply: |at| {
            let is_first = !matches!(at.previous(), Object | Topic | Too | Name | Link | Size);
            let is_faced = at.action_of(at.tokens.get(2)).is_some_and(|action| action.requires(DIRECTION));
            let is_object = match at.kinds {
                [Side, Object, next, ..] => is_first && *next != State && !is_faced,
                [Place, Object | Too, ..] => is_first,
                _ => false,
            };
            is_object.then_some(Join(1, Name))
        },
    },
    Rule {
        name: "an unknown noun",
        examples: &["[バナナ]を回して"],
        apply: |at| {
            let is_noun = matches!(at.kinds, [Unknown, Object | Topic | Link | Too | With, ..]);
            is_noun.then_some(Join(1, Name))
        },
    },
];

fn count(at: &Cursor) -> Option<Rewrite> {
    let has_amount =
        |verb: &Token| at.action_of(Some(verb)).is_none_or(|action| action.has(AMOUNT) || action.has(ANGLE));
    let follows_noun = matches!(at.previous(), Name | Link) && !matches!(at.kind(1), By);
    let is_noun = CASES.contains(&at.kind(1)) || matches!(at.kind(1), Link | With | Name | All);
    let is_step = !follows_noun && !is_noun && at.ahead(1).last().is_none_or(has_amount);

    (at.kind(0) == Counter).then_some(Join(1, if is_step { Amount } else { Name }))
}

fn located(at: &Cursor) -> Option<Rewrite> {
    let ends_phrase =
        |kind| CASES.contains(&kind) || matches!(kind, Link | Verb | Pause | Break | Not | NotOne | With | To | Size);
    match at.kinds {
        [Side | Relation | Place | Value, Link, Name | One | All | Unknown, ..] => Some(Join(3, Name)),
        [Side | Relation | Place | Value, Link, ..] if ends_phrase(at.kind(2)) => Some(Join(2, Name)),
        [Side, From, Name, Link, ..] if at.previous() != Link => Some(Join(3, Name)),
        [Side, Link, Counter | Another, ..] => Some(Join(3, Name)),
        // 一番 is an edge only before a side.
        [Side, Name, ..] if at.tokens[0].slots.way.side.is_none() && at.tokens[0].slots.way.is_edge => {
            Some(Join(2, Name))
        }
        [Side, Name, Object | Topic | Too, ..] if !matches!(at.previous(), Name | Object | Topic | Size) => {
            Some(Join(2, Name))
        }
        _ => None,
    }
}

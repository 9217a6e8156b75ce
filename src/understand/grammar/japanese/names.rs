//! Joins the words of one expression, for the resolver to read as a whole.

use crate::understand::grammar::rule::Rewrite::{Drop, Join, Replace};
use crate::understand::grammar::rule::Rule;
use crate::understand::grammar::token::Token;
use crate::understand::lexicon::kind::Class;
use crate::understand::lexicon::kind::Kind::*;

pub const RULES: &[Rule] = &[
    Rule {
        name: "all of them",
        examples: &["[全部]右に", "[三角を両方]回して"],
        apply: |at| match at.kinds {
            [All, ..] => Some(Join(1, Name)),
            [Name | Pronoun, All, ..] => Some(Join(2, Name)),
            [Name | Pronoun, Object | Topic, All, ..] => Some(Join(3, Name)),
            _ => None,
        },
    },
    Rule {
        name: "a count after the particle",
        examples: &["[三角を2つ]削除して"],
        apply: |at| {
            let is_count = || at.tokens[2].class == Class::Plain && at.kind(3) == Verb;
            (matches!(at.kinds, [Name, Object, Name, ..]) && is_count()).then_some(Join(3, Name))
        },
    },
    Rule {
        name: "a modifier and its noun",
        examples: &["[赤い三角]を回して", "[青い方]を回して"],
        apply: |at| {
            // Speech drops particles, as in 「三角青の右に」.
            let is_new_name = || at.tokens[0].class == Class::Noun && at.tokens[1].class == Class::Colour;
            (matches!(at.kinds, [Name, Name | One, ..]) && !is_new_name()).then_some(Join(2, Name))
        },
    },
    Rule {
        name: "two nouns linked by の",
        examples: &["[緑の三角]を回して", "[それの右の三角]を回して"],
        apply: |at| match at.kinds {
            [Name | Pronoun, Link, One, To | UpTo, ..] => None,
            [Name | Pronoun, Link, Name | One | All, ..] | [Place, Link, Name, ..] => Some(Join(3, Name)),
            _ => None,
        },
    },
    Rule {
        name: "the one on a landmark's side",
        examples: &["[正方形の左]を回して"],
        apply: |at| {
            let has_landmark = at.ahead(4).iter().any(|token| matches!(token.kind, To | With));
            let is_located = matches!(at.kinds, [Name | Pronoun, Link, Side | Relation, Object, ..]);
            (is_located && !has_landmark).then_some(Join(3, Name))
        },
    },
    Rule {
        name: "の as the noun",
        examples: &["[赤いの]を回して"],
        apply: |at| {
            let is_linked =
                matches!(at.kind(2), Side | Relation | Value | Place | State | One | Amount | Repeat | Size);
            (matches!(at.kinds, [Name, Link, ..]) && !is_linked).then_some(Join(2, Name))
        },
    },
    Rule {
        name: "a list",
        examples: &["[赤と青]を回して", "[赤も青]も回して"],
        apply: |at| match at.kinds {
            [Name | Pronoun, With | Or, Name | Pronoun, ..] => Some(Replace(3, Token::listing(&at.tokens[..3]))),
            [Name, Pause, Name, Object | With, ..] if at.previous() != Verb => Some(Join(3, Name)),
            [Name | Pronoun, Too, Name | Pronoun, Too, ..] => Some(Join(3, Name)),
            _ => None,
        },
    },
    Rule {
        name: "the one that is not",
        examples: &["[青じゃないほう]の三角を回して"],
        apply: |at| matches!(at.kinds, [Name | Pronoun, NotOne, Name | Link | One, ..]).then_some(Join(3, Name)),
    },
    Rule {
        name: "an object as the measure",
        examples: &["赤を[ピース]1つ分右へ"],
        apply: |at| {
            let is_measure = matches!(at.kinds, [Name, Amount, ..]) && at.previous() == Object;
            (is_measure && at.tokens[0].bytes.end == at.tokens[1].bytes.start).then_some(Drop(1))
        },
    },
];

//! Words that are written in several pieces, and words whose neighbours tell which of two they are.

use crate::understand::grammar::rule::Rewrite::{Drop, Join, Replace};
use crate::understand::grammar::rule::{Cursor, Rewrite, Rule};
use crate::understand::grammar::token::Token;
use crate::understand::lexicon::kind::Class;
use crate::understand::lexicon::kind::Kind::{self, *};
use crate::understand::slots::{self, Mood};

pub const RULES: &[Rule] = &[
    Rule {
        name: "a pause within a phrase",
        examples: &["右の[、]大きい三角を回して", "赤と[、]青を回して"],
        apply: |at| (at.kind(0) == Pause && matches!(at.previous(), Link | With)).then_some(Drop(1)),
    },
    Rule {
        name: "a reason",
        examples: &["行き過ぎた[から]戻して", "赤は回した[から]青を動かして"],
        apply: |at| {
            let mut reason = Token { class: Class::Then, ..Token::plain(Question, at.tokens[0].bytes.clone()) };
            reason.slots.mood = Mood::Report;
            let follows_predicate = matches!(at.previous(), Verb | Repeat | Question | Topic | Keep | Yes);
            (at.kind(0) == From && follows_predicate).then_some(Replace(1, reason))
        },
    },
    Rule {
        name: "a verb that is negated apart from its ending",
        examples: &["[回転はしないで]", "[回すのはだめ]", "[回転は不要]"],
        apply: negated_apart,
    },
    Rule {
        name: "what another thing is done in place of",
        examples: &["赤を[回す代わりに]青を回して"],
        apply: |at| {
            let is_bare = matches!(at.kinds, [Verb, Instead, ..]) && at.tokens[0].class == Class::Bare;
            (is_bare && at.tokens[1].class == Class::InPlace).then(|| {
                let mut verb = Token::joining(&at.tokens[..2], Verb);
                verb.slots.mood = Mood::Forbidden;
                Replace(2, verb)
            })
        },
    },
    Rule {
        name: "a verb that is the object of a light one",
        examples: &["赤の[回転をやって]", "赤を[鏡写しにして]"],
        apply: |at| {
            let is_light = || at.tokens[0].class == Class::Bare && at.tokens[2].slots.verb == Some(slots::Verb::Light);
            (matches!(at.kinds, [Verb, Object | Too | To, Verb, ..]) && is_light()).then_some(Join(3, Verb))
        },
    },
    Rule {
        name: "a verb that is a label",
        examples: &["[削除]ボタンを回して", "[削除]を回して", "赤を[削除]の右に置いて"],
        apply: verb_as_label,
    },
    Rule {
        name: "the one that is meant",
        examples: &["違う、[動かしたいのは]青"],
        apply: |at| {
            let is_cleft =
                matches!(at.kinds, [Verb, Link, Topic, Name, ..]) && at.ahead(3).iter().all(|token| token.kind != Verb);
            (is_cleft && at.tokens[0].slots.mood == Mood::Order).then_some(Drop(3))
        },
    },
    Rule {
        name: "a verb that is only spoken of",
        examples: &["[回転は]明日"],
        apply: |at| {
            let topic = 1 + at.optional(1, &[Link]);
            let is_detailed = matches!(at.kind(topic + 1), Number | Amount | Side | Spin);
            (at.kind(0) == Verb && at.kind(topic) == Topic && !is_detailed).then(|| {
                let mut verb = Token::joining(&at.tokens[..=topic], Verb);
                verb.slots.mood = verb.slots.mood.max(Mood::Report);
                Replace(topic + 1, verb)
            })
        },
    },
    Rule {
        name: "what the next verb is for",
        examples: &["左を[向くように]回して"],
        apply: |at| {
            let is_purpose = at.kind(0) == Verb && at.tokens[0].class == Class::Purpose;
            (is_purpose && at.ahead(1).last()?.kind == Verb).then(|| {
                let mut state = at.first_as(State);
                state.slots.implied = state.slots.action().cloned().or(state.slots.implied.take());
                state.slots.verb = None;
                Replace(1, state)
            })
        },
    },
    Rule {
        name: "the screen as a whole",
        examples: &["赤を[画面の]右端へ"],
        apply: |at| (at.kind(0) == Board).then(|| Drop(1 + at.optional(1, &[Link, By]))),
    },
    Rule {
        name: "two sides, or a side and an edge",
        examples: &["赤を[右上]に", "赤を[左の端]まで", "赤を[一番右]に"],
        apply: |at| match at.kinds {
            [Side, Side, ..] if !is_other_way(&at.tokens[0], &at.tokens[1]) => Some(Join(2, Side)),
            [Side, Link, Side, ..] if at.tokens[2].slots.way.side.is_none() => Some(Join(3, Side)),
            _ => None,
        },
    },
    Rule {
        name: "where it comes from",
        examples: &["赤を[左から]右へ動かして"],
        apply: |at| {
            let is_origin = matches!(at.kinds, [Side, From, Side, ..]) && at.tokens[2].slots.way.side.is_some();
            (is_origin && at.previous() != Link && at.kind(3) != Link).then_some(Drop(2))
        },
    },
    Rule {
        name: "a part of a named place",
        examples: &["赤を[あひるの頭]に置いて"],
        apply: |at| matches!(at.kinds, [Place, Link, Place, ..]).then_some(Join(3, Place)),
    },
    Rule {
        name: "a number with its unit",
        examples: &["赤を[45度]回して"],
        apply: |at| matches!(at.kinds, [Number, Unit, ..]).then_some(Join(2, Amount)),
    },
    Rule {
        name: "a number of things",
        examples: &["三角[2つ]を回して"],
        apply: |at| matches!(at.kinds, [Number, Counter, ..]).then_some(Join(2, Counter)),
    },
];

fn is_other_way(first: &Token, second: &Token) -> bool {
    let sides = first.slots.way.side.zip(second.slots.way.side);
    sides.is_some_and(|(a, b)| a[0] * b[0] < 0 || a[1] * b[1] < 0)
}

fn negated_apart(at: &Cursor) -> Option<Rewrite> {
    let link = at.optional(1, &[Link]);
    let next = 1 + link + at.optional(1 + link, &[Topic, Object, Too]);
    let word = at.tokens.get(next).filter(|_| at.kind(0) == Verb)?;
    let is_negative = match word.kind {
        Verb => word.slots.verb == Some(slots::Verb::Light) && word.slots.mood != Mood::Order,
        Dont | Keep | No => next > 1 || at.tokens[0].bytes.end == word.bytes.start,
        _ => false,
    };
    let mut verb = Token::joining(&at.tokens[..=next], Verb);
    if word.kind == No {
        verb.slots.mood = Mood::Forbidden;
    }
    is_negative.then_some(Replace(next + 1, verb))
}

fn verb_as_label(at: &Cursor) -> Option<Rewrite> {
    let (verb, next) = (&at.tokens[0], at.tokens.get(1)?);
    let has_later_verb = || at.ahead(2).iter().any(|token| token.kind == Verb);
    let is_noun = match next.kind {
        Name | Unknown => verb.bytes.end == next.bytes.start && next.class != Class::Colour,
        Link => at.kind(2) != Topic,
        Kind::Object | To | With | Too | Relation => has_later_verb(),
        _ => false,
    };
    (verb.kind == Verb && verb.class == Class::Bare && is_noun).then_some(Join(1, Name))
}

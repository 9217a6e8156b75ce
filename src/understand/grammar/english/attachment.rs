//! Whether a phrase after a noun describes it, or tells the verb where to.
//!
//! It describes the noun if the verb has no use for it, or if something later in the clause tells the verb.

use crate::understand::clause;
use crate::understand::grammar::rule::Rewrite::{Join, Replace};
use crate::understand::grammar::rule::{Cursor, Rewrite, Rule, ends_clause};
use crate::understand::grammar::token::Token;
use crate::understand::lexicon::action::{DIRECTION, PLACE};
use crate::understand::lexicon::kind::Kind::*;
use crate::understand::slots::{self, HERE};

pub const RULES: &[Rule] = &[
    Rule {
        name: "an owner, or a whole",
        examples: &["turn [two of the triangles]", "turn [the square's twin]", "turn [the bigger of the triangles]"],
        apply: |at| {
            matches!(at.kinds, [Name, Of | Owner, Name | Pronoun, ..] | [Number, Of, Name | Pronoun, ..])
                .then_some(Join(3, Name))
        },
    },
    Rule {
        name: "where an ordinal counts from",
        examples: &["turn [the first triangle from the left]"],
        apply: |at| {
            let is_counted = matches!(at.kinds, [Name, From, Article, Side, ..]) && at.kind(4) != Of;
            is_counted.then_some(Join(4, Name))
        },
    },
    Rule {
        name: "a relative clause",
        examples: &["turn [the triangle that's red]", "move [the one that's on the left] up"],
        apply: |at| {
            let start = 2 + at.optional(2, &[Not]);
            let word = || matches!(at.kind(start), Name | Value | Side).then_some(1);
            let length = spot(at, start).or_else(|| link(at, start)).or_else(|| facing(at, start)).or_else(word)?;
            let is_relative = matches!(at.kinds, [Name, Which, ..] | [Name, Pronoun, Relation | State, ..]);
            is_relative.then_some(Join(start + length, Name))
        },
    },
    Rule {
        name: "the way that it faces",
        examples: &["turn [the triangle pointing down]"],
        apply: |at| {
            let length = facing(at, 1).filter(|_| at.kind(0) == Name)?;
            let is_placed =
                at.action_of(at.verb_before()).is_some_and(|action| !action.has(DIRECTION) && action.has(PLACE));
            let is_described = at.verb_before().is_some_and(|verb| verb.slots.has_full_verb()) && !is_placed;
            is_described.then_some(Join(1 + length, Name))
        },
    },
    Rule {
        name: "where it is",
        examples: &["turn [the triangle on the right]", "put [the triangle on the left] in the middle"],
        apply: |at| {
            let length = spot(at, 1).filter(|_| at.kind(0) == Name)?;
            let is_named_place = at.kind(length) == Place;
            let is_destination = match at.verb_before() {
                _ if is_landmark(at) => false,
                None => is_named_place,
                Some(verb) => match at.action_of(Some(verb)) {
                    Some(action) => action.has(PLACE) && (!action.has(DIRECTION) || at.kind(1) != At || is_named_place),
                    None => verb.slots.verb == Some(slots::Verb::Light) || is_named_place,
                },
            };
            // In "the gap under the square", what follows says which gap.
            let is_narrowed = is_named_place
                && (link(at, 1 + length).is_some() || spot(at, 1 + length).is_some())
                && at.kind(1 + length) != To;
            (!is_destination || (has_later_way(at, 1 + length, true) && !is_narrowed)).then_some(Join(1 + length, Name))
        },
    },
    Rule {
        name: "what it is next to",
        examples: &["turn [the triangle next to the square]", "move [the piece next to the square] up"],
        apply: beside,
    },
    Rule {
        name: "a list",
        examples: &[
            "turn [the red one and the blue one]",
            "put it between [red and blue]",
            "turn [red, blue] and green",
        ],
        apply: list,
    },
];

/// The length of "on the left" at `start`.
fn spot(at: &Cursor, start: usize) -> Option<usize> {
    let place = start + 1 + at.optional(start + 1, &[Article]);
    let is_place = at.kind(place) == Place && at.tokens[place].slots.way.place.as_deref() != Some(HERE);
    let is_near = at.tokens.get(start)?.slots.way.relation == Some(clause::Relation::Near);
    let is_spot = (matches!(at.kind(start), At | In) || is_near)
        && (at.kind(place) == Side || is_place)
        && !matches!(at.kind(place + 1), Of | Place);
    is_spot.then_some(place + 1 - start)
}

/// The length of "next to the square" or "to the left of it" at `start`.
fn link(at: &Cursor, start: usize) -> Option<usize> {
    let side = start + at.optional(start, &[At, In, To]);
    let side = side + at.optional(side, &[Article]);
    let name = match at.kinds.get(start..)? {
        _ if at.kind(side) == Side && at.kind(side + 1) == Of => side + 2,
        [Relation, ..] if !is_gradual(at, start) => start + 1,
        [At | In | By | With | From | To | Over, ..] => start + 1,
        _ => return None,
    };
    let is_pair = at.tokens[start].slots.way.relation == Some(clause::Relation::Between);
    let pair = if is_pair && at.kind(name + 1) == And && at.kind(name + 2) == Name { 2 } else { 0 };
    let side = if matches!(at.kinds.get(name + 1..), Some([Owner, Side, ..])) { 2 } else { 0 };
    matches!(at.kind(name), Name | Pronoun).then_some(name + pair + side + 1 - start)
}

fn is_gradual(at: &Cursor, offset: usize) -> bool {
    use clause::Relation::{Away, Toward, Until};
    matches!(at.tokens[offset].slots.way.relation, Some(Toward | Away | Until))
}

/// The length of "pointing to the left" at `start`.
fn facing(at: &Cursor, start: usize) -> Option<usize> {
    let side = start + 1 + at.run(start + 1, &[To, Article]);
    (at.kind(start) == State && at.kind(side) == Side).then_some(side + 1 - start)
}

/// Whether the name at the cursor follows a preposition.
fn is_landmark(at: &Cursor) -> bool {
    let is_owner = at.previous() == Of && at.before.iter().rev().nth(1).is_some_and(|token| token.kind == Value);
    matches!(at.previous(), Of | To | With | From | Relation | At | In | By | Over) && !is_owner
}

/// Whether the clause tells its verb where to, from `offset` on.
fn has_later_way(at: &Cursor, offset: usize, counts_spot: bool) -> bool {
    // "On the left" after a landmark describes the landmark.
    let described =
        if counts_spot { 0 } else { spot(at, offset).filter(|&n| at.kind(offset + n - 1) == Side).unwrap_or(0) };
    let start = offset + described;
    let is_way = |index: usize| match at.kind(index) {
        // A bare "touching" only adds to the place before it.
        Relation => is_gradual(at, index) || !ends_clause(at.kind(index + 1)),
        At | In | By => matches!(at.kind(index + 1), Name | Pronoun),
        kind => matches!(kind, Side | Place | Spin | State | To | With | Over),
    };
    (start..start + at.ahead(start).len()).take_while(|&index| at.kind(index) != Possessive).any(is_way)
}

fn beside(at: &Cursor) -> Option<Rewrite> {
    let length = link(at, 1).filter(|_| at.kind(0) == Name)?;
    let verb = at.verb_before();
    let is_wanted = match at.action_of(verb) {
        // A target follows a bare preposition, as in "swap it with the square".
        Some(action) if !action.has(PLACE) => action.takes_landmark() && matches!(at.kind(1), With | To),
        Some(_) => at.kind(1) != From,
        None => verb.is_none_or(|verb| verb.slots.verb == Some(slots::Verb::Light)) && !at.tokens[0].is_vague,
    };
    let is_last = !has_later_way(at, 1 + length, false) || matches!(at.kind(1), To | With) && length == 2;
    let is_destination = is_wanted && is_last && (!is_landmark(at) || at.previous() == From);
    (!is_destination).then_some(Join(1 + length, Name))
}

fn list(at: &Cursor) -> Option<Rewrite> {
    let joint = at.run(1, &[Pause, And, Or]);
    if !matches!(at.kind(0), Name | Pronoun) || joint == 0 || !matches!(at.kind(1 + joint), Name | Pronoun) {
        return None;
    }
    let next = at.kind(2 + joint);
    let is_listed = at.kind(joint) != Pause || matches!(at.kinds[2 + joint..], [And | Or | Pause, Name | And | Or, ..]);
    let is_pair = at.before.last().is_some_and(|token| token.slots.way.relation == Some(clause::Relation::Between));
    // In "put red next to blue and green above it", the second name begins a clause.
    let is_own_clause = is_landmark(at) && !is_pair && !ends_clause(next);
    let is_denied = at.previous() == Not && at.kind(joint) != Or;
    (is_listed && !is_own_clause && !is_denied).then(|| Replace(2 + joint, Token::listing(&at.tokens[..2 + joint])))
}

//! Joins neighbouring tokens into words: 右 上, 2 番目, 一番 左, 上 向き, 赤 くない.

use std::ops::Range;

use super::item::{Item, neighbour};
use super::repairs::{apply_repairs, unmarked_repair};
use super::rows::row_or_column;
use super::senses::{DIRECTIONS, Mark, Sense};
use super::token::Token;
use crate::reference::graph::{Axis, Concept, Node, Relation};
use crate::scene::geometry::dot;

/// The items of an expression. Unknown words, fillers and particles are gone.
pub fn items(text: &str, tokens: &[Token]) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let is_preposition = !token.head_final && (token.is(Mark::Dative) || token.is(Mark::From));
        let has_landmark = || tokens[at + 1..].iter().any(|token| token.concept().is_some_and(Concept::is_head));
        if is_preposition && has_landmark() && put_distance_after_its_noun(&mut items) {
            continue;
        }
        match &token.sense {
            // "the icon on the left to the title"
            Some(Sense::Mark(Mark::Dative)) if !token.head_final && at > 0 && at + 1 < tokens.len() => {
                if let (Some(Sense::Direction(side)), Some(last)) = (&tokens[at - 1].sense, items.last_mut())
                    && side[0] != 0.0
                {
                    last.sense = Sense::Relation(Relation::Direction(*side));
                }
            }
            None
            | Some(Sense::Mark(
                Mark::Ignore
                | Mark::Honorific
                | Mark::Suffix
                | Mark::Accusative
                | Mark::Dative
                | Mark::Particle
                | Mark::Verb
                | Mark::Put,
            )) => {}
            Some(sense) => {
                let sense = if token.is(Mark::Stop) { Sense::Mark(Mark::Pause) } else { sense.clone() };
                items.push(Item {
                    sense,
                    text: text[token.bytes.clone()].into(),
                    head_final: token.head_final,
                    wordings: token.wordings,
                });
            }
        }
    }
    rewrite(&mut items, negated_adjective);
    rewrite(&mut items, relative_pronoun);
    put_relation_after_its_noun(&mut items);
    items.retain(|item| !item.is(Mark::Article));
    rewrite(&mut items, idle_preposition);
    items.retain(|item| !item.is(Mark::Article));
    rewrite(&mut items, number_or_diagonal);
    rewrite(&mut items, unmarked_repair);
    apply_repairs(&mut items);
    for rule in [facing, superlative, row_or_column, ordinal, comparative] {
        rewrite(&mut items, rule);
    }
    bind_distant_ordinals(&mut items);
    rewrite(&mut items, first_is_most);
    rewrite(&mut items, side_without_of);
    items
}

/// Makes "the nearest book" into "the book nearest", for the landmark that follows. False if `items` do not end so.
fn put_distance_after_its_noun(items: &mut Vec<Item>) -> bool {
    let relation_of = |item: &Item| match (&item.sense, item.axis()) {
        (Sense::Relation(relation @ (Relation::Near | Relation::Far)), _) => Some(relation.clone()),
        (Sense::Concepts(_), Some(Axis::Depth(sign))) => Some(if sign < 0.0 { Relation::Near } else { Relation::Far }),
        _ => None,
    };
    let Some(at) = items.iter().rposition(|item| item.word().is_none() || relation_of(item).is_some()) else {
        return false;
    };
    let Some(relation) = relation_of(&items[at]).filter(|_| items[at + 1..].iter().any(Item::is_head)) else {
        return false;
    };
    // With depth the word is two items, `MOST FRONT`. Without the first, as in "the front book", it is no distance.
    let is_superlative = at > 0 && items[at - 1].is(Mark::Most);
    if !is_superlative && !items[at].is_relation() {
        return false;
    }
    let start = at - usize::from(is_superlative);
    items[start].sense = Sense::Relation(relation);
    items.drain(start + 1..=at);
    // The rank of "the second closest book", `2 NTH`, goes with it.
    let rank_items = if start >= 2 && items[start - 1].is(Mark::Nth) { 2 } else { 0 };
    items[start - rank_items..].rotate_left(rank_items + 1);
    true
}

/// Given the items and a place, what to replace and with what.
type Rule = fn(&[Item], usize) -> Option<(Range<usize>, Sense)>;

fn rewrite(items: &mut Vec<Item>, rule: Rule) {
    let mut at = 0;
    while at < items.len() {
        let Some((range, sense)) = rule(items, at) else {
            at += 1;
            continue;
        };
        let head_final = items[at].head_final;
        let parts: Vec<&str> =
            items[range.clone()].iter().map(|item| &*item.text).filter(|text| !text.is_empty()).collect();
        let joined =
            Item { sense, text: parts.join(if head_final { "" } else { " " }).into(), head_final, wordings: 1 };
        // "left of" still introduces what follows it once its side has been taken.
        let last = &items[range.end - 1];
        let lost_of =
            matches!(last.sense, Sense::Relation(_)) && !matches!(joined.sense, Sense::Relation(_)) && !head_final;
        let among = lost_of.then(|| Item { sense: Sense::Mark(Mark::Among), ..last.clone() });
        at = range.start + 1;
        items.splice(range, [joined].into_iter().chain(among));
    }
}

fn between(a: usize, b: usize) -> Range<usize> {
    a.min(b)..a.max(b) + 1
}

/// 赤くない and "not red" deny one word. Denials of a whole phrase are left to the grammar.
fn negated_adjective(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let not = Some(&items[at]).filter(|item| item.is(Mark::Not))?;
    let (place, denied) = neighbour(items, at, !not.head_final)?;
    let is_plain = |concept: &Concept| {
        use Concept::*;
        matches!(concept, Colour(_) | Size(_) | Done(_) | Held | Pointed | Isolated | Attribute(..))
    };
    let beyond = neighbour(items, place, !not.head_final).map(|(_, item)| item);
    // In "non-square quadrilateral" the noun is an adjective. In "not red or blue" the denial goes on.
    let is_modifier = !not.head_final && beyond.is_some_and(Item::is_head);
    let goes_on = beyond.is_some_and(|item| item.is(Mark::Or) || item.is(Mark::Nor));
    let word = denied.word().filter(|word| (is_plain(word.concept()) || is_modifier) && !goes_on)?;
    Some((between(at, place), Concept::Not(Node { words: vec![word] }).into()))
}

/// "the touching triangles" are triangles that touch, not what touches triangles.
fn put_relation_after_its_noun(items: &mut [Item]) {
    let is_contact =
        |item: &Item| !item.head_final && matches!(item.sense, Sense::Relation(Relation::Touching | Relation::NextTo));
    let Some(at) = items.iter().position(|item| is_contact(item) && !item.text.contains(' ')) else { return };
    let is_head_but_no_quantifier =
        |item: &Item| item.is_head() && !item.sense.concept().is_some_and(Concept::is_number);
    let modifies = items.get(at + 1).is_some_and(|next| next.word().is_some() && !next.is_demonstrative());
    if modifies && !items[..at].iter().any(is_head_but_no_quantifier) {
        items[at..].rotate_left(1);
    }
}

fn number_or_diagonal(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let sense = match (&items[at].sense, &items.get(at + 1)?.sense) {
        (Sense::Number(count), Sense::Mark(Mark::Counter)) => Concept::Count(*count).into(),
        (Sense::Number(rank), Sense::Mark(Mark::Nth)) => Concept::Nth(Axis::Lateness(-1.0), *rank).into(),
        (Sense::Direction(first), next) => {
            // In "pointing up on the right" they stay two.
            let stands_apart = matches!(next, Sense::Direction(_)) && items[at + 1].text.split(' ').count() > 2;
            let second = items[at + 1].direction().filter(|&second| dot(*first, second) == 0.0 && !stands_apart)?;
            let (_, diagonal) =
                *DIRECTIONS[4..].iter().find(|(_, way)| dot(*way, *first) > 0.5 && dot(*way, second) > 0.5)?;
            if matches!(next, Sense::Direction(_)) {
                Sense::Direction(diagonal)
            } else {
                Sense::Relation(Relation::Direction(diagonal))
            }
        }
        _ => return None,
    };
    Some((at..at + 2, sense))
}

fn facing(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let mark = Some(&items[at]).filter(|item| item.is(Mark::Facing))?;
    [!mark.head_final, mark.head_final].into_iter().find_map(|after| {
        let (place, item) = neighbour(items, at, after)?;
        Some((between(at, place), Concept::Facing(item.direction()?).into()))
    })
}

fn superlative(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let is_most = items[at].is(Mark::Most);
    // "furthest to the left" is no distance from a landmark.
    let is_furthest = items[at].sense == Sense::Relation(Relation::Far) && !items[at].head_final;
    [true, false].into_iter().find_map(|after| {
        let (place, item) = neighbour(items, at, after)?;
        let applies = is_most || (is_furthest && after && matches!(item.sense, Sense::Direction(_)));
        Some((between(at, place), Concept::Most(item.axis().filter(|_| applies)?).into()))
    })
}

/// 右から2番目, 2番目に大きい, "second from the right". The noun may stand between the rank and its direction.
fn ordinal(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let Some(Concept::Nth(Axis::Lateness(_), rank)) = items[at].sense.concept() else { return None };
    if items.get(at + 1).is_some_and(|next| next.sense == Sense::Relation(Relation::Near)) {
        return Some((at..at + 2, Sense::Relation(Relation::NthNearest(*rank))));
    }
    // A word such as `NTH UP` counts from the top unless a direction is given, which then replaces its own.
    let end =
        at + usize::from(items.get(at + 1).is_some_and(|next| next.text.is_empty() && next.direction().is_some()));
    let nth = |place: usize, axis: Axis| (at.min(place)..end.max(place) + 1, Concept::Nth(axis, *rank).into());
    let counted_from = |after: bool| {
        let (from, _) = neighbour(items, at, after).filter(|(_, item)| item.is(Mark::From))?;
        let (place, item) = neighbour(items, from, after)?;
        Some(nth(place, item.axis()?))
    };
    // 2番目の大きい三角 counts large triangles; 2番目に大きい三角 counts by size.
    let graded = || Some(nth(at + 1, items.get(at + 1)?.axis()?));
    let side =
        || neighbour(items, at, false).and_then(|(place, item)| Some(nth(place, Axis::Direction(item.direction()?))));
    let head_final = items[at].head_final;
    counted_from(!head_final)
        .or_else(|| graded().filter(|_| head_final || !matches!(items[at + 1].sense.concept(), Some(Concept::Size(_)))))
        .or_else(side)
}

/// So that "the first two" are the two furthest along.
fn first_is_most(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let Some(Concept::Nth(axis, 1)) = items[at].sense.concept() else { return None };
    Some((at..at + 1, Concept::Most(axis.clone()).into()))
}

fn comparative(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let than = Some(&items[at]).filter(|item| item.is(Mark::Than))?;
    let (place, item) = neighbour(items, at, than.head_final)?;
    Some((between(at, place), Sense::Relation(Relation::Exceeds(item.axis()?))))
}

/// Binds what `ordinal` could not because a noun lies between: "the second triangle from the left", 最初に動かした.
fn bind_distant_ordinals(items: &mut Vec<Item>) {
    for at in (0..items.len()).rev() {
        let rank = match items[at].sense.concept() {
            Some(Concept::Nth(Axis::Lateness(_), rank)) => Some(*rank),
            Some(Concept::Most(Axis::Lateness(_))) => None,
            _ => continue,
        };
        let deed_of =
            |item: &Item| if let Some(Concept::Done(deed)) = item.sense.concept() { Some(*deed) } else { None };
        let following = || (at + 1..items.len()).take_while(|&index| !items[index].is(Mark::And));
        let deed = following().chain(at.checked_sub(1)).find_map(|index| deed_of(&items[index]));
        let origin = following()
            .filter(|&from| items[from].is(Mark::From))
            .find_map(|from| Some((from, items.get(from + 1)?.axis()?)));
        // "from the bottom, the second triangle"
        let fronted = || items.get(1)?.axis().filter(|_| items[0].is(Mark::From) && at > 1);
        if let (Some(rank), None, Some(axis)) = (rank, &origin, fronted()) {
            items[at].sense = Concept::Nth(axis, rank).into();
            items[1].sense = Sense::Mark(Mark::Pause);
            continue;
        }
        match (rank, origin, deed) {
            (Some(rank), Some((from, axis)), _) => {
                items[at].sense = Concept::Nth(axis, rank).into();
                items.drain(from..from + 2);
            }
            // "the last one from the top"
            (None, Some((from, Axis::Direction(side))), None) => {
                items[at].sense = Concept::Most(Axis::Direction(side.map(|part| -part))).into();
                items.drain(from..from + 2);
            }
            (Some(rank), _, Some(deed)) => items[at].sense = Concept::Nth(Axis::Earliest(deed), rank).into(),
            // A deed already fits best what had it done last.
            (None, _, Some(_)) => drop(items.remove(at)),
            _ => {}
        }
    }
}

/// "the icon on the right side Settings"
fn side_without_of(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let Sense::Direction(side @ [_, 0.0]) = items[at].sense else { return None };
    let is_before_name = items.get(at + 1)?.sense.concept()?.is_open_word();
    let follows_noun = items[at.checked_sub(1)?].is_head() && !items[at].head_final;
    (follows_noun && is_before_name).then_some((at..at + 1, Sense::Relation(Relation::Direction(side))))
}

/// A preposition says nothing unless it stands between two nouns: "click on", "the one in upper left".
fn idle_preposition(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let is_preposition = [Mark::In, Mark::For, Mark::With].iter().any(|&mark| items[at].is(mark));
    let mut modifiers = items[at + 1..].iter().take_while(|item| !item.is_head());
    let is_before_line = modifiers.any(|item| item.is(Mark::Row) || item.is(Mark::Column));
    let is_idle = at == 0 || is_before_line || !items[at + 1..].iter().any(Item::is_noun);
    (is_preposition && !items[at].head_final && is_idle).then_some((at..at + 1, Sense::Mark(Mark::Article)))
}

/// The "that" of "the one that you flipped" points at nothing.
fn relative_pronoun(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let follows_noun =
        items[at.checked_sub(1)?].sense.concept().is_some_and(|concept| concept.is_head() || concept.is_number());
    let is_relative = follows_noun
        && !items[at].head_final
        && items[at].is_demonstrative()
        && items
            .get(at + 1)
            .is_some_and(|next| !next.text.is_empty() && !next.is_head() && !matches!(next.sense, Sense::Number(_)));
    is_relative.then_some((at..at + 1, Sense::Mark(Mark::Article)))
}

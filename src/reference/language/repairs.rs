//! Self-repairs: 右、じゃなくて左の三角.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use super::item::Item;
use super::senses::{Mark, Sense};
use crate::reference::graph::{Axis, Concept};
use crate::scene::geometry::dot;

/// In 下、上の三角 a pause alone takes back a word that the next one contradicts.
pub fn unmarked_repair(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let is_word = |item: &&Item| !item.is(Mark::Link) && !item.is(Mark::Pause);
    let after = items.get(at + 1..).filter(|_| items[at].is(Mark::Pause))?;
    let (said, next) = (&items[..at].iter().rfind(is_word)?.sense, &after.iter().find(is_word)?.sense);
    let contradicts = match (said, next, said.concept(), next.concept()) {
        (Sense::Direction(a), Sense::Direction(b), ..) => dot(*a, *b) < -0.5,
        (.., Some(Concept::Size(a)), Some(Concept::Size(b))) => a != b,
        _ => false,
    };
    let is_denied = items[..at].iter().any(|item| item.is(Mark::Not));
    (contradicts && !is_denied && !after.iter().any(Item::is_joiner)).then_some((at..at + 1, Sense::Mark(Mark::Repair)))
}

/// A repair with a noun of its own starts over. A shorter one replaces the words of its kind and keeps the rest.
pub fn apply_repairs(items: &mut Vec<Item>) {
    while let Some(at) = items.iter().position(|item| item.is(Mark::Repair)) {
        let rest = items.split_off(at).split_off(1);
        let correction = rest.split(|item| item.is(Mark::Repair)).next().unwrap_or_default();
        while items.pop_if(|item| item.is(Mark::Pause)).is_some() {}
        if starts_over(items, correction) {
            items.clear();
        } else {
            take_back(items, correction);
        }
        items.extend(rest.into_iter().skip_while(|item| item.is(Mark::Pause)));
    }
}

/// Whether what was said and its correction are each a whole noun phrase.
fn starts_over(said: &[Item], correction: &[Item]) -> bool {
    let ends_in_head = said.last().is_some_and(|last| last.is_head() || last.is_demonstrative());
    let has_side = said.iter().any(|item| matches!(item.sense, Sense::Direction(_)));
    let was_whole = ends_in_head || (!has_side && said.iter().any(Item::is_noun));
    was_whole && correction.iter().any(|item| item.is_demonstrative() || item.is_noun())
}

/// Removes the last word of each kind that the correction has; failing that, the last word. Nouns stay.
fn take_back(said: &mut Vec<Item>, correction: &[Item]) {
    let kinds: Vec<_> = correction.iter().filter_map(kind).collect();
    let length = said.len();
    for &wanted in &kinds {
        let Some(place) = said.iter().rposition(|item| kind(item) == Some(wanted) && !item.is_head()) else { continue };
        // The 向き of 上向き、じゃなくて下向き goes too, since it is said again.
        let is_said_again = |mark: &&Item| {
            (mark.is(Mark::Facing) || mark.is(Mark::From)) && correction.iter().any(|item| item.sense == mark.sense)
        };
        let marks = said[place + 1..].iter().take_while(is_said_again).count();
        said.drain(place..=place + marks);
    }
    if !kinds.is_empty()
        && said.len() == length
        && let Some(last) = said.iter().rposition(|item| kind(item).is_some())
        && !said[last].is_head()
    {
        said.remove(last);
    }
}

/// Words of one kind can correct each other. A relation counts as a side, and "larger" as a size.
fn kind(item: &Item) -> Option<Discriminant<Concept>> {
    if matches!(item.sense, Sense::Relation(_)) {
        return Some(discriminant(&Concept::Toward(Axis::Direction([0.0, 0.0]))));
    }
    Some(match item.word()?.concept() {
        Concept::Toward(Axis::Size(_)) => discriminant(&Concept::Size(0.0)),
        concept => discriminant(concept),
    })
}

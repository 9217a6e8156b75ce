//! Self-repairs: 右、じゃなくて左の三角.

use std::mem::discriminant;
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
    let kind = |item: &Item| match (&item.sense, item.word()) {
        (Sense::Relation(_), _) => Some(discriminant(&Concept::Toward(Axis::Size(0.0)))),
        (_, word) => word.map(|word| match word.concept() {
            Concept::Toward(Axis::Size(_)) => discriminant(&Concept::Size(0.0)),
            concept => discriminant(concept),
        }),
    };
    while let Some(at) = items.iter().position(|item| item.is(Mark::Repair)) {
        let repair = items.split_off(at).split_off(1);
        let first = &repair[..repair.iter().position(|item| item.is(Mark::Repair)).unwrap_or(repair.len())];
        while items.pop_if(|item| item.is(Mark::Pause)).is_some() {}
        let starts_over = first.iter().any(|item| item.is_demonstrative() || item.is_noun())
            && items.last().is_some_and(|last| {
                last.is_head()
                    || last.is_demonstrative()
                    || items.iter().all(|item| !matches!(item.sense, Sense::Direction(_)))
                        && items.iter().any(Item::is_noun)
            });
        let replaced: Vec<_> = first.iter().filter_map(kind).collect();
        if starts_over {
            items.clear();
        } else if !replaced.is_empty() {
            let before = items.len();
            for wanted in &replaced {
                if let Some(place) =
                    items.iter().rposition(|item| kind(item).as_ref() == Some(wanted) && !item.is_head())
                {
                    let marks = items[place + 1..]
                        .iter()
                        .take_while(|item| [Mark::Facing, Mark::From].iter().any(|&mark| item.is(mark)));
                    let repeats_mark =
                        marks.take_while(|mark| first.iter().any(|item| item.sense == mark.sense)).count();
                    items.drain(place..=place + repeats_mark);
                }
            }
            if items.len() == before
                && let Some(last) =
                    items.iter().rposition(|item| kind(item).is_some()).filter(|&last| !items[last].is_head())
            {
                items.remove(last);
            }
        }
        items.extend(repair.into_iter().skip_while(|item| item.is(Mark::Pause)));
    }
}

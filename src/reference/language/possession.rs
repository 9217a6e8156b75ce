//! Phrases that may name an owner or a container: 加藤の編集ボタン, "Mori's card", "the spoon in the mug".

use super::item::{Item, names_something};
use super::senses::{Mark, Sense};
use crate::reference::graph::{Concept, Relation};

/// Only so many of a phrase's の and prepositions are tried.
const MOST_SPLITS: usize = 3;

/// One way to cut a phrase into a target and the landmark that it belongs to.
pub struct Split<'a> {
    pub target: Vec<Item>,
    pub link: &'a Item,
    pub relation: Relation,
    pub landmark: &'a [Item],
}

pub fn splits(items: &[Item]) -> Vec<Split<'_>> {
    (0..items.len()).filter_map(|at| split_at(items, at)).take(MOST_SPLITS).collect()
}

fn split_at(items: &[Item], at: usize) -> Option<Split<'_>> {
    let (before, link, after) = (&items[..at], &items[at], &items[at + 1..]);
    let Sense::Mark(mark) = link.sense else { return None };
    // "The buttons in Mori's card" are not a card.
    let is_preposition = |item: &Item| [Mark::In, Mark::For, Mark::With].iter().any(|&mark| item.is(mark));
    let (target, landmark) = match mark {
        Mark::Link if before.iter().any(is_preposition) => return None,
        // In AのBのC, the target BのC has readings of its own.
        Mark::Link if before.windows(2).any(|pair| pair[0].is_named() && pair[1].is(Mark::Link)) => return None,
        // In マグの奥の本 the link is the relation's, and nothing belongs to マグの奥.
        Mark::Link if matches!(before.last()?.sense, Sense::Relation(Relation::Deeper(_))) => return None,
        Mark::Link if link.head_final && before.last().is_some_and(|last| last.word().is_none()) => {
            (after.to_vec(), before)
        }
        Mark::Link if before.last().is_some_and(Item::is_named) => (after.to_vec(), before),
        Mark::In | Mark::For | Mark::With | Mark::Among | Mark::From if !link.head_final => {
            // In "the button for Mori on the right", the side is the button's.
            let is_side = |item: &&Item| matches!(item.sense, Sense::Direction(_));
            let sides = if mark == Mark::In { 0 } else { after.iter().rev().take_while(is_side).count() };
            let (landmark, sides) = after.split_at(after.len() - sides);
            ([before, sides].concat(), landmark)
        }
        _ => return None,
    };
    let is_container = |item: &Item| mark == Mark::In && matches!(item.sense.concept(), Some(Concept::Shape(_)));
    let has_landmark = landmark.iter().any(|item| item.is_named() || is_container(item));
    let is_row = landmark.iter().any(|item| item.is(Mark::Row));
    let relation = if mark == Mark::In && !is_row { Relation::Inside } else { Relation::Belongs };
    // The denied part of "the tomato that is not in the basket" has no noun.
    let has_target = names_something(&target) || (mark == Mark::In && before.is_empty());
    (has_landmark && has_target).then_some(Split { target, link, relation, landmark })
}

/// Whether the "of" at `at` says whose something is, and not what it is one of.
pub fn is_possessive(items: &[Item], at: usize) -> bool {
    let (part, whole) = (&items[..at], &items[at + 1..]);
    let is_several = |item: &Item| match &item.sense {
        Sense::Number(count) => *count > 1,
        sense => sense.concept().is_some_and(|concept| concept.is_number() && *concept != Concept::Singular),
    };
    !items[at].head_final
        && part.iter().any(Item::is_noun)
        && whole.iter().any(Item::is_named)
        && !whole.iter().any(is_several)
}

//! The solo task: a participant describes marked pieces, or picks what someone else has described.

use serde::Serialize;

use super::scatter::SplitMix;
use super::{Area, Piece, scatter};
use crate::scene::timing::{mention_time, typing_times, utterance_time};
use crate::scene::{Mention, SceneEvent, SceneObject};

/// How often an item marks two pieces rather than one.
const SHARE_OF_SETS: f64 = 0.2;
/// Whoever writes a description has the solver's role.
const SPEAKER: &str = "solver";

/// What a participant is asked next.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum SoloItem {
    /// Write which pieces are marked.
    Describe {
        /// The board.
        objects: Vec<SceneObject>,
        /// The marked pieces, in order.
        ids: Vec<String>,
    },
    /// Pick the pieces that someone else has described.
    Pick {
        /// Which of the descriptions on offer, from 0.
        description: usize,
    },
}

/// The item of `round`, which counts from 1. Every second item is a pick, if any `descriptions` are on offer.
pub fn solo_item(round: u32, descriptions: usize, seed: u32) -> SoloItem {
    // Another sequence than the layout's, so that where a piece lies says nothing about whether it is marked.
    let mut random = SplitMix(!u64::from(seed));
    if round.is_multiple_of(2) && descriptions > 0 {
        return SoloItem::Pick { description: (random.fraction() * descriptions as f64) as usize };
    }
    let count = if random.fraction() < SHARE_OF_SETS { 2 } else { 1 };
    let mut unmarked = Piece::ALL.to_vec();
    let mut ids = Vec::new();
    for _ in 0..count {
        let index = (random.fraction() * unmarked.len() as f64) as usize;
        ids.push(unmarked.remove(index).id().to_owned());
    }
    ids.sort();
    SoloItem::Describe { objects: scatter(seed, Area::default()), ids }
}

/// A whole description is one mention of the marked pieces.
pub fn description_mention(t: f64, text: String, ids: Vec<String>) -> SceneEvent {
    let (speaker, tags) = (Some(SPEAKER.into()), vec!["solo".into()]);
    SceneEvent::Mention(Mention { t, ids, text: Some(text), speaker, start: Some(0), either: false, tags })
}

/// An utterance event with the times of its typing, as a study's export has them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TypedUtterance {
    #[serde(rename = "type")]
    kind: &'static str,
    t: i64,
    speaker: &'static str,
    text: String,
    sent: i64,
    typed: Vec<i64>,
}

/// The events of the scene that a description of the pieces `ids` makes. It was `sent` that many milliseconds after
/// the item was shown, and `ago` says for each UTF-16 unit how long before that it was typed.
pub fn description_events(text: String, ago: &[u32], sent: i64, ids: Vec<String>) -> (TypedUtterance, SceneEvent) {
    let typed = typing_times(&text, ago, sent);
    let t = utterance_time(&typed, sent, 0);
    let first_typed = typed.first().map(|&time| time as f64);
    let mention = description_mention(mention_time(first_typed, t as f64, None), text.clone(), ids);
    (TypedUtterance { kind: "utterance", t, speaker: SPEAKER, text, sent, typed }, mention)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::json;

    use super::*;

    #[test]
    fn every_second_item_is_a_pick_while_there_is_something_to_pick_from() {
        let is_pick = |round, descriptions| matches!(solo_item(round, descriptions, 7), SoloItem::Pick { .. });
        assert_eq!([1, 2, 3, 4].map(|round| is_pick(round, 3)), [false, true, false, true]);
        assert!(!is_pick(2, 0));
        let items: Vec<_> = (0..50).map(|seed| solo_item(2, 3, seed)).collect();
        let count = |description| items.iter().filter(|item| **item == SoloItem::Pick { description }).count();
        let counts = [0, 1, 2].map(count);
        assert!(!counts.contains(&0) && counts.iter().sum::<usize>() == 50, "{counts:?}");
    }

    #[test]
    fn any_piece_is_marked_and_a_fifth_of_the_items_mark_two() {
        let (mut marked, mut sets) = (BTreeSet::new(), 0);
        for seed in 0..500 {
            let SoloItem::Describe { ids, .. } = solo_item(1, 0, seed) else { panic!() };
            assert!(ids.is_sorted_by(|a, b| a < b), "{ids:?}");
            sets += usize::from(ids.len() == 2);
            marked.extend(ids);
        }
        assert_eq!(marked.len(), 7);
        assert!((70..130).contains(&sets), "{sets}");
    }

    #[test]
    fn a_description_lies_where_it_was_typed() {
        // 右 was put in front afterwards.
        let events = description_events("右の".into(), &[100, 700], 1000, vec!["3".into()]);
        let expected = json!([
            { "type": "utterance", "t": 300, "speaker": "solver", "text": "右の", "sent": 1000, "typed": [900, 300] },
            { "type": "mention", "t": 900.0, "ids": ["3"], "text": "右の", "speaker": "solver", "start": 0, "tags": ["solo"] },
        ]);
        assert_eq!(json!(events), expected);
    }
}

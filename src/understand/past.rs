//! What has been done, as far as a later clause can take it up.

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::lexicon::Actions;
use super::slots::Repeat;

/// "Again" repeats this many clauses at most. Otherwise "again, thanks, again" would double them at each turn.
const MOST_REPEATED: usize = 8;

/// Its size does not grow with the number of turns.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Past {
    /// The last orders that were all about one object.
    latest: Vec<Frame>,
    /// The last use of each action.
    by_action: Vec<Frame>,
}

impl Past {
    /// Takes in frames that have their actions. Those that do nothing to objects leave it as it is.
    pub fn record(&mut self, frames: &[Frame], actions: &Actions) {
        let deeds: Vec<&Frame> =
            frames.iter().filter(|frame| frame.is_order() && actions.needs_object(frame)).collect();
        let first = deeds.iter().rposition(|frame| frame.said_object().is_some_and(|name| !name.looks_back));
        if !deeds.is_empty() {
            let first = first.unwrap_or(0).max(deeds.len().saturating_sub(MOST_REPEATED));
            self.latest = deeds[first..].iter().map(|frame| frame.lent()).collect();
        }
        for deed in deeds {
            self.by_action.retain(|earlier| earlier.slots.verb != deed.slots.verb);
            self.by_action.push(deed.lent());
        }
    }

    /// "Turn the blue one the same way" goes back to the last turn, and a bare "again" to whatever came last.
    pub fn taken_up_by(&self, frame: &Frame) -> &[Frame] {
        let is_repeated =
            |deed: &&Frame| deed.slots.verb == frame.slots.verb && frame.slots.repeat >= Some(Repeat::Again);
        self.by_action.iter().find(is_repeated).map_or(&self.latest, std::slice::from_ref)
    }
}

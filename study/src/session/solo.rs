//! The solo task: describe marked pieces, or pick what someone else described.

use anyhow::{Result, bail, ensure};
use kosoado::scene::SceneObject;
use kosoado::tangram::{SoloItem, description_mention, mask, solo_item};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::game::{checked_ids, utterance};
use super::person::Stage;
use super::{Stamp, Study};
use crate::protocol::Act;
use crate::record::{Ending, Pseudonym, Record, Role, name_of};
use crate::store::{EventRow, Progress, Recording};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Item {
    Describe { objects: Vec<SceneObject>, ids: Vec<String> },
    Pick { dialogue: i64 },
}

pub(super) struct Description {
    pub recording: Recording,
    /// As other participants see it: with contacts and its author's id masked.
    pub text: String,
    /// Pseudonyms, as `Record::Pick` has them.
    pub pickers: Vec<String>,
}

impl Study {
    pub(super) fn set_item(&mut self, id: Pseudonym, round: u32) {
        if round > self.settings.solo.items {
            return self.end_task(id);
        }
        let pickable = self.pickable(id);
        let item = match solo_item(round, pickable.len(), self.seed(id.0, round)) {
            SoloItem::Describe { objects, ids } => Item::Describe { objects, ids },
            SoloItem::Pick { description } => Item::Pick { dialogue: pickable[description] },
        };
        let since = self.now;
        self.person(id).enter(Stage::Solo { round, since, item });
    }

    /// Descriptions by others, in this language, that still need a pick and have none from this person.
    fn pickable(&self, id: Pseudonym) -> Vec<i64> {
        let (name, language) = (id.to_string(), name_of(self.settings.language));
        let synthetic = self.people[&id].profile.synthetic;
        let fits = |Description { recording, pickers, .. }: &&Description| {
            pickers.len() < self.settings.solo.picks_per_description
                && recording.solver != id
                && !pickers.contains(&name)
                && (recording.synthetic, &recording.language) == (synthetic, &language)
        };
        self.descriptions.values().filter(fits).map(|description| description.recording.id).collect()
    }

    pub(super) fn answer_item(&mut self, stamp: Stamp, act: Act) -> Result<()> {
        let person = &self.people[&stamp.by];
        let Stage::Solo { round, since, item } = &person.progress.stage else { bail!("there is no item") };
        let (current, since) = (*round, *since);
        let ms = (stamp.at - since).max(0);
        let (dialogue, records) = match (item.clone(), act) {
            (Item::Describe { objects, ids }, Act::Describe { round, words }) if round == current => {
                let text = words.text.clone();
                let said = utterance(ms, Role::Solver, words)?;
                self.last_dialogue += 1;
                let recording = Recording {
                    id: self.last_dialogue,
                    pair: None,
                    round,
                    solver: stamp.by,
                    operator: None,
                    language: name_of(self.settings.language),
                    synthetic: person.profile.synthetic,
                    objects,
                    goal: None,
                    started: since,
                    ended: Some(since + ms),
                    outcome: Some(Ending::Described),
                };
                self.changes.new_dialogues.push(recording.clone());
                let quoted = mask(&text, &[&person.worker]);
                let Recording { id, ended, outcome, .. } = recording;
                self.changes.progress.push(Progress { dialogue: id, ended, outcome, state: json!(quoted).to_string() });
                self.descriptions.insert(id, Description { recording, text: quoted, pickers: Vec::new() });
                (self.last_dialogue, vec![said, Record::Scene(description_mention(ms as f64, text, ids))])
            }
            (Item::Pick { dialogue }, Act::Pick { round, ids }) if round == current => {
                let (by, ids) = (stamp.by.to_string(), checked_ids(ids)?);
                let description = self.descriptions.get_mut(&dialogue).expect("a known description");
                ensure!(!description.pickers.contains(&by), "that description was picked from before");
                description.pickers.push(by.clone());
                // Placed at the end of the description, so that its timeline does not stretch over the wait.
                let t = description.recording.ended.map_or(0, |ended| ended - description.recording.started) + 1;
                (dialogue, vec![Record::Pick { t, by, ids, ms }])
            }
            _ => bail!("that does not answer item {current}"),
        };
        let row = |(part, record)| EventRow { dialogue, participant: stamp.by, seq: stamp.seq, part, record };
        self.changes.events.extend((0..).zip(records).map(row));
        self.set_item(stamp.by, current + 1);
        Ok(())
    }
}

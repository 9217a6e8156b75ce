//! The solo task: describe marked pieces, or pick what someone else described.

use anyhow::{Result, bail, ensure};
use kosoado::scene::{SceneEvent, SceneObject};
use kosoado::tangram::{SoloItem, description_mention, mask, solo_item};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::game::{checked_ids, utterance};
use super::person::Stage;
use super::voice::Sound;
use super::{Stamp, Study};
use crate::protocol::Act;
use crate::record::{Ending, Pseudonym, Record, Role, name_of};
use crate::settings::Channel;
use crate::store::{EventRow, Progress, Recording};

/// How long a spoken description may last.
const SHORTEST_SPEECH_MS: u32 = 300;
pub(super) const LONGEST_SPEECH_MS: u32 = 60_000;
/// An item can stay open for days. Past this much silence its clock stands still, so that its sound file stays small.
const MOST_SILENCE_MS: f64 = 60_000.0;

/// How far a spoken description has come.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Speech {
    sound_ms: f64,
    skipped_ms: f64,
}

impl Speech {
    /// The time on the description's clock, `ms` after the item was set.
    fn clock(&mut self, ms: f64) -> f64 {
        self.skipped_ms = self.skipped_ms.max(ms - self.sound_ms - MOST_SILENCE_MS);
        ms - self.skipped_ms
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Item {
    Describe {
        objects: Vec<SceneObject>,
        ids: Vec<String>,
    },
    /// Its dialogue's id is reserved, and the row is made with the first sound.
    Speak {
        objects: Vec<SceneObject>,
        ids: Vec<String>,
        dialogue: i64,
        speech: Speech,
    },
    Pick {
        dialogue: i64,
    },
}

pub(super) struct Description {
    pub recording: Recording,
    /// As other participants see it: with contacts and its author's id masked. Empty if it was spoken.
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
            SoloItem::Describe { objects, ids } if self.settings.channel == Channel::Voice => {
                self.last_dialogue += 1;
                Item::Speak { objects, ids, dialogue: self.last_dialogue, speech: Speech::default() }
            }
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
                let recording = self.solo_recording(self.last_dialogue, stamp.by, round, since, objects);
                self.changes.new_dialogues.push(recording.clone());
                let quoted = mask(&text, &[&person.worker]);
                self.end_description(recording, ms, quoted);
                (self.last_dialogue, vec![said, Record::Scene(description_mention(ms as f64, text, ids))])
            }
            (Item::Speak { objects, ids, dialogue, mut speech }, Act::Spoken { round }) if round == current => {
                let is_long_enough = speech.sound_ms >= SHORTEST_SPEECH_MS.into();
                ensure!(is_long_enough, "a description needs {SHORTEST_SPEECH_MS} ms of sound");
                let ms = speech.clock(ms as f64).round() as i64;
                self.end_description(self.solo_recording(dialogue, stamp.by, round, since, objects), ms, String::new());
                (dialogue, vec![Record::Scene(spoken_mention(ms, ids))])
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

    /// Stores sound for the item on screen.
    pub(super) fn record_description(&mut self, sound: &Sound) -> Result<()> {
        let person = self.person(sound.by);
        let (round, since, objects, speech) = match &mut person.progress.stage {
            Stage::Solo { round, since, item: Item::Speak { objects, dialogue, speech, .. } }
                if *dialogue == sound.dialogue =>
            {
                (*round, *since, objects, speech)
            }
            _ => bail!("that is not the item to describe"),
        };
        let Some((t, packets)) = sound.packets.within(speech.clock(sound.at - since as f64), 0.0, f64::INFINITY) else {
            return Ok(());
        };
        let is_too_long = speech.sound_ms + packets.ms() > LONGEST_SPEECH_MS.into();
        ensure!(!is_too_long, "a description has at most {LONGEST_SPEECH_MS} ms of sound");
        let new_board = (speech.sound_ms == 0.0).then(|| objects.clone());
        speech.sound_ms += packets.ms();
        person.unsaved = true;
        person.keep_sound(sound, Role::Solver, t, packets);
        if let Some(objects) = new_board {
            self.changes.new_dialogues.push(self.solo_recording(sound.dialogue, sound.by, round, since, objects));
        }
        Ok(())
    }

    fn solo_recording(&self, id: i64, by: Pseudonym, round: u32, since: i64, objects: Vec<SceneObject>) -> Recording {
        Recording {
            id,
            pair: None,
            round,
            solver: by,
            operator: None,
            language: name_of(self.settings.language),
            synthetic: self.people[&by].profile.synthetic,
            objects,
            goal: None,
            started: since,
            ended: None,
            outcome: None,
        }
    }

    /// Ends a description that took `ms`, and offers it to others.
    fn end_description(&mut self, mut recording: Recording, ms: i64, quoted: String) {
        (recording.ended, recording.outcome) = (Some(recording.started + ms), Some(Ending::Described));
        let Recording { id, ended, outcome, .. } = recording;
        self.changes.progress.push(Progress { dialogue: id, ended, outcome, state: json!(quoted).to_string() });
        self.descriptions.insert(id, Description { recording, text: quoted, pickers: Vec::new() });
    }
}

/// The marked pieces. There are no words until someone transcribes the sound.
fn spoken_mention(t: i64, ids: Vec<String>) -> SceneEvent {
    let mut event = description_mention(t as f64, String::new(), ids);
    if let SceneEvent::Mention(mention) = &mut event {
        (mention.text, mention.start) = (None, None);
    }
    event
}

//! Comparing what the bots were told is stored with what is.

use std::fmt;
use std::hash::BuildHasher;
use std::path::Path;

use anyhow::Result;
use kosoado::scene::SceneEvent;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::sound_audit::audit_sound;
use super::voice::Said;
use crate::protocol::Act;
use crate::record::{Ending, Pseudonym, Record};
use crate::store::{self, Json, Workers};

/// One bot's side of the story.
#[derive(Default)]
pub(super) struct Log {
    pub worker: String,
    /// For each act from number 1, its dialogue and fingerprint, if it is of a kind that is recorded.
    pub acts: Vec<Option<(i64, u64)>>,
    pub acknowledged: u32,
    /// Its sound frames, from number 1.
    pub sound: Vec<Said>,
    pub sound_acknowledged: u32,
    pub finished: bool,
}

/// Counts of events, or of sound frames.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub acknowledged: usize,
    pub unacknowledged: usize,
    pub stored: usize,
    /// Acknowledged, and not stored as it was sent.
    pub lost: usize,
    /// Stored again, or stored and never sent.
    pub doubled: usize,
}

impl Tally {
    pub fn is_intact(&self) -> bool {
        self.acknowledged > 0 && self.unacknowledged + self.lost + self.doubled == 0
    }
}

impl fmt::Display for Tally {
    /// What follows the number that were acknowledged.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stored, lost, doubled, unacknowledged, .. } = self;
        write!(formatter, "{stored} stored, {lost} lost, {doubled} doubled, {unacknowledged} unacknowledged")
    }
}

#[derive(Debug, Default)]
pub(super) struct Audit {
    pub events: Tally,
    pub sound: Tally,
    pub dialogues: usize,
    pub solved: usize,
    /// The most puzzles that were being played at one moment.
    pub most_at_once: i32,
}

/// A hash of what an act says. The server works out a piece's corners afresh, so only its id counts.
pub(super) fn fingerprint(act: &Act) -> Option<u64> {
    Some(match act {
        Act::Pointer { x, y } => FxBuildHasher.hash_one((0, x.to_bits(), y.to_bits())),
        Act::Hover { ids } => FxBuildHasher.hash_one((1, ids)),
        Act::Operation { ids, action } => FxBuildHasher.hash_one((2, ids, *action as u8)),
        Act::Position { id, .. } => FxBuildHasher.hash_one((3, id)),
        Act::Typing => 4,
        Act::Say(words) => FxBuildHasher.hash_one((5, &words.text)),
        _ => return None,
    })
}

fn act_of(record: Record) -> Option<Act> {
    Some(match record {
        Record::Scene(SceneEvent::Pointer { x, y, .. }) => Act::Pointer { x, y },
        Record::Scene(SceneEvent::Hover { ids, .. }) => Act::Hover { ids },
        Record::Scene(SceneEvent::Operation { ids, action, .. }) => Act::Operation { ids, action },
        Record::Scene(SceneEvent::Position { id, outline, .. }) => Act::Position { id, outline: outline? },
        Record::Typing { .. } => Act::Typing,
        Record::Utterance { text, .. } => Act::Say(crate::protocol::Words { text, ..Default::default() }),
        _ => return None,
    })
}

/// `epoch` is the Unix time at which the bots' clock began.
pub(super) fn audit(data: &Path, logs: &[Log], epoch: i64) -> Result<Audit> {
    let (store, workers) = (store::open(data)?, Workers::open(data)?);
    // Each bot's log, and which of its acts have been found.
    let mut bots: FxHashMap<Pseudonym, (&Log, Vec<bool>)> = FxHashMap::default();
    for log in logs {
        bots.extend(
            workers.find(&log.worker)?.pop().map(|worker| (worker.participant, (log, vec![false; log.acts.len()]))),
        );
    }
    let mut audit = Audit { sound: audit_sound(&store, logs, epoch)?, ..Audit::default() };
    let events = &mut audit.events;
    let mut found_acknowledged = 0;
    let mut query = store.prepare("SELECT participant, seq, dialogue, event FROM events WHERE part = 0")?;
    for row in query.query_map([], |row| <(Pseudonym, u32, i64, Json<Record>)>::try_from(row))? {
        let (participant, seq, dialogue, Json(record)) = row?;
        let Some((log, found)) = bots.get_mut(&participant) else { continue };
        let index = (seq as usize).wrapping_sub(1);
        let stored = act_of(record).as_ref().and_then(fingerprint).map(|print| (dialogue, print));
        let is_first = log.acts.get(index) == Some(&stored) && !std::mem::replace(&mut found[index], true);
        events.stored += 1;
        events.doubled += usize::from(!is_first);
        found_acknowledged += usize::from(is_first && seq <= log.acknowledged);
    }
    for log in logs {
        let (acknowledged, rest) = log.acts.split_at(log.acknowledged as usize);
        events.acknowledged += acknowledged.iter().flatten().count();
        events.unacknowledged += rest.iter().flatten().count();
    }
    events.lost = events.acknowledged - found_acknowledged;
    let mut steps = Vec::new();
    for recording in store::recordings(&store)?.iter().filter(|recording| bots.contains_key(&recording.solver)) {
        steps.extend([(recording.started, 1), (recording.ended.unwrap_or(i64::MAX), -1)]);
        audit.dialogues += 1;
        audit.solved += usize::from(recording.outcome == Some(Ending::Solved));
    }
    steps.sort_unstable();
    let mut playing = 0;
    for (_, step) in steps {
        playing += step;
        audit.most_at_once = audit.most_at_once.max(playing);
    }
    Ok(audit)
}

#[cfg(test)]
mod tests {
    use rusqlite::params;

    use super::*;

    #[test]
    fn finds_what_is_lost_changed_or_doubled() {
        let folder = tempfile::tempdir().unwrap();
        let store = store::create(folder.path()).unwrap();
        let bot = Workers::open(folder.path()).unwrap().add("bot", "", "").unwrap().participant;
        let sent = |x| fingerprint(&Act::Pointer { x, y: 0.0 }).map(|print| (1, print));
        let acts = [1.0, 2.0, 3.0, 4.0, 5.0].map(sent).into();
        // Act 1 is stored twice, 2 not at all, 3 with another x, 4 rightly. Act 5 was never acknowledged.
        for (t, (seq, x)) in (0..).zip([(1, 1.0), (1, 1.0), (3, 9.0), (4, 4.0)]) {
            let event = Json(SceneEvent::Pointer { t: 0.0, x, y: 0.0, by: None });
            store
                .execute("INSERT INTO events VALUES (1, ?, ?, ?, 0, 'pointer', ?)", params![t, bot, seq, event])
                .unwrap();
        }
        let log = Log { worker: "bot".into(), acts, acknowledged: 4, ..Log::default() };
        let expected = Tally { acknowledged: 4, unacknowledged: 1, stored: 4, lost: 2, doubled: 2 };
        assert_eq!(audit(folder.path(), &[log], 0).unwrap().events, expected);
    }
}

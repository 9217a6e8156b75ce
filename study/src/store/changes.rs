//! Writing: everything that happened since the last commit goes to disk in one transaction.

use anyhow::{Result, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use super::{Json, Name, Profile, Recording, add_sound};
use crate::record::{Pseudonym, Record, Role};
use crate::sound::Stretch;

/// Rows to write.
#[derive(Default)]
pub struct Changes {
    /// Each with its state.
    pub(crate) people: Vec<(Profile, String)>,
    pub(crate) receipts: Vec<Receipt>,
    pub(crate) new_dialogues: Vec<Recording>,
    pub(crate) progress: Vec<Progress>,
    pub(crate) events: Vec<EventRow>,
    pub(crate) sound: Vec<SoundRow>,
    pub(crate) intake_open: Option<bool>,
    /// How many withdrawals the server knew of when it made these.
    pub(crate) withdrawals: i64,
}

pub(crate) struct Receipt {
    pub participant: Pseudonym,
    pub seq: u32,
    pub at: i64,
    pub sound_seq: u32,
}

pub(crate) struct Progress {
    pub dialogue: i64,
    pub ended: Option<i64>,
    pub outcome: Option<crate::record::Ending>,
    pub state: String,
}

pub(crate) struct EventRow {
    pub dialogue: i64,
    pub participant: Pseudonym,
    pub seq: u32,
    pub part: i32,
    pub record: Record,
}

pub(crate) struct SoundRow {
    pub dialogue: i64,
    pub speaker: Role,
    pub first_seq: u32,
    pub last_seq: u32,
    pub stretch: Stretch,
}

/// The changes were not written, because another process has withdrawn someone whom they may concern.
#[derive(Debug)]
pub struct Outdated;

impl std::fmt::Display for Outdated {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a participant has been withdrawn")
    }
}

impl Changes {
    /// Writes all of them durably, or none.
    ///
    /// # Errors
    /// If the database cannot be written, or a withdrawal has outdated the changes.
    pub fn commit(&self, store: &mut Connection) -> Result<()> {
        let store = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
        ensure!(count_withdrawals(&store)? == self.withdrawals, Outdated);
        for (Profile { id, arrived, synthetic, outcome, reward, bonus, survey }, state) in &self.people {
            let mut write = store.prepare_cached("REPLACE INTO participants VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
            write.execute(params![id, arrived, synthetic, outcome.map(Name), reward, bonus, Json(survey), state])?;
        }
        for Receipt { participant, seq, at, sound_seq } in &self.receipts {
            let mut write = store.prepare_cached("REPLACE INTO receipts VALUES (?, ?, ?, ?)")?;
            write.execute(params![participant, seq, at, sound_seq])?;
        }
        for new in &self.new_dialogues {
            let mut write =
                store.prepare_cached("INSERT INTO dialogues VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)")?;
            write.execute(params![
                new.id,
                new.pair,
                new.round,
                new.solver,
                new.operator,
                new.language,
                new.synthetic,
                Json(&new.objects),
                new.goal.as_ref().map(Json),
                new.started,
                new.ended,
                new.outcome.map(Name),
            ])?;
        }
        for Progress { dialogue, ended, outcome, state } in &self.progress {
            let mut write =
                store.prepare_cached("UPDATE dialogues SET ended = ?, outcome = ?, state = ? WHERE id = ?")?;
            write.execute(params![ended, outcome.map(Name), state, dialogue])?;
        }
        let mut write = store.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for EventRow { dialogue, participant, seq, part, record } in &self.events {
            write.execute(params![dialogue, record.time(), participant, seq, part, record.kind(), Json(record)])?;
        }
        drop(write);
        for SoundRow { dialogue, speaker, first_seq, last_seq, stretch } in &self.sound {
            add_sound(&store, *dialogue, *speaker, *first_seq..=*last_seq, stretch)?;
        }
        if let Some(is_open) = self.intake_open {
            store.execute("REPLACE INTO switches VALUES ('intake', ?)", [is_open])?;
        }
        Ok(store.commit()?)
    }
}

pub(crate) fn count_withdrawals(store: &Connection) -> Result<i64> {
    Ok(store.prepare_cached("SELECT count(*) FROM withdrawals")?.query_row([], |row| row.get(0))?)
}

/// Notes the settings in force from `now`, unless they are the same as before.
///
/// # Errors
/// If the database cannot be written.
pub fn record_settings(store: &Connection, now: i64, source: &str) -> Result<()> {
    store.execute(
        "INSERT INTO settings SELECT ?1, ?2 WHERE ?2 IS NOT (SELECT text FROM settings ORDER BY rowid DESC LIMIT 1)",
        params![now, source],
    )?;
    Ok(())
}

/// The settings that were last served, as JSON. `None` until a person has come.
///
/// # Errors
/// If the database cannot be read.
pub fn settings_in_force(store: &Connection) -> Result<Option<serde_json::Value>> {
    let query = "SELECT text FROM settings WHERE EXISTS (SELECT 1 FROM participants WHERE NOT synthetic)
                 ORDER BY rowid DESC LIMIT 1";
    Ok(store.query_row(query, [], |row| row.get(0)).optional()?.map(|Json(settings)| settings))
}

/// Fails unless the disk takes a few megabytes, so that play does not resume only to stop again.
///
/// # Errors
/// If the trial write fails.
pub fn check_room(store: &mut Connection) -> Result<()> {
    let store = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
    store.execute_batch("INSERT INTO settings VALUES (0, zeroblob(4000000)); DELETE FROM settings WHERE since = 0")?;
    Ok(store.commit()?)
}

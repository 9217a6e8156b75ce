//! Reading what was recorded. Within one transaction, these all see the same moment of a running study.

use std::collections::BTreeMap;

use anyhow::Result;
use kosoado::scene::SceneObject;
use rusqlite::{Connection, OptionalExtension, Row};

use super::{Json, Name};
use crate::goal::Goal;
use crate::record::{Ending, Outcome, Pseudonym, Record, Role};

/// One puzzle of a pair, or one description of the solo task, without its events.
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// Counts from 1, and is never used again.
    pub id: i64,
    /// The pair's number. `None` in the solo task.
    pub pair: Option<i64>,
    /// Which of the pair's puzzles, or of the participant's items, from 1.
    pub round: u32,
    /// In the solo task, who wrote the description.
    pub solver: Pseudonym,
    /// `None` in the solo task.
    pub operator: Option<Pseudonym>,
    /// `ja` or `en`.
    pub language: String,
    /// Made by a rehearsal's bots.
    pub synthetic: bool,
    /// The pieces before the first event.
    pub objects: Vec<SceneObject>,
    /// `None` in the solo task.
    pub goal: Option<Goal>,
    /// Unix milliseconds. Event times count from here.
    pub started: i64,
    /// Unix milliseconds.
    pub ended: Option<i64>,
    /// `None` while it is being played.
    pub outcome: Option<Ending>,
}

impl Recording {
    /// The unit that training holds out: the pair, or the solo participant.
    pub fn group(&self) -> String {
        self.pair.map_or_else(|| self.solver.to_string(), |pair| format!("pair{pair}"))
    }

    /// Who had that role.
    pub fn player(&self, role: Role) -> Option<Pseudonym> {
        match role {
            Role::Solver => Some(self.solver),
            Role::Operator => self.operator,
        }
    }

    pub(crate) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            pair: row.get("pair")?,
            round: row.get("round")?,
            solver: row.get("solver")?,
            operator: row.get("operator")?,
            language: row.get("language")?,
            synthetic: row.get("synthetic")?,
            objects: row.get::<_, Json<_>>("objects")?.0,
            goal: row.get::<_, Option<Json<_>>>("goal")?.map(|goal| goal.0),
            started: row.get("started")?,
            ended: row.get("ended")?,
            outcome: row.get::<_, Option<Name<_>>>("outcome")?.map(|outcome| outcome.0),
        })
    }
}

/// Every dialogue, oldest first.
///
/// # Errors
/// If the database cannot be read.
pub fn recordings(store: &Connection) -> Result<Vec<Recording>> {
    let mut query = store.prepare("SELECT * FROM dialogues ORDER BY id")?;
    Ok(query.query_map([], Recording::from_row)?.collect::<Result<_, _>>()?)
}

/// One dialogue.
///
/// # Errors
/// If the database cannot be read.
pub fn recording(store: &Connection, id: i64) -> Result<Option<Recording>> {
    Ok(store.query_row("SELECT * FROM dialogues WHERE id = ?", [id], Recording::from_row).optional()?)
}

/// Streams a dialogue's events in order of time.
///
/// # Errors
/// If the database cannot be read. An error from the callback ends the stream too, and is returned.
pub fn for_each_record(store: &Connection, dialogue: i64, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
    let mut query =
        store.prepare_cached("SELECT event FROM events WHERE dialogue = ? ORDER BY t, participant, seq, part")?;
    query.query_map([dialogue], |row| row.get::<_, Json<Record>>(0))?.try_for_each(|record| visit(record?.0))
}

/// A dialogue's utterances, mentions and picks in order of time, without reading its cursor samples.
///
/// # Errors
/// If the database cannot be read.
pub fn words(store: &Connection, dialogue: i64) -> Result<Vec<Record>> {
    let mut query = store.prepare_cached(
        "SELECT event FROM events INDEXED BY words WHERE dialogue = ? AND type IN ('utterance', 'mention', 'pick')
         ORDER BY t, participant, seq, part",
    )?;
    Ok(query.query_map([dialogue], |row| Ok(row.get::<_, Json<Record>>(0)?.0))?.collect::<Result<_, _>>()?)
}

/// What the corpus knows of a participant.
#[derive(Debug, Clone, PartialEq)]
pub struct Profile {
    /// The pseudonym.
    pub id: Pseudonym,
    /// Unix milliseconds.
    pub arrived: i64,
    /// A rehearsal's bot.
    pub synthetic: bool,
    /// `None` until they have left.
    pub outcome: Option<Outcome>,
    /// What the platform should pay on approval, in hundredths of the currency.
    pub reward: i64,
    /// What is owed on top of that.
    pub bonus: i64,
    /// Answers by question id. Free text is as typed.
    pub survey: BTreeMap<String, String>,
}

/// Every participant who has not withdrawn, in order of arrival.
///
/// # Errors
/// If the database cannot be read.
pub fn profiles(store: &Connection) -> Result<Vec<Profile>> {
    let mut query = store.prepare("SELECT * FROM participants ORDER BY arrived, id")?;
    let profiles = query.query_map([], |row| {
        Ok(Profile {
            id: row.get("id")?,
            arrived: row.get("arrived")?,
            synthetic: row.get("synthetic")?,
            outcome: row.get::<_, Option<Name<_>>>("outcome")?.map(|outcome| outcome.0),
            reward: row.get::<_, Option<_>>("reward")?.unwrap_or(0),
            bonus: row.get::<_, Option<_>>("bonus")?.unwrap_or(0),
            survey: row.get::<_, Option<Json<_>>>("survey")?.map(|survey| survey.0).unwrap_or_default(),
        })
    })?;
    Ok(profiles.collect::<Result<_, _>>()?)
}

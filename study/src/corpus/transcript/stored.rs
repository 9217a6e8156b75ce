//! Transcripts in the study's database, with all their revisions.

use anyhow::Result;
use rusqlite::{Connection, Transaction, params};

use super::{Edit, Line, Transcript};
use crate::store::{Json, Name};

/// The latest revision. It is 0 until a dialogue has had a line.
pub fn revision(store: &Connection, dialogue: i64) -> Result<i64> {
    let query = "SELECT coalesce(max(coalesce(until, since)), 0) FROM lines WHERE dialogue = ?";
    Ok(store.prepare_cached(query)?.query_row([dialogue], |row| row.get(0))?)
}

pub fn read(store: &Connection, dialogue: i64, revision: i64) -> Result<Transcript> {
    let mut query = store.prepare_cached(
        "SELECT speaker, start, end, text, words FROM lines
         WHERE dialogue = ?1 AND since <= ?2 AND (until IS NULL OR until > ?2) ORDER BY start, speaker",
    )?;
    let lines = query.query_map([dialogue, revision], |row| {
        let (speaker, words) = (row.get::<_, Name<_>>(0)?.0, row.get::<_, Json<_>>(4)?.0);
        Ok(Line { speaker, start: row.get(1)?, end: row.get(2)?, text: row.get(3)?, words })
    })?;
    Ok(Transcript { revision, lines: lines.collect::<Result<_, _>>()? })
}

/// Stores the edit as that revision.
pub fn write(transaction: &Transaction, dialogue: i64, revision: i64, edit: &Edit) -> Result<()> {
    let mut remove = transaction
        .prepare("UPDATE lines SET until = ? WHERE dialogue = ? AND speaker = ? AND start = ? AND until IS NULL")?;
    for line in &edit.removed {
        remove.execute(params![revision, dialogue, Name(line.speaker), line.start])?;
    }
    let mut add = transaction.prepare("INSERT INTO lines VALUES (?, ?, NULL, ?, ?, ?, ?, ?)")?;
    for Line { speaker, start, end, text, words } in &edit.added {
        add.execute(params![dialogue, revision, Name(speaker), start, end, text, Json(words)])?;
    }
    Ok(())
}

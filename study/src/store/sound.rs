//! The sound of a spoken study.

use std::ops::RangeInclusive;

use anyhow::Result;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::Name;
use crate::record::Role;
use crate::sound::{Packets, Stretch};

/// Stores what came in the speaker's sound frames `seqs`.
///
/// # Errors
/// If the database cannot be written, or has no such dialogue.
pub fn add_sound(
    store: &Connection,
    dialogue: i64,
    speaker: Role,
    seqs: RangeInclusive<u32>,
    stretch: &Stretch,
) -> Result<()> {
    let row = params![dialogue, Name(speaker), stretch.t, seqs.start(), seqs.end(), stretch.packets.as_bytes()];
    store.prepare_cached("INSERT INTO sound VALUES (?, ?, ?, ?, ?, ?)")?.execute(row)?;
    Ok(())
}

/// Streams one speaker's sound in order of time.
///
/// # Errors
/// If the database cannot be read. An error from the callback ends the stream too, and is returned.
pub fn for_each_stretch(
    store: &Connection,
    dialogue: i64,
    speaker: Role,
    mut visit: impl FnMut(Stretch) -> Result<()>,
) -> Result<()> {
    let mut query =
        store.prepare_cached("SELECT t, packets FROM sound WHERE dialogue = ? AND speaker = ? ORDER BY t, rowid")?;
    query.query_map(params![dialogue, Name(speaker)], stretch_of)?.try_for_each(|stretch| visit(stretch?))
}

fn stretch_of(row: &Row) -> rusqlite::Result<Stretch> {
    Ok(Stretch { t: row.get(0)?, packets: row.get(1)? })
}

/// One speaker's last stretch.
///
/// # Errors
/// If the database cannot be read.
pub fn last_stretch(store: &Connection, dialogue: i64, speaker: Role) -> Result<Option<Stretch>> {
    let mut query = store
        .prepare_cached("SELECT t, packets FROM sound WHERE dialogue = ? AND speaker = ? ORDER BY t DESC LIMIT 1")?;
    Ok(query.query_row(params![dialogue, Name(speaker)], stretch_of).optional()?)
}

/// Whether either speaker's sound is stored.
///
/// # Errors
/// If the database cannot be read.
pub fn has_sound(store: &Connection, dialogue: i64) -> Result<bool> {
    Ok(store.prepare_cached("SELECT 1 FROM sound WHERE dialogue = ?")?.exists([dialogue])?)
}

impl FromSql for Packets {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::parse(value.as_blob()?).map_err(|error| FromSqlError::Other(error.into()))
    }
}

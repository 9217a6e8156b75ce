//! Erasing a participant.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use super::check::plain;
use crate::settings::Amount;
use crate::store::{self, Worker, Workers};

/// What a withdrawal removed.
#[derive(Debug, PartialEq)]
pub struct Withdrawal {
    /// As it was until now.
    pub worker: Worker,
    /// How many dialogues are gone.
    pub dialogues: usize,
    /// A bonus that was owed, and will now be in no bonus file.
    pub unpaid: Amount,
    /// False if a long read kept the overwritten pages in the write-ahead file for now.
    pub is_overwritten: bool,
}

/// Deletes a person's id, answers and picks, and every dialogue that they were in, their partner's half too.
/// `who` is a worker id, a personal completion code or a pseudonym.
pub fn withdraw(data: &Path, who: &str) -> Result<Withdrawal> {
    let mut store = store::open(data)?;
    let workers = Workers::open(data)?;
    let is_named = |worker: &Worker| {
        [&worker.id, &worker.code, &worker.participant.to_string()].iter().any(|name| plain(name) == plain(who))
    };
    let mut named: Vec<_> = workers.find(who)?.into_iter().collect();
    if named.is_empty() {
        named = workers.all()?.into_iter().filter(is_named).collect();
    }
    ensure!(named.len() <= 1, "\"{who}\" fits {} people: give the worker id exactly", named.len());
    let worker = named.pop().with_context(|| format!("nobody has the worker id, code or pseudonym \"{who}\""))?;
    let id = worker.participant;

    let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let bonus = transaction.query_row("SELECT bonus FROM participants WHERE id = ?", [id], |row| row.get(0));
    let bonus: i64 = bonus.optional()?.unwrap_or(0);
    transaction.execute(
        "DELETE FROM events WHERE dialogue IN (SELECT id FROM dialogues WHERE ?1 IN (solver, operator))",
        [id],
    )?;
    transaction.execute(
        "DELETE FROM events WHERE participant = ? AND dialogue IN (SELECT id FROM dialogues WHERE pair IS NULL)",
        [id],
    )?;
    let dialogues = transaction.execute("DELETE FROM dialogues WHERE ?1 IN (solver, operator)", [id])?;
    transaction.execute("DELETE FROM participants WHERE id = ?", [id])?;
    transaction.execute("DELETE FROM receipts WHERE participant = ?", [id])?;
    // A running server sees this row, and starts again from the disk.
    transaction.execute("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", params![id, crate::server::unix_ms()])?;
    // No link has this session, so an open tab cannot reconnect under the old pseudonym in the meantime.
    workers.0.execute("DELETE FROM links WHERE worker = ?", [&worker.id])?;
    workers.0.execute("UPDATE workers SET session = '!' WHERE participant = ?", [id])?;
    transaction.commit()?;
    // Last, so that a withdrawal that was interrupted can be run again.
    workers.0.execute("DELETE FROM workers WHERE participant = ?", [id])?;

    let is_overwritten = empty_write_ahead_file(&store)? & empty_write_ahead_file(&workers.0)?;
    Ok(Withdrawal { unpaid: Amount((bonus - worker.bonus_exported).max(0)), worker, dialogues, is_overwritten })
}

fn empty_write_ahead_file(store: &Connection) -> Result<bool> {
    // Writers wait while this does, and a running server must not wait long.
    store.busy_timeout(std::time::Duration::from_secs(2))?;
    Ok(!store.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0))?)
}

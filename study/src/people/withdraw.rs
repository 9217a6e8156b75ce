//! Erasing a participant.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use super::roster::plain;
use crate::record::Pseudonym;
use crate::settings::Amount;
use crate::store::{self, Worker, Workers};

/// What a withdrawal removed.
#[derive(Debug, Default, PartialEq)]
pub struct Withdrawal {
    /// The worker id.
    pub worker: String,
    /// One for each batch that they were in.
    pub pseudonyms: Vec<Pseudonym>,
    /// How many dialogues are gone.
    pub dialogues: usize,
    /// The reward that they earned, which `check` can no longer show.
    pub reward: Amount,
    /// A bonus that was owed, and will now be in no bonus file.
    pub unpaid: Amount,
    /// False if a long read kept the overwritten pages in the write-ahead file for now.
    pub is_overwritten: bool,
}

/// Deletes a person's id, answers and picks, and every dialogue that they were in, with its sound and their partner's half.
/// Their link stops working. `who` is a worker id, a personal completion code or a pseudonym.
///
/// # Errors
/// If `who` fits nobody, or several people.
pub fn withdraw(data: &Path, who: &str) -> Result<Withdrawal> {
    let mut store = store::open(data)?;
    let workers = Workers::open(data)?;
    let mut gone = Withdrawal { worker: worker_id(&workers, who)?, ..Withdrawal::default() };
    // First, so that an open tab cannot come back in the meantime.
    workers.mark_withdrawn(&gone.worker)?;
    workers.0.execute("DELETE FROM links WHERE worker = ?", [&gone.worker])?;

    let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for Worker { participant, bonus_exported, .. } in workers.find(&gone.worker)? {
        let query = "SELECT reward, bonus FROM participants WHERE id = ?";
        let pay: Option<(i64, i64)> = transaction.query_row(query, [participant], |row| row.try_into()).optional()?;
        let (reward, bonus) = pay.unwrap_or_default();
        gone.reward.0 += reward;
        gone.unpaid.0 += (bonus - bonus_exported).max(0);
        gone.dialogues += erase(&transaction, participant)?;
        gone.pseudonyms.push(participant);
    }
    transaction.commit()?;
    crate::corpus::remove_unfinished_export(data)?;
    // Last, so that a withdrawal that was interrupted can be run again.
    workers.0.execute("DELETE FROM workers WHERE worker = ?", [&gone.worker])?;

    gone.is_overwritten = empty_write_ahead_file(&store)? & empty_write_ahead_file(&workers.0)?;
    Ok(gone)
}

fn worker_id(workers: &Workers, who: &str) -> Result<String> {
    if !workers.find(who)?.is_empty() {
        return Ok(who.into());
    }
    let is_named = |worker: &Worker| {
        [&worker.id, &worker.code, &worker.participant.to_string()].iter().any(|name| plain(name) == plain(who))
    };
    let mut ids: Vec<_> = workers.all()?.into_iter().filter(is_named).map(|worker| worker.id).collect();
    ids.dedup();
    ensure!(ids.len() <= 1, "\"{who}\" fits {} people: give the worker id exactly", ids.len());
    ids.pop().with_context(|| format!("nobody has the worker id, code or pseudonym \"{who}\""))
}

/// Returns how many dialogues are gone.
fn erase(store: &Connection, id: Pseudonym) -> Result<usize> {
    store.execute(
        "DELETE FROM events WHERE dialogue IN (SELECT id FROM dialogues WHERE ?1 IN (solver, operator))",
        [id],
    )?;
    store.execute(
        "DELETE FROM events WHERE participant = ? AND dialogue IN (SELECT id FROM dialogues WHERE pair IS NULL)",
        [id],
    )?;
    let dialogues = store.execute("DELETE FROM dialogues WHERE ?1 IN (solver, operator)", [id])?;
    store.execute("DELETE FROM participants WHERE id = ?", [id])?;
    store.execute("DELETE FROM receipts WHERE participant = ?", [id])?;
    // A running server sees this row, and starts again from the disk.
    store.execute("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", params![id, crate::server::unix_ms()])?;
    Ok(dialogues)
}

fn empty_write_ahead_file(store: &Connection) -> Result<bool> {
    // Writers wait while this does, and a running server must not wait long.
    store.busy_timeout(std::time::Duration::from_secs(2))?;
    Ok(store::make_whole(store).is_ok())
}

//! The bonus file.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::{Transaction, TransactionBehavior, params};

use crate::settings::Amount;
use crate::store::Workers;

/// Writes an `id,amount` line for each bonus that no earlier file has held, and returns their count and sum.
/// With nothing owed it writes no file. It never overwrites one, since that file may not have been paid yet.
pub fn write_bonus_file(data: &Path, out: &Path) -> Result<(usize, Amount)> {
    crate::store::open(data)?;
    let workers = Workers::open(data)?;
    // Taken before reading, so that two runs at once cannot both export the same bonus.
    let transaction = Transaction::new_unchecked(&workers.0, TransactionBehavior::Immediate)?;
    let (mut lines, mut count, mut sum) = (String::new(), 0, 0);
    for (worker, profile) in super::roster(data)? {
        let owed = profile.bonus - worker.bonus_exported;
        if owed > 0 {
            lines += &format!("{},{}\n", worker.id, Amount(owed));
            (count, sum) = (count + 1, sum + owed);
            let row = params![profile.bonus, worker.participant];
            transaction.execute("UPDATE workers SET bonus_exported = ? WHERE participant = ?", row)?;
        }
    }
    if count > 0 {
        let mut file = File::create_new(out).with_context(|| format!("cannot create {}", out.display()))?;
        let written = file.write_all(lines.as_bytes()).and_then(|()| file.sync_all()).map_err(anyhow::Error::from);
        // A file that is not on record as exported must not be left around to be paid.
        written.and_then(|()| Ok(transaction.commit()?)).inspect_err(|_| drop(std::fs::remove_file(out)))?;
    }
    Ok((count, Amount(sum)))
}

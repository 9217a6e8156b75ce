//! The two databases, as they were at one moment.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use crate::record::Pseudonym;
use crate::store::{STUDY_FILE, WORKERS_FILE, connect_unmigrated};

/// Asks SQLite for the whole file in one step. Between two steps, any write would make it start again.
const ALL_PAGES: i32 = -1;

/// Copies those that exist. Neither they nor the copies are migrated, so a backup can precede an upgrade.
pub(super) fn copy(data: &Path, out: &Path) -> Result<()> {
    let snapshots = Snapshots::take(data).with_context(|| format!("cannot read the study in {}", data.display()))?;
    snapshots.write(out)
}

/// Connections that keep seeing one moment, whatever is written after it.
struct Snapshots {
    study: Option<Connection>,
    workers: Option<Connection>,
}

impl Snapshots {
    fn take(data: &Path) -> Result<Self> {
        let open = |name: &str| {
            let file = data.join(name);
            file.is_file().then(|| connect_unmigrated(&file)).transpose()
        };
        let snapshots = Self { study: open(STUDY_FILE)?, workers: open(WORKERS_FILE)? };
        // Held only until this returns. It waits for a withdrawal to commit, and keeps play from coming between the two.
        let write_lock = open(STUDY_FILE)?;
        if let Some(write_lock) = &write_lock {
            write_lock.execute_batch("BEGIN IMMEDIATE")?;
        }
        for database in snapshots.study.iter().chain(&snapshots.workers) {
            // A transaction's first read fixes what it sees.
            database.execute_batch("BEGIN")?;
            database.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
        }
        Ok(snapshots)
    }

    fn write(&self, out: &Path) -> Result<()> {
        for (database, name) in [(&self.study, STUDY_FILE), (&self.workers, WORKERS_FILE)] {
            if let Some(database) = database {
                write_database(database, &out.join(name)).with_context(|| format!("cannot copy {name}"))?;
            }
        }
        if let (Some(study), Some(_)) = (&self.study, &self.workers) {
            finish_withdrawals(study, &connect_unmigrated(&out.join(WORKERS_FILE))?)?;
        }
        Ok(())
    }
}

fn write_database(snapshot: &Connection, file: &Path) -> Result<()> {
    let mut copy = connect_unmigrated(file)?;
    let step = Backup::new(snapshot, &mut copy)?.step(ALL_PAGES)?;
    ensure!(step == StepResult::Done, "another program has locked it");
    // A mere close would not tell of a full disk.
    crate::store::make_whole(&copy)
}

/// A withdrawal's last step, which erases the worker's id, follows its commit. The snapshots may have come between.
fn finish_withdrawals(study: &Connection, workers: &Connection) -> Result<()> {
    let mut withdrawn = study.prepare("SELECT participant FROM withdrawals")?;
    for participant in withdrawn.query_map([], |row| row.get::<_, Pseudonym>(0))? {
        let row = [participant?];
        workers.execute("DELETE FROM links WHERE worker IN (SELECT worker FROM workers WHERE participant = ?)", row)?;
        workers.execute("DELETE FROM workers WHERE participant = ?", row)?;
    }
    crate::store::make_whole(workers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{self, Workers};

    #[test]
    fn what_is_written_after_the_snapshots_neither_waits_nor_reaches_the_copy() {
        let [data, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (study, workers) = (store::create(data.path()).unwrap(), Workers::open(data.path()).unwrap());
        let early = workers.add("early", "", "").unwrap();
        let snapshots = Snapshots::take(data.path()).unwrap();
        study.execute("INSERT INTO withdrawals VALUES (?, 0)", [early.participant]).unwrap();
        workers.add("late", "", "").unwrap();
        snapshots.write(out.path()).unwrap();

        assert_eq!(store::count_withdrawals(&store::open(out.path()).unwrap()).unwrap(), 0);
        assert_eq!(Workers::open(out.path()).unwrap().all().unwrap(), [early]);
    }
}

//! The bonus file.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::{Transaction, TransactionBehavior, params};

use super::check::check_rows;
use super::result_file::{column, rows};
use super::roster::{Person, Roster};
use crate::record::Pseudonym;
use crate::settings::{Amount, Platform, Settings};
use crate::store::Workers;

/// Whose bonuses go into the file, and under which ids.
#[derive(Debug, Clone, Copy)]
pub enum Payees<'a> {
    /// Everyone, under the ids that they came with.
    All,
    /// Those of one Prolific study, by its `STUDY_ID`. Prolific takes a file for each study.
    OfStudy(&'a str),
    /// Those who have a row in a platform's result file, under the ids in one of its columns.
    InResults {
        /// The file's text.
        text: &'a str,
        /// The column's heading, or its number from 1.
        id_column: &'a str,
    },
}

/// A number of bonuses, and their sum.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bonuses {
    /// How many.
    pub count: usize,
    /// How much in all.
    pub sum: Amount,
}

impl Bonuses {
    fn add(&mut self, amount: Amount) {
        self.count += 1;
        self.sum.0 += amount.0;
    }
}

/// Writes an `id,amount` line for each bonus of `payees` that no earlier file has held.
/// Returns what the file holds, and what is still owed to others. With nothing to hold, no file is written.
///
/// # Errors
/// If `out` exists, since that file may not have been paid yet, or if the platform could not pay the file.
pub fn write_bonus_file(data: &Path, settings: &Settings, payees: Payees, out: &Path) -> Result<(Bonuses, Bonuses)> {
    crate::store::open(data)?;
    let workers = Workers::open(data)?;
    // Taken before reading, so that two runs at once cannot both export the same bonus.
    let transaction = Transaction::new_unchecked(&workers.0, TransactionBehavior::Immediate)?;
    let roster = Roster::open(data, settings)?;
    let owed: Vec<_> =
        roster.people.iter().filter(|person| person.profile.bonus > person.worker.bonus_exported).collect();
    let ids = match payees {
        Payees::All => own_ids(&owed, settings.platform)?,
        Payees::OfStudy(study) => {
            let is_known = roster.people.iter().any(|person| person.worker.study == study);
            ensure!(is_known, "nobody has come with the STUDY_ID \"{study}\"");
            let batch: Vec<_> = owed.iter().copied().filter(|person| person.worker.study == study).collect();
            own_ids(&batch, settings.platform)?
        }
        Payees::InResults { text, id_column } => ids_in_results(&roster, settings.platform, text, id_column)?,
    };

    let mut lines = csv::Writer::from_writer(Vec::new());
    let (mut written, mut still_owed) = (Bonuses::default(), Bonuses::default());
    for Person { worker, profile } in owed {
        let amount = Amount(profile.bonus - worker.bonus_exported);
        let Some(id) = ids.get(&worker.participant) else {
            still_owed.add(amount);
            continue;
        };
        lines.write_record([id, &amount.to_string()])?;
        written.add(amount);
        let row = params![profile.bonus, worker.participant];
        transaction.execute("UPDATE workers SET bonus_exported = ? WHERE participant = ?", row)?;
    }
    if written.count > 0 {
        let lines = lines.into_inner()?;
        let mut file = File::create_new(out).with_context(|| format!("cannot create {}", out.display()))?;
        let saved = file.write_all(&lines).and_then(|()| file.sync_all()).map_err(anyhow::Error::from);
        // A file that is not on record as exported must not be left around to be paid.
        saved.and_then(|()| Ok(transaction.commit()?)).inspect_err(|_| drop(std::fs::remove_file(out)))?;
    }
    Ok((written, still_owed))
}

fn own_ids(owed: &[&Person], platform: Platform) -> Result<HashMap<Pseudonym, String>> {
    ensure!(
        platform != Platform::Links || owed.is_empty(),
        "no platform knows the ids in personal links. Take its own from its result file: \
         add --results FILE --id-column HEADING"
    );
    let studies: BTreeSet<_> = owed.iter().map(|person| &person.worker.study).collect();
    ensure!(
        studies.len() <= 1,
        "bonuses are owed in several Prolific studies, and each needs a file of its own: add --study with one of {studies:?}"
    );
    Ok(owed.iter().map(|Person { worker, .. }| (worker.participant, worker.id.clone())).collect())
}

fn ids_in_results(
    roster: &Roster,
    platform: Platform,
    text: &str,
    id_column: &str,
) -> Result<HashMap<Pseudonym, String>> {
    let rows = rows(text)?;
    let column = column(&rows, id_column)?;
    let mut ids = HashMap::new();
    for (checked, (row, cells)) in check_rows(roster, platform, &rows)?.into_iter().zip(&rows) {
        let Some(payee) = checked.payee.filter(|_| checked.bonus.0 > 0) else { continue };
        let id = cells.get(column).unwrap_or_default().trim();
        ensure!(!id.is_empty(), "row {row} is owed a bonus, and has no id in the column \"{id_column}\"");
        ensure!(
            !id.starts_with(['=', '+', '-', '@']),
            "row {row}: a spreadsheet would take the id \"{id}\" for a formula. Choose another column, or edit that cell"
        );
        ids.insert(payee, id.to_owned());
    }
    Ok(ids)
}

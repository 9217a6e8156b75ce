//! Checking a platform's result file against the codes that were given out.
//!
//! Each platform has its own columns, and researchers name some of them. So no column is relied on:
//! a row is whatever codes and worker ids its cells hold.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::result_file::rows;
use crate::record::Outcome;
use crate::settings::{Amount, Platform, Settings};
use crate::store::{CODE_LENGTH, Profile, Worker};

/// What to make of one row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The code is this worker's own.
    Ok,
    /// Several rows have this code, and nothing shows whose it is.
    Shared,
    /// The row names a worker, and has a code that they were not given.
    WrongCode,
    /// The row names a worker, and has no code that the study knows.
    NoCode,
    /// The worker has no outcome yet, so they were shown no code.
    Unfinished,
    /// Nothing in the row is known to the study. A heading is such a row.
    Unknown,
}

/// One row of the result file.
#[derive(Debug, Clone, PartialEq)]
pub struct Checked {
    /// Counts from 1, as a spreadsheet does.
    pub row: usize,
    /// Whether to approve it.
    pub verdict: Verdict,
    /// The worker that the row names, or else the owner of its code. Empty if there is none.
    pub worker: String,
    /// That worker's outcome.
    pub outcome: Option<Outcome>,
    /// What that outcome earns on approval.
    pub reward: Amount,
    /// What it earns on top of that.
    pub bonus: Amount,
}

/// A verdict for each row of a CSV or TSV file that is not empty.
pub fn check_results(data: &Path, settings: &Settings, text: &str) -> Result<Vec<Checked>> {
    let roster = super::roster(data)?;
    let is_prolific = settings.platform == Platform::Prolific;
    let by_id: HashMap<_, _> = roster.iter().map(|person| (plain(&person.0.id), person)).collect();
    let by_code: HashMap<_, _> = roster.iter().map(|person| (person.0.code.as_str(), person)).collect();
    let shared_codes = Outcome::ALL.map(|outcome| plain(settings.pay.code(outcome)));

    let mut checked = Vec::new();
    for (row, cells) in rows(text)? {
        // A personal link is in the task's row as a whole address. A short id could be any cell's number.
        let id_of = |cell: &str| plain(cell.rsplit("id=").next().unwrap_or(cell));
        let ids: Vec<_> =
            cells.iter().map(id_of).filter(|id| !id.chars().all(|c| c.is_ascii_digit()) || id.len() > 5).collect();
        let named = ids.iter().find_map(|id| by_id.get(id).copied());
        let cells: Vec<_> = cells.iter().map(plain).collect();
        // People paste the words around a code along with it.
        let parts = cells.iter().flat_map(|cell| (CODE_LENGTH..=cell.len()).map(|end| &cell[end - CODE_LENGTH..end]));
        let owners: Vec<_> = parts.filter_map(|part| by_code.get(part).copied()).collect();
        let has = |code: &String| cells.iter().any(|cell| cell.contains(code));
        let has_own_code = |(worker, profile): &(Worker, Profile)| match profile.outcome {
            Some(outcome) if is_prolific => has(&plain(settings.pay.code(outcome))),
            _ => owners.iter().any(|owner| owner.0 == *worker),
        };
        let has_any_code = if is_prolific { shared_codes.iter().any(has) } else { !owners.is_empty() };
        let person = named.or(owners.first().copied());
        let verdict = match person {
            None => Verdict::Unknown,
            Some(person) if has_any_code && !has_own_code(person) => Verdict::WrongCode,
            Some((_, profile)) if profile.outcome.is_none() => Verdict::Unfinished,
            Some(_) if has_any_code => Verdict::Ok,
            Some(_) => Verdict::NoCode,
        };
        let profile = person.map(|person| &person.1);
        let worker = person.map(|person| person.0.id.clone()).unwrap_or_default();
        let [reward, bonus] = profile.map_or([0, 0], |profile| [profile.reward, profile.bonus]).map(Amount);
        let outcome = profile.and_then(|profile| profile.outcome);
        checked.push((Checked { row, verdict, worker, outcome, reward, bonus }, named.is_some()));
    }
    Ok(mark_shared(checked))
}

/// Of several good rows for one worker, only a single one that also names the worker stays good.
fn mark_shared(mut checked: Vec<(Checked, bool)>) -> Vec<Checked> {
    let mut claims: HashMap<String, (usize, usize)> = HashMap::new();
    for (row, is_named) in checked.iter().filter(|(row, _)| row.verdict == Verdict::Ok) {
        let (rows, named) = claims.entry(row.worker.clone()).or_default();
        (*rows, *named) = (*rows + 1, *named + usize::from(*is_named));
    }
    for (row, is_named) in checked.iter_mut().filter(|(row, _)| row.verdict == Verdict::Ok) {
        let (rows, named) = claims[&row.worker];
        if rows > 1 && !(*is_named && named == 1) {
            row.verdict = Verdict::Shared;
        }
    }
    checked.into_iter().map(|(row, _)| row).collect()
}

/// Letters and digits only, half-width and in capitals.
pub(super) fn plain(text: &str) -> String {
    text.nfkc().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}

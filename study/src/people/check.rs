//! Checking a platform's result file against the codes that were given out.
//!
//! Each platform has its own columns, and researchers name some of them. So no column is relied on:
//! a row is whatever codes and worker ids its cells hold.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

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

/// A file's text. A byte order mark overrides `encoding`.
pub fn decode(bytes: &[u8], encoding: &str) -> Result<String> {
    let known = encoding_rs::Encoding::for_label(encoding.as_bytes());
    let (text, _, is_malformed) = known.with_context(|| format!("\"{encoding}\" is no encoding"))?.decode(bytes);
    ensure!(!is_malformed, "it is not {encoding}; name its encoding, as in --encoding shift_jis");
    Ok(text.into())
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
        let id_of = |cell: &String| plain(cell.rsplit("id=").next().unwrap_or(cell));
        let ids: Vec<_> =
            cells.iter().map(id_of).filter(|id| !id.chars().all(|c| c.is_ascii_digit()) || id.len() > 5).collect();
        let named = ids.iter().find_map(|id| by_id.get(id).copied());
        let cells: Vec<_> = cells.iter().map(|cell| plain(cell)).collect();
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

/// The rows that hold anything, with their numbers. The separator is whichever of three makes the most cells.
fn rows(text: &str) -> Result<Vec<(usize, Vec<String>)>> {
    let split = |separator: u8| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
        reader.into_records().collect::<Result<Vec<_>, _>>().context("the file is not CSV or TSV")
    };
    let splits = [split(b';')?, split(b'\t')?, split(b',')?];
    let records = splits.into_iter().max_by_key(|records| records.iter().map(csv::StringRecord::len).sum::<usize>());
    let mut row = 0;
    let rows = records.into_iter().flatten().map(|record| {
        // The reader skips blank lines, which a spreadsheet counts. It may have stopped between a CR and its LF.
        let (before, rest) = text.split_at(record.position().map_or(0, |position| position.byte() as usize));
        let breaks =
            rest.chars().take_while(|letter| "\r\n".contains(*letter)).filter(|letter| *letter == '\n').count();
        row += 1 + breaks.saturating_sub(usize::from(before.ends_with('\r')));
        (row, record.iter().map(str::to_owned).collect::<Vec<_>>())
    });
    Ok(rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty())).collect())
}

/// Letters and digits only, half-width and in capitals.
pub(super) fn plain(text: &str) -> String {
    text.nfkc().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}

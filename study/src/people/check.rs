//! Checking a platform's result file against the codes that were given out.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use csv::StringRecord;
use serde::Serialize;

use super::result_file::rows;
use super::roster::{Evidence, Roster};
use crate::record::{Outcome, Pseudonym};
use crate::settings::{Amount, Platform, Settings};

/// What the code in a row is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The code is this worker's own.
    Ok,
    /// Several rows have this code, and nothing shows whose it is.
    Shared,
    /// The row names a worker or a link, and has a code that they were not given.
    WrongCode,
    /// The row names a worker, and has no code that the study knows.
    NoCode,
    /// The worker has no outcome yet, so they were shown no code.
    Unfinished,
    /// Nothing in the row is known to the study. A heading is such a row.
    Unknown,
}

/// What the researcher should do with a row on the platform.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    /// The worker has earned the reward.
    Approve,
    /// No reward is due, and Prolific would pay it by itself after 21 days.
    RequestReturn,
    /// No reward is due.
    NoReward,
    /// The study cannot tell.
    Review,
}

/// One row of the result file.
#[derive(Debug, Clone, PartialEq)]
pub struct Checked {
    /// Counts from 1, as a spreadsheet does.
    pub row: usize,
    /// What its code is worth.
    pub verdict: Verdict,
    /// The worker or link that the row names, or else the owner of its code. Empty if there is none.
    pub worker: String,
    /// That worker's outcome.
    pub outcome: Option<Outcome>,
    /// What that outcome earns on approval.
    pub reward: Amount,
    /// What it earns on top of that.
    pub bonus: Amount,
    /// `None` for a row that holds nothing of the study's, such as a heading.
    pub advice: Option<Advice>,
    /// The participant whose pay goes to this row. No participant has two such rows.
    pub(super) payee: Option<Pseudonym>,
}

/// A verdict for each row of a CSV or TSV file that is not empty.
///
/// # Errors
/// If the text is no table, or the platform or currency in `settings` is not the study's.
pub fn check_results(data: &Path, settings: &Settings, text: &str) -> Result<Vec<Checked>> {
    check_rows(&Roster::open(data, settings)?, settings.platform, &rows(text)?)
}

pub(super) fn check_rows(roster: &Roster, platform: Platform, rows: &[(usize, StringRecord)]) -> Result<Vec<Checked>> {
    let evidence: Vec<_> = rows.iter().map(|(_, cells)| roster.read_row(cells)).collect::<Result<_>>()?;
    let best_claims = best_claims(&evidence);
    let checked = rows.iter().zip(&evidence).map(|(&(row, _), evidence)| {
        let profile = evidence.person.map(|person| &person.profile);
        let outcome = profile.and_then(|profile| profile.outcome);
        let payee = profile.map(|profile| profile.id).filter(|id| best_claims[id] == (evidence.strength(), 1));
        let verdict = match profile {
            None if evidence.worker.is_empty() => Verdict::Unknown,
            _ if evidence.has_code && !evidence.has_own_code => Verdict::WrongCode,
            _ if outcome.is_none() => Verdict::Unfinished,
            _ if !evidence.has_code => Verdict::NoCode,
            _ if payee.is_some() => Verdict::Ok,
            _ => Verdict::Shared,
        };
        let [reward, bonus] = profile.map_or([0, 0], |profile| [profile.reward, profile.bonus]).map(Amount);
        let advice = match verdict {
            Verdict::Unknown => evidence.has_code.then_some(Advice::Review),
            Verdict::Unfinished => Some(Advice::Review),
            _ if reward.0 > 0 => Some(if payee.is_some() { Advice::Approve } else { Advice::Review }),
            _ if evidence.has_withdrawn => Some(Advice::Review),
            _ => Some(if platform.needs_return(reward) { Advice::RequestReturn } else { Advice::NoReward }),
        };
        Checked { row, verdict, worker: evidence.worker.clone(), outcome, reward, bonus, advice, payee }
    });
    Ok(checked.collect())
}

/// For each participant, the strength of the best claim to be them, and how many rows make one as strong.
fn best_claims(rows: &[Evidence]) -> HashMap<Pseudonym, (u8, usize)> {
    let mut best = HashMap::new();
    for row in rows {
        let Some(person) = row.person else { continue };
        let (strength, count) = best.entry(person.profile.id).or_insert((0, 0));
        if row.strength() > *strength {
            (*strength, *count) = (row.strength(), 0);
        }
        *count += usize::from(row.strength() == *strength);
    }
    best
}

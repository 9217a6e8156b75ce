//! The researcher's dealings with workers: checking codes, paying bonuses and honouring withdrawals;
//! and with annotators.
//! All of them are safe while the server runs.

mod annotators;
mod bonus;
mod check;
mod result_file;
mod withdraw;

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

pub use annotators::{invite_annotator, revoke_annotator};
pub use bonus::write_bonus_file;
pub use check::{Checked, Verdict, check_results};
pub use withdraw::{Withdrawal, withdraw};

use crate::store::{self, Profile, Worker, Workers};

/// Every person, bots aside, with what the recordings say of them.
fn roster(data: &Path) -> Result<Vec<(Worker, Profile)>> {
    let profiles = store::profiles(&store::open(data)?)?.into_iter().filter(|profile| !profile.synthetic);
    let mut profiles: HashMap<_, _> = profiles.map(|profile| (profile.id, profile)).collect();
    let workers = Workers::open(data)?.all()?.into_iter();
    Ok(workers.filter_map(|worker| profiles.remove(&worker.participant).map(|profile| (worker, profile))).collect())
}

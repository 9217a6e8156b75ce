//! The ids and codes that participants may have typed, which the corpus must not show.

use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::Connection;
use rustc_hash::FxHashMap;

use crate::record::Pseudonym;
use crate::store::{WORKERS_FILE, Worker, Workers};

pub struct WorkerIds(FxHashMap<Pseudonym, Worker>);

impl WorkerIds {
    /// From the `workers.sqlite` beside these recordings. Recordings that were shared without it have none.
    pub fn beside(store: &Connection) -> Result<Self> {
        let data = store.path().and_then(|file| Path::new(file).parent());
        let data = data.context("the path of the study's folder is not UTF-8")?;
        let workers = if data.join(WORKERS_FILE).try_exists()? { Workers::open(data)?.all()? } else { Vec::new() };
        Ok(Self(workers.into_iter().map(|worker| (worker.participant, worker)).collect()))
    }

    /// Only these people's: in an open study anyone can take the id `triangle`, and must not hide everybody's word.
    pub fn of(&self, participants: impl IntoIterator<Item = Pseudonym>) -> Vec<&str> {
        let workers = participants.into_iter().filter_map(|participant| self.0.get(&participant));
        workers.flat_map(|worker| [&worker.id, &worker.session, &worker.code]).map(String::as_str).collect()
    }
}

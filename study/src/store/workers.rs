//! Who is who. This file alone ties pseudonyms to people, so the recordings can be shared without it.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, Row, params};
use sha2::{Digest, Sha256};

use crate::random;
use crate::record::Pseudonym;

const MIGRATIONS: &[&str] = &[include_str!("migrations/workers-1.sql"), include_str!("migrations/workers-2.sql")];

/// The length of a personal completion code: about 35 bits.
pub const CODE_LENGTH: usize = 8;
/// The length of the id in a personal link.
pub const LINK_LENGTH: usize = 16;

/// A person who has opened the study. On Prolific, a person has one of these for each batch that they opened.
#[derive(Debug, Clone, PartialEq)]
pub struct Worker {
    /// Their name in the recordings.
    pub participant: Pseudonym,
    /// The platform's id, or the id in their link.
    pub id: String,
    /// What a return visit must repeat.
    pub session: String,
    /// The batch: Prolific's `STUDY_ID`. Empty on other platforms.
    pub study: String,
    /// Their personal completion code, which they see once they have an outcome.
    pub code: String,
    /// Hundredths of the currency that bonus files have already held.
    pub bonus_exported: i64,
}

/// `workers.sqlite`.
pub struct Workers(pub(crate) Connection);

impl Workers {
    /// Opens the file, or makes it.
    ///
    /// # Errors
    /// If it cannot be made, or is damaged or from a later release.
    pub fn open(data: &Path) -> Result<Self> {
        super::create_folder(data)?;
        super::connect(&data.join(super::WORKERS_FILE), MIGRATIONS).map(Self)
    }

    /// Everyone, in order of worker id.
    ///
    /// # Errors
    /// If the database cannot be read.
    pub fn all(&self) -> Result<Vec<Worker>> {
        let mut query = self.0.prepare("SELECT * FROM workers ORDER BY worker, study")?;
        Ok(query.query_map([], worker)?.collect::<Result<_, _>>()?)
    }

    /// The worker with this id, once for each batch.
    ///
    /// # Errors
    /// If the database cannot be read.
    pub fn find(&self, id: &str) -> Result<Vec<Worker>> {
        let mut query = self.0.prepare_cached("SELECT * FROM workers WHERE worker = ?")?;
        Ok(query.query_map([id], worker)?.collect::<Result<_, _>>()?)
    }

    /// Gives a newcomer to the batch `study` a pseudonym and a code.
    ///
    /// # Errors
    /// If the database cannot be written.
    pub fn add(&self, id: &str, session: &str, study: &str) -> Result<Worker> {
        loop {
            let participant = Pseudonym(getrandom::u32()?.max(1));
            let row = params![participant, id, session, random::letters(CODE_LENGTH)?, study];
            // A pseudonym or a code that is taken inserts nothing, and is drawn again.
            self.0.execute("INSERT OR IGNORE INTO workers VALUES (?, ?, ?, ?, 0, ?)", row)?;
            if let Some(worker) = self.find(id)?.into_iter().find(|worker| worker.study == study) {
                return Ok(worker);
            }
        }
    }

    /// Makes `count` new ids for personal links.
    ///
    /// # Errors
    /// If the database cannot be written.
    pub fn issue_links(&mut self, count: usize) -> Result<Vec<String>> {
        let ids: Vec<String> = (0..count).map(|_| random::letters(LINK_LENGTH)).collect::<Result<_>>()?;
        let transaction = self.0.transaction()?;
        for id in &ids {
            transaction.execute("INSERT INTO links VALUES (?)", [id])?;
        }
        transaction.commit()?;
        Ok(ids)
    }

    /// The name and the secret of each annotator who has a link.
    pub(crate) fn annotators(&self) -> Result<Vec<(String, String)>> {
        let mut query = self.0.prepare_cached("SELECT name, secret FROM annotators")?;
        Ok(query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// Keeps the id out from now on, without keeping the id.
    pub(crate) fn mark_withdrawn(&self, id: &str) -> Result<()> {
        self.0.execute("INSERT OR IGNORE INTO withdrawn VALUES (?)", [self.digest(id)?])?;
        Ok(())
    }

    /// Whether someone with this id has withdrawn.
    ///
    /// # Errors
    /// If the database cannot be read.
    pub fn has_withdrawn(&self, id: &str) -> Result<bool> {
        Ok(self.0.prepare_cached("SELECT 1 FROM withdrawn WHERE digest = ?")?.exists([self.digest(id)?])?)
    }

    fn digest(&self, id: &str) -> Result<Vec<u8>> {
        let salt: Vec<u8> = self.0.prepare_cached("SELECT bytes FROM salt")?.query_row([], |row| row.get(0))?;
        Ok(Sha256::new().chain_update(salt).chain_update(id.to_ascii_uppercase()).finalize().to_vec())
    }

    /// Whether `issue_links` made this id.
    ///
    /// # Errors
    /// If the database cannot be read.
    pub fn has_link(&self, id: &str) -> Result<bool> {
        Ok(self.0.prepare_cached("SELECT 1 FROM links WHERE worker = ?")?.exists([id])?)
    }
}

fn worker(row: &Row) -> rusqlite::Result<Worker> {
    Ok(Worker {
        participant: row.get("participant")?,
        id: row.get("worker")?,
        session: row.get("session")?,
        study: row.get("study")?,
        code: row.get("code")?,
        bonus_exported: row.get("bonus_exported")?,
    })
}

//! `kosoado study import`: transcripts from a recogniser, and what was corrected in ELAN.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, TransactionBehavior};

use super::draft::Drafts;
use super::elan::{self, Remembered};
use super::import_options::{ImportOptions, Imported};
use super::names::speaker_of_file;
use super::recognised::{self, Recognition, rank_of};
use crate::record::Role;
use crate::store;

/// Those of a folder's files that an import takes: ELAN files, and transcripts that are named after a sound file.
/// A recogniser writes the same transcript in several formats, of which only the most exact is taken.
pub fn importable(files: &[PathBuf]) -> Vec<PathBuf> {
    let is_taken = |file: &&PathBuf| match rank_of(file).zip(speaker_of_file(file)) {
        Some((rank, _)) => {
            let is_better = |other: &PathBuf| rank_of(other).is_some_and(|other| other < rank);
            !files.iter().any(|other| other.file_stem() == file.file_stem() && is_better(other))
        }
        None => file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("eaf")),
    };
    files.iter().filter(is_taken).cloned().collect()
}

/// Takes all the files, or none if any is refused. One that is not `.json`, `.vtt` or `.srt` is an ELAN file.
///
/// # Errors
/// If a file cannot be read, does not fit its dialogue, or conflicts with edits made elsewhere. The error names the file.
pub fn import(data: &Path, files: &[PathBuf], options: &ImportOptions) -> Result<Vec<Imported>> {
    let mut connection = store::open(data)?;
    let snapshot = connection.transaction()?;
    // Corrections go on top of what was recognised.
    let (transcripts, elan_files): (Vec<_>, Vec<_>) = files.iter().partition(|file| rank_of(file).is_some());
    let (mut pending, mut reports) = (Pending::default(), Vec::new());
    for file in transcripts.into_iter().chain(elan_files) {
        let report = pending.add(&snapshot, file, options);
        reports.push(report.map_err(|error| anyhow!("nothing was imported: {}: {error:#}", file.display()))?);
    }
    snapshot.finish()?;
    pending.commit(&mut connection).context("nothing was imported")?;
    Ok(reports)
}

/// What the files so far would store.
#[derive(Default)]
struct Pending {
    drafts: Drafts,
    /// The dialogue and the speaker of each recogniser's file.
    speakers: Vec<(i64, Role)>,
    recognitions: Vec<Recognition>,
    elan_files: Vec<Remembered>,
}

impl Pending {
    fn add(&mut self, store: &Connection, file: &Path, options: &ImportOptions) -> Result<Imported> {
        if rank_of(file).is_none() {
            let (report, remembered) = elan::import_file(store, &mut self.drafts, file, options)?;
            self.elan_files.extend(remembered);
            return Ok(report);
        }
        let whose = recognised::whose(file, options)?;
        ensure!(
            !self.speakers.contains(&whose),
            "another of the files has the same speaker and dialogue; give only one"
        );
        self.speakers.push(whose);
        let (revised, recognition) = recognised::import_file(store, &mut self.drafts, file, options)?.unzip();
        self.recognitions.extend(recognition);
        Ok(Imported { file: file.to_owned(), transcript: revised.unwrap_or_default(), ..Imported::default() })
    }

    /// The lock is taken only now, because a running server waits for it.
    fn commit(self, store: &mut Connection) -> Result<()> {
        let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
        self.drafts.store(&transaction)?;
        self.recognitions.iter().try_for_each(|recognition| recognition.store(&transaction))?;
        self.elan_files.iter().try_for_each(|file| file.store(&transaction))?;
        Ok(transaction.commit()?)
    }
}

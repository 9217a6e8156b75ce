//! `kosoado study import`: labels that were corrected in ELAN.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, TransactionBehavior};

use super::document::Document;
use super::history::Source;
use super::merge::{Merged, differences, merge, with_removed};
use super::read::read_labels;
use super::*;
use crate::corpus::chat::Chat;
use crate::corpus::label::Label;
use crate::corpus::sheets::{self, Sheet};
use crate::store;

/// Who a file's labels belong to if neither it nor the options say.
const DEFAULT_ANNOTATOR: &str = "elan";

/// How to take the files.
#[derive(Debug, Clone, Default)]
pub struct ImportOptions {
    /// Whose labels these are, in place of what each file says.
    pub annotator: Option<String>,
    /// The dialogue's number, in place of what each file says.
    pub dialogue: Option<i64>,
    /// An edited file replaces its annotator's labels, even those that have been changed elsewhere.
    pub overwrite: bool,
}

/// What one file did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Imported {
    /// The file.
    pub file: PathBuf,
    /// Whose labels it holds.
    pub annotator: String,
    /// The expressions that are new or different.
    pub changed: usize,
    /// The expressions that it no longer has.
    pub removed: usize,
    /// The expressions that it left alone, and that stay as they were changed elsewhere.
    pub kept: usize,
}

/// Takes the edits of all the files, or of none if any is refused.
///
/// # Errors
/// If a file cannot be read, does not fit its dialogue, or conflicts with edits made elsewhere. The error names the file.
pub fn import(data: &Path, files: &[PathBuf], options: &ImportOptions) -> Result<Vec<Imported>> {
    let mut connection = store::open(data)?;
    let (mut pending, mut reports) = (Pending::default(), Vec::new());
    for file in files {
        let report = pending.add(&connection, file, options);
        reports.push(report.map_err(|error| anyhow!("nothing was imported: {}: {error:#}", file.display()))?);
    }
    pending.commit(&mut connection).context("nothing was imported")?;
    Ok(reports)
}

/// What the files so far would store.
#[derive(Default)]
struct Pending {
    /// By dialogue and annotator. Each still has the revision that was read.
    sheets: BTreeMap<(i64, String), (Chat, Sheet)>,
    /// Each file, the labels that it started from, and those that it has now.
    files: Vec<(Source, Vec<Label>, Vec<Label>)>,
}

impl Pending {
    fn add(&mut self, store: &Connection, file: &Path, options: &ImportOptions) -> Result<Imported> {
        let document = Document::read(file)?;
        let version = document.number(VERSION_PROPERTY)?.unwrap_or(1);
        ensure!(version <= VERSION.into(), "it has version {version}, and this release reads up to {VERSION}: upgrade");
        let dialogue = options.dialogue.or(document.number(DIALOGUE_PROPERTY)?);
        let dialogue = dialogue.context("it does not say which dialogue it is; give --dialogue")?;
        let author = document.property(ANNOTATOR_PROPERTY);
        let stored =
            sheets::one(store, dialogue, options.annotator.as_deref().or(author).unwrap_or(DEFAULT_ANNOTATOR))?;
        let key = (dialogue, stored.annotator.clone());
        let sheet = self.sheets.get(&key).map_or(&stored, |(_, pending)| pending).clone();
        let report = Imported { file: file.to_owned(), annotator: sheet.annotator.clone(), ..Imported::default() };

        // A later revision than the sheet's was exported from another history, as after a backup was restored.
        let is_this_sheet = |revision: &i64| author == Some(&sheet.annotator) && *revision <= sheet.revision;
        let revision = document.number(REVISION_PROPERTY)?.filter(is_this_sheet);
        let has_other_labels = author.is_some() && revision.is_none() && store::recording(store, dialogue)?.is_some();
        if !has_other_labels && is_as_exported(file) {
            return Ok(report);
        }

        let chat = Chat::find(store, dialogue)?;
        let source = Source::new(dialogue, &sheet.annotator, file, revision)?;
        let current = chat.labels_to_edit(&sheet);
        let exported = match revision {
            Some(revision) => labels_at_export(store, &document, &source, &chat, &stored, revision)?,
            None => chat.recorded.clone(),
        };
        let labels = read_labels(&document, &chat, &[&exported[..], &current].concat())?;
        let last_imported = source.last_imported(store, &exported)?.filter(|last| continues(&labels, last, &exported));
        let base = if options.overwrite { &current } else { last_imported.as_ref().unwrap_or(&exported) };

        let Merged { labels: merged, changed, removed } = merge(&chat, &sheet, base, &labels)?;
        let sheet = Sheet { labels: merged, ..sheet };
        let kept = differences(&chat.labels_to_edit(&sheet), &labels).len();
        if changed + removed > 0 {
            let imported = with_removed(base, &labels);
            self.files.push((source, exported, imported));
            self.sheets.insert(key, (chat, sheet));
        }
        Ok(Imported { changed, removed, kept, ..report })
    }

    /// The lock is taken only now, because a running server waits for it.
    fn commit(self, store: &mut Connection) -> Result<()> {
        let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (chat, sheet) in self.sheets.into_values() {
            let stored = sheets::one(&transaction, chat.recording.id, &sheet.annotator)?;
            ensure!(stored.revision == sheet.revision, "{} is annotating right now; try again", stored.annotator);
            sheets::write(&transaction, &chat, &Sheet { revision: sheet.revision + 1, ..sheet })?;
        }
        for (source, exported, imported) in &self.files {
            source.remember(&transaction, exported, imported)?;
        }
        Ok(transaction.commit()?)
    }
}

/// The labels that a file was given when it was exported from that `revision` of the `stored` sheet.
fn labels_at_export(
    store: &Connection,
    document: &Document,
    source: &Source,
    chat: &Chat,
    stored: &Sheet,
    revision: i64,
) -> Result<Vec<Label>> {
    match document.property(LABELS_PROPERTY) {
        Some(json) => serde_json::from_str(json).with_context(|| format!("{LABELS_PROPERTY} is damaged")),
        // Version 1 does not say.
        None if revision == stored.revision => Ok(chat.labels_to_edit(stored)),
        // If they are not known, every label counts as an edit, and none replaces a stored one unasked.
        None => Ok(source.exported_in_another_copy(store)?.unwrap_or_else(|| chat.recorded.clone())),
    }
}

/// Whether a file edits any expression that the `last` one from its path did. If not, it may be another copy that was
/// put in its place, and must not undo those edits.
fn continues(labels: &[Label], last: &[Label], exported: &[Label]) -> bool {
    !differences(exported, last).is_disjoint(&differences(exported, labels))
}

//! What one ELAN file changes in its dialogue.
//!
//! Labels count lines, so those of a spoken dialogue are carried from the transcript as it was exported to the file's,
//! and from there to the study's. In a typed dialogue the three are the same.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::Connection;

use super::document::Document;
use super::history::{Contents, Remembered, Source};
use super::merge::{Merged, differences, merge, with_removed};
use super::read::{Followed, read_labels};
use super::speech::{continues_lines, read_transcript};
use super::*;
use crate::corpus::carry::Carrier;
use crate::corpus::chat::Chat;
use crate::corpus::draft::{Affected, Draft, Drafts, Revised};
use crate::corpus::import_options::{ImportOptions, Imported};
use crate::corpus::label::Label;
use crate::corpus::sheets::{self, Sheet};
use crate::corpus::transcript::Edit;
use crate::store;

/// Who a file's labels belong to if neither it nor the options say.
const DEFAULT_ANNOTATOR: &str = "elan";

/// Puts a file's edits into its dialogue's draft.
pub fn import_file(
    store: &Connection,
    drafts: &mut Drafts,
    file: &Path,
    options: &ImportOptions,
) -> Result<(Imported, Option<Remembered>)> {
    let document = Document::read(file)?;
    let version = document.number(VERSION_PROPERTY)?.unwrap_or(1);
    ensure!(version <= VERSION.into(), "it has version {version}, and this release reads up to {VERSION}: upgrade");
    let dialogue = options.dialogue.or(document.number(DIALOGUE_PROPERTY)?);
    let dialogue = dialogue.context("it does not say which dialogue it is; give --dialogue")?;
    let author = document.property(ANNOTATOR_PROPERTY);
    let stored = sheets::one(store, dialogue, options.annotator.as_deref().or(author).unwrap_or(DEFAULT_ANNOTATOR))?;
    let annotator = &stored.annotator;
    let report = Imported { file: file.to_owned(), annotator: annotator.clone(), ..Imported::default() };

    // A later revision than the sheet's was exported from another history, as after a backup was restored.
    let is_this_sheet = |revision: &i64| author == Some(annotator) && *revision <= stored.revision;
    let revision = document.number(REVISION_PROPERTY)?.filter(is_this_sheet);
    let has_other_labels = author.is_some() && revision.is_none() && store::recording(store, dialogue)?.is_some();
    if !has_other_labels && is_as_exported(file) {
        return Ok((report, None));
    }

    let draft = drafts.of(store, dialogue)?;
    let at_export = draft.chat.at(store, document.number(TRANSCRIPT_PROPERTY)?.unwrap_or(0))?;
    let source = Source::new(&at_export, annotator, file, revision)?;
    let exported = match revision {
        Some(revision) => labels_at_export(store, &document, &source, &at_export, &stored, revision)?,
        None => at_export.recorded.clone(),
    };
    let last = source.last_imported(store, &exported)?;
    let edited = Edited::read(&document, &at_export, &exported, last, draft, annotator, options.overwrite)?;

    let (transcript, gone) = edited.revise_transcript(draft, annotator, options.overwrite)?;
    let (labels, base) = edited.labels_in(&draft.chat, options.overwrite)?;
    let (chat, sheet) = (&draft.chat, draft.sheet(annotator));
    let base = if options.overwrite { chat.labels_to_edit(&sheet) } else { base };
    let Merged { labels: merged, changed, removed } = merge(chat, &sheet, &base, &labels)?;
    let sheet = Sheet { labels: merged, ..sheet };
    let kept = differences(&chat.labels_to_edit(&sheet), &labels).len();
    if changed + removed > 0 {
        draft.set_sheet(sheet);
    }
    let remembered = (changed + removed > 0 || transcript != Revised::default()).then(|| {
        let base = Carrier::between(&draft.chat, &edited.chat).carry(&base);
        let imported = Contents { labels: with_removed(&base, &edited.labels), lines: edited.chat.lines().to_vec() };
        Remembered { source, exported, imported }
    });
    Ok((Imported { changed, removed: removed + gone, kept, transcript, ..report }, remembered))
}

/// A file's contents, and what they were before it was edited.
struct Edited {
    /// The dialogue as the file has it. Both sets of labels count its lines.
    chat: Chat,
    labels: Vec<Label>,
    /// The labels that it had at its export, or at its last import.
    base: Vec<Label>,
    /// The study's labels of its annotator that it had then, and so has kept or removed on purpose.
    seen: Vec<Label>,
    lines: Edit,
}

impl Edited {
    fn read(
        document: &Document,
        at_export: &Chat,
        exported: &[Label],
        last: Option<Contents>,
        draft: &Draft,
        annotator: &str,
        overwrite: bool,
    ) -> Result<Self> {
        let chat = read_transcript(document, at_export)?;
        let mut lines = Edit::between(at_export.lines(), chat.lines());
        let from_export = Carrier::between(at_export, &chat);
        let mut seen = Carrier::between(at_export, &draft.chat).carry(exported);
        let followed = Followed::all(at_export, exported, &from_export);
        let exported = from_export.carry(exported);
        let current = Carrier::between(&draft.chat, &chat).carry(&draft.chat.labels_to_edit(&draft.sheet(annotator)));
        let mut base = exported.clone();
        let labels = read_labels(document, &chat, &followed, &exported, &current)?;
        if let Some(last) = last {
            let at_import = if chat.transcript.is_some() { at_export.with_lines(last.lines)? } else { chat.clone() };
            seen.extend(Carrier::between(&at_import, &draft.chat).carry(&last.labels));
            let last = Carrier::between(&at_import, &chat).carry(&last.labels);
            let is_continued = continues_lines(chat.lines(), at_import.lines(), at_export.lines());
            if is_continued || overwrite {
                lines = Edit::between(at_import.lines(), chat.lines());
            }
            if is_continued || continues(&labels, &last, &exported) {
                base = last;
            }
        }
        Ok(Self { chat, labels, base, seen, lines })
    }

    /// Also returns how many of its own labels the file has removed along with their words.
    fn revise_transcript(&self, draft: &mut Draft, annotator: &str, overwrite: bool) -> Result<(Revised, usize)> {
        if self.lines.is_empty() {
            return Ok((Revised::default(), 0));
        }
        let advised = |error: anyhow::Error| anyhow::anyhow!("{error:#}; give --overwrite to take the file's lines");
        let current = draft.chat.lines();
        let lines = if overwrite { self.lines.force(current) } else { self.lines.apply(current).map_err(advised)? };
        let mut revised = draft.revise(lines).map_err(advised)?;
        let is_seen =
            |lost: &Affected| lost.annotator == annotator && self.seen.iter().any(|it| it.agrees_with(&lost.label));
        let gone = revised.lost.extract_if(.., |lost| is_seen(lost)).count();
        ensure!(overwrite || revised.lost.is_empty(), "{}; give --overwrite to drop them", revised.describe_lost());
        Ok((revised, gone))
    }

    /// Its labels and its base, among the study's lines.
    fn labels_in(&self, chat: &Chat, overwrite: bool) -> Result<(Vec<Label>, Vec<Label>)> {
        let (carrier, edits) = (Carrier::between(&self.chat, chat), differences(&self.base, &self.labels));
        for (label, carried) in self.labels.iter().zip(carrier.carry_each(&self.labels)) {
            if carried.is_none() && edits.contains(&label.span()) && !overwrite {
                let (words, line) = (self.chat.text_of(label), &self.chat.lines()[label.utterance]);
                bail!("{words:?} has been taken out of {line} elsewhere; give --overwrite to import the other labels");
            }
        }
        Ok((carrier.carry(&self.labels), carrier.carry(&self.base)))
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

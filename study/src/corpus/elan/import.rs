//! `kosoado study import`: labels that were corrected in ELAN.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::{Connection, TransactionBehavior};

use super::document::{Aligned, Document};
use super::*;
use crate::corpus::chat::{Chat, MAX_LABELS};
use crate::corpus::label::Label;
use crate::corpus::names::abbreviation;
use crate::corpus::sheets::{self, Sheet};
use crate::store;

/// Who a file's labels belong to if neither it nor the options say.
const DEFAULT_ANNOTATOR: &str = "elan";
/// How far outside its utterance an expression that was drawn by hand may lie.
const SLACK_MS: i64 = 1000;

/// What a file's own header would otherwise say.
#[derive(Debug, Clone, Default)]
pub struct ImportOptions {
    /// Whose labels these are.
    pub annotator: Option<String>,
    /// The dialogue's number.
    pub dialogue: Option<i64>,
}

/// What one file did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Imported {
    /// The file.
    pub file: PathBuf,
    /// Whose labels it holds.
    pub annotator: String,
    /// The expressions that are new or different.
    pub changed: usize,
    /// The expressions that it no longer has.
    pub removed: usize,
}

/// Takes the labels of all the files, or of none if any is refused.
pub fn import(data: &Path, files: &[PathBuf], options: &ImportOptions) -> Result<Vec<Imported>> {
    let mut connection = store::open(data)?;
    let (mut reports, mut changes, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
    for file in files {
        let (chat, sheet, report) = read_file(&connection, file, options)
            .map_err(|error| anyhow!("nothing was imported: {}: {error:#}", file.display()))?;
        let (dialogue, annotator) = (chat.recording.id, &report.annotator);
        ensure!(
            seen.insert((dialogue, annotator.clone())),
            "nothing was imported: {} is the second file of {annotator} for dialogue {dialogue}",
            file.display()
        );
        changes.extend(sheet.map(|sheet| (chat, sheet)));
        reports.push(report);
    }
    // Only now, because a running server waits for this lock.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (chat, sheet) in changes {
        let stored = sheets::one(&transaction, chat.recording.id, &sheet.annotator)?;
        ensure!(stored.revision + 1 == sheet.revision, "{} is annotating right now; try again", stored.annotator);
        sheets::write(&transaction, &chat, &sheet).context("nothing was imported")?;
    }
    transaction.commit()?;
    Ok(reports)
}

/// The file's dialogue, the sheet to store if anything differs, and what differs.
fn read_file(store: &Connection, file: &Path, options: &ImportOptions) -> Result<(Chat, Option<Sheet>, Imported)> {
    let document = Document::read(file)?;
    let version = document.number(VERSION_PROPERTY)?.unwrap_or(1);
    ensure!(version <= VERSION.into(), "it has version {version}, and this release reads up to {VERSION}: upgrade");
    let dialogue = options.dialogue.or(document.number(DIALOGUE_PROPERTY)?);
    let chat = Chat::find(store, dialogue.context("it does not say which dialogue it is; give --dialogue")?)?;
    let author = document.property(ANNOTATOR_PROPERTY);
    let stored =
        sheets::one(store, chat.recording.id, options.annotator.as_deref().or(author).unwrap_or(DEFAULT_ANNOTATOR))?;

    let before = chat.labels_to_edit(&stored);
    let mut labels = Vec::new();
    for role in SPEAKERS {
        labels.extend(read_speaker(&document, &chat, role, &before)?);
    }
    let changed = labels.iter().filter(|label| !before.contains(label)).count();
    let gone: Vec<_> = before.iter().filter(|old| labels.iter().all(|new| new.span() != old.span())).collect();
    let removed = gone.iter().filter(|old| old.confirmed).count();
    // As in the page, a span that is gone stays as one that was turned down.
    labels.extend(gone.into_iter().map(|old| Label { confirmed: false, ..old.clone() }));
    let labels = chat.tidy_all(labels)?;

    let report = Imported { file: file.to_owned(), annotator: stored.annotator.clone(), changed, removed };
    if changed + removed == 0 {
        return Ok((chat, None, report));
    }
    let revision = document.number(REVISION_PROPERTY)?.filter(|_| author == Some(&stored.annotator)).unwrap_or(0);
    ensure!(
        revision >= stored.page_revision,
        "{} has labels from the annotation page that this file would overwrite; \
         import it under another name with --annotator, and compare the two in the page",
        stored.annotator
    );
    Ok((chat, Some(Sheet { revision: stored.revision + 1, labels, ..stored }), report))
}

/// One speaker's expressions. What the file cannot say about them is kept from the labels `before`.
fn read_speaker(document: &Document, chat: &Chat, role: Role, before: &[Label]) -> Result<Vec<Label>> {
    let said: Vec<_> = (0..chat.messages.len()).filter(|&index| chat.messages[index].speaker == role).collect();
    if said.is_empty() {
        return Ok(Vec::new());
    }
    let [utterance_tier, tier] = ["UT", "REX"].map(|tier| format!("{}-{tier}", abbreviation(role)));
    let utterances = document.aligned(&utterance_tier)?;
    let (found, recorded, dialogue) = (utterances.len(), said.len(), chat.recording.id);
    ensure!(found == recorded, "{utterance_tier} has {found} utterances, and dialogue {dialogue} has {recorded}");
    for (Aligned { start, value, .. }, &index) in utterances.iter().zip(&said) {
        let text = without_controls(&chat.messages[index].text);
        ensure!(
            *value == text.trim(),
            "{utterance_tier} at {}: {value:?} is {text:?} in dialogue {dialogue}, and the chat cannot be edited",
            clock(*start)
        );
    }

    let expressions = document.aligned(&tier)?;
    kosoado::Error::check_limit("labels", expressions.len(), MAX_LABELS)?;
    let (referents, tags) = (document.children(&tier, "-ref")?.unwrap_or_default(), document.children(&tier, "-attr")?);
    let read = |expression: &Aligned| {
        let mut label = locate(chat, expression, utterances.iter().zip(said.iter().copied()))?;
        label.set_referent(referents.get(expression.id).context("it has no referent in the -Ref tier")?)?;
        let earlier = before.iter().find(|old| old.span() == label.span());
        label.tags = match &tags {
            Some(tags) => tags.get(expression.id).map(|&written| written.into()).into_iter().collect(),
            None => earlier.map(|old| old.tags.clone()).unwrap_or_default(),
        };
        let label = chat.tidy(label)?;
        anyhow::Ok(Label { proposed: earlier.is_some_and(|old| old.proposed && old.agrees_with(&label)), ..label })
    };
    let place = |expression: &Aligned| format!("{tier} at {}, {:?}", clock(expression.start), expression.value);
    expressions.iter().map(|expression| read(expression).with_context(|| place(expression))).collect()
}

/// Of the places where the expression's words occur, the nearest in time.
fn locate<'a>(
    chat: &Chat,
    expression: &Aligned,
    utterances: impl Iterator<Item = (&'a Aligned<'a>, usize)>,
) -> Result<Label> {
    let words: Vec<u16> = expression.value.encode_utf16().collect();
    ensure!(!words.is_empty(), "it is empty; write the expression as it stands in the utterance");
    let near =
        utterances.filter(|(it, _)| it.start - SLACK_MS <= expression.end && expression.start <= it.end + SLACK_MS);
    let mut places = Vec::new();
    for (aligned, utterance) in near {
        let message = &chat.messages[utterance];
        // The annotator may have shifted every tier, to match a video.
        let shift = aligned.start - message.times(message.whole()).0;
        let units: Vec<u16> = without_controls(&message.text).encode_utf16().collect();
        for (start, _) in units.windows(words.len()).enumerate().filter(|(_, window)| *window == words) {
            let (from, to) = message.times(start..start + words.len());
            let distance = (from + shift - expression.start).abs() + (to + shift - expression.end).abs();
            places.push((distance, utterance, start));
        }
    }
    let Some((_, utterance, start)) = places.into_iter().min() else {
        bail!("these words are in no utterance of this speaker at that time")
    };
    Ok(Label { utterance, start, end: start + words.len(), confirmed: true, ..Label::default() })
}

/// A time as ELAN shows it.
fn clock(ms: i64) -> String {
    format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}

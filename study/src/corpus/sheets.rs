//! Each annotator's labels on each dialogue, in the study's database.

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, Transaction, TransactionBehavior};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::carry::Carrier;
use super::chat::Chat;
use super::label::Label;
use super::refusal::Code;
use super::transcript::stored;
use crate::record::{Record, Role};
use crate::store::{self, Json};

const MAX_NAME_CHARACTERS: usize = 40;

/// One annotator's labels on one dialogue.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    /// The annotator's name.
    pub annotator: String,
    /// How many times it has changed.
    pub revision: i64,
    /// The revision of the transcript whose lines the labels count. It is 0 in a typed dialogue.
    pub transcript: i64,
    /// In order of their spans.
    pub labels: Vec<Label>,
}

impl Sheet {
    pub(super) fn confirmed(&self) -> impl Iterator<Item = &Label> {
        self.labels.iter().filter(|label| label.confirmed)
    }
}

/// The one form of an annotator's name, which is also safe in a file's name.
pub(crate) fn annotator_name(name: &str) -> Result<String> {
    let tidied = name.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join("-");
    ensure!(
        (1..=MAX_NAME_CHARACTERS).contains(&tidied.chars().count())
            && tidied.chars().all(|character| character.is_alphanumeric() || "-_".contains(character)),
        Code::BadName.because(format!(
            "{name:?} cannot be an annotator's name: use up to {MAX_NAME_CHARACTERS} letters, digits, - and _"
        ))
    );
    Ok(tidied)
}

/// A dialogue's sheets, by name.
///
/// # Errors
/// If the database cannot be read, or an annotated message is no longer in the recording.
pub fn all(store: &Connection, dialogue: i64) -> Result<Vec<Sheet>> {
    let mut query = store.prepare_cached(
        "SELECT annotator, revision, labels, speakers FROM sheets WHERE dialogue = ? ORDER BY annotator",
    )?;
    let transcript = stored::revision(store, dialogue)?;
    let rows = query.query_map([dialogue], |row| {
        let labels = row.get::<_, Json<_>>(2)?.0;
        let sheet = Sheet { annotator: row.get(0)?, revision: row.get(1)?, transcript, labels };
        Ok((sheet, row.get::<_, Json<Vec<Role>>>(3)?.0))
    })?;
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let speakers = if rows.is_empty() { Vec::new() } else { speakers_of(store, dialogue)? };
    rows.into_iter().map(|(sheet, then)| renumber(sheet, &then, &speakers)).collect()
}

fn speakers_of(store: &Connection, dialogue: i64) -> Result<Vec<Role>> {
    let speaker = |record| match record {
        Record::Utterance { speaker, .. } => Some(speaker),
        _ => None,
    };
    Ok(store::words(store, dialogue)?.into_iter().filter_map(speaker).collect())
}

/// A message that was sent offline can land among the partner's, even after the end. One's own keep their order.
fn renumber(mut sheet: Sheet, then: &[Role], now: &[Role]) -> Result<Sheet> {
    for label in sheet.labels.iter_mut().filter(|_| !then.is_empty() && then != now) {
        let speaker = then[label.utterance];
        let earlier = then[..label.utterance].iter().filter(|&&role| role == speaker).count();
        let place = (0..now.len()).filter(|&index| now[index] == speaker).nth(earlier);
        label.utterance = place.context("an annotated message is no longer in the recording")?;
    }
    Ok(sheet)
}

/// One sheet. It is empty, at revision 0, until its first save.
///
/// # Errors
/// If `annotator` cannot be a name, or as [`all`].
pub fn one(store: &Connection, dialogue: i64, annotator: &str) -> Result<Sheet> {
    let annotator = annotator_name(annotator)?;
    let saved = all(store, dialogue)?.into_iter().find(|sheet| sheet.annotator == annotator);
    Ok(saved.unwrap_or(Sheet { annotator, transcript: stored::revision(store, dialogue)?, ..Sheet::default() }))
}

/// What the annotation page sends.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Save {
    /// The revision that it read.
    pub revision: i64,
    /// How many messages it saw.
    pub utterances: usize,
    /// The revision of the transcript that it saw. The labels are moved from there to the latest.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<i64>", optional))]
    pub transcript: i64,
    /// All of the annotator's labels on the dialogue.
    pub labels: Vec<Label>,
}

/// Replaces a sheet's labels, and returns its new revision.
///
/// # Errors
/// If the dialogue is unknown or still being played, a label does not fit it, the chat or the sheet has changed since
/// the page read it, or the database cannot be written.
pub fn save(store: &mut Connection, dialogue: i64, annotator: &str, save: Save) -> Result<i64> {
    let revision = save.revision;
    let (mut chat, mut labels) = latest_labels(&*store.transaction()?, dialogue, &save)?;
    let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let stored = one(&transaction, dialogue, annotator)?;
    if stored.transcript != chat.revision() {
        (chat, labels) = latest_labels(&transaction, dialogue, &save)?;
    }
    // Also a save that is sent again because its reply was lost.
    if stored.labels == labels {
        return Ok(stored.revision);
    }
    if stored.revision != revision {
        let message = format!("the labels of {annotator} have been changed elsewhere, perhaps in another tab");
        bail!(Code::LabelsChanged.because(message));
    }
    write(&transaction, &chat, &Sheet { revision: revision + 1, labels, ..stored })?;
    transaction.commit()?;
    Ok(revision + 1)
}

/// The dialogue as it is now, and the saved labels in it. Someone may have corrected the transcript under the page.
fn latest_labels(store: &Connection, dialogue: i64, save: &Save) -> Result<(Chat, Vec<Label>)> {
    let chat = Chat::find(store, dialogue)?;
    let seen = chat.at(store, save.transcript)?;
    let has_changed = || Code::ChatChanged.because("the chat has changed since it was read");
    ensure!(save.utterances == seen.messages.len(), has_changed());
    let labels = seen.tidy_all(save.labels.clone())?;
    if seen.revision() == chat.revision() {
        return Ok((chat, labels));
    }
    let carried = Carrier::between(&seen, &chat).carry_each(&labels);
    ensure!(labels.iter().zip(&carried).all(|(label, new)| new.is_some() || !label.confirmed), has_changed());
    let labels = chat.tidy_all(carried.into_iter().flatten().collect())?;
    Ok((chat, labels))
}

pub(super) fn write(transaction: &Transaction, chat: &Chat, sheet: &Sheet) -> Result<()> {
    let dialogue = chat.recording.id;
    ensure!(chat.recording.outcome.is_some(), "dialogue {dialogue} is still being played; annotate it when it ends");
    transaction.execute(
        "INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?)",
        (dialogue, &sheet.annotator, sheet.revision, Json(&sheet.labels), Json(chat.typists())),
    )?;
    Ok(())
}

//! Changes to a dialogue's transcript and labels, which are stored together or not at all.
//!
//! They are worked out before the database is locked, because a running server waits for the lock.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;

use anyhow::{Result, ensure};
use rusqlite::{Connection, Transaction};

use super::carry::Carrier;
use super::chat::Chat;
use super::label::Label;
use super::names::clock;
use super::sheets::{self, Sheet};
use super::transcript::{Edit, Line, stored};

/// How many labels a message names.
const LISTED: usize = 10;

/// A confirmed label whose words an edit of the transcript changes or removes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Affected {
    /// Whose it is.
    pub annotator: String,
    /// As it was.
    pub label: Label,
    /// When its words began, in milliseconds.
    pub time: i64,
    /// Its words before the edit.
    pub words: String,
    /// Its words after the edit. `None` if it is lost.
    pub new_words: Option<String>,
}

impl fmt::Display for Affected {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}'s label {:?} at {}", self.annotator, self.words, clock(self.time))
    }
}

/// What a change to the transcript did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Revised {
    /// The lines that are new or different.
    pub added: usize,
    /// The lines that are gone or have been replaced.
    pub removed: usize,
    /// The labels that lie on corrected words now.
    pub reworded: Vec<Affected>,
    /// The labels whose words are gone.
    pub lost: Vec<Affected>,
}

impl Revised {
    pub(super) fn describe_lost(&self) -> String {
        let listed: Vec<_> = self.lost.iter().take(LISTED).map(Affected::to_string).collect();
        let more =
            if self.lost.len() > LISTED { format!(" and {} more", self.lost.len() - LISTED) } else { String::new() };
        format!("these labels would lose their words: {}{more}", listed.join(", "))
    }
}

pub struct Draft {
    pub chat: Chat,
    /// Each still has the revision that was read.
    sheets: Vec<Sheet>,
    /// Those whose labels have changed other than by going with their words.
    edited_by: Vec<String>,
    read_lines: Vec<Line>,
    read_sheets: Vec<Sheet>,
}

impl Draft {
    pub fn read(store: &Connection, dialogue: i64) -> Result<Self> {
        let (chat, sheets) = (Chat::find(store, dialogue)?, sheets::all(store, dialogue)?);
        Ok(Self { read_lines: chat.lines().to_vec(), read_sheets: sheets.clone(), chat, sheets, edited_by: Vec::new() })
    }

    /// An annotator's labels as they are now, whose name has been through [`sheets::annotator_name`].
    pub fn sheet(&self, annotator: &str) -> Sheet {
        let sheet = self.sheets.iter().find(|sheet| sheet.annotator == annotator).cloned();
        sheet.unwrap_or_else(|| Sheet { annotator: annotator.into(), ..Sheet::default() })
    }

    pub fn set_sheet(&mut self, sheet: Sheet) {
        self.sheets.retain(|other| other.annotator != sheet.annotator);
        self.edited_by.push(sheet.annotator.clone());
        self.sheets.push(sheet);
    }

    /// Makes these the transcript, and moves every annotator's labels. The caller decides whether any may be lost.
    pub fn revise(&mut self, lines: Vec<Line>) -> Result<Revised> {
        let chat = self.chat.with_lines(lines)?;
        let edit = Edit::with_word_times(self.chat.lines(), chat.lines());
        let mut revised = Revised { added: edit.added.len(), removed: edit.removed.len(), ..Revised::default() };
        let carrier = Carrier::between(&self.chat, &chat);
        for sheet in &mut self.sheets {
            let carried = carrier.carry_each(&sheet.labels);
            for (label, new) in sheet.labels.iter().zip(&carried).filter(|(label, _)| label.confirmed) {
                let affected = Affected {
                    annotator: sheet.annotator.clone(),
                    label: label.clone(),
                    time: self.chat.messages[label.utterance].typed[label.start],
                    words: self.chat.text_of(label),
                    new_words: new.as_ref().map(|new| chat.text_of(new)),
                };
                match &affected.new_words {
                    Some(words) if *words == affected.words => {}
                    Some(_) => revised.reworded.push(affected),
                    None => revised.lost.push(affected),
                }
            }
            sheet.labels = chat.tidy_all(carried.into_iter().flatten().collect())?;
        }
        self.edited_by.extend(revised.lost.iter().map(|lost| lost.annotator.clone()));
        self.chat = chat;
        Ok(revised)
    }

    fn edit(&self) -> Edit {
        Edit::with_word_times(&self.read_lines, self.chat.lines())
    }

    fn is_to_store(&self, sheet: &Sheet, edit: &Edit) -> bool {
        !edit.is_empty() || self.edited_by.contains(&sheet.annotator)
    }

    /// Stores it, and returns the transcript's revision. `None` if what it would replace has changed since it was read.
    pub fn store(&self, transaction: &Transaction) -> Result<Option<i64>> {
        let (dialogue, mut revision, edit) = (self.chat.recording.id, self.chat.revision(), self.edit());
        let is_in_the_way = |stored: &Sheet| self.is_to_store(stored, &edit) && !self.read_sheets.contains(stored);
        if stored::revision(transaction, dialogue)? != revision
            || sheets::all(transaction, dialogue)?.iter().any(is_in_the_way)
        {
            return Ok(None);
        }
        if !edit.is_empty() {
            revision += 1;
            stored::write(transaction, dialogue, revision, &edit)?;
        }
        for sheet in self.sheets.iter().filter(|sheet| self.is_to_store(sheet, &edit)) {
            // A page whose labels have only been moved can go on saving them.
            let revision = sheet.revision + i64::from(self.edited_by.contains(&sheet.annotator));
            sheets::write(transaction, &self.chat, &Sheet { revision, ..sheet.clone() })?;
        }
        Ok(Some(revision))
    }
}

/// The dialogues that an import has touched so far.
#[derive(Default)]
pub struct Drafts(BTreeMap<i64, Draft>);

impl Drafts {
    pub fn of(&mut self, store: &Connection, dialogue: i64) -> Result<&mut Draft> {
        Ok(match self.0.entry(dialogue) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Draft::read(store, dialogue)?),
        })
    }

    pub fn store(self, transaction: &Transaction) -> Result<()> {
        for (dialogue, draft) in self.0 {
            ensure!(draft.store(transaction)?.is_some(), "dialogue {dialogue} is being annotated right now; try again");
        }
        Ok(())
    }
}

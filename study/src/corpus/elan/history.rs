//! What the study remembers of the files that it has imported.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Row};

use super::seal::checksum;
use crate::corpus::chat::Chat;
use crate::corpus::label::Label;
use crate::corpus::transcript::Line;
use crate::store::Json;

/// A file, as a source of one annotator's labels on one dialogue.
pub struct Source {
    dialogue: i64,
    annotator: String,
    /// A hash, because recordings are shared and a path can name its owner.
    file: String,
    /// The revision of this annotator's sheet that the file was exported from, if it was.
    revision: Option<i64>,
    /// The revision of the transcript that it was exported from.
    transcript: i64,
}

/// What a file held when it was imported.
pub struct Contents {
    /// With those that it had removed, as turned down.
    pub labels: Vec<Label>,
    /// The lines that the labels count, if the dialogue was spoken.
    pub lines: Vec<Line>,
}

impl Source {
    pub fn new(chat: &Chat, annotator: &str, file: &Path, revision: Option<i64>) -> Result<Self> {
        let file = checksum(std::path::absolute(file)?.as_os_str().as_encoded_bytes());
        Ok(Self {
            dialogue: chat.recording.id,
            annotator: annotator.into(),
            file,
            revision,
            transcript: chat.revision(),
        })
    }

    /// What another copy of the same export started from. Files of version 1 do not say so themselves.
    pub fn exported_in_another_copy(&self, store: &Connection) -> Result<Option<Vec<Label>>> {
        let query = "SELECT exported FROM imports WHERE dialogue = ? AND annotator = ? AND revision = ?";
        let key = (self.dialogue, &self.annotator, self.revision);
        Ok(store.query_row(query, key, |row| Ok(row.get::<_, Json<_>>(0)?.0)).optional()?)
    }

    /// What the file at this path held at its last import, if it had started from the same labels and lines.
    pub fn last_imported(&self, store: &Connection, exported: &[Label]) -> Result<Option<Contents>> {
        let query = "SELECT imported, lines FROM imports
                     WHERE dialogue = ? AND annotator = ? AND file = ? AND exported = ? AND transcript = ?";
        let key = (self.dialogue, &self.annotator, &self.file, Json(exported), self.transcript);
        let contents =
            |row: &Row| Ok(Contents { labels: row.get::<_, Json<_>>(0)?.0, lines: row.get::<_, Json<_>>(1)?.0 });
        Ok(store.query_row(query, key, contents).optional()?)
    }
}

/// A file that has changed something.
pub struct Remembered {
    pub source: Source,
    /// The labels that it started from.
    pub exported: Vec<Label>,
    pub imported: Contents,
}

impl Remembered {
    pub fn store(&self, store: &Connection) -> Result<()> {
        let Source { dialogue, annotator, file, revision, transcript } = &self.source;
        let Contents { labels, lines } = &self.imported;
        let row = (dialogue, annotator, file, revision, Json(&self.exported), Json(labels), transcript, Json(lines));
        store.execute("INSERT OR REPLACE INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        Ok(())
    }
}

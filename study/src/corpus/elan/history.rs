//! What the study remembers of the files that it has imported.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

use super::seal::checksum;
use crate::corpus::label::Label;
use crate::store::Json;

/// A file, as a source of one annotator's labels on one dialogue.
pub struct Source {
    dialogue: i64,
    annotator: String,
    /// A hash, because recordings are shared and a path can name its owner.
    file: String,
    /// The revision of this annotator's sheet that the file was exported from, if it was.
    revision: Option<i64>,
}

impl Source {
    pub fn new(dialogue: i64, annotator: &str, file: &Path, revision: Option<i64>) -> Result<Self> {
        let file = checksum(std::path::absolute(file)?.as_os_str().as_encoded_bytes());
        Ok(Self { dialogue, annotator: annotator.into(), file, revision })
    }

    /// What another copy of the same export started from. Files of version 1 do not say so themselves.
    pub fn exported_in_another_copy(&self, store: &Connection) -> Result<Option<Vec<Label>>> {
        let query = "SELECT exported FROM imports WHERE dialogue = ? AND annotator = ? AND revision = ?";
        labels_in(store, query, (self.dialogue, &self.annotator, self.revision))
    }

    /// What the file at this path held at its last import, if it had started from the same labels.
    pub fn last_imported(&self, store: &Connection, exported: &[Label]) -> Result<Option<Vec<Label>>> {
        let query = "SELECT imported FROM imports WHERE dialogue = ? AND annotator = ? AND file = ? AND exported = ?";
        labels_in(store, query, (self.dialogue, &self.annotator, &self.file, Json(exported)))
    }

    pub fn remember(&self, store: &Connection, exported: &[Label], imported: &[Label]) -> Result<()> {
        let row = (self.dialogue, &self.annotator, &self.file, self.revision, Json(exported), Json(imported));
        store.execute("INSERT OR REPLACE INTO imports VALUES (?, ?, ?, ?, ?, ?)", row)?;
        Ok(())
    }
}

fn labels_in(store: &Connection, query: &str, parameters: impl rusqlite::Params) -> Result<Option<Vec<Label>>> {
    Ok(store.query_row(query, parameters, |row| Ok(row.get::<_, Json<_>>(0)?.0)).optional()?)
}

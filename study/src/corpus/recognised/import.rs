//! A recogniser's file takes the place of its speaker's lines.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::corpus::chat::Chat;
use crate::corpus::draft::{Drafts, Revised};
use crate::corpus::import_options::ImportOptions;
use crate::corpus::names::speaker_of_file;
use crate::record::Role;
use crate::store::Name;

/// What the study remembers of a file that it has imported.
pub struct Recognition {
    dialogue: i64,
    speaker: Role,
    /// A checksum of the file's lines.
    file: String,
    /// A checksum of the speaker's lines after the import.
    result: String,
}

impl Recognition {
    pub fn store(&self, store: &Connection) -> Result<()> {
        let row = (self.dialogue, Name(self.speaker), &self.file, &self.result);
        store.execute("INSERT OR REPLACE INTO recognitions VALUES (?, ?, ?, ?)", row)?;
        Ok(())
    }
}

/// The dialogue and the speaker that a file is for.
pub fn whose(file: &Path, options: &ImportOptions) -> Result<(i64, Role)> {
    let (dialogue, speaker) = speaker_of_file(file).unzip();
    let whose = options.dialogue.or(dialogue).zip(options.speaker.or(speaker));
    whose.context("its name does not say whose speech it is, as D0001.solver.json does; give --dialogue and --speaker")
}

/// Puts a file's lines into its dialogue's draft. `None` if the file has been imported before.
pub fn import_file(
    store: &Connection,
    drafts: &mut Drafts,
    file: &Path,
    options: &ImportOptions,
) -> Result<Option<(Revised, Recognition)>> {
    let (dialogue, speaker) = whose(file, options)?;
    let mut lines = super::read(file, speaker)?;
    let file = checksum(&lines.iter().map(|line| (line, &line.words)).collect::<Vec<_>>())?;
    let mut known = store.prepare("SELECT 1 FROM recognitions WHERE dialogue = ? AND speaker = ? AND file = ?")?;
    if !options.overwrite && known.exists((dialogue, Name(speaker), &file))? {
        return Ok(None);
    }

    let draft = drafts.of(store, dialogue)?;
    ensure!(
        options.overwrite || !is_corrected(store, &draft.chat, speaker)?,
        "the {}'s lines have been typed or corrected in the page or in ELAN, and this file would undo that; \
         give --overwrite to replace them",
        speaker.as_str()
    );
    ensure!(
        options.overwrite || !lines.is_empty() || !has_lines(&draft.chat, speaker),
        "it holds no speech, and would remove all of the {}'s lines; give --overwrite to remove them",
        speaker.as_str()
    );
    lines.extend(draft.chat.lines().iter().filter(|line| line.speaker != speaker).cloned());
    let revised = draft.revise(lines)?;
    ensure!(options.overwrite || revised.lost.is_empty(), "{}; give --overwrite to drop them", revised.describe_lost());
    Ok(Some((revised, Recognition { dialogue, speaker, file, result: checksum_of_speaker(&draft.chat, speaker)? })))
}

/// Whether a speaker's lines are no longer as the last such file left them.
fn is_corrected(store: &Connection, chat: &Chat, speaker: Role) -> Result<bool> {
    let query = "SELECT result FROM recognitions WHERE dialogue = ? AND speaker = ? ORDER BY rowid DESC LIMIT 1";
    let last: Option<String> =
        store.query_row(query, (chat.recording.id, Name(speaker)), |row| row.get(0)).optional()?;
    Ok(has_lines(chat, speaker) && last != Some(checksum_of_speaker(chat, speaker)?))
}

fn has_lines(chat: &Chat, speaker: Role) -> bool {
    chat.lines().iter().any(|line| line.speaker == speaker)
}

fn checksum_of_speaker(chat: &Chat, speaker: Role) -> Result<String> {
    checksum(&chat.lines().iter().filter(|line| line.speaker == speaker).collect::<Vec<_>>())
}

fn checksum(content: &impl Serialize) -> Result<String> {
    Ok(Sha256::digest(serde_json::to_vec(content)?).iter().map(|byte| format!("{byte:02x}")).collect())
}

//! The audio export: a file for each speaker and dialogue, and a table of whose voice each holds.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::Connection;

use super::spreadsheet::{Table, create_table, seconds};
use crate::corpus::audio::write_wav;
use crate::corpus::chat::Chat;
use crate::corpus::names::{abbreviation, dialogue_files, name_of_dialogue, sound_file, speaker_of_file};

pub const INDEX_FILE: &str = "audio.csv";
const INDEX: &str = "dialogue speaker role file duration";

/// The sound files that are in the folder `out`.
pub fn files(out: &Path) -> Vec<PathBuf> {
    let is_ours = |file: &PathBuf| speaker_of_file(file).is_some_and(|(id, role)| file.ends_with(sound_file(id, role)));
    dialogue_files(out, ".wav").into_iter().filter(is_ours).collect()
}

/// The names of the dialogues in which these people speak, according to the table `index`.
pub fn dialogues_of(index: &Path, pseudonyms: &BTreeSet<String>) -> Result<Vec<String>> {
    let rows = csv::Reader::from_path(index)?.into_records().collect::<Result<Vec<_>, _>>()?;
    let theirs = rows.iter().filter(|row| row.get(1).is_some_and(|speaker| pseudonyms.contains(speaker)));
    Ok(theirs.map(|row| row[0].to_owned()).collect())
}

pub struct Sounds {
    folder: PathBuf,
    index: Table,
    damaged_packets: usize,
}

impl Sounds {
    pub fn create(folder: &Path) -> Result<Self> {
        let index = create_table(&folder.join(INDEX_FILE), INDEX.split(' '))?;
        Ok(Self { folder: folder.to_owned(), index, damaged_packets: 0 })
    }

    /// Returns the number of cursor samples, for the summary.
    pub fn add(&mut self, store: &Connection, chat: &Chat) -> Result<usize> {
        self.write_files(store, chat)?;
        let query = "SELECT count(*) FROM events WHERE dialogue = ? AND type = 'pointer'";
        Ok(store.query_row(query, [chat.recording.id], |row| row.get::<_, u32>(0))? as usize)
    }

    fn write_files(&mut self, store: &Connection, chat: &Chat) -> Result<()> {
        let Some(duration) = chat.sound_ms else { return Ok(()) };
        let dialogue = chat.recording.id;
        for (role, player) in chat.players() {
            let name = sound_file(dialogue, role);
            let file = BufWriter::with_capacity(1 << 16, File::create(self.folder.join(&name))?);
            let written = write_wav(store, dialogue, role, duration, file);
            self.damaged_packets += written.with_context(|| format!("cannot write {name}"))?;
            let role = abbreviation(role).into();
            self.index.write_record([name_of_dialogue(dialogue), player.to_string(), role, name, seconds(duration)])?;
        }
        Ok(())
    }

    /// Returns how many packets could not be decoded.
    pub fn finish(mut self) -> Result<usize> {
        self.index.flush()?;
        Ok(self.damaged_packets)
    }
}

//! What earlier exports have left in the folder that is exported to.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use super::{Format, SCENES_FILE, sounds, tables};
use crate::corpus::elan;
use crate::corpus::names::{dialogue_files, name_of_dialogue, speaker_of_file};
use crate::record::Pseudonym;

const DELETE_IT: &str = "it holds the words of someone who has withdrawn, so delete it and export again";

/// The pseudonyms of those who have withdrawn, as exports write them.
pub fn withdrawn(store: &Connection) -> Result<BTreeSet<String>> {
    let mut query = store.prepare("SELECT participant FROM withdrawals")?;
    Ok(query.query_map([], |row| Ok(row.get::<_, Pseudonym>(0)?.to_string()))?.collect::<Result<_, _>>()?)
}

/// The first release wrote into a hidden folder here, and left it behind when it was interrupted.
pub fn remove_hidden_folders(out: &Path) -> Result<()> {
    for entry in fs::read_dir(out).with_context(|| format!("cannot read {}", out.display()))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(".unfinished-") && entry.file_type()?.is_dir() {
            fs::remove_dir_all(entry.path()).with_context(|| format!("cannot remove {}", entry.path().display()))?;
        }
    }
    Ok(())
}

/// The files that must go when an export is put in place.
#[derive(Default)]
pub struct Outdated {
    /// Those of the same format that are named after a dialogue, which the new export may no longer have.
    pub replaced: Vec<PathBuf>,
    /// Those of other formats that hold someone who has withdrawn.
    pub withdrawn: Vec<PathBuf>,
}

/// It is an error if one of them is an ELAN file that someone has worked on.
pub fn outdated_files(out: &Path, format: Format, withdrawn: &BTreeSet<String>) -> Result<Outdated> {
    let mut outdated = Outdated::default();
    let scenes = out.join(SCENES_FILE);
    if format != Format::Jsonl && scenes.is_file() && names_any(&scenes, withdrawn)? {
        outdated.withdrawn.push(scenes);
    }

    let participants = out.join(tables::PARTICIPANTS_FILE);
    if format == Format::Csv {
        outdated.replaced.extend(tables::event_files(out));
    } else if participants.is_file() && names_any(&participants, withdrawn)? {
        outdated.withdrawn.extend(tables::files(out));
    }

    let index = out.join(sounds::INDEX_FILE);
    let has_withdrawn_voice = index.is_file() && names_any(&index, withdrawn)?;
    if has_withdrawn_voice {
        refuse_transcripts(out, &sounds::dialogues_of(&index, withdrawn)?)?;
    }
    if format == Format::Audio {
        outdated.replaced.extend(sounds::files(out));
    } else if has_withdrawn_voice {
        outdated.withdrawn.extend(sounds::files(out).into_iter().chain([index]));
    }

    for file in dialogue_files(out, ".eaf") {
        let (files, advice) = match (format, names_any(&file, withdrawn)?) {
            (Format::Eaf, false) => (&mut outdated.replaced, "export to another folder, so that this work is not lost"),
            (Format::Eaf, true) => (&mut outdated.replaced, DELETE_IT),
            (_, true) => (&mut outdated.withdrawn, DELETE_IT),
            (_, false) => continue,
        };
        ensure!(elan::is_as_exported(&file), "{} has been edited since it was exported; {advice}", file.display());
        files.push(file);
    }
    Ok(outdated)
}

/// What a recogniser or a person has made of these dialogues' sound is not ours to delete.
fn refuse_transcripts(out: &Path, dialogues: &[String]) -> Result<()> {
    let ours = sounds::files(out);
    for file in dialogue_files(out, "") {
        let is_withdrawn = speaker_of_file(&file).is_some_and(|(id, _)| dialogues.contains(&name_of_dialogue(id)));
        let is_made_here = ours.contains(&file) || file.extension().is_some_and(|extension| extension == "eaf");
        ensure!(!is_withdrawn || is_made_here, "{} was made from exported sound; {DELETE_IT}", file.display());
    }
    Ok(())
}

/// Pseudonyms are random, so a file of another study names none of this one's.
fn names_any(file: &Path, pseudonyms: &BTreeSet<String>) -> Result<bool> {
    if pseudonyms.is_empty() {
        return Ok(false);
    }
    let opened = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    for line in BufReader::new(opened).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        if line.split(|character: char| !character.is_ascii_alphanumeric()).any(|word| pseudonyms.contains(word)) {
            return Ok(true);
        }
    }
    Ok(false)
}

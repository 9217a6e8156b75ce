//! A spoken study's folder, filled without a server.

use std::fs;

use anyhow::Result;
use kosoado_study::corpus::{self, ImportOptions, Imported, Line, TranscriptEdit};
use kosoado_study::record::Role;
use kosoado_study::sound::{Packets, Stretch};
use kosoado_study::store;
use serde_json::{Value, json};

use crate::fixture::*;

/// Twenty milliseconds of silence, as a browser encodes it.
pub const SILENCE: [u8; 3] = [0xF8, 0xFF, 0xFE];

pub fn solver(start: i64, end: i64, text: &str) -> Line {
    Line::new(Role::Solver, start, end, text)
}

pub fn operator(start: i64, end: i64, text: &str) -> Line {
    Line::new(Role::Operator, start, end, text)
}

pub fn overwrite() -> ImportOptions {
    ImportOptions { overwrite: true, ..ImportOptions::default() }
}

/// Whisper's JSON with one segment of these words, each with its start and end in seconds.
pub fn whisper(words: &[(&str, f64, f64)]) -> String {
    let text: String = words.iter().map(|(word, ..)| *word).collect();
    let timed: Vec<_> =
        words.iter().map(|(word, start, end)| json!({ "word": word, "start": start, "end": end })).collect();
    json!({ "segments": [{ "start": words[0].1, "end": words[words.len() - 1].2, "text": text, "words": timed }] })
        .to_string()
}

impl Study {
    /// A study whose dialogue 1 has these events, and sound that ends after a minute.
    pub fn spoken(events: &[Value]) -> Self {
        let study = Self::with(events);
        study.add_sound(1, Role::Solver, 59_980, [&SILENCE[..]]);
        study
    }

    /// The same with a transcript.
    pub fn transcribed(lines: &[Line]) -> Self {
        let mut study = Self::spoken(&[]);
        study.correct(&[], lines).unwrap();
        study
    }

    pub fn add_sound<'a>(&self, dialogue: i64, speaker: Role, t: i64, packets: impl IntoIterator<Item = &'a [u8]>) {
        let mut stretch = Stretch { t, packets: Packets::default() };
        packets.into_iter().for_each(|packet| stretch.packets.push(packet).unwrap());
        store::add_sound(&self.store, dialogue, speaker, 1..=1, &stretch).unwrap();
    }

    /// Edits the transcript of dialogue 1 as the page does.
    pub fn correct(&mut self, remove: &[Line], add: &[Line]) -> Result<i64> {
        let edit = TranscriptEdit { remove: remove.to_vec(), add: add.to_vec(), drop_labels: false };
        corpus::correct(&mut self.store, 1, &edit, None)
    }

    pub fn try_import(&self, name: &str, contents: impl AsRef<[u8]>, options: &ImportOptions) -> Result<Imported> {
        let file = self.folder.path().join(name);
        fs::write(&file, contents).unwrap();
        Ok(corpus::import(self.folder.path(), &[file], options)?.remove(0))
    }

    pub fn import(&self, name: &str, contents: impl AsRef<[u8]>) -> Imported {
        self.try_import(name, contents, &ImportOptions::default()).unwrap()
    }

    pub fn refusal(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        self.try_import(name, contents, &ImportOptions::default()).unwrap_err().to_string()
    }

    /// The exported transcript of dialogue 1.
    pub fn lines(&self) -> Vec<Line> {
        let line_of = |it: &Value| {
            let line = json!({ "speaker": it["speaker"], "start": it["t"], "end": it["sent"], "text": it["text"] });
            serde_json::from_value(line).unwrap()
        };
        events_of(&self.scenes()[0], "utterance").into_iter().filter(|it| it["spoken"] == true).map(line_of).collect()
    }

    /// When each unit of its first line begins.
    pub fn unit_times(&self) -> Vec<i64> {
        serde_json::from_value(events_of(&self.scenes()[0], "utterance")[0]["typed"].clone()).unwrap()
    }

    /// Its exported mentions, each as `words=pieces@time`.
    pub fn mentions(&self) -> Vec<String> {
        let describe = |it: &Value| {
            let ids: Vec<String> = serde_json::from_value(it["ids"].clone()).unwrap();
            format!("{}={}@{}", it["text"].as_str().unwrap(), ids.concat(), it["t"])
        };
        events_of(&self.scenes()[0], "mention").into_iter().map(describe).collect()
    }
}

//! A study's folder, filled without a server.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use kosoado::tangram::{Area, scatter};
use kosoado_study::corpus::sheets::{self, Save, Sheet};
use kosoado_study::corpus::{self, ExportOptions, Format, Label};
use kosoado_study::record::Record;
use kosoado_study::store::{self, Json};
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Study {
    pub folder: TempDir,
    pub store: Connection,
}

/// A message that was typed at ten characters a second and sent at `t`.
pub fn said(t: i64, speaker: &str, text: &str) -> Value {
    let length = text.encode_utf16().count() as i64;
    let typed: Vec<_> = (0..length).map(|unit| t - 100 * (length - unit)).collect();
    json!({ "type": "utterance", "t": t, "speaker": speaker, "text": text, "typed": typed })
}

/// A confirmed label, with its referent in REX-J's notation.
pub fn label(utterance: usize, span: std::ops::Range<usize>, referent: &str) -> Label {
    let ids = referent.trim_start_matches('0').chars().map(String::from).collect();
    let either = referent.starts_with('0');
    Label { utterance, start: span.start, end: span.end, ids, either, confirmed: true, ..Label::default() }
}

pub fn declined(label: Label) -> Label {
    Label { proposed: true, confirmed: false, ..label }
}

impl Study {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { store: store::create(folder.path()).unwrap(), folder }
    }

    /// A study whose dialogue 1 has these events.
    pub fn with(events: &[Value]) -> Self {
        let study = Self::new();
        study.add_dialogue(events);
        study
    }

    pub fn add_dialogue(&self, events: &[Value]) -> i64 {
        let insert =
            "INSERT INTO dialogues (pair, round, solver, operator, language, synthetic, objects, started, ended,
                      outcome) VALUES (1, 1, 10, 11, 'ja', 0, ?, 1800000000000, 1800000060000, 'solved')";
        self.store.execute(insert, [Json(scatter(1, Area::default()))]).unwrap();
        let dialogue = self.store.last_insert_rowid();
        self.add_events(dialogue, events);
        dialogue
    }

    pub fn add_events(&self, dialogue: i64, events: &[Value]) {
        let transaction = self.store.unchecked_transaction().unwrap();
        for event in events {
            let record: Record = serde_json::from_value(event.clone()).unwrap();
            let insert = "INSERT INTO events VALUES (?, ?, 10, (SELECT count(*) FROM events), 0, ?, ?)";
            transaction.execute(insert, (dialogue, record.time(), record.kind(), Json(&record))).unwrap();
        }
        transaction.commit().unwrap();
    }

    /// Gives a participant a worker id and a completion code. A dialogue's solver is 10, and its operator 11.
    pub fn add_worker(&self, participant: u32, id: &str, code: &str) {
        store::Workers::open(self.folder.path()).unwrap();
        let insert = "INSERT INTO workers (participant, worker, session, code) VALUES (?, ?, '', ?)";
        let workers = Connection::open(self.folder.path().join("workers.sqlite")).unwrap();
        workers.execute(insert, (participant, id, code)).unwrap();
    }

    /// Saves as the page does, from the latest state.
    pub fn try_label(&mut self, dialogue: i64, annotator: &str, labels: &[Label]) -> Result<i64> {
        let Sheet { revision, transcript, .. } = sheets::one(&self.store, dialogue, annotator)?;
        let typed = store::words(&self.store, dialogue)?.iter().filter(|it| it.kind() == "utterance").count();
        let query = "SELECT count(*) FROM lines WHERE dialogue = ? AND until IS NULL";
        let utterances = typed + self.store.query_row(query, [dialogue], |row| row.get::<_, u32>(0))? as usize;
        sheets::save(
            &mut self.store,
            dialogue,
            annotator,
            Save { revision, utterances, transcript, labels: labels.to_vec() },
        )
    }

    pub fn label(&mut self, annotator: &str, labels: &[Label]) {
        self.try_label(1, annotator, labels).unwrap();
    }

    pub fn labels(&self, annotator: &str) -> Vec<Label> {
        sheets::one(&self.store, 1, annotator).unwrap().labels
    }

    pub fn out(&self, name: &str) -> PathBuf {
        self.folder.path().join("out").join(name)
    }

    /// Exports, and returns the summary.
    pub fn try_export(&self, format: Format, options: &ExportOptions) -> Result<String> {
        Ok(corpus::export(self.folder.path(), format, &self.out(""), options, |_, _| {})?.to_string())
    }

    pub fn export(&self, format: Format) -> String {
        self.try_export(format, &ExportOptions::default()).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.out(name)).unwrap()
    }

    /// The exported scenes.
    pub fn scenes(&self) -> Vec<Value> {
        self.export(Format::Jsonl);
        self.read("scenes.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// An exported table's rows, without its header.
    pub fn rows(&self, name: &str) -> Vec<Vec<String>> {
        let mut reader = csv::Reader::from_path(self.out(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

/// A scene's events of one type.
pub fn events_of<'a>(scene: &'a Value, kind: &str) -> Vec<&'a Value> {
    scene["events"].as_array().unwrap().iter().filter(|event| event["type"] == kind).collect()
}

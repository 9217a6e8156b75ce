//! The CSV export.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use kosoado::scene::SceneEvent;
use kosoado::tangram::mask;
use rusqlite::Connection;

use super::spreadsheet::{Table, create_table, seconds, text_cell};
use super::summary::Reading;
use crate::corpus::agreement::Gold;
use crate::corpus::chat::Chat;
use crate::corpus::names::{abbreviation, dialogue_files, name_of_dialogue};
use crate::corpus::worker_ids::WorkerIds;
use crate::record::{Record, Role, name_of};
use crate::store;

const EXPRESSIONS_FILE: &str = "expressions.csv";
const UTTERANCES_FILE: &str = "utterances.csv";
const DIALOGUES_FILE: &str = "dialogues.csv";
const PICKS_FILE: &str = "picks.csv";
pub const PARTICIPANTS_FILE: &str = "participants.csv";
/// A file for each dialogue: together they would pass Excel's limit of 1,048,576 rows.
const EVENTS_FOLDER: &str = "events";

// The first eight columns of the expressions are those of the paper's Table 1(b).
const EXPRESSIONS: &str = "dialogue speaker role start end expression referent rex_graph kind tags utterance offset proposed annotators pieces";
const UTTERANCES: &str = "dialogue speaker role start end text utterance";
const DIALOGUES: &str = "dialogue group round solver operator language goal outcome duration synthetic";
const PICKS: &str = "dialogue picker picked correct duration";
const EVENTS: &str = "time type by x y pieces detail";

/// The tables of single dialogues that are in the folder `out`.
pub fn event_files(out: &Path) -> Vec<PathBuf> {
    dialogue_files(&out.join(EVENTS_FOLDER), ".csv")
}

/// All the tables that are in the folder `out`. The participants' is last, so that it is the last to be removed.
pub fn files(out: &Path) -> Vec<PathBuf> {
    let tables = [EXPRESSIONS_FILE, UTTERANCES_FILE, DIALOGUES_FILE, PICKS_FILE, PARTICIPANTS_FILE];
    let tables = tables.into_iter().map(|name| out.join(name)).filter(|file| file.is_file());
    event_files(out).into_iter().chain(tables).collect()
}

pub struct Tables {
    folder: PathBuf,
    expressions: Table,
    utterances: Table,
    dialogues: Table,
    picks: Table,
    /// The pseudonyms that the tables use.
    participants: BTreeSet<String>,
}

impl Tables {
    pub fn create(folder: &Path) -> Result<Self> {
        std::fs::create_dir(folder.join(EVENTS_FOLDER))?;
        let table = |name: &str, header: &str| create_table(&folder.join(name), header.split(' '));
        Ok(Self {
            folder: folder.to_owned(),
            expressions: table(EXPRESSIONS_FILE, EXPRESSIONS)?,
            utterances: table(UTTERANCES_FILE, UTTERANCES)?,
            dialogues: table(DIALOGUES_FILE, DIALOGUES)?,
            picks: table(PICKS_FILE, PICKS)?,
            participants: BTreeSet::new(),
        })
    }

    /// Returns the number of cursor samples.
    pub fn add(&mut self, store: &Connection, chat: &Chat, gold: &[Gold], readings: &[Reading]) -> Result<usize> {
        let recording = &chat.recording;
        let dialogue = name_of_dialogue(recording.id);
        let player = |role| recording.player(role).map(|id| id.to_string()).unwrap_or_default();
        self.participants.extend([Role::Solver, Role::Operator].map(player));
        self.dialogues.write_record([
            &dialogue,
            &recording.group(),
            &recording.round.to_string(),
            &player(Role::Solver),
            &player(Role::Operator),
            &recording.language,
            &recording.goal.as_ref().map(|goal| text_cell(&goal.name)).unwrap_or_default(),
            &name_of(recording.outcome),
            &recording.ended.map(|ended| seconds((ended - recording.started).max(0))).unwrap_or_default(),
            &recording.synthetic.to_string(),
        ])?;

        let said = |role, (start, end), text: &str| {
            [dialogue.clone(), player(role), abbreviation(role).into(), seconds(start), seconds(end), text_cell(text)]
        };
        for (index, message) in chat.messages.iter().enumerate() {
            let said = said(message.speaker, message.interval, &message.text);
            self.utterances.write_record(said.into_iter().chain([index.to_string()]))?;
        }
        for (Gold { label, annotators }, reading) in gold.iter().zip(readings) {
            let message = &chat.messages[label.utterance];
            let said = said(message.speaker, message.times(label.range()), &chat.text_of(label));
            self.expressions.write_record(said.into_iter().chain([
                // As a number, 012 would become 12, which means something else.
                if label.either { text_cell(&label.referent()) } else { label.referent() },
                text_cell(&reading.graph),
                label.kind().into(),
                text_cell(&label.tags.join(" ")),
                label.utterance.to_string(),
                label.start.to_string(),
                label.proposed.to_string(),
                text_cell(&annotators.join(" ")),
                label.pieces(),
            ]))?;
        }

        for pick in &chat.picks {
            let Record::Pick { by, ids, ms, .. } = pick else { continue };
            let picked = ids.iter().map(String::as_str).collect::<BTreeSet<_>>();
            let meant = chat.spoken_answer.as_ref().map(|it| &it.ids).or(chat.recorded.first().map(|it| &it.ids));
            let is_correct = meant.is_some_and(|ids| picked == ids.iter().map(String::as_str).collect());
            let picked = picked.into_iter().collect::<String>();
            self.picks.write_record([&dialogue, by, &picked, &is_correct.to_string(), &seconds(*ms)])?;
            self.participants.insert(by.clone());
        }
        write_events(store, recording.id, &self.folder.join(EVENTS_FOLDER).join(format!("{dialogue}.csv")))
    }

    pub fn finish(mut self, store: &Connection, worker_ids: &WorkerIds) -> Result<()> {
        let mut profiles = store::profiles(store)?;
        profiles.retain(|profile| self.participants.contains(&profile.id.to_string()));
        let questions: BTreeSet<_> = profiles.iter().flat_map(|profile| profile.survey.keys()).collect();
        let header = ["participant", "outcome", "synthetic"].map(String::from).into_iter();
        let header = header.chain(questions.iter().map(|question| text_cell(question)));
        let mut participants = create_table(&self.folder.join(PARTICIPANTS_FILE), header)?;
        for profile in &profiles {
            let own_ids = worker_ids.of([profile.id]);
            let answer_to = |question| profile.survey.get(question).map(|text| mask(text, &own_ids));
            let answers = questions.iter().map(|&question| match answer_to(question) {
                // A rating or an age stays a number.
                Some(answer) if answer.parse::<u16>().is_ok_and(|number| number.to_string() == answer) => answer,
                answer => text_cell(&answer.unwrap_or_default()),
            });
            let known = [profile.id.to_string(), name_of(profile.outcome), profile.synthetic.to_string()];
            participants.write_record(known.into_iter().chain(answers))?;
        }
        let tables = [&mut self.expressions, &mut self.utterances, &mut self.dialogues, &mut self.picks];
        Ok(tables.into_iter().chain([&mut participants]).try_for_each(Table::flush)?)
    }
}

/// Everything but the words. A dialogue with nothing else gets no file.
fn write_events(store: &Connection, dialogue: i64, path: &Path) -> Result<usize> {
    let (mut table, mut samples) = (None, 0);
    store::for_each_record(store, dialogue, |record| {
        let (time, kind) = (record.time(), record.kind());
        let outline_of = |outline| serde_json::json!(outline).to_string();
        let (by, point, pieces, detail) = match record {
            Record::Scene(SceneEvent::Pointer { x, y, by, .. }) => (by, Some((x, y)), String::new(), String::new()),
            Record::Scene(SceneEvent::Hover { ids, by, .. }) => (by, None, ids.concat(), String::new()),
            Record::Scene(SceneEvent::Operation { ids, action, by, .. }) => (by, None, ids.concat(), name_of(action)),
            Record::Scene(SceneEvent::Position { id, outline, .. }) => (None, None, id, outline_of(outline)),
            Record::Hint { id, outline, .. } => (None, None, id, outline_of(Some(outline))),
            Record::Typing { by, .. } => (Some(name_of(by)), None, String::new(), String::new()),
            Record::Microphone { by, state, .. } => (Some(name_of(by)), None, String::new(), name_of(state)),
            Record::Connection { by, connected, .. } => {
                (Some(name_of(by)), None, String::new(), if connected { "connected" } else { "lost" }.into())
            }
            _ => return Ok(()),
        };
        samples += usize::from(point.is_some());
        let table = match &mut table {
            Some(table) => table,
            None => table.insert(create_table(path, EVENTS.split(' '))?),
        };
        Ok(table.serialize((seconds(time), kind, by, point.map(|(x, _)| x), point.map(|(_, y)| y), pieces, detail))?)
    })?;
    table.iter_mut().try_for_each(Table::flush)?;
    Ok(samples)
}

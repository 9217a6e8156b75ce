//! Starting from what is on disk: at launch, after a kill, after a full disk, and after a withdrawal.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use kosoado::tangram::mask;
use rusqlite::Connection;
use rustc_hash::FxHashMap;

use super::Study;
use super::game::{Game, State};
use super::pairs::LATE_ACTS_MS;
use super::person::{Person, Stage};
use super::solo::{Description, Item};
use crate::record::{Ending, Outcome, Record};
use crate::settings::Settings;
use crate::store::{self, Changes, Json, Recording};

impl Study {
    /// The study as it was at the last commit, with nobody connected.
    ///
    /// # Errors
    /// If the database cannot be read, or holds a row that this release does not understand.
    pub fn restore(settings: Arc<Settings>, store: &mut Connection, now: i64) -> Result<Self> {
        let store = store.transaction()?;
        let number = |query: &str| store.query_row(query, [], |row| row.get::<_, Option<i64>>(0));
        let mut study = Self {
            settings,
            people: FxHashMap::default(),
            games: BTreeMap::new(),
            descriptions: BTreeMap::new(),
            last_dialogue: number("SELECT max(seq) FROM sqlite_sequence WHERE name = 'dialogues'")?.unwrap_or(0),
            last_pair: number("SELECT max(pair) FROM dialogues")?.unwrap_or(0),
            intake_open: number("SELECT max(is_on) FROM switches WHERE name = 'intake'")? != Some(0),
            changes: Changes { withdrawals: store::count_withdrawals(&store)?, ..Changes::default() },
            now,
            last_tick: now,
            restored_at: now,
        };
        study.restore_people(&store)?;
        study.restore_dialogues(&store)?;
        study.mend();
        Ok(study)
    }

    fn restore_people(&mut self, store: &Connection) -> Result<()> {
        let mut query = store.prepare(
            "SELECT state, coalesce(seq, 0), coalesce(at, arrived), coalesce(sound_seq, 0)
             FROM participants LEFT JOIN receipts ON participant = id WHERE id = ?",
        )?;
        for profile in store::profiles(store)? {
            let (Json(progress), seq, at, sound_seq) = query.query_row([profile.id], |row| row.try_into())?;
            let person = Person { sound_seq, ..Person::new(profile, progress, seq, at) };
            if let Stage::Solo { item: Item::Speak { dialogue, .. }, .. } = person.progress.stage {
                self.last_dialogue = self.last_dialogue.max(dialogue);
            }
            self.people.insert(person.profile.id, person);
        }
        Ok(())
    }

    fn restore_dialogues(&mut self, store: &Connection) -> Result<()> {
        let mut query = store.prepare("SELECT * FROM dialogues")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let recording = Recording::from_row(row)?;
            let id = recording.id;
            let is_on_screen = self.people.get(&recording.solver).and_then(Person::dialogue) == Some(id);
            let is_recent = recording.ended.is_none_or(|ended| self.now - ended <= LATE_ACTS_MS);
            if recording.outcome == Some(Ending::Described) {
                let quoted: Option<Json<String>> = row.get("state")?;
                let mut description = Description { recording, text: String::new(), pickers: Vec::new() };
                for record in store::words(store, id)? {
                    match record {
                        Record::Utterance { text, .. } => description.text = mask(&text, &[]),
                        Record::Pick { by, .. } => description.pickers.push(by),
                        _ => {}
                    }
                }
                // As it was masked when its author's id was at hand. The first release kept none.
                if let Some(Json(text)) = quoted {
                    description.text = text;
                }
                self.descriptions.insert(id, description);
            } else if let Some(Json::<State>(state)) = row.get("state")?
                && (is_on_screen || is_recent)
            {
                let mut chat = store::words(store, id)?;
                chat.retain(|record| matches!(record, Record::Utterance { .. }));
                self.games.insert(id, Game { unsaved: false, ..Game::new(recording, state, chat) });
            }
        }
        Ok(())
    }

    /// Ends drags that were cut off, and moves on whoever was at something that has been withdrawn.
    fn mend(&mut self) {
        for dialogue in self.games.keys().copied().collect::<Vec<_>>() {
            self.let_go(dialogue);
        }
        for id in self.people.keys().copied().collect::<Vec<_>>() {
            match self.people[&id].progress.stage {
                Stage::Playing { dialogue } if !self.games.contains_key(&dialogue) => {
                    self.cut_short(id, Outcome::PartnerLeft)
                }
                // The first release settled only after the survey.
                Stage::Survey => self.settle(id, Outcome::Finished),
                Stage::Solo { round, item: Item::Pick { dialogue }, .. }
                    if !self.descriptions.contains_key(&dialogue) =>
                {
                    self.set_item(id, round);
                }
                _ => {}
            }
        }
    }
}

//! The rules of a study, as a state machine with no sockets, files or clock of its own.
//!
//! Acts and sound change it at once, and are relayed to the partner at once. Screens and acknowledgements
//! wait: [`Study::take_changes`] hands over what must be stored, and [`Study::stored`] then sends them.
//! So nobody is shown a stage, a puzzle or a code that a crash could take back.

mod absence;
mod entry;
mod game;
mod line;
mod lobby;
mod overview;
mod pairs;
mod person;
mod restore;
mod solo;
mod view;
mod voice;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;

pub use line::{Line, Outgoing};
pub use overview::Overview;

use self::game::Game;
use self::person::{Person, Screen, Stage};
use crate::protocol::{Act, Frame, LONGEST_TEXT, Message, Refusal, View};
use crate::record::{Outcome, Pseudonym, Record};
use crate::settings::Settings;
use crate::store::{Changes, Receipt, Worker};

/// A longer gap between ticks means that the server stood still, which costs nobody any time.
const LONGEST_TICK_MS: i64 = 1000;
/// Clocks that run without any act are stored this often.
const CHECKPOINT_MS: i64 = 5000;

/// A running study.
pub struct Study {
    settings: Arc<Settings>,
    people: FxHashMap<Pseudonym, Person>,
    /// Puzzles being played, and those that ended lately, by dialogue id.
    games: BTreeMap<i64, Game>,
    descriptions: BTreeMap<i64, solo::Description>,
    last_dialogue: i64,
    last_pair: i64,
    intake_open: bool,
    changes: Changes,
    /// Unix milliseconds, as of the latest call.
    now: i64,
    last_tick: i64,
    restored_at: i64,
}

/// Whose act is being handled, and when it happened on the server's clock.
#[derive(Clone, Copy)]
struct Stamp {
    by: Pseudonym,
    seq: u32,
    at: i64,
}

impl Study {
    /// Whether someone who has never been here may start.
    pub fn takes_newcomers(&self) -> bool {
        self.intake_open && self.people.len() < self.settings.entry.max_participants
    }

    /// Opens or closes the door. Those who are in carry on.
    pub fn set_intake(&mut self, is_open: bool) {
        self.intake_open = is_open;
        self.changes.intake_open = Some(is_open);
    }

    /// Attaches a connection to its participant, in place of any earlier one, unless it comes from an older tab.
    pub fn connect(&mut self, now: i64, worker: &Worker, synthetic: bool, line: Line) {
        let id = worker.participant;
        let language = self.settings.language;
        let replaced = Message::Refused { reason: Refusal::Replaced, language };
        if let Some(person) = self.people.get(&id) {
            if person.has_replaced(&line.page) {
                return line.send(&replaced);
            }
            // A page's own abandoned attempt can arrive late and push it out. That page must just connect again.
            if person.line.as_ref().is_some_and(|old| old.page != line.page) {
                person.send(&replaced);
            }
        }
        self.now = now;
        self.hang_up(id);
        let person = self.people.entry(id).or_insert_with(|| Person::arriving(id, now, synthetic));
        person.attach(line, worker);
        person.send(&Message::Welcome {
            seen: person.seq,
            seen_sound: person.sound_seq,
            language,
            channel: self.settings.channel,
            title: self.settings.texts().title.clone(),
            samples_per_second: self.settings.puzzles.samples_per_second,
            longest_text: LONGEST_TEXT,
        });
        self.note_connection(id, true);
    }

    /// A connection has ended. `serial` tells it from one that has replaced it.
    pub fn disconnect(&mut self, now: i64, id: Pseudonym, serial: u64) {
        self.now = now;
        if self.people.get(&id).is_some_and(|person| person.is_on(serial)) {
            self.hang_up(id);
        }
    }

    fn hang_up(&mut self, id: Pseudonym) {
        if self.people.get_mut(&id).and_then(|person| person.line.take()).is_some() {
            self.note_connection(id, false);
        }
    }

    /// Takes each act that is new, in order.
    pub fn receive(&mut self, now: i64, id: Pseudonym, serial: u64, frame: &Frame) {
        self.now = now;
        let Some(person) = self.people.get_mut(&id).filter(|person| person.is_on(serial)) else { return };
        person.sync_clock(now, frame.now);
        let from = person.seq.saturating_add(1);
        let mut relayed = Vec::new();
        for entry in &frame.entries {
            let Some(stamp) = self.person(id).stamp(entry.seq, entry.t, now) else { continue };
            let act = serde_json::from_str(entry.act.get()).map_err(Into::into);
            if let Err(error) = act.and_then(|act| self.act(stamp, entry.dialogue, act, &mut relayed)) {
                self.people[&id].send(&Message::Rejected { seq: entry.seq, reason: reason_for(&error) });
            }
        }
        if let Some(partner) = self.partner_of(id).filter(|_| !relayed.is_empty()) {
            partner.update(&Message::Relay { from, through: self.people[&id].seq, events: relayed });
        }
    }

    fn act(&mut self, stamp: Stamp, dialogue: Option<i64>, act: Act, relayed: &mut Vec<Record>) -> Result<()> {
        let id = stamp.by;
        match (&self.people[&id].progress.stage, act, dialogue) {
            (Stage::Done, Act::Leave, _) => bail!("the study is over"),
            (Stage::Consent, Act::Leave, _) => self.finish(id, Outcome::NoConsent),
            (Stage::Survey, Act::Leave, _) => self.finish(id, Outcome::Finished),
            (Stage::Playing { .. }, Act::Leave, _) => self.abandon(id),
            (Stage::Waiting(_), Act::Leave, _) if self.has_waited_out(id) => self.finish(id, Outcome::NoPartner),
            (_, Act::Leave, _) => self.finish(id, Outcome::Left),
            (Stage::Waiting(_), Act::Ready, _) => self.get_ready(id),
            // Any act shows that they are there.
            (Stage::Playing { .. }, Act::Ready, _) => {}
            (_, Act::Microphone { state }, _) => self.report_microphone(stamp, state)?,
            (_, act, Some(dialogue)) => self.play(stamp, dialogue, act, relayed)?,
            (Stage::Solo { .. }, act, None) => self.answer_item(stamp, act)?,
            (_, act, None) => self.fill_in(id, act)?,
        }
        Ok(())
    }

    /// Lets time pass. Call it several times a second.
    pub fn tick(&mut self, now: i64) {
        let elapsed = (now - self.last_tick).clamp(0, LONGEST_TICK_MS);
        let is_checkpoint = now / CHECKPOINT_MS != self.last_tick / CHECKPOINT_MS;
        (self.now, self.last_tick) = (now, now);
        let lagging: Vec<_> =
            self.people.values().filter(|person| person.lags()).map(|person| person.profile.id).collect();
        lagging.into_iter().for_each(|id| self.hang_up(id));
        self.tick_lobby(elapsed, is_checkpoint);
        self.tick_games(elapsed, is_checkpoint);
    }

    /// What must be stored before [`Self::stored`] is called.
    pub fn take_changes(&mut self) -> Changes {
        let next = Changes { withdrawals: self.changes.withdrawals, ..Changes::default() };
        let mut changes = std::mem::replace(&mut self.changes, next);
        for person in self.people.values_mut() {
            if std::mem::take(&mut person.unsaved) {
                changes.people.push((person.profile.clone(), serde_json::json!(person.progress).to_string()));
            }
            if std::mem::take(&mut person.unacknowledged) {
                let Person { seq, at, sound_seq, .. } = *person;
                changes.receipts.push(Receipt { participant: person.profile.id, seq, at, sound_seq });
            }
            changes.sound.append(&mut person.unsaved_sound);
            if person.screen == Screen::Stale {
                person.screen = Screen::Storing;
            }
        }
        changes.progress.extend(self.games.values_mut().filter_map(Game::take_progress));
        changes
    }

    /// The changes are on disk: sends the acknowledgements and the screens that waited for that.
    pub fn stored(&mut self, changes: &Changes) {
        for receipt in &changes.receipts {
            self.people[&receipt.participant].send(&Message::Ack { seq: receipt.seq, sound: receipt.sound_seq });
        }
        let due = self.people.values().filter(|person| person.screen == Screen::Storing);
        for id in due.map(|person| person.profile.id).collect::<Vec<_>>() {
            let view = self.view(&self.people[&id]);
            let person = self.person(id);
            person.screen = Screen::Current;
            let description = if let View::Listen { dialogue, .. } = view { Some(dialogue) } else { None };
            person.send(&Message::View { seen: person.seq, view });
            if let Some((line, dialogue)) = person.line.as_ref().zip(description) {
                line.queue(Outgoing::Description(dialogue));
            }
        }
    }

    /// Tells everyone that nothing can be stored, and ends their connections.
    pub fn halt(self) {
        let message = Message::Refused { reason: Refusal::Halted, language: self.settings.language };
        self.people.values().for_each(|person| person.send(&message));
    }

    /// The one place that gives an outcome, and with it the pay. The first outcome stands.
    fn settle(&mut self, id: Pseudonym, outcome: Outcome) {
        let Person { profile, progress, .. } = &self.people[&id];
        if profile.outcome.is_some() {
            return;
        }
        let (reward, bonus) = self.settings.pay.owed(outcome, progress.solved, progress.played_ms + progress.puzzle_ms);
        let person = self.person(id);
        (person.profile.outcome, person.profile.reward, person.profile.bonus) = (Some(outcome), reward.0, bonus.0);
        person.unsaved = true;
    }

    /// Settles, and shows the code.
    fn finish(&mut self, id: Pseudonym, outcome: Outcome) {
        self.settle(id, outcome);
        self.person(id).enter(Stage::Done);
    }

    /// Ids that reach the rules come from `connect`, and nobody is ever removed.
    fn person(&mut self, id: Pseudonym) -> &mut Person {
        self.people.get_mut(&id).expect("a known participant")
    }
}

/// An error can quote what the client sent, which may be long.
fn reason_for(error: &anyhow::Error) -> String {
    error.to_string().chars().take(200).collect()
}

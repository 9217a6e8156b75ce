//! One participant: where they are in the study, and their connection.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::{Receiver, Sender, channel};

use super::Stamp;
use super::lobby::Wait;
use super::solo::Item;
use crate::protocol::{Hello, Message};
use crate::record::Pseudonym;
use crate::store::{Profile, Worker};

/// A client that falls this many messages behind is dropped. It catches up from a new view.
const MOST_UNSENT: usize = 512;
/// A client's clock may run slower than the server's by this much, and still be followed.
const DRIFT: f64 = 0.001;
/// How many of a participant's loads of the page are remembered.
const MOST_PAGES: usize = 20;

pub(super) struct Person {
    pub profile: Profile,
    pub progress: Progress,
    /// The number and the time of the latest act.
    pub seq: u32,
    pub at: i64,
    pub line: Option<Line>,
    pub screen: Screen,
    /// Their worker id and personal completion code. Empty until they connect, and never stored with the recordings.
    pub worker: String,
    pub code: String,
    /// For how long, in a puzzle, they have been connected and doing nothing.
    pub idle_ms: i64,
    pub unsaved: bool,
    pub unacknowledged: bool,
}

/// The `state` column of `participants`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    pub stage: Stage,
    pub solved: u32,
    /// In the puzzles that have ended.
    pub played_ms: i64,
    /// In the present puzzle. It is kept here too, because the partner's withdrawal erases the puzzle.
    pub puzzle_ms: i64,
    /// How much of `absence_seconds` they have used up.
    pub absent_ms: i64,
    /// They have had to wait for their partner, and have not played on since.
    pub is_kept_waiting: bool,
    /// The loads of the page that have connected, oldest first.
    pages: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub(super) enum Stage {
    #[default]
    Consent,
    Device,
    Quiz {
        failures: u32,
    },
    Practice,
    Waiting(Wait),
    Playing {
        dialogue: i64,
    },
    Solo {
        round: u32,
        since: i64,
        item: Item,
    },
    Survey,
    Done,
}

/// Whether the client shows the participant's present stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Screen {
    Current,
    /// It has changed, and the change has yet to be taken for storing.
    Stale,
    Storing,
}

/// The server's end of a connection. Dropping it ends the connection.
pub struct Line {
    serial: u64,
    pub(super) page: String,
    sender: Sender<String>,
    overflowed: Cell<bool>,
    /// The server's clock minus the client's, and when that was last estimated.
    offset: f64,
    synced: i64,
}

impl Line {
    /// A line whose greeting arrived at `now`, and the messages to send on it.
    pub fn new(serial: u64, now: i64, hello: &Hello) -> (Self, Receiver<String>) {
        let (sender, receiver) = channel(MOST_UNSENT);
        let (page, offset) = (hello.page.chars().take(64).collect(), now as f64 - hello.now);
        (Self { serial, page, sender, overflowed: Cell::new(false), offset, synced: now }, receiver)
    }

    /// Never waits, so a slow reader holds nobody up.
    pub(super) fn send(&self, message: &Message) {
        if !self.overflowed.get() {
            let sent = serde_json::to_string(message).is_ok_and(|text| self.sender.try_send(text).is_ok());
            self.overflowed.set(!sent);
        }
    }
}

impl Person {
    pub fn new(profile: Profile, progress: Progress, seq: u32, at: i64) -> Self {
        Self {
            profile,
            progress,
            seq,
            at,
            line: None,
            screen: Screen::Current,
            worker: String::new(),
            code: String::new(),
            idle_ms: 0,
            unsaved: false,
            unacknowledged: false,
        }
    }

    pub fn arriving(id: Pseudonym, now: i64, synthetic: bool) -> Self {
        let profile =
            Profile { id, arrived: now, synthetic, outcome: None, reward: 0, bonus: 0, survey: Default::default() };
        Self { unsaved: true, ..Self::new(profile, Progress::default(), 0, now) }
    }

    pub fn attach(&mut self, line: Line, worker: &Worker) {
        let pages = &mut self.progress.pages;
        if !line.page.is_empty() && pages.last() != Some(&line.page) {
            pages.push(line.page.clone());
            pages.drain(..pages.len().saturating_sub(MOST_PAGES));
            self.unsaved = true;
        }
        (self.line, self.worker, self.code) = (Some(line), worker.id.clone(), worker.code.clone());
        (self.screen, self.unacknowledged) = (Screen::Stale, true);
    }

    /// Whether another load of the page has connected after this one.
    pub fn has_replaced(&self, page: &str) -> bool {
        self.progress.pages.iter().rev().skip(1).any(|earlier| earlier == page)
    }

    /// Whether they have connected since the study was restored.
    pub fn has_connected(&self) -> bool {
        !self.worker.is_empty()
    }

    pub fn set_kept_waiting(&mut self, is_waiting: bool) {
        self.unsaved |= self.progress.is_kept_waiting != is_waiting;
        self.progress.is_kept_waiting = is_waiting;
    }

    pub fn is_on(&self, serial: u64) -> bool {
        self.line.as_ref().is_some_and(|line| line.serial == serial)
    }

    pub fn lags(&self) -> bool {
        self.line.as_ref().is_some_and(|line| line.overflowed.get())
    }

    pub fn enter(&mut self, stage: Stage) {
        self.progress.stage = stage;
        self.changed();
    }

    /// Their progress must be stored, and then shown.
    pub fn changed(&mut self) {
        (self.unsaved, self.screen) = (true, Screen::Stale);
    }

    /// What to add to the client's clock. The quickest frame gives the best estimate, so delays do not shift events.
    pub fn sync_clock(&mut self, now: i64, client_now: f64) -> f64 {
        self.line.as_mut().map_or(0.0, |line| {
            line.offset = (line.offset + (now - line.synced) as f64 * DRIFT).min(now as f64 - client_now);
            line.synced = now;
            line.offset
        })
    }

    /// `None` for an act that was taken before. Whatever the client claims, time neither goes back nor passes `now`.
    pub fn stamp(&mut self, seq: u32, claimed: f64, now: i64) -> Option<Stamp> {
        self.unacknowledged = true;
        (seq > self.seq).then(|| {
            (self.seq, self.at, self.idle_ms) = (seq, (claimed.round() as i64).min(now).max(self.at), 0);
            Stamp { by: self.profile.id, seq, at: self.at }
        })
    }

    pub fn send(&self, message: &Message) {
        if let Some(line) = &self.line {
            line.send(message);
        }
    }

    /// Sends a change to the present screen. A screen that is still to be sent will include it.
    pub fn update(&self, message: &Message) {
        if self.screen == Screen::Current {
            self.send(message);
        }
    }
}

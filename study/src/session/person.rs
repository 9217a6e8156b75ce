//! One participant: where they are in the study, and their connection.

use serde::{Deserialize, Serialize};

use super::Stamp;
use super::line::Line;
use super::lobby::Wait;
use super::solo::Item;
use crate::protocol::Message;
use crate::record::{Microphone, Pseudonym};
use crate::store::{Profile, SoundRow, Worker};

/// How many of a participant's loads of the page are remembered.
const MOST_PAGES: usize = 20;

pub(super) struct Person {
    pub profile: Profile,
    pub progress: Progress,
    /// The number and the time of the latest act.
    pub seq: u32,
    pub at: i64,
    /// The number of the latest sound frame.
    pub sound_seq: u32,
    pub line: Option<Line>,
    pub screen: Screen,
    /// Their worker id and personal completion code. Empty until they connect, and never stored with the recordings.
    pub worker: String,
    pub code: String,
    /// For how long, in a puzzle, they have been connected and doing nothing.
    pub idle_ms: i64,
    /// For how long, in a spoken puzzle, they have been connected and sending no sound.
    pub soundless_ms: i64,
    pub unsaved: bool,
    pub unsaved_sound: Vec<SoundRow>,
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
    /// As their page last reported it.
    pub microphone: Microphone,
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

impl Person {
    pub fn new(profile: Profile, progress: Progress, seq: u32, at: i64) -> Self {
        Self {
            profile,
            progress,
            seq,
            at,
            sound_seq: 0,
            line: None,
            screen: Screen::Current,
            worker: String::new(),
            code: String::new(),
            idle_ms: 0,
            soundless_ms: 0,
            unsaved: false,
            unsaved_sound: Vec::new(),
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

    /// Whether a puzzle can go on with them.
    pub fn is_present(&self) -> bool {
        self.line.is_some() && self.microphone() != Microphone::Dead
    }

    pub fn lags(&self) -> bool {
        self.line.as_ref().is_some_and(Line::lags)
    }

    pub fn enter(&mut self, stage: Stage) {
        self.progress.stage = stage;
        self.changed();
    }

    /// Their progress must be stored, and then shown.
    pub fn changed(&mut self) {
        (self.unsaved, self.screen) = (true, Screen::Stale);
    }

    pub fn sync_clock(&mut self, now: i64, client_now: f64) {
        if let Some(line) = &mut self.line {
            line.sync_clock(now, client_now);
        }
    }

    /// Acts and sound both get their time here, so that they stay in step.
    pub fn server_time(&mut self, t: f64) -> f64 {
        self.line.as_mut().map_or(t, |line| line.server_time(t))
    }

    /// `None` for an act that was taken before. Whatever the client claims, time neither goes back nor passes `now`.
    pub fn stamp(&mut self, seq: u32, t: f64, now: i64) -> Option<Stamp> {
        self.unacknowledged = true;
        (seq > self.seq).then(|| {
            let claimed = self.server_time(t);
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

//! The server's end of a connection: what waits to be sent on it, and how the client's clock relates to the server's.

use std::cell::Cell;

use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::protocol::{Hello, Message};
use crate::sound::SoundFrame;

/// A client that falls this many messages behind is dropped. It catches up from a new view.
const MOST_UNSENT: usize = 512;
/// A client that is this many behind misses sound, which would be stale by its turn.
const MOST_UNSENT_FOR_SOUND: usize = 64;
/// A client's clock may run slower than the server's by this much, and still be followed.
const DRIFT: f64 = 0.001;

/// Something to send to a client.
#[derive(Debug)]
pub enum Outgoing {
    /// A [`Message`] as JSON.
    Text(String),
    /// An encoded [`SoundFrame`].
    Sound(Vec<u8>),
    /// The sound of the solo description with this dialogue id, which is to be read from the store.
    Description(i64),
}

/// The server's end of a connection. Dropping it ends the connection.
pub struct Line {
    pub(super) serial: u64,
    pub(super) page: String,
    sender: Sender<Outgoing>,
    overflowed: Cell<bool>,
    /// The server's clock minus the client's, and when that was last estimated.
    offset: f64,
    synced: i64,
    /// The client's clock at its greeting, and the offset for what happened before that.
    greeted: f64,
    backlog_offset: Option<f64>,
}

impl Line {
    /// A line whose greeting arrived at `now`, and the messages to send on it.
    pub fn new(serial: u64, now: i64, hello: &Hello) -> (Self, Receiver<Outgoing>) {
        let (sender, receiver) = channel(MOST_UNSENT);
        let line = Self {
            serial,
            page: hello.page.chars().take(64).collect(),
            sender,
            overflowed: Cell::new(false),
            offset: now as f64 - hello.now,
            synced: now,
            greeted: hello.now,
            backlog_offset: None,
        };
        (line, receiver)
    }

    pub(super) fn send(&self, message: &Message) {
        match serde_json::to_string(message) {
            Ok(text) => self.queue(Outgoing::Text(text)),
            Err(_) => self.overflowed.set(true),
        }
    }

    pub(super) fn send_sound(&self, frame: &SoundFrame) {
        if MOST_UNSENT - self.sender.capacity() < MOST_UNSENT_FOR_SOUND {
            self.queue(Outgoing::Sound(frame.encode()));
        }
    }

    /// Never waits, so a slow reader holds nobody up.
    pub(super) fn queue(&self, outgoing: Outgoing) {
        if !self.overflowed.get() {
            self.overflowed.set(self.sender.try_send(outgoing).is_err());
        }
    }

    pub(super) fn lags(&self) -> bool {
        self.overflowed.get()
    }

    /// The quickest frame gives the best estimate of the offset, so delays do not shift events.
    pub(super) fn sync_clock(&mut self, now: i64, client_now: f64) {
        self.offset = (self.offset + (now - self.synced) as f64 * DRIFT).min(now as f64 - client_now);
        self.synced = now;
    }

    /// A time of the client's on the server's clock. A new line's estimate improves quickly, so all that happened
    /// offline gets one offset: else the sound, which takes longer to arrive, would slip against the cursor.
    pub(super) fn server_time(&mut self, t: f64) -> f64 {
        t + if t < self.greeted { *self.backlog_offset.get_or_insert(self.offset) } else { self.offset }
    }
}

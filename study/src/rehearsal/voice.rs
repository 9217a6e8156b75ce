//! A bot's microphone. It never pauses, so a rehearsal is the heaviest that a spoken study can be.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::record::Role;
use crate::sound::{Packets, SoundFrame, sample_speech};

/// As in the page: two packets of 20 ms.
const FRAME: Duration = Duration::from_millis(40);

/// The sample speech, cut into frames.
static SCRIPT: LazyLock<Vec<Packets>> = LazyLock::new(|| {
    let mut frames = Vec::new();
    let mut frame = Packets::default();
    for packet in sample_speech().iter() {
        frame.push(packet.bytes).expect("the sample is Opus");
        if frame.ms() >= FRAME.as_millis() as f64 {
            frames.push(std::mem::take(&mut frame));
        }
    }
    frames
});

/// What a bot says in its sound frame `seq`. The two roles are half the script apart, so that a mix-up shows.
pub(super) fn speech(role: Role, seq: u32) -> &'static Packets {
    &SCRIPT[(seq as usize + role.seat() * SCRIPT.len() / 2) % SCRIPT.len()]
}

/// A sound frame that a bot has made.
#[derive(Debug, Clone, Copy)]
pub(super) struct Said {
    pub seq: u32,
    pub dialogue: i64,
    pub role: Role,
    /// When it began, on the bots' clock.
    pub t: f64,
}

impl Said {
    pub fn encode(&self, now: f64) -> Vec<u8> {
        let Self { seq, dialogue, role, t } = *self;
        let packets = speech(role, seq).as_bytes();
        SoundFrame { now, t, seq, dialogue: dialogue as u32, is_speaking: true, packets }.encode()
    }
}

#[derive(Default)]
pub(super) struct Voice {
    /// When the frame that is being captured began. `None` outside a puzzle.
    capturing_since: Option<Instant>,
    /// The frames that are not yet acknowledged.
    pub outbox: VecDeque<Said>,
    /// The last frame sent on this socket. `None` until the server has welcomed it.
    pub sent: Option<u32>,
}

impl Voice {
    /// Like a real microphone, it takes a moment to open.
    pub fn start(&mut self) {
        self.capturing_since = Some(Instant::now() + FRAME);
    }

    pub fn stop(&mut self) {
        self.capturing_since = None;
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.capturing_since.map(|since| since + FRAME)
    }

    /// When the next frame began, if it is complete by `now`. A late bot must not hide a late relay.
    pub fn take_due(&mut self, now: Instant) -> Option<Instant> {
        let due = self.next_due().filter(|due| *due <= now)?;
        self.capturing_since.replace(due)
    }

    /// The next frame to send on this socket.
    pub fn take_unsent(&mut self) -> Option<Said> {
        let sent = self.sent?;
        let said = *self.outbox.get(self.outbox.partition_point(|said| said.seq <= sent))?;
        self.sent = Some(said.seq);
        Some(said)
    }
}

//! Microphones and loudspeakers for the lab's clients.

use kosoado_study::protocol::{Act, Message};
use kosoado_study::record::{Microphone, Role};
use kosoado_study::sound::{Packets, SoundFrame, Stretch, sample_speech};
use kosoado_study::store;

use crate::lab::{Lab, Tab};

pub const VOICE: &str = "channel = 'voice'";

/// `count` packets of 20 ms, from packet `from` of the sample on.
pub fn speech(from: usize, count: usize) -> Packets {
    let sample = sample_speech();
    let all: Vec<_> = sample.iter().collect();
    let mut packets = Packets::default();
    for index in from..from + count {
        packets.push(all[index % all.len()].bytes).unwrap();
    }
    packets
}

pub fn microphone(state: Microphone) -> Act {
    Act::Microphone { state }
}

/// A sound frame in a client's outbox.
#[derive(Clone)]
pub struct Said {
    pub seq: u32,
    pub t: f64,
    pub dialogue: i64,
    pub is_speaking: bool,
    pub bytes: Vec<u8>,
}

impl Said {
    pub fn frame(&self, now: f64) -> SoundFrame<'_> {
        let Self { seq, t, is_speaking, .. } = *self;
        SoundFrame { now, t, seq, dialogue: self.dialogue as u32, is_speaking, packets: &self.bytes }
    }
}

impl Lab {
    /// Lets as much time pass as the packets last, and numbers them without sending them.
    pub fn utter(&mut self, tab: Tab, dialogue: i64, packets: Packets) -> Said {
        let client = &mut self.tabs[tab];
        client.sound_seq += 1;
        let (seq, t) = (client.sound_seq, (self.now + client.skew) as f64);
        self.now += packets.ms() as i64;
        Said { seq, t, dialogue, is_speaking: true, bytes: packets.as_bytes().into() }
    }

    /// Delivers a sound frame, and commits nothing.
    pub fn deliver_sound(&mut self, tab: Tab, said: &Said) {
        self.deliver_sound_late(tab, said, 0);
    }

    /// The same, for a frame that has been under way for `delay_ms`.
    pub fn deliver_sound_late(&mut self, tab: Tab, said: &Said, delay_ms: i64) {
        let frame = said.frame((self.now + self.tabs[tab].skew - delay_ms) as f64);
        self.study.hear(self.now, self.tabs[tab].worker.participant, tab as u64, &frame);
    }

    /// Delivers and commits. The error is the server's reason for rejecting it.
    pub fn send_sound(&mut self, tab: Tab, said: &Said) -> Result<(), String> {
        self.deliver_sound(tab, said);
        self.commit();
        self.tabs[tab].heard.iter().try_for_each(|message| match message {
            Message::SoundRejected { seq, reason } if *seq == said.seq => Err(reason.clone()),
            _ => Ok(()),
        })
    }

    pub fn speak(&mut self, tab: Tab, dialogue: i64, packets: Packets) -> Result<(), String> {
        let said = self.utter(tab, dialogue, packets);
        self.send_sound(tab, &said)
    }

    /// Time passes in the puzzle on screen, while the microphones of `tabs` send sound that is no speech.
    pub fn pass_with_sound(&mut self, seconds: i64, tabs: &[Tab]) {
        for _ in 0..seconds {
            let began = self.now;
            for &tab in tabs {
                let said = self.utter(tab, self.puzzle(tab).dialogue, speech(0, 1));
                self.deliver_sound(tab, &Said { is_speaking: false, ..said });
            }
            self.now = began + 1000;
            self.commit();
        }
    }

    /// The last sound frame that the tab knows to be on disk.
    pub fn acknowledged_sound(&self, tab: Tab) -> u32 {
        let sound = |message: &Message| if let Message::Ack { sound, .. } = message { Some(*sound) } else { None };
        self.tabs[tab].heard.iter().rev().find_map(sound).unwrap()
    }

    /// What the tab was sent to play.
    pub fn played(&self, tab: Tab) -> Vec<Stretch> {
        let frames = self.tabs[tab].played.iter().map(|bytes| SoundFrame::decode(bytes).unwrap());
        frames.map(|frame| Stretch { t: frame.t as i64, packets: Packets::parse(frame.packets).unwrap() }).collect()
    }

    /// What is on disk.
    pub fn sound(&self, dialogue: i64, speaker: Role) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        store::for_each_stretch(&self.store, dialogue, speaker, |stretch| {
            stretches.push(stretch);
            Ok(())
        })
        .unwrap();
        stretches
    }
}

/// As [`speech`], at a time.
pub fn stretch(t: i64, from: usize, count: usize) -> Stretch {
    Stretch { t, packets: speech(from, count) }
}

//! What the bots measure as they play. They share one clock, so a relay's delay needs no estimate.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::record::Role;

/// Longer delays count as this.
const LONGEST_DELAY_MS: usize = 60_000;

#[derive(Default)]
pub(super) struct Meter(Mutex<Counts>);

#[derive(Default)]
pub(super) struct Counts {
    pub events: Delays,
    pub sound: Delays,
    pub sound_frames: u64,
    pub operated: Duration,
    pub samples: u64,
    pub drops: u64,
    pub descriptions: u64,
    pub understood: u64,
}

/// How long acts, or sound frames, take to reach the partner.
#[derive(Default)]
pub(super) struct Delays {
    /// For each side of each dialogue, those that the partner has yet to get, and when they happened.
    underway: FxHashMap<(i64, usize), VecDeque<(u32, Instant)>>,
    /// How many took each whole number of milliseconds.
    histogram: Vec<u64>,
}

pub(super) struct Figures {
    pub samples_a_second: f64,
    pub drops: u64,
    pub understood: f64,
    /// The median and the 99th percentile.
    pub event_delays_ms: [usize; 2],
    pub sound_delays_ms: [usize; 2],
    /// The share of the sound frames whose delay was measured, since they reached the partner live.
    pub heard: f64,
}

impl Meter {
    pub fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn figures(&self) -> Figures {
        let counts = self.counts();
        Figures {
            samples_a_second: counts.samples as f64 / counts.operated.as_secs_f64().max(0.001),
            drops: counts.drops,
            understood: counts.understood as f64 / counts.descriptions.max(1) as f64,
            event_delays_ms: [0.5, 0.99].map(|share| counts.events.percentile(share)),
            sound_delays_ms: [0.5, 0.99].map(|share| counts.sound.percentile(share)),
            heard: counts.sound.count() as f64 / counts.sound_frames.max(1) as f64,
        }
    }
}

impl Delays {
    pub fn underway(&mut self, dialogue: i64, sender: Role) -> &mut VecDeque<(u32, Instant)> {
        self.underway.entry((dialogue, sender.seat())).or_default()
    }

    /// The partner has now got the sender's numbers `from` to `through`. Earlier ones were not relayed.
    pub fn relayed(&mut self, dialogue: i64, sender: Role, from: u32, through: u32) {
        let now = Instant::now();
        self.histogram.resize(LONGEST_DELAY_MS + 1, 0);
        let Some(underway) = self.underway.get_mut(&(dialogue, sender.seat())) else { return };
        let arrived = underway.partition_point(|(seq, _)| *seq <= through);
        for (_, happened) in underway.drain(..arrived).filter(|(seq, _)| *seq >= from) {
            self.histogram[((now - happened).as_micros().div_ceil(1000) as usize).min(LONGEST_DELAY_MS)] += 1;
        }
    }

    fn count(&self) -> u64 {
        self.histogram.iter().sum()
    }

    fn percentile(&self, share: f64) -> usize {
        let mut left = self.count() as f64 * share;
        let reaches = |count: &u64| {
            left -= *count as f64;
            left <= 0.0
        };
        self.histogram.iter().position(reaches).unwrap_or(0)
    }
}

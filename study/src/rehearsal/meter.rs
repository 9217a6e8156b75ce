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
    /// For each side of each dialogue, the acts that the partner has yet to see, and when they happened.
    underway: FxHashMap<(i64, bool), VecDeque<(u32, Instant)>>,
    /// How many events took each whole number of milliseconds.
    delays: Vec<u64>,
    pub operated: Duration,
    pub samples: u64,
    pub drops: u64,
    pub descriptions: u64,
    pub understood: u64,
}

pub(super) struct Figures {
    pub samples_a_second: f64,
    pub drops: u64,
    pub understood: f64,
    pub p50_ms: usize,
    pub p99_ms: usize,
}

impl Meter {
    pub fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn figures(&self) -> Figures {
        let counts = self.counts();
        let percentile = |share: f64| {
            let mut left = counts.delays.iter().sum::<u64>() as f64 * share;
            let reaches = |count: &u64| {
                left -= *count as f64;
                left <= 0.0
            };
            counts.delays.iter().position(reaches).unwrap_or(0)
        };
        Figures {
            samples_a_second: counts.samples as f64 / counts.operated.as_secs_f64().max(0.001),
            drops: counts.drops,
            understood: counts.understood as f64 / counts.descriptions.max(1) as f64,
            p50_ms: percentile(0.5),
            p99_ms: percentile(0.99),
        }
    }
}

impl Counts {
    pub fn underway(&mut self, dialogue: i64, sender: Role) -> &mut VecDeque<(u32, Instant)> {
        self.underway.entry((dialogue, sender == Role::Solver)).or_default()
    }

    /// The partner has now seen the sender's acts `from` to `through`. Earlier ones reached it in a view.
    pub fn relayed(&mut self, dialogue: i64, sender: Role, from: u32, through: u32) {
        let now = Instant::now();
        self.delays.resize(LONGEST_DELAY_MS + 1, 0);
        let Some(underway) = self.underway.get_mut(&(dialogue, sender == Role::Solver)) else { return };
        let arrived = underway.partition_point(|(seq, _)| *seq <= through);
        for (_, happened) in underway.drain(..arrived).filter(|(seq, _)| *seq >= from) {
            self.delays[((now - happened).as_micros().div_ceil(1000) as usize).min(LONGEST_DELAY_MS)] += 1;
        }
    }
}

//! Tells a noisy pointer, such as a gaze, from a mouse, and finds where it is aimed.
//!
//! A mouse travels, so each step goes on roughly where the last one went. Noise turns back on most steps.

use std::collections::VecDeque;

use crate::scene::Point;
use crate::scene::geometry::{dot, length, minus};

/// Samples no further apart than this many milliseconds are one stream.
pub const STREAM_GAP: f64 = 300.0;
/// A shorter step, as a share of a typical object's length, is only a hand's tremor.
const LEAST_STEP: f64 = 0.03;
/// A pointer is noisy if it turned back on this many of its last 16 steps.
const NOISY_REVERSALS: u32 = 5;
/// A pointer is travelling after this many turns in a row whose cosine is over [`STRAIGHT`].
const TRAVELLING_TURNS: u32 = 3;
const STRAIGHT: f64 = 0.8;
/// A noisy pointer's aim is the median of its samples of this many milliseconds.
const WINDOW: f64 = 500.0;
/// A slow tracker's window is up to twice as long, to have this many samples.
const FEWEST_SAMPLES: usize = 5;
const MOST_SAMPLES: usize = 64;

/// The latest samples of one pointer.
#[derive(Debug, Clone, Default)]
pub struct Samples {
    /// Times and places, the latest first.
    recent: VecDeque<(f64, Point)>,
    /// A bit for each step, the latest lowest: whether it turned back.
    reversals: u16,
    straight_turns: u32,
    /// When the present stream began.
    stream_start: f64,
}

impl Samples {
    /// `unit` is the length of a typical object.
    pub fn add(&mut self, time: f64, point: Point, unit: f64) {
        if self.recent.front().is_none_or(|(last, _)| time - last > STREAM_GAP) {
            self.stream_start = time;
        }
        self.recent.truncate(MOST_SAMPLES - 1);
        self.recent.push_front((time, point));
        let cosine = self.latest_turn(unit).unwrap_or(0.0);
        self.reversals = self.reversals << 1 | u16::from(cosine < 0.0);
        self.straight_turns = if cosine > STRAIGHT { self.straight_turns.saturating_add(1) } else { 0 };
        if self.straight_turns >= TRAVELLING_TURNS {
            self.reversals = 0;
        }
    }

    pub fn are_noisy(&self) -> bool {
        self.reversals.count_ones() >= NOISY_REVERSALS
    }

    /// For how many milliseconds samples have come without a gap, but no longer than `since`.
    pub fn streaming_for(&self, since: f64) -> f64 {
        self.recent.front().map_or(0.0, |(latest, _)| latest - self.stream_start.max(since))
    }

    /// Whether the last step was a leap out of rest, which no hand makes between two samples of a stream.
    pub fn have_leapt(&self, unit: f64) -> bool {
        let [Some(step), Some(before)] = [0, 1].map(|age| self.step(age).map(length)) else { return false };
        step > unit / 2.0 && step > 4.0 * before
    }

    /// The median of the latest samples, which a few strays do not move.
    pub fn median(&self) -> Point {
        let latest = self.recent.front().map_or(0.0, |(time, _)| *time);
        let within = |span: f64| self.recent.iter().take_while(|(time, _)| latest - time <= span).count();
        let count = within(WINDOW).max(within(2.0 * WINDOW).min(FEWEST_SAMPLES));
        [0, 1].map(|axis| {
            // Of two samples neither is the stray, so an even count loses its oldest.
            let mut values: Vec<f64> = self.recent.iter().map(|(_, point)| point[axis]).collect();
            values.truncate(count.saturating_sub(1) | 1);
            if values.is_empty() { 0.0 } else { super::median(&mut values) }
        })
    }

    /// The step that ended `age` samples ago, if it belongs to the present stream.
    fn step(&self, age: usize) -> Option<Point> {
        let (_, from) = self.recent.get(age + 1).filter(|(time, _)| *time >= self.stream_start)?;
        Some(minus(self.recent[age].1, *from))
    }

    /// The cosine of the angle between the last two steps.
    fn latest_turn(&self, unit: f64) -> Option<f64> {
        let (step, before) = (self.step(0)?, self.step(1)?);
        let (step_length, before_length) = (length(step), length(before));
        (step_length.min(before_length) > LEAST_STEP * unit).then(|| dot(step, before) / (step_length * before_length))
    }
}

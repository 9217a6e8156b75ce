//! Recognises a loop drawn with the cursor.

use crate::scene::Point;
use crate::scene::geometry::{cross, length, minus};

/// A rest this long, in milliseconds, ends a stroke.
const PAUSE: f64 = 500.0;
/// A loop is drawn within this many milliseconds and samples.
const LONGEST_LOOP: (f64, usize) = (5_000.0, 160);
/// The ends of a loop may miss each other by this share of its length.
const CLOSURE: f64 = 0.12;
/// Area over squared length. A circle has 0.08; going there and back has 0.
const FATNESS: f64 = 0.008;

#[derive(Debug, Clone, Copy)]
struct Sample {
    time: f64,
    point: Point,
    /// Running totals from the stroke's start, so that any stretch is measured by one subtraction.
    travelled: f64,
    swept: f64,
}

/// The cursor's path since its last rest.
#[derive(Debug, Clone, Default)]
pub struct Stroke {
    samples: Vec<Sample>,
}

impl Stroke {
    pub fn clear(&mut self) {
        self.samples.clear();
    }

    /// Adds a point, and returns the loop that it closes. `unit` is the length of a typical object.
    pub fn extend(&mut self, time: f64, point: Point, unit: f64) -> Option<Vec<Point>> {
        let Some(last) = self.samples.last().filter(|last| time - last.time <= PAUSE) else {
            self.samples.clear();
            self.samples.push(Sample { time, point, travelled: 0.0, swept: 0.0 });
            return None;
        };
        let step = length(minus(point, last.point));
        if step < 0.15 * unit {
            return None;
        }
        let end =
            Sample { time, point, travelled: last.travelled + step, swept: last.swept + cross(last.point, point) };
        if self.samples.len() >= 2 * LONGEST_LOOP.1 {
            self.samples.drain(..LONGEST_LOOP.1);
        }
        self.samples.push(end);

        let (mut start, mut tightest) = (None, CLOSURE);
        for (index, sample) in self.samples.iter().enumerate().rev().take(LONGEST_LOOP.1) {
            if time - sample.time > LONGEST_LOOP.0 {
                break;
            }
            let (path, [dx, dy]) = (end.travelled - sample.travelled, minus(point, sample.point));
            if path < 3.0 * unit || dx * dx + dy * dy > (tightest * path).powi(2) {
                continue;
            }
            let area = (end.swept - sample.swept + cross(point, sample.point)).abs() / 2.0;
            if area > FATNESS * path * path {
                (start, tightest) = (Some(index), length([dx, dy]) / path);
            }
        }
        Some(self.samples[start?..].iter().map(|sample| sample.point).collect())
    }
}

//! The one who sees the goal: what to ask for next.

use serde::{Deserialize, Serialize};

use super::amount;
use crate::Result;
use crate::scene::geometry::length;
use crate::tangram::body::{Body, resized};
use crate::tangram::motion::outcomes;
use crate::tangram::puzzle::{Table, turning_into};
use crate::tangram::{Motion, Piece, Pose, Puzzle, Task};

/// A slide shorter than this is "a little", and one longer than the next "a long way".
const SHORT_SLIDE: f64 = 100.0;
const LONG_SLIDE: f64 = 220.0;
/// At this length, rounding a vector gives the nearest of eight directions.
const COMPASS_RADIUS: f64 = 1.3;

/// The one who moves the pieces.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Follower {
    /// Whether they can be told to put a piece into the goal.
    pub sees_goal: bool,
    /// The piece in hand, which is finished first.
    pub id: Option<String>,
    /// Whether they have put it down where it was asked for, and missed.
    pub has_tried: bool,
}

/// One thing to ask for.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Step {
    /// The piece.
    pub id: String,
    /// What to do with it.
    pub motion: Motion,
}

impl Puzzle {
    /// The next thing to do, or nothing once the puzzle is solved. A piece is flipped, turned and then moved.
    ///
    /// # Errors
    ///
    /// Those of [`Puzzle::progress`].
    pub fn next_step(&self, follower: &Follower) -> Result<Option<Step>> {
        let progress = self.progress()?;
        let in_hand = progress.tasks.iter().find(|task| follower.id.as_ref() == Some(&task.id));
        let adjoining = progress.tasks.iter().find(|task| !task.neighbours.is_empty());
        let task = in_hand.or(adjoining).or(progress.tasks.first());
        let Some(task) = task.filter(|_| !progress.solved) else { return Ok(None) };
        let motion = if task.flip {
            Motion::Flip { vertical: false }
        } else if task.turns != 0 {
            Motion::Turn { turns: task.turns }
        } else {
            let has_missed = follower.has_tried && in_hand.is_some();
            match beside_neighbour(&Table::of(self)?, task)? {
                Some(beside) if !has_missed => beside,
                _ if follower.sees_goal => Motion::Fit { side: None },
                _ => rough_slide(task),
            }
        };
        Ok(Some(Step { id: task.id.clone(), motion }))
    }

    /// The motions that bring a piece to within a unit of a pose: a flip, a turn and two slides by whole units,
    /// as far as each is needed.
    ///
    /// # Errors
    ///
    /// Those of [`Puzzle::outcomes`].
    pub fn motions_to(&self, piece: Piece, pose: Pose) -> Result<Vec<Motion>> {
        let table = Table::of(self)?;
        let (mut moving, target) = (table.pieces.select(&[piece.id().into()])?, Body(vec![(piece, pose)]));
        let (flip, turns) = turning_into(&moving, &target).unwrap_or_default();
        let mut motions = Vec::new();
        motions.extend(flip.then_some(Motion::Flip { vertical: false }));
        motions.extend((turns != 0).then_some(Motion::Turn { turns }));
        // A piece that is turned may settle against its neighbours.
        for motion in &motions {
            moving = outcomes(&table.with_moved(&moving), &moving, motion)?.swap_remove(0);
        }
        let [x, y] = moving.way_to(&target).map(f64::round);
        for (direction, distance) in [([x.signum(), 0.0], x.abs()), ([0.0, y.signum()], y.abs())] {
            motions.extend((distance > 0.0).then_some(Motion::Slide { direction, distance, exact: true }));
        }
        Ok(motions)
    }
}

/// A side of a placed piece that, taken at its word, is the slot.
fn beside_neighbour(table: &Table, task: &Task) -> Result<Option<Motion>> {
    let piece = table.pieces.select(std::slice::from_ref(&task.id))?;
    for neighbour in &task.neighbours {
        let landmark = vec![neighbour.clone()];
        let way = table.pieces.select(&landmark)?.way_to(&piece.moved(task.slide));
        let side = Some(resized(way, COMPASS_RADIUS).map(f64::round));
        let motion = Motion::Beside { landmark, gap: 0.0, side, edge: None };
        let best = outcomes(table, &piece, &motion)?.into_iter().next().unwrap_or_default();
        if table.with_moved(&best).is_placed(&piece) {
            return Ok(Some(motion));
        }
    }
    Ok(None)
}

fn rough_slide(task: &Task) -> Motion {
    let distance = match length(task.slide) {
        ..SHORT_SLIDE => amount::LITTLE,
        ..LONG_SLIDE => amount::USUAL,
        _ => amount::LOT,
    };
    Motion::Slide { direction: task.slide, distance, exact: false }
}

//! What is on the board and what has happened: everything that an expression is resolved against.

pub mod board;
pub mod domains;
pub mod entity;
mod gesture;
pub mod history;
mod pointer;
pub mod quantities;
pub mod record;
pub mod shape;
pub mod widget;
pub mod wordings;

use std::sync::Arc;

/// A set of objects, as ascending indices into the board.
pub type Members = Arc<[usize]>;

/// The set of these objects, in any order and with any repeats.
pub fn set_of(objects: impl IntoIterator<Item = usize>) -> Members {
    let mut members: Vec<usize> = objects.into_iter().collect();
    members.sort_unstable();
    members.dedup();
    members.into()
}

/// Whether the ascending `members` include `object`.
pub fn has(members: &[usize], object: usize) -> bool {
    members.binary_search(&object).is_ok()
}

/// The index of `object` once `removed` has left the board, if it is still there.
fn renumbered(object: usize, removed: usize) -> Option<usize> {
    (object != removed).then(|| object - usize::from(object > removed))
}

/// What is left of `members` once `removed` has left the board, by their new indices.
fn remaining<Set: FromIterator<usize>>(members: &[usize], removed: usize) -> Set {
    members.iter().filter_map(|&object| renumbered(object, removed)).collect()
}

/// The middle one of `values`, or the higher of the middle two. There must be one.
fn median(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}

/// 0 at `from`, 1 at `to`, straight between and level outside. `to` may be the smaller.
pub fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

//! Concepts that place an object in a row, in a column or in reading order.

use rustc_hash::FxHashMap;

use super::layout::{IN_LINE, TOP_LEFT, X, Y, are_nested, is_box, lines, overlap, ranks, reading_order, share_a_row};
use super::situation::Situation;
use crate::reference::graph::Line;
use crate::reference::order::highest_first;
use crate::reference::world::board::Board;
use crate::reference::world::{Members, has};

/// 2行目 and "the last column". In "the red one in the second row", the rows are not those of the red ones only.
pub fn line_table(situation: &Situation, line: Line, rivals: &[usize]) -> Vec<f64> {
    let (board, fits) = (situation.board, &situation.coefficients.layout);
    let peers = peers(board, rivals);
    let mut table = vec![0.0; board.len()];
    for (counted, fit) in [(rivals, fits.line_of_fitting), (&board.everything, fits.line_of_all), (&peers, 1.0)] {
        let lines = lines(board, counted, line.from, IN_LINE);
        let rank = line.rank.unwrap_or(lines.len().div_ceil(2));
        let count = if line.rank.is_none() && lines.len().is_multiple_of(2) { 2 } else { 1 };
        for &object in lines.iter().skip(rank.wrapping_sub(1)).take(count).flatten() {
            table[object] = f64::max(table[object], fit);
        }
    }
    table
}

/// The objects whose rows are counted: a control that a list repeats, or else all of the rivals' main kind, or of any.
fn peers(board: &Board, rivals: &[usize]) -> Members {
    let entities = &board.entities;
    let name = rivals.first().and_then(|&first| entities[first].name());
    if rivals.len() > 1 && name.is_some() && rivals.iter().all(|&rival| entities[rival].name() == name) {
        return rivals.into();
    }
    let mut counts: FxHashMap<Option<&str>, usize> = FxHashMap::default();
    for &rival in rivals {
        *counts.entry(entities[rival].kind()).or_default() += 1;
    }
    if counts.values().any(|&count| 2 * count > rivals.len()) {
        counts.retain(|_, count| 2 * *count > rivals.len());
    }
    board.everything.iter().copied().filter(|&object| counts.contains_key(&entities[object].kind())).collect()
}

/// 次の and 一つ前の: one step in reading order from what was last mentioned, handled or pointed at.
pub fn step_table(situation: &Situation, sign: f64, rivals: &[usize]) -> Vec<f64> {
    let (board, history, fits) = (situation.board, situation.history, &situation.coefficients.layout);
    let focus = focus(situation);
    let Some(&start) = in_reading_order(board, &focus, -sign).first() else { return vec![1.0; board.len()] };

    let is_peer = |&object: &usize| board.entities[object].kind() == board.entities[start].kind();
    let peers: Vec<usize> = rivals.iter().copied().filter(is_peer).collect();
    let candidates = if has(rivals, start) && peers.len() > 1 { &peers } else { rivals };
    let mut table = vec![fits.not_next; board.len()];
    if let Some(&next) = beyond(board, start, sign, candidates).first() {
        // Scattered objects have no order to speak of.
        let is_aligned = [X, Y].iter().any(|&axis| overlap(board, start, next, axis) >= ALIGNED);
        let is_laid_out = is_aligned || [start, next].iter().all(|&object| is_box(&board.entities[object]));
        table[next] = if is_laid_out { 1.0 } else { fits.not_next };
        if sign < 0.0 && is_laid_out {
            for fit in table.iter_mut().filter(|fit| **fit < 1.0) {
                *fit *= fits.not_next;
            }
        }
    }
    let earlier = history.referents().find(|reference| reference.members != focus).filter(|_| sign < 0.0);
    for &object in earlier.iter().flat_map(|reference| reference.members.iter()) {
        table[object] = table[object].max(fits.earlier_referent);
    }
    // With nothing before it in either sense, 前の is the one that was just spoken of.
    for &object in focus.iter().filter(|_| sign > 0.0 || earlier.is_some()) {
        table[object] = 0.0;
    }
    table
}

/// Objects that overlap by this share along an axis were lined up on purpose.
pub const ALIGNED: f64 = 0.8;

fn focus(situation: &Situation) -> Members {
    let history = situation.history;
    let (operated, operated_at) = &history.latest_operation;
    match history.referents().next() {
        Some(mentioned) if operated.is_empty() || mentioned.time >= *operated_at => mentioned.members.clone(),
        _ if !operated.is_empty() => operated.clone(),
        _ => history.latest_hover.0.clone(),
    }
}

/// Forwards if `sign` is positive, or else backwards.
fn in_reading_order(board: &Board, objects: &[usize], sign: f64) -> Vec<usize> {
    reading_order(board, objects, TOP_LEFT.map(|side| sign * side)).concat()
}

/// Those of `candidates` that are read after `start`, or before it if `sign` is negative, the nearest first.
pub fn beyond(board: &Board, start: usize, sign: f64, candidates: &[usize]) -> Vec<usize> {
    let is_apart = |&object: &usize| object != start && !are_nested(&board.entities[object], &board.entities[start]);
    let apart = candidates.iter().copied().filter(is_apart);
    let (in_row, elsewhere): (Vec<usize>, Vec<usize>) = apart.partition(|&object| share_a_row(board, object, start));

    let lead = |&object: &usize| sign * (board.entities[object].center[X] - board.entities[start].center[X]);
    let order = reading_order(board, &[&in_row, &elsewhere, &[start][..]].concat(), TOP_LEFT);
    let places = ranks(board, &order);
    let steps = |&object: &usize| sign * (places[object].unwrap_or(0) as f64 - places[start].unwrap_or(0) as f64);
    let elsewhere = highest_first(elsewhere.into_iter().filter(|object| steps(object) > 0.0), |object| -steps(object));
    let in_row = highest_first(in_row.into_iter().filter(|object| lead(object) > 0.0), |object| -steps(object));
    [highest_first(in_row, |object| -lead(object)), elsewhere].concat()
}

//! Shortens lists by value or by place, so that no answer depends on the order in which a scene lists its objects.

use super::layout::{X, Y, distance_to};
use crate::reference::order::highest_first;
use crate::reference::world::Members;
use crate::reference::world::board::Board;
use crate::scene::Point;
use crate::scene::geometry::Bounds;

/// Values that differ by a smaller share than this are equal, and were only added up in another order.
const ROUNDING: f64 = 1e-9;
/// Of a pile of objects at one distance, no more are looked at.
const MOST_NEIGHBOURS: usize = 64;

pub fn are_tied(a: f64, b: f64) -> bool {
    (a - b).abs() <= ROUNDING * a.abs().max(b.abs())
}

/// From the top down, and then from the left.
pub fn by_place(board: &Board, objects: &[usize]) -> Vec<usize> {
    let mut objects = highest_first(objects.iter().copied(), |&object| board.entities[object].area);
    for axis in [X, Y] {
        objects = highest_first(objects, |&object| -board.entities[object].center[axis]);
    }
    objects
}

/// The first `count` of `ranked`, and those that tie with the last of them. A tie of more than `most` is cut by place.
pub fn likeliest(board: &Board, mut ranked: Vec<(Members, f64)>, count: usize, most: usize) -> Vec<(Members, f64)> {
    let Some(&(_, last)) = ranked.get(count - 1) else { return ranked };
    ranked.retain(|&(_, value)| value > last || are_tied(value, last));
    if ranked.len() > most {
        let mut tied = ranked.split_off(ranked.iter().take_while(|&&(_, value)| !are_tied(value, last)).count());
        let bounds = |members: &Members| Bounds::of(members.iter().map(|&member| board.entities[member].center));
        // Two diagonals of one rectangle have the same bounds, but not the same leftmost member.
        tied = highest_first(tied, |(members, _)| board.entities[by_place(board, members)[0]].center[X]);
        for axis in [X, Y] {
            tied = highest_first(tied, |(members, _)| -bounds(members).max[axis]);
            tied = highest_first(tied, |(members, _)| -bounds(members).min[axis]);
        }
        ranked.extend(tied);
        ranked.truncate(most);
    }
    ranked
}

/// The `count` objects nearest to `point`, and any that are as near as the last of them.
pub fn neighbours(board: &Board, point: Point, count: usize) -> Vec<usize> {
    nearest(board, board.nearest_to(point), point, count)
}

/// The same among some objects, which come in the order of their distance.
pub fn nearest(board: &Board, objects: impl Iterator<Item = usize>, point: Point, count: usize) -> Vec<usize> {
    let distance = |object: usize| distance_to(board.entities[object].bounds, point);
    let mut found: Vec<usize> = Vec::new();
    for object in objects.take(MOST_NEIGHBOURS) {
        if found.len() >= count && !are_tied(distance(object), distance(found[count - 1])) {
            break;
        }
        found.push(object);
    }
    found
}

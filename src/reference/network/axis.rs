//! Where objects lie along an axis, such as left to right or small to large.

use super::layout::{TOP_LEFT, X, Y, is_box, lines, ranks, reading_order};
use super::order_fit::ALIGNED;
use super::situation::Situation;
use crate::reference::graph::Axis;
use crate::reference::order::descending;
use crate::reference::world::quantities::{self, ANY};
use crate::scene::Point;
use crate::scene::geometry::{Bounds, dot, length, minus};

/// Objects whose values along an axis differ by less than this are level.
pub const LEVEL: f64 = 0.02;
/// Stands for the length of a point, whose logarithm would be infinite.
const SHORTEST: f64 = 1e-9;
/// The lightness of an object without a colour.
const MID_GRAY: f64 = 0.5;
/// The value of an object that is not among those counted.
const UNCOUNTED: f64 = -1e9;

/// Keeps the first of each level run of descending `values`: the objects of a grid's column share a rank.
pub fn one_for_each_rank(mut values: Vec<f64>) -> Vec<f64> {
    values.dedup_by(|next, kept| *kept - *next < LEVEL);
    values
}

/// Where each object lies along `axis`, in units within which objects look level: a typical length, or a factor of e in area.
pub fn axis_value<'a>(situation: &'a Situation, axis: &'a Axis, among: &[usize]) -> impl Fn(usize) -> f64 + use<'a> {
    let (board, scales) = (situation.board, &situation.coefficients.axis);
    let centers = |objects: &[usize]| Bounds::of(objects.iter().map(|&object| board.entities[object].center));
    let listed = match axis {
        Axis::Lateness(sign) => {
            let order = reading_order(board, among, TOP_LEFT);
            Some(places(situation, &order, -sign))
        }
        Axis::Attribute(..) | Axis::Highness(_) => numbers(situation, axis, among),
        _ => None,
    };
    let extent = match axis {
        // Neither of two objects is in the middle of them.
        Axis::Centrality(_) if among.len() <= 2 => centers(&board.everything),
        Axis::Centrality(_) => centers(among),
        Axis::Direction(direction) if is_diagonal(*direction) => centers(&board.everything),
        _ => Bounds::of([]),
    };
    let is_page = matches!(axis, Axis::Direction(_)) && among.iter().all(|&object| is_box(&board.entities[object]));
    let depth_unit = if let Axis::Depth(_) = axis { board.depth_unit() } else { board.unit };
    let log_length = move |length: f64| (length / board.unit).max(SHORTEST).ln();
    move |object| {
        if let Some(listed) = &listed {
            return listed[object];
        }
        let entity = &board.entities[object];
        let value = match axis {
            Axis::Direction(direction) if is_diagonal(*direction) && is_page => {
                dot(entity.center, toward_corner(*direction, extent)) / board.unit
            }
            Axis::Direction(direction) => dot(entity.center, *direction) / board.unit,
            Axis::Highness(sign) => -sign * entity.center[Y] / board.unit,
            Axis::Lateness(_) | Axis::Attribute(..) => UNCOUNTED,
            Axis::Depth(sign) => entity.depth.map_or(UNCOUNTED, |depth| sign * depth / depth_unit),
            Axis::Size(sign) => {
                sign * entity.stated.size_class.map_or(entity.log_size, |class| scales.size_class_range * class)
            }
            Axis::Length(sign) => sign * scales.length_scale * log_length(length(entity.bounds.size())),
            Axis::Height(sign) => sign * scales.length_scale * log_length(entity.bounds.size()[1]),
            Axis::Lightness(sign) => {
                sign * scales.lightness_range * entity.stated.colour.map_or(MID_GRAY, |colour| colour.lightness())
            }
            Axis::Centrality(sign) => -sign * length(minus(entity.center, extent.center())) / board.unit,
            Axis::Earliest(deed) => {
                let after_everything = situation.now + 1.0;
                -situation.history.traces[object].first_done[*deed as usize].min(after_everything)
            }
        };
        if value.is_finite() { value } else { 0.0 }
    }
}

/// Whether an object with this value was left out of the order, or lacks the attribute that it goes by.
pub fn is_uncounted(value: f64) -> bool {
    value <= UNCOUNTED
}

pub fn is_diagonal(direction: Point) -> bool {
    direction[X] != 0.0 && direction[Y] != 0.0
}

/// On a tall page, being at the right counts as much for the top right corner as being at the top does.
fn toward_corner(direction: Point, extent: Bounds) -> Point {
    let [width, height] = extent.size();
    if width > 0.0 && height > 0.0 {
        [direction[X] * (height / width).sqrt(), direction[Y] * (width / height).sqrt()]
    } else {
        direction
    }
}

/// Values that fall by 1 from each of `groups` to the next, or rise if `sign` is negative.
fn places(situation: &Situation, groups: &[Vec<usize>], sign: f64) -> Vec<f64> {
    ranks(situation.board, groups).iter().map(|rank| rank.map_or(UNCOUNTED, |rank| -sign * rank as f64)).collect()
}

/// The values by which an ordinal counts from `side`, where they are not distances: boxes go by ragged rows and
/// columns, and counting from a corner goes along the rows.
pub fn counted_from(situation: &Situation, side: Point, among: &[usize]) -> Option<Vec<f64>> {
    let board = situation.board;
    if !among.iter().all(|&object| is_box(&board.entities[object])) {
        return None;
    }
    let groups = if is_diagonal(side) { reading_order(board, among, side) } else { lines(board, among, side, ALIGNED) };
    Some(places(situation, &groups, 1.0))
}

/// The values along a numeric attribute. Distinct numbers never look level, however close they are.
fn numbers(situation: &Situation, axis: &Axis, among: &[usize]) -> Option<Vec<f64>> {
    let (word, sign) = match axis {
        Axis::Attribute(word, sign) => (&**word, sign),
        Axis::Highness(sign) => (ANY, sign),
        _ => return None,
    };
    let numbers = quantities::values(situation.board, word, among, None);
    let mut levels = descending(among.iter().filter_map(|&object| Some(sign * numbers[object]?)));
    // The highest icon is the topmost one, even if a few icons bear a number.
    if word == ANY && 2 * levels.len() <= among.len() {
        return None;
    }
    levels.dedup();
    let place = |number: f64| -(levels.partition_point(|&level| level > sign * number) as f64);
    Some(numbers.iter().map(|number| number.map_or(UNCOUNTED, place)).collect())
}

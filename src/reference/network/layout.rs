//! How boxes are laid out: in rows and columns, in reading order, and within one another.

use crate::reference::order::highest_first;
use crate::reference::world::board::Board;
use crate::reference::world::entity::{Entity, encloses};
use crate::scene::Point;
use crate::scene::geometry::{Bounds, length, minus};

pub const X: usize = 0;
pub const Y: usize = 1;
/// The corner from which a page is read.
pub const TOP_LEFT: Point = [-1.0, -1.0];
/// Two objects are in one row or column if they overlap by this share of the smaller.
pub const IN_LINE: f64 = 0.5;
/// An outline that fills this share of its bounds is a box.
const BOX_FILL: f64 = 0.97;

/// Whether its edges say more about its place than its centre does.
pub fn is_box(entity: &Entity) -> bool {
    let [width, height] = entity.bounds.size();
    entity.area > 0.0 && entity.area >= BOX_FILL * width * height
}

/// Its bounds. A bare point takes up a typical object's room.
fn room(board: &Board, object: usize) -> Bounds {
    let Entity { bounds, area, .. } = board.entities[object];
    let margin = if area > 0.0 { 0.0 } else { board.unit / 2.0 };
    Bounds { min: bounds.min.map(|low| low - margin), max: bounds.max.map(|high| high + margin) }
}

/// Where an object starts and ends along one axis.
#[derive(Clone, Copy)]
struct Stretch {
    start: f64,
    end: f64,
}

impl Stretch {
    fn of(board: &Board, object: usize, axis: usize) -> Self {
        let Bounds { min, max } = room(board, object);
        Self { start: min[axis], end: max[axis] }
    }

    fn length(self) -> f64 {
        self.end - self.start
    }

    /// As a share of the shorter. Below 0 it is the gap.
    fn overlap(self, other: Self) -> f64 {
        let shared = self.end.min(other.end) - self.start.max(other.start);
        shared / self.length().min(other.length()).max(f64::MIN_POSITIVE)
    }
}

/// How much two objects overlap along `axis`, as a share of the smaller. Below 0 it is the gap.
pub fn overlap(board: &Board, a: usize, b: usize, axis: usize) -> f64 {
    Stretch::of(board, a, axis).overlap(Stretch::of(board, b, axis))
}

pub fn share_a_row(board: &Board, a: usize, b: usize) -> bool {
    overlap(board, a, b, Y) >= IN_LINE
}

pub fn are_nested(a: &Entity, b: &Entity) -> bool {
    encloses(a, b) || encloses(b, a)
}

/// The rows of `objects` if `from` is up or down, or else their columns, starting on that side. An object joins a line
/// if it overlaps the line's thinnest member by `least_overlap`, so a sidebar does not join the rows that it spans.
pub fn lines(board: &Board, objects: &[usize], from: Point, least_overlap: f64) -> Vec<Vec<usize>> {
    let axis = if from[Y] == 0.0 { X } else { Y };
    let stretch = |&object: &usize| Stretch::of(board, object, axis);
    let thinnest_first = highest_first(objects.iter().copied(), |object| -stretch(object).length());
    let mut lines: Vec<Vec<usize>> = Vec::new();
    let mut thinnest: Option<Stretch> = None;
    for object in highest_first(thinnest_first, |object| -stretch(object).start) {
        let own = stretch(&object);
        match (thinnest.filter(|line| line.overlap(own) >= least_overlap), lines.last_mut()) {
            (Some(line), Some(members)) => {
                members.push(object);
                thinnest = Some(if own.length() < line.length() { own } else { line });
            }
            _ => {
                lines.push(vec![object]);
                thinnest = Some(own);
            }
        }
    }
    if from[axis] > 0.0 {
        lines.reverse();
    }
    lines
}

/// `objects` row by row, starting from `corner`. Those on one spot share a place.
pub fn reading_order(board: &Board, objects: &[usize], corner: Point) -> Vec<Vec<usize>> {
    let spread = Bounds::of(objects.iter().map(|&object| board.entities[object].center)).size();
    let columns = lines(board, objects, [corner[X], 0.0], f64::MIN_POSITIVE);
    // The points of a chart are one row, however they rise and fall.
    if spread[X] >= spread[Y] && columns.len() == objects.len() {
        return columns;
    }
    let lead = |&object: &usize| corner[X].signum() * board.entities[object].center[X];
    let mut places = Vec::with_capacity(objects.len());
    for row in lines(board, objects, [0.0, corner[Y]], IN_LINE) {
        let row = highest_first(row, |&object| -board.entities[object].center[Y]);
        let row = highest_first(row, lead);
        places.extend(row.chunk_by(|&a, &b| board.entities[a].center == board.entities[b].center).map(Vec::from));
    }
    places
}

/// For each object of the board, which of `groups` it is in.
pub fn ranks(board: &Board, groups: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut ranks = vec![None; board.len()];
    for (rank, group) in groups.iter().enumerate() {
        for &object in group {
            ranks[object] = Some(rank);
        }
    }
    ranks
}

/// From `landmark` to `entity`. Of a box that is longer than the other object, only the nearer end counts: an icon is
/// above a long text wherever along it the icon is.
pub fn offset(entity: &Entity, landmark: &Entity) -> Point {
    let between_centers = minus(entity.center, landmark.center);
    [X, Y].map(|axis| {
        let excess = entity.bounds.size()[axis] - landmark.bounds.size()[axis];
        let slack = if is_box(if excess > 0.0 { entity } else { landmark }) { excess.abs() / 2.0 } else { 0.0 };
        between_centers[axis].signum() * (between_centers[axis].abs() - slack).max(0.0)
    })
}

/// From `point` to the nearest part of `bounds`.
pub fn distance_to(bounds: Bounds, point: Point) -> f64 {
    length([X, Y].map(|axis| (bounds.min[axis] - point[axis]).max(point[axis] - bounds.max[axis]).max(0.0)))
}

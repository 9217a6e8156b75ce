//! Whether a board solves a goal.

use std::f64::consts::FRAC_PI_4;

use super::overlap;
use crate::scene::{Point, SceneObject, geometry};

/// Points tested along each side of a piece.
const STEPS: usize = 8;

/// True if the pieces cover the goal's figure and nothing else, to within `tolerance` at every point.
/// Which piece lies where plays no part. The figure may be anywhere, and turned, but not mirrored.
pub fn solves(board: &[SceneObject], goal: &[SceneObject], tolerance: f64) -> bool {
    if overlapping(board, tolerance).is_some() {
        return false;
    }
    let goal = centred(goal, 0);
    (0..8)
        .map(|turns| centred(board, turns))
        .any(|built| lies_within(&built, &goal, tolerance) && lies_within(&goal, &built, tolerance))
}

/// The numbers, from 1, of two objects that lie deeper in each other than `depth`.
pub fn overlapping(objects: &[SceneObject], depth: f64) -> Option<(usize, usize)> {
    outlines(objects).enumerate().find_map(|(later, a)| {
        outlines(objects).take(later).position(|b| overlap(a, b) > depth).map(|earlier| (earlier + 1, later + 1))
    })
}

/// The outlines of the objects that have one.
pub fn outlines(objects: &[SceneObject]) -> impl Iterator<Item = &[Point]> {
    objects.iter().filter_map(|object| object.outline.as_deref())
}

/// The pieces, turned about their common centroid, which becomes the origin.
fn centred(objects: &[SceneObject], turns: u8) -> Vec<Vec<Point>> {
    let area: f64 = outlines(objects).map(geometry::area).sum();
    let moment = |axis: usize| {
        outlines(objects).map(|piece| geometry::centroid(piece)[axis] * geometry::area(piece)).sum::<f64>()
    };
    let middle = [moment(0) / area, moment(1) / area];
    let (sin, cos) = (f64::from(turns) * FRAC_PI_4).sin_cos();
    let place = |corner: &Point| {
        let [x, y] = geometry::minus(*corner, middle);
        [x * cos - y * sin, x * sin + y * cos]
    };
    outlines(objects).map(|piece| piece.iter().map(place).collect()).collect()
}

pub(super) fn lies_within(figure: &[Vec<Point>], other: &[Vec<Point>], tolerance: f64) -> bool {
    let boxed: Vec<_> = other.iter().map(|piece| (geometry::Bounds::of(piece.iter().copied()), piece)).collect();
    let is_near = |point: Point| {
        let mut within_reach = boxed.iter().filter(|(bounds, _)| bounds.reaches(point, tolerance));
        within_reach.any(|(_, piece)| geometry::distance(piece, &[point]) <= tolerance)
    };
    figure.iter().all(|piece| {
        let along = geometry::edges(piece).flat_map(|(a, b)| {
            (0..STEPS).map(move |step| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * step as f64 / STEPS as f64))
        });
        along.chain([geometry::centroid(piece)]).all(is_near)
    })
}

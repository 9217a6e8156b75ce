//! Closing the small gap, or the small overlap, that a hand leaves between pieces.

use crate::scene::Point;
use crate::scene::geometry::{dot, edges, length, minus};

/// How far a dropped piece may slide.
pub(super) const REACH: f64 = 16.0;
/// Overlaps up to this depth come from rounding.
pub(super) const SLACK: f64 = 0.1;

/// How deep two convex outlines lie in each other. Zero when they touch; when they are apart,
/// minus the width of the widest gap along a side of either.
pub fn overlap(a: &[Point], b: &[Point]) -> f64 {
    let span = |outline: &[Point], axis: Point| {
        let along = outline.iter().map(|corner| dot(*corner, axis));
        along.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
    };
    let depth = |side: Side| {
        let ((a_low, a_high), (b_low, b_high)) = (span(a, side.normal), span(b, side.normal));
        (a_high - b_low).min(b_high - a_low)
    };
    sides(a).chain(sides(b)).map(depth).fold(f64::INFINITY, f64::min)
}

/// The length along which the side from `start` to `end` lies on the sides of `outline`.
pub(super) fn shared_length((start, end): (Point, Point), outline: &[Point]) -> f64 {
    let along = |side: Side| {
        let is_in_line = |point: Point| dot(minus(point, side.start), side.normal).abs() <= 10.0 * SLACK;
        let [a, b] = [start, end].map(|point| dot(minus(point, side.start), side.span) / length(side.span));
        let shared = a.max(b).min(length(side.span)) - a.min(b).max(0.0);
        if is_in_line(start) && is_in_line(end) { shared.max(0.0) } else { 0.0 }
    };
    sides(outline).map(along).sum()
}

/// The slide that makes `moving` touch its neighbours without overlapping any: corner on corner if
/// possible, else into the angle of two sides, else against one side.
pub(super) fn snap(moving: &[Point], others: &[&[Point]]) -> Option<Point> {
    let other_corners = others.iter().flat_map(|other| other.iter());
    let onto_corners = other_corners.flat_map(|to| moving.iter().map(|from| minus(*to, *from))).collect();
    let walls = walls(moving, others);
    let into_angles = walls.iter().flat_map(|a| walls.iter().filter_map(|b| a.meeting(b))).collect();
    let against_sides = walls.iter().map(|wall| wall.normal.map(|part| part * wall.offset)).collect();

    let is_free = |slide: &Point| {
        let slid: Vec<Point> = moving.iter().map(|[x, y]| [x + slide[0], y + slide[1]]).collect();
        others.iter().all(|other| overlap(&slid, other) <= SLACK)
    };
    [onto_corners, into_angles, against_sides].into_iter().find_map(|slides: Vec<Point>| {
        let near = slides.into_iter().filter(|slide| length(*slide) <= REACH);
        near.filter(is_free).min_by(|a, b| length(*a).total_cmp(&length(*b)))
    })
}

/// The slides that bring a corner onto a side: those whose part along `normal` is `offset`.
struct Wall {
    normal: Point,
    offset: f64,
}

impl Wall {
    /// The one slide that reaches both walls, unless they are parallel.
    fn meeting(&self, other: &Self) -> Option<Point> {
        let ([a, b], [c, d]) = (self.normal, other.normal);
        let determinant = a * d - b * c;
        let slide = [self.offset * d - other.offset * b, other.offset * a - self.offset * c];
        (determinant > 0.1).then(|| slide.map(|part| part / determinant))
    }
}

fn walls(moving: &[Point], others: &[&[Point]]) -> Vec<Wall> {
    let mut walls = Vec::new();
    for other in others {
        for (corners, sided, sign) in [(moving, *other, -1.0), (*other, moving, 1.0)] {
            for side in sides(sided) {
                let heights = corners.iter().filter_map(|corner| side.height_of(*corner));
                let near = heights.filter(|height| height.abs() <= REACH);
                walls.extend(near.map(|height| Wall { normal: side.normal, offset: sign * height }));
            }
        }
    }
    walls
}

struct Side {
    start: Point,
    span: Point,
    normal: Point,
}

impl Side {
    /// The signed distance of a point that lies beside this side, and not past its ends.
    fn height_of(&self, point: Point) -> Option<f64> {
        let offset = minus(point, self.start);
        (0.0..=dot(self.span, self.span)).contains(&dot(offset, self.span)).then(|| dot(offset, self.normal))
    }
}

fn sides(outline: &[Point]) -> impl Iterator<Item = Side> {
    edges(outline).map(|(start, end)| {
        let span = minus(end, start);
        Side { start, span, normal: [span[1], -span[0]].map(|part| part / length(span)) }
    })
}

//! Shape and facing, read off an outline at any scale and rotation.

use std::f64::consts::PI;

use crate::scene::Point;
use crate::scene::geometry::{area, cross, degrees_between, edges, length, minus};

/// A shape that has a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Triangle,
    Square,
    Rectangle,
    Quadrilateral,
    Parallelogram,
    /// Four equal sides and no right angle. As a name, it fits a square that stands on its corner too.
    Diamond,
    /// Only a name: the same shape, however it lies.
    Rhombus,
    Trapezoid,
    /// With this many corners, five or more.
    Polygon(usize),
    Circle,
    Oval,
    Star,
    Cross,
}

/// Sides within this many degrees are parallel, and corners this near to 90 are right angles.
const ANGLE_TOLERANCE: f64 = 8.0;
/// Sides whose lengths have at least this ratio are equal.
const EQUAL_SIDES: f64 = 0.88;

impl Shape {
    /// The narrowest name for the outline, if it has one.
    pub fn of(outline: &[Point]) -> Option<Self> {
        let corners = corners(outline);
        let turns: Vec<f64> = around(&corners).map(|[a, b, c]| cross(minus(b, a), minus(c, b))).collect();
        let left_turns = turns.iter().filter(|&&turn| turn > 0.0).count();
        let dents = left_turns.min(corners.len() - left_turns);
        let perimeter: f64 = edges(outline).map(|(a, b)| length(minus(b, a))).sum();
        let roundness = 4.0 * PI * area(outline) / (perimeter * perimeter);
        match (corners.len(), dents) {
            (0..3, _) => None,
            (3, _) => Some(Self::Triangle),
            (4, 0) => Some(Self::of_four(&corners)),
            (4, _) => Some(Self::Quadrilateral),
            (11.., 0) => Some(if roundness > 0.96 { Self::Circle } else { Self::Oval }),
            (12, 4) if turns.iter().zip(&turns[3..]).all(|(a, b)| a * b > 0.0) => Some(Self::Cross),
            (8.., _) if edges_alternate(&turns) => Some(Self::Star),
            (count, _) => Some(Self::Polygon(count)),
        }
    }

    fn of_four(corners: &[Point]) -> Self {
        let sides: Vec<Point> = edges(corners).map(|(a, b)| minus(b, a)).collect();
        let parallel = (0..2).filter(|&i| degrees_between(sides[i], sides[i + 2]) > 180.0 - ANGLE_TOLERANCE).count();
        let upright = (degrees_between(sides[0], sides[1]) - 90.0).abs() < ANGLE_TOLERANCE;
        match (parallel, upright, equally_long(sides[0], sides[1])) {
            (2, true, true) => Self::Square,
            (2, true, false) => Self::Rectangle,
            (2, false, true) => Self::Diamond,
            (2, false, false) => Self::Parallelogram,
            (1, ..) => Self::Trapezoid,
            _ => Self::Quadrilateral,
        }
    }
}

/// Where a triangle points: away from its base. An equilateral one points three ways; other shapes, none.
pub fn facings(outline: &[Point]) -> Vec<Point> {
    let corners = corners(outline);
    if corners.len() != 3 {
        return Vec::new();
    }
    let isosceles = |&[a, apex, c]: &[Point; 3]| equally_long(minus(a, apex), minus(c, apex));
    let base = |&[a, _, c]: &[Point; 3]| length(minus(a, c));
    let mut apexes: Vec<[Point; 3]> = around(&corners).filter(isosceles).collect();
    if apexes.is_empty() {
        apexes.extend(around(&corners).max_by(|a, b| base(a).total_cmp(&base(b))));
    }
    apexes.iter().map(|&[a, apex, c]| minus(apex, [a[0].midpoint(c[0]), a[1].midpoint(c[1])])).collect()
}

/// Whether a corner of a quadrilateral lies straight under the opposite one, as in ◇.
pub fn stands_on_corner(outline: &[Point]) -> bool {
    let corners = corners(outline);
    let is_upright = |(a, b): (&Point, &Point)| degrees_between(minus(*a, *b), [0.0, 1.0]) < ANGLE_TOLERANCE;
    corners.iter().zip(corners.iter().cycle().skip(2)).any(is_upright)
}

/// The outline without repeated vertices and those that lie along a side.
fn corners(outline: &[Point]) -> Vec<Point> {
    let tiny = area(outline).sqrt() * 1e-3;
    if tiny == 0.0 {
        return Vec::new();
    }
    let distinct: Vec<Point> = edges(outline).filter(|&(a, b)| length(minus(a, b)) > tiny).map(|(a, _)| a).collect();
    // A finely drawn curve turns very little at each vertex.
    let straight = 2.0_f64.min(90.0 / distinct.len() as f64);
    around(&distinct)
        .filter(|&[a, b, c]| degrees_between(minus(b, a), minus(c, b)) > straight)
        .map(|[_, b, _]| b)
        .collect()
}

/// Each vertex between its neighbours.
fn around(ring: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()], ring[(i + 2) % ring.len()]])
}

fn equally_long(a: Point, b: Point) -> bool {
    length(a).min(length(b)) >= EQUAL_SIDES * length(a).max(length(b))
}

fn edges_alternate(turns: &[f64]) -> bool {
    turns.windows(2).all(|pair| pair[0] * pair[1] < 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ring(count: usize, radius: impl Fn(usize) -> Point) -> Vec<Point> {
        let angle = |i| 2.0 * PI * i as f64 / count as f64;
        (0..count).map(|i| [radius(i)[0] * angle(i).cos(), radius(i)[1] * angle(i).sin()]).collect()
    }

    #[test]
    fn names_outlines_at_any_scale_and_rotation() {
        let cross = [[1, 0], [2, 0], [2, 1], [3, 1], [3, 2], [2, 2], [2, 3], [1, 3], [1, 2], [0, 2], [0, 1], [1, 1]];
        let shapes = [
            (vec![[0., 0.], [1., 0.], [2., 0.], [0., 2.], [0., 0.]], Shape::Triangle),
            (vec![[0., 0.], [1., 0.], [1., 1.], [0., 1.]], Shape::Square),
            (vec![[0., 0.], [3., 0.], [3., 1.], [0., 1.]], Shape::Rectangle),
            (vec![[0., 0.], [2., 0.], [3., 1.], [1., 1.]], Shape::Parallelogram),
            (vec![[0., 0.], [4., 0.], [3., 1.], [1., 1.]], Shape::Trapezoid),
            (ring(4, |_| [1., 2.]), Shape::Diamond),
            (ring(6, |_| [1., 1.]), Shape::Polygon(6)),
            (ring(360, |_| [1., 1.]), Shape::Circle),
            (ring(32, |_| [2., 1.]), Shape::Oval),
            (ring(10, |i| [[1., 0.4][i % 2]; 2]), Shape::Star),
            (cross.iter().map(|corner| corner.map(f64::from)).collect(), Shape::Cross),
        ];
        for (outline, shape) in shapes {
            for (scale, angle) in [(1e-4, 0.0), (1.0, 0.7), (1e6, 4.0_f64)] {
                let (sin, cos) = (scale * angle.sin(), scale * angle.cos());
                let placed: Vec<Point> = outline.iter().map(|[x, y]| [x * cos - y * sin, x * sin + y * cos]).collect();
                assert_eq!(Shape::of(&placed), Some(shape), "at scale {scale}");
            }
        }
    }

    #[test]
    fn a_right_triangle_points_with_its_right_angle() {
        let facings = facings(&[[0., 1.], [1., 0.], [2., 1.]]);
        assert_eq!(facings, [[0., -1.]]);
    }
}

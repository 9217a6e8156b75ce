//! Plane geometry on outlines. An outline of one vertex is a point.

use super::Point;

/// The smallest upright box around some points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Bounds {
    /// The box around `points`.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let empty = Self { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };
        points.into_iter().fold(empty, |Self { min, max }, [x, y]| Self {
            min: [min[0].min(x), min[1].min(y)],
            max: [max[0].max(x), max[1].max(y)],
        })
    }

    /// Width and height.
    pub fn size(&self) -> Point {
        minus(self.max, self.min)
    }

    /// The middle.
    pub fn center(&self) -> Point {
        [self.min[0].midpoint(self.max[0]), self.min[1].midpoint(self.max[1])]
    }

    /// The space between two boxes: 0 if they touch or overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let apart = |axis: usize| (self.min[axis] - other.max[axis]).max(other.min[axis] - self.max[axis]).max(0.0);
        length([apart(0), apart(1)])
    }

    /// Whether `point` is inside, or within `margin` of that on both axes.
    pub fn reaches(&self, point: Point, margin: f64) -> bool {
        (0..2).all(|axis| self.min[axis] - margin <= point[axis] && point[axis] <= self.max[axis] + margin)
    }
}

/// The vector from `b` to `a`.
pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// The dot product.
pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// The cross product: twice the signed area of the triangle that `a` and `b` span.
pub fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

/// The length of a vector.
pub fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

/// The angle between two vectors in degrees, 0 to 180. It is 90 if either has no length.
pub fn degrees_between(a: Point, b: Point) -> f64 {
    (dot(a, b) / (length(a) * length(b)).max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0).acos().to_degrees()
}

/// Each side of an outline, the closing one included.
pub fn edges(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// The area, whichever way the outline runs.
pub fn area(outline: &[Point]) -> f64 {
    edges(outline).map(|(a, b)| cross(minus(a, outline[0]), minus(b, outline[0]))).sum::<f64>().abs() / 2.0
}

/// The centre of mass; for an outline without area, the middle of its box.
pub fn centroid(outline: &[Point]) -> Point {
    let bounds = Bounds::of(outline.iter().copied());
    // Sums are taken around the middle, which keeps them exact far from the origin.
    let middle = bounds.center();
    let (mut weight, mut sum) = (0.0, [0.0; 2]);
    for (a, b) in edges(outline).map(|(a, b)| (minus(a, middle), minus(b, middle))) {
        let part = cross(a, b);
        weight += part;
        sum = [sum[0] + part * (a[0] + b[0]), sum[1] + part * (a[1] + b[1])];
    }
    let center = [middle[0] + sum[0] / (3.0 * weight), middle[1] + sum[1] / (3.0 * weight)];
    if bounds.reaches(center, 0.0) { center } else { middle }
}

/// Whether `point` is inside the outline, by the even-odd rule.
pub fn contains(outline: &[Point], point: Point) -> bool {
    let crosses_ray = |&(a, b): &(Point, Point)| {
        (a[1] > point[1]) != (b[1] > point[1]) && (cross(minus(b, a), minus(point, a)) > 0.0) == (b[1] > a[1])
    };
    edges(outline).filter(crosses_ray).count() % 2 == 1
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub fn nearest_on_segment(point: Point, a: Point, b: Point) -> Point {
    let along = minus(b, a);
    let share = (dot(minus(point, a), along) / dot(along, along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    [a[0] + share * along[0], a[1] + share * along[1]]
}

/// The gap between two outlines: 0 if they touch or overlap.
pub fn distance(first: &[Point], second: &[Point]) -> f64 {
    let holds_vertex_of = |outer: &[Point], inner: &[Point]| inner.first().is_some_and(|&point| contains(outer, point));
    if holds_vertex_of(first, second) || holds_vertex_of(second, first) {
        return 0.0;
    }
    if first.len().max(second.len()) <= RUN {
        return gap_between_runs((first, 0), (second, 0));
    }
    // Comparing every side with every other would take seconds for a map. Only runs whose boxes are near can matter.
    let boxes = |outline: &[Point]| -> Vec<Bounds> {
        let around = |start| Bounds::of(run(outline, start).flat_map(|(a, b)| [a, b]));
        (0..outline.len()).step_by(RUN).map(around).collect()
    };
    let mut gap = f64::INFINITY;
    for a in first.iter().step_by(RUN) {
        gap = second.iter().step_by(RUN).fold(gap, |gap, b| gap.min(length(minus(*a, *b))));
    }
    let others = boxes(second);
    for (index, own) in boxes(first).iter().enumerate() {
        for (other_index, other) in others.iter().enumerate() {
            if own.gap(other) < gap {
                gap = gap.min(gap_between_runs((first, index * RUN), (second, other_index * RUN)));
            }
        }
    }
    gap
}

/// How many sides make a run.
const RUN: usize = 32;

fn run(outline: &[Point], start: usize) -> impl Iterator<Item = (Point, Point)> {
    (start..outline.len().min(start + RUN)).map(|at| (outline[at], *outline.get(at + 1).unwrap_or(&outline[0])))
}

fn gap_between_runs(first: (&[Point], usize), second: (&[Point], usize)) -> f64 {
    let straddles = |a, b, c, d| cross(minus(b, a), minus(c, a)) * cross(minus(b, a), minus(d, a)) < 0.0;
    let reach = |point, a, b| length(minus(point, nearest_on_segment(point, a, b)));
    let mut gap = f64::INFINITY;
    for (a, b) in run(first.0, first.1) {
        for (c, d) in run(second.0, second.1) {
            if straddles(a, b, c, d) && straddles(c, d, a, b) {
                return 0.0;
            }
            gap = gap.min(reach(a, c, d)).min(reach(c, a, b));
        }
    }
    gap
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRIANGLE: [Point; 3] = [[0.0, 0.0], [6.0, 0.0], [0.0, 6.0]];

    #[test]
    fn measures_a_triangle_in_either_direction() {
        for outline in [TRIANGLE, [TRIANGLE[2], TRIANGLE[1], TRIANGLE[0]]] {
            assert_eq!((area(&outline), centroid(&outline)), (18.0, [2.0, 2.0]));
            assert!(contains(&outline, [1.0, 1.0]) && !contains(&outline, [4.0, 4.0]));
        }
    }

    #[test]
    fn a_point_or_a_line_has_a_centre_and_no_area() {
        assert_eq!((area(&[[3.0, 4.0]]), centroid(&[[3.0, 4.0]])), (0.0, [3.0, 4.0]));
        assert_eq!(centroid(&[[0.0, 0.0], [2.0, 2.0], [4.0, 4.0]]), [2.0, 2.0]);
    }

    #[test]
    fn fine_outlines_have_the_gap_of_their_circles() {
        let circle = |[x, y]: Point| -> Vec<Point> {
            let angles = (0..1000).map(|step| f64::from(step) * std::f64::consts::TAU / 1000.0);
            angles.map(|angle| [x + angle.cos(), y + angle.sin()]).collect()
        };
        for (center, gap) in [([3.0, 4.0], 3.0), ([-2.1, 0.0], 0.1), ([2.5, -0.01], 0.5), ([0.0, 1.9], 0.0)] {
            assert!((distance(&circle([0.0; 2]), &circle(center)) - gap).abs() < 1e-3, "{center:?}");
        }
    }

    #[test]
    fn the_gap_is_zero_only_on_contact() {
        assert_eq!(distance(&TRIANGLE, &[[9.0, -4.0]]), 5.0);
        assert_eq!(distance(&TRIANGLE, &[[1.0, 1.0]]), 0.0);
        assert_eq!(distance(&TRIANGLE, &[[-1.0, 2.0], [9.0, 2.0], [9.0, 2.5], [-1.0, 2.5]]), 0.0);
    }
}

//! The silhouette of an arrangement.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::OutlineStyle;
use kosoado::scene::geometry::{cross, length, minus};
use kosoado::scene::{Point, SceneObject};
use kosoado::tangram::outlines;

/// Each piece grows by this much first, so that rounding leaves no hairline between two pieces.
const GROWTH: f64 = 0.75;
/// Growing moves no corner further than this.
const SHIFT: f64 = 3.0;
/// A corner that is this close to the line between its neighbours only marks where two pieces meet.
const FLATNESS: f64 = 0.3;

/// Each connected figure, as its outer ring and then its holes.
pub(super) fn figures(objects: &[SceneObject]) -> Vec<Vec<Vec<Point>>> {
    let style = OutlineStyle::new(GROWTH);
    // Simplifying gives each piece the winding that growing expects.
    let grow = |piece: &[Point]| piece.to_vec().simplify_shape(FillRule::NonZero).outline(&style);
    let grown: Vec<_> = outlines(objects).flat_map(grow).collect();
    let merged = grown.simplify_shape(FillRule::NonZero);
    let true_corner = |grown: Point| {
        let gap = |corner: &Point| length(minus(*corner, grown));
        let nearest = outlines(objects).flatten().copied().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.filter(|corner| gap(corner) <= SHIFT).unwrap_or(grown)
    };
    let tidy = |ring: Vec<Point>| without_flat_corners(ring.into_iter().map(true_corner).collect());
    merged.into_iter().map(|rings| rings.into_iter().map(tidy).filter(|ring| !ring.is_empty()).collect()).collect()
}

fn without_flat_corners(mut ring: Vec<Point>) -> Vec<Point> {
    let is_flat = |ring: &[Point], index: usize| {
        let [a, b, c] = [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
        cross(minus(b, a), minus(c, a)).abs() <= FLATNESS * length(minus(c, a))
    };
    while let Some(index) = (0..ring.len()).find(|index| is_flat(&ring, *index)) {
        ring.remove(index);
    }
    ring.into_iter().map(|corner| corner.map(|place| (place * 10.0).round() / 10.0)).collect()
}

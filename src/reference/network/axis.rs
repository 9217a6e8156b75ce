//! Where objects lie along an axis, such as left to right or small to large.

use super::situation::Situation;
use crate::reference::graph::Axis;
use crate::scene::geometry::{Bounds, dot, length, minus};

/// Objects whose values along an axis differ by less than this are level.
pub const LEVEL: f64 = 0.02;
/// Stands for the length of a point, whose logarithm would be infinite.
const SHORTEST: f64 = 1e-9;
/// The lightness of an object without a colour.
const MID_GRAY: f64 = 0.5;

/// Keeps the first of each level run of descending `values`: the objects of a grid's column share a rank.
pub fn one_for_each_rank(mut values: Vec<f64>) -> Vec<f64> {
    values.dedup_by(|next, kept| *kept - *next < LEVEL);
    values
}

/// Where each object lies along `axis`, in units within which objects look level: a typical length, or a factor of e in area.
pub fn axis_value<'a>(situation: &'a Situation, axis: &'a Axis, among: &[usize]) -> impl Fn(usize) -> f64 + use<'a> {
    let (board, scales) = (situation.board, &situation.coefficients.axis);
    let centers = |objects: &[usize]| Bounds::of(objects.iter().map(|&object| board.entities[object].center));
    let extent = match axis {
        // Neither of two objects is in the middle of them.
        Axis::Centrality(_) if among.len() <= 2 => centers(&board.everything),
        Axis::Centrality(_) | Axis::Lateness(_) => centers(among),
        Axis::Attribute(key, _) => {
            let numbers = among.iter().filter_map(|&object| board.entities[object].number(key));
            Bounds::of(numbers.map(|number| [number, 0.0]))
        }
        _ => Bounds::of([]),
    };
    let log_length = move |length: f64| (length / board.unit).max(SHORTEST).ln();
    move |object| {
        let entity = &board.entities[object];
        let value = match axis {
            Axis::Direction(direction) => dot(entity.center, *direction) / board.unit,
            Axis::Size(sign) => {
                sign * entity.stated.size_class.map_or(entity.log_size, |class| scales.size_class_range * class)
            }
            Axis::Length(sign) => sign * scales.length_scale * log_length(length(entity.bounds.size())),
            Axis::Height(sign) => sign * scales.length_scale * log_length(entity.bounds.size()[1]),
            Axis::Lightness(sign) => {
                sign * scales.lightness_range * entity.stated.colour.map_or(MID_GRAY, |colour| colour.lightness())
            }
            Axis::Centrality(sign) => -sign * length(minus(entity.center, extent.center())) / board.unit,
            Axis::Lateness(sign) => {
                let ([width, height], [x, y]) = (extent.size(), entity.center);
                sign * if height > width { y } else { x } / board.unit
            }
            Axis::Earliest(deed) => {
                let after_everything = situation.now + 1.0;
                -situation.history.traces[object].first_done[*deed as usize].min(after_everything)
            }
            Axis::Attribute(key, sign) => {
                let unit = extent.size()[0].max(f64::MIN_POSITIVE) / scales.attribute_range;
                entity.number(key).map_or(-scales.missing_attribute, |number| sign * (number - extent.min[0]) / unit)
            }
        };
        if value.is_finite() { value } else { 0.0 }
    }
}

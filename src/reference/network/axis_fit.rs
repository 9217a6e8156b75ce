//! Concepts that order objects: sides, superlatives and ordinals.

use super::domain_fit::View;
use super::prepared::Prepared;
use super::situation::Situation;
use crate::reference::Origin;
use crate::reference::graph::{Axis, Concept};
use crate::reference::order::descending;
use crate::scene::geometry::{Bounds, dot, length, minus};

/// Objects whose values along an axis differ by less than this are level.
pub const LEVEL: f64 = 0.02;

/// Keeps the first of each level run of descending `values`: the objects of a grid's column share a rank.
pub fn one_for_each_rank(mut values: Vec<f64>) -> Vec<f64> {
    values.dedup_by(|next, kept| *kept - *next < LEVEL);
    values
}

/// Where each object lies along `axis`, in units within which objects look level: a typical length, or a factor of e in area.
pub fn axis_value<'a>(situation: &'a Situation, axis: &'a Axis, among: &[usize]) -> impl Fn(usize) -> f64 + use<'a> {
    let board = situation.board;
    let centers = |objects: &[usize]| Bounds::of(objects.iter().map(|&object| board.entities[object].center));
    let spread = matches!(axis, Axis::Centrality(_) | Axis::Lateness(_))
        .then(|| centers(if among.len() > 2 || matches!(axis, Axis::Lateness(_)) { among } else { &board.everything }));
    let (middle, size) = spread.map_or(([0.0; 2], [0.0; 2]), |bounds| (bounds.center(), bounds.size()));
    let typical = if let Axis::Attribute(key, _) = axis {
        let numbers = Bounds::of(
            among.iter().filter_map(|&object| board.entities[object].number(key)).map(|number| [number, 0.0]),
        );
        (numbers.min[0], numbers.size()[0].max(f64::MIN_POSITIVE) / 10.0)
    } else {
        (0.0, 1.0)
    };
    move |object| {
        let entity = &board.entities[object];
        let [width, height] = entity.bounds.size();
        let value = match axis {
            Axis::Direction(direction) => dot(entity.center, *direction) / board.unit,
            Axis::Size(sign) => sign * entity.stated.size_class.map_or(entity.log_size, |class| 2.0 * class),
            Axis::Length(sign) => sign * 3.0 * (length([width, height]) / board.unit).max(1e-9).ln(),
            Axis::Height(sign) => sign * 3.0 * (height / board.unit).max(1e-9).ln(),
            Axis::Lightness(sign) => sign * 5.0 * entity.stated.colour.map_or(0.5, |colour| colour.lightness()),
            Axis::Centrality(sign) => -sign * length(minus(entity.center, middle)) / board.unit,
            Axis::Lateness(sign) => sign * entity.center[usize::from(size[1] > size[0])] / board.unit,
            Axis::Earliest(deed) => {
                -situation.history.traces[object].first_done[*deed as usize].min(situation.now + 1.0)
            }
            Axis::Attribute(key, sign) => {
                entity.number(key).map_or(-20.0, |number| sign * (number - typical.0) / typical.1)
            }
        };
        if value.is_finite() { value } else { 0.0 }
    }
}

/// 右の, 一番右の and 右から2番目の, among the domain's members that the other words fit.
pub fn along<'a>(
    prepared: &'a Prepared,
    concept: &'a Concept,
    axis: &'a Axis,
    view: &View,
) -> impl Fn(&[usize]) -> f64 + use<'a> {
    let everything = &prepared.situation.board.everything;
    let is_pointed_out = matches!(view.domain.origin, Origin::Mention | Origin::Gesture);
    let is_local = match concept {
        Concept::Toward(_) => view.contrast.len() > 1 && view.domain.origin != Origin::Complement,
        _ => view.contrast.len() > 2 && is_pointed_out,
    };
    // A word that has nothing to tell apart says only roughly where its one object is.
    let (rivals, floor) = match concept {
        _ if is_local => (&view.contrast, 0.0),
        Concept::Toward(_) if prepared.fitting.len() < 2 => (everything, 0.2),
        _ => (&prepared.fitting, 0.0),
    };
    // 一番 is seldom said of a part of the scene.
    let scale = if is_local && !matches!(concept, Concept::Toward(_)) { 0.03 } else { 1.0 };
    let value = axis_value(prepared.situation, axis, rivals);
    let levels = descending(rivals.iter().map(|&object| value(object)));
    let (best, worst) = (levels.first().copied().unwrap_or(0.0), levels.last().copied().unwrap_or(0.0));
    let wanted = if let Concept::Nth(_, rank) = concept {
        one_for_each_rank(levels.clone()).get(rank.wrapping_sub(1)).copied().unwrap_or(f64::INFINITY)
    } else {
        best
    };
    move |members| {
        let lowest = members.iter().map(|&member| value(member)).fold(f64::MAX, f64::min);
        let toward = |value: f64| (1.0 - (best - value) / (best - worst).max(0.5)).clamp(0.0, 1.0).powi(4);
        let near = |value: f64, wanted: f64| (-((wanted - value) / 0.04).powi(2)).exp();
        scale
            * match (concept, members.len()) {
                (Concept::Toward(_), 1) => toward(lowest).max(floor),
                (Concept::Most(_), 1) => near(lowest.min(best), best),
                (Concept::Nth(..), _) => members.iter().map(|&member| near(value(member), wanted)).fold(1.0, f64::min),
                (_, count) if count >= levels.len() => 0.1,
                (_, count) if lowest >= levels[count - 1] => 1.0,
                _ => 0.05 * toward(lowest),
            }
    }
}

//! Concepts that order objects: sides, superlatives and ordinals.

use super::axis::{LEVEL, axis_value, counted_from, is_diagonal, is_uncounted, one_for_each_rank};
use super::layout::{TOP_LEFT, is_box, reading_order};
use super::prepared::Prepared;
use super::view::View;
use crate::reference::graph::{Axis, Concept};
use crate::reference::order::{descending, highest_first};
use crate::reference::world::domains::Origin;
use crate::reference::world::{Members, has, set_of};

/// A box with this share of the height of another is as tall.
const SAME_HEIGHT: f64 = 0.95;

/// 右の, 一番右の and 右から2番目の, among the domain's members that the other words fit.
pub fn along(prepared: &Prepared, concept: &Concept, axis: &Axis, view: &View) -> Vec<f64> {
    let (situation, fits) = (prepared.situation, &prepared.situation.coefficients.axis);
    let is_side = matches!(concept, Concept::Toward(_));
    let is_local = if is_side {
        view.contrast.len() > 1 && view.domain.origin != Origin::Complement
    } else {
        view.contrast.len() > 2 && view.is_pointed_out()
    };
    let wider = if is_local { None } else { widened(prepared, concept) };
    let (rivals, least_fit) = if is_local {
        (&view.contrast, 0.0)
    } else if let Some(wider) = &wider {
        (wider, 0.0)
    } else if is_side && prepared.fitting.len() < 2 && !matches!(axis, Axis::Attribute(..)) {
        // A word that has nothing to tell apart says only roughly where its one object is.
        (&situation.board.everything, fits.lone_object)
    } else {
        (&prepared.fitting, 0.0)
    };
    // 一番 is seldom said of a part of the scene.
    let scale = if is_local && !is_side { fits.within_set } else { 1.0 };

    let rivals = if is_side { rivals.clone() } else { on_named_side(prepared, concept, rivals) };
    let counted = match (concept, axis) {
        (Concept::Nth(..), Axis::Direction(side)) => counted_from(situation, *side, &rivals),
        _ => None,
    };
    let measured = axis_value(situation, axis, &rivals);
    let value = |object: usize| counted.as_ref().map_or_else(|| measured(object), |values| values[object]);
    let levels = descending(rivals.iter().map(|&object| value(object)).filter(|&value| !is_uncounted(value)));
    let best = levels.first().copied().unwrap_or(0.0);
    let worst = levels.last().copied().unwrap_or(0.0);
    let range = (best - worst).max(fits.least_range);
    let wanted = match concept {
        Concept::Nth(_, rank) => {
            one_for_each_rank(levels.clone()).get(rank.wrapping_sub(1)).copied().unwrap_or(f64::INFINITY)
        }
        _ => best,
    };
    // Among hundreds of objects, few are at the top right.
    let layout = &situation.coefficients.layout;
    let is_corner = situation.record.has_labels && matches!(axis, Axis::Direction(side) if is_diagonal(*side));
    let exactness =
        4.0 * (levels.len() as f64 / layout.crowd).sqrt().max(1.0) * if is_corner { layout.corner } else { 1.0 };
    let toward_best = |value: f64| (1.0 - (best - value) / range).clamp(0.0, 1.0).powf(exactness);
    let near_wanted = |value: f64| (-((wanted - value) / fits.tolerance).powi(2)).exp();
    let in_series = nth_of_each_series(prepared, concept, &rivals);
    let of_series = |object: usize| layout.nth_of_series * f64::from(has(&in_series, object));
    view.by_degree(&|members, _| {
        let values = || members.iter().map(|&member| value(member));
        let lowest = values().fold(f64::MAX, f64::min);
        let are_the_furthest = || descending(values()).iter().zip(&levels).all(|(own, level)| *own > level - LEVEL);
        let fit = match (concept, members.len()) {
            _ if is_uncounted(lowest) => 0.0,
            (Concept::Toward(_), 1) => toward_best(lowest).max(least_fit),
            (Concept::Most(_), 1) => near_wanted(lowest.min(best)).max(of_series(members[0])),
            (Concept::Nth(..), 1) => near_wanted(lowest).max(of_series(members[0])),
            (Concept::Nth(..), _) => values().map(near_wanted).fold(1.0, f64::min),
            (_, count) if count >= levels.len() => fits.whole_set,
            _ if are_the_furthest() => 1.0,
            _ => fits.inner_set * toward_best(lowest),
        };
        scale * fit
    })
}

/// "The third image" says that there are three. If too few objects fit the other words well, the next best count too.
fn widened(prepared: &Prepared, concept: &Concept) -> Option<Members> {
    let Prepared { situation, fitting, .. } = prepared;
    let needed = if let Concept::Nth(_, rank) = concept { (*rank).max(2) } else { 2 };
    if fitting.len() >= needed || !situation.record.has_labels {
        return None;
    }
    let fits: Vec<f64> = (0..situation.board.len()).map(|object| prepared.fit_of(object)).collect();
    let levels = descending(fits.iter().copied());
    let last = *levels.get(needed - 1)?;
    let least = situation.coefficients.word.least_share * last;
    let is_close = last > situation.coefficients.layout.wider_share * levels[0];
    is_close.then(|| (0..fits.len()).filter(|&object| fits[object] >= least).collect())
}

/// Where `concept` counts in reading order, its rank from that order's start or, if the sign is positive, its end.
fn reading_rank(concept: &Concept) -> Option<(usize, f64)> {
    match concept {
        Concept::Nth(Axis::Lateness(sign), rank) => Some((*rank, *sign)),
        Concept::Most(Axis::Lateness(sign)) => Some((1, *sign)),
        _ => None,
    }
}

/// "The second button at the bottom" counts only those at the bottom.
fn on_named_side(prepared: &Prepared, concept: &Concept, rivals: &Members) -> Members {
    let side = prepared.node.concepts().filter_map(Concept::axis).find(|axis| matches!(axis, Axis::Direction(_)));
    let (Some((rank, _)), Some(side @ Axis::Direction(direction))) = (reading_rank(concept), &side) else {
        return rivals.clone();
    };
    let value = axis_value(prepared.situation, side, rivals);
    let levels = descending(rivals.iter().map(|&object| value(object)));
    let (Some(best), Some(&needed), Some(worst)) = (levels.first(), levels.get(rank.wrapping_sub(1)), levels.last())
    else {
        return rivals.clone();
    };
    let reach = if is_diagonal(*direction) { 0.0 } else { prepared.situation.coefficients.layout.side_reach };
    let least = (best - reach * (best - worst)).min(needed) - LEVEL;
    rivals.iter().copied().filter(|&object| value(object) >= least).collect()
}

/// Boxes of one height are a series, as the photos of a gallery are. "The second image" may skip the logo above them.
fn nth_of_each_series(prepared: &Prepared, concept: &Concept, rivals: &[usize]) -> Members {
    let board = prepared.situation.board;
    let Some((rank, sign)) = reading_rank(concept) else { return Members::default() };
    let height = |&object: &usize| board.entities[object].bounds.size()[1];
    let by_height = highest_first(rivals.iter().copied().filter(|&object| is_box(&board.entities[object])), height);
    let series = by_height.chunk_by(|taller, next| height(next) >= SAME_HEIGHT * height(taller));
    let nth = |series: &[usize]| {
        let order = reading_order(board, series, TOP_LEFT);
        let place = if sign < 0.0 { rank.checked_sub(1) } else { order.len().checked_sub(rank) };
        order.into_iter().nth(place?)
    };
    set_of(series.filter(|series| series.len() > 1).filter_map(nth).flatten())
}

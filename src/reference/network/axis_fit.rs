//! Concepts that order objects: sides, superlatives and ordinals.

use super::axis::{axis_value, one_for_each_rank};
use super::prepared::Prepared;
use super::view::View;
use crate::reference::graph::{Axis, Concept};
use crate::reference::order::descending;
use crate::reference::world::domains::Origin;

/// 右の, 一番右の and 右から2番目の, among the domain's members that the other words fit.
pub fn along(prepared: &Prepared, concept: &Concept, axis: &Axis, view: &View) -> Vec<f64> {
    let (situation, fits) = (prepared.situation, &prepared.situation.coefficients.axis);
    let is_side = matches!(concept, Concept::Toward(_));
    let is_local = if is_side {
        view.contrast.len() > 1 && view.domain.origin != Origin::Complement
    } else {
        view.contrast.len() > 2 && view.is_pointed_out()
    };
    let (rivals, least_fit) = if is_local {
        (&view.contrast, 0.0)
    } else if is_side && prepared.fitting.len() < 2 {
        // A word that has nothing to tell apart says only roughly where its one object is.
        (&situation.board.everything, fits.lone_object)
    } else {
        (&prepared.fitting, 0.0)
    };
    // 一番 is seldom said of a part of the scene.
    let scale = if is_local && !is_side { fits.within_set } else { 1.0 };

    let value = axis_value(situation, axis, rivals);
    let levels = descending(rivals.iter().map(|&object| value(object)));
    let best = levels.first().copied().unwrap_or(0.0);
    let worst = levels.last().copied().unwrap_or(0.0);
    let range = (best - worst).max(fits.least_range);
    let wanted = match concept {
        Concept::Nth(_, rank) => {
            one_for_each_rank(levels.clone()).get(rank.wrapping_sub(1)).copied().unwrap_or(f64::INFINITY)
        }
        _ => best,
    };
    let toward_best = |value: f64| (1.0 - (best - value) / range).clamp(0.0, 1.0).powi(4);
    let near_wanted = |value: f64| (-((wanted - value) / fits.tolerance).powi(2)).exp();
    view.by_degree(&|members, _| {
        let values = || members.iter().map(|&member| value(member));
        let lowest = values().fold(f64::MAX, f64::min);
        let fit = match (concept, members.len()) {
            (Concept::Toward(_), 1) => toward_best(lowest).max(least_fit),
            (Concept::Most(_), 1) => near_wanted(lowest.min(best)),
            (Concept::Nth(..), _) => values().map(near_wanted).fold(1.0, f64::min),
            (_, count) if count >= levels.len() => fits.whole_set,
            (_, count) if lowest >= levels[count - 1] => 1.0,
            _ => fits.inner_set * toward_best(lowest),
        };
        scale * fit
    })
}

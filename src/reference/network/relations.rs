//! Concepts that tie a referent to a landmark.
//!
//! P(w | x, y) is linear in the fit r(x, y), so summing the landmark y out leaves a concept of x alone,
//! with the fit Σy P(y | its words) r(x, y). A REX-graph is a tree, so this is exact inference.

use super::cuts::{are_tied, likeliest, neighbours};
use super::situation::Situation;
use super::standing::{Standing, is_held_by, measure};
use crate::reference::graph::{Node, Relation};
use crate::reference::order::descending;
use crate::reference::world::Members;

/// With more possible landmarks than this, spatial relations look only at each one's neighbours.
const FEW_LANDMARKS: usize = 8;
const NEIGHBOURS: usize = 16;
/// A landmark is possible if it has this share of the likeliest one's probability.
const POSSIBLE: f64 = 1e-3;
/// Other relations look at the likeliest so many landmarks.
const MOST_LANDMARKS: usize = 32;
/// With those that tie, there may be this many.
const MOST_TIED_LANDMARKS: usize = 64;
const UP: Relation = Relation::Direction([0.0, -1.0]);

/// The fit to each object, given the possible `landmarks` with their probabilities, the likeliest first.
/// Among `rivals` the best placed wins, unless the `target` is plural or chooses by rank.
pub fn table(
    situation: &Situation,
    relation: &Relation,
    mut landmarks: Vec<(Members, f64)>,
    rivals: &[usize],
    target: &Node,
) -> Vec<f64> {
    use Relation::*;
    let (board, fits) = (situation.board, &situation.coefficients.relation);
    let presence: f64 = landmarks.iter().map(|(_, probability)| probability).sum();
    if situation.record.has_labels {
        favour_the_clearest(&mut landmarks, presence, situation.coefficients.layout.landmark_clarity);
    }
    let is_plural = target.is_plural() || target.is_ranked();
    let best = landmarks.first().map_or(1.0, |(_, probability)| *probability);
    let possible = landmarks.iter().filter(|(_, probability)| *probability > POSSIBLE * best).count();
    let is_spatial = relation.is_spatial() && !matches!(relation, Beyond(_));
    let is_local = is_spatial && possible > FEW_LANDMARKS;
    if !is_local {
        let count = if is_spatial { FEW_LANDMARKS } else { MOST_LANDMARKS };
        landmarks = likeliest(board, landmarks, count, MOST_TIED_LANDMARKS);
    }
    let preference = |share_of_best: f64| match relation {
        _ if !is_plural => share_of_best.powf(fits.sharpness),
        Near | NextTo | Far => share_of_best.powf(fits.plural_sharpness),
        _ => fits.plural_least + (1.0 - fits.plural_least) * share_of_best,
    };

    let mut is_rival = vec![false; board.len()];
    for &object in rivals {
        is_rival[object] = true;
    }
    let mut table = vec![0.0; board.len()];
    let mut best_pair = 0.0_f64;
    for (landmark, probability) in &landmarks {
        let around = is_local.then(|| neighbours(board, board.center_of(landmark), NEIGHBOURS));
        let objects = around.as_deref().unwrap_or(&board.everything);
        let is_held = |&object: &usize| is_rival[object] && is_held_by(board, landmark, object);
        let relation = if *relation == Upon && !objects.iter().any(is_held) { &UP } else { relation };
        let measure = measure(situation, relation, landmark, rivals, is_plural);
        let measured = |object: usize| (object, measure(object));
        let standings: Vec<(usize, Standing)> = objects.iter().copied().map(measured).collect();
        let of_rivals = standings.iter().filter(|(object, _)| is_rival[*object]);
        if let NthNearest(rank) = relation {
            let true_of = of_rivals.filter(|(_, standing)| standing.truth > 0.0);
            let wanted =
                descending(true_of.clone().map(|(_, standing)| standing.merit)).get(rank.wrapping_sub(1)).copied();
            for (object, _) in
                true_of.filter(|(_, standing)| wanted.is_some_and(|merit| are_tied(merit, standing.merit)))
            {
                table[*object] += probability;
            }
            continue;
        }
        let best_merit = of_rivals.map(|(_, standing)| standing.merit).fold(f64::MIN_POSITIVE, f64::max);
        for &(object, Standing { truth, merit }) in standings.iter().filter(|(_, standing)| standing.truth > 0.0) {
            let fit = truth * preference((merit / best_merit).min(1.0));
            table[object] += probability * fit;
            if is_rival[object] {
                best_pair = best_pair.max(fit * probability / best);
            }
        }
    }
    // One factor for all objects, so that having many landmarks to choose from does not make each a poor fit.
    let highest = rivals.iter().map(|&object| table[object]).fold(f64::MIN_POSITIVE, f64::max);
    let scale = (presence * best_pair / highest).max(1.0);
    table.iter().map(|fit| (fit * scale).min(1.0)).collect()
}

/// Open words fit every object a little, but people choose a landmark that its words pick out clearly.
fn favour_the_clearest(landmarks: &mut [(Members, f64)], presence: f64, power: f64) {
    let total: f64 = landmarks.iter().map(|(_, probability)| probability.powf(power)).sum();
    for (_, probability) in landmarks {
        *probability = presence * probability.powf(power) / total.max(f64::MIN_POSITIVE);
    }
}

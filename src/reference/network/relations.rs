//! Concepts that tie a referent to a landmark.
//!
//! P(w | x, y) is linear in the fit r(x, y), so summing the landmark y out leaves a concept of x alone,
//! with the fit Σy P(y | its words) r(x, y). A REX-graph is a tree, so this is exact inference.

use std::cell::LazyCell;

use super::axis::{LEVEL, axis_value};
use super::situation::Situation;
use crate::reference::coefficients::RelationCoefficients;
use crate::reference::graph::Relation;
use crate::reference::order::highest_first;
use crate::reference::world::board::Board;
use crate::reference::world::entity::Entity;
use crate::reference::world::{Members, has, ramp};
use crate::scene::Point;
use crate::scene::geometry::{contains, cross, degrees_between, dot, length, minus};

/// With more possible landmarks than this, spatial relations look only at each one's neighbours.
const FEW_LANDMARKS: usize = 8;
const NEIGHBOURS: usize = 16;
/// A landmark is possible if it has this share of the likeliest one's probability.
const POSSIBLE: f64 = 1e-3;
/// Other relations look at the likeliest so many landmarks.
const MOST_LANDMARKS: usize = 32;
/// An object is compared with this many members of a large landmark.
const NEAREST_MEMBERS: usize = 3;

/// How one object stands to a landmark.
#[derive(Clone, Copy)]
struct Standing {
    /// How true the relation is, from 0 to 1.
    truth: f64,
    /// Ranks the objects of which it is true.
    merit: f64,
}

impl Standing {
    const FALSE: Self = Self { truth: 0.0, merit: 0.0 };

    fn unranked(truth: impl Into<f64>) -> Self {
        Self { truth: truth.into(), merit: 1.0 }
    }
}

/// The fit to each object, given the possible `landmarks` with their probabilities, the likeliest first.
/// Among `rivals` the best placed wins, unless the expression is plural.
pub fn table(
    situation: &Situation,
    relation: &Relation,
    mut landmarks: Vec<(Members, f64)>,
    rivals: &[usize],
    is_plural: bool,
) -> Vec<f64> {
    use Relation::*;
    let (board, fits) = (situation.board, &situation.coefficients.relation);
    let presence: f64 = landmarks.iter().map(|(_, probability)| probability).sum();
    let likeliest = landmarks.first().map_or(1.0, |(_, probability)| *probability);
    let possible = landmarks.iter().filter(|(_, probability)| *probability > POSSIBLE * likeliest).count();
    let is_spatial = relation.is_spatial();
    let is_local = is_spatial && possible > FEW_LANDMARKS;
    if !is_local {
        landmarks.truncate(if is_spatial { FEW_LANDMARKS } else { MOST_LANDMARKS });
    }
    let preference = |share_of_best: f64| match relation {
        _ if !is_plural => share_of_best.powf(fits.sharpness),
        Near | NextTo | Far => share_of_best.powf(fits.plural_sharpness),
        _ => fits.plural_least + (1.0 - fits.plural_least) * share_of_best,
    };

    let mut table = vec![0.0; board.len()];
    let mut best_pair = 0.0_f64;
    for (landmark, probability) in &landmarks {
        let measure = measure(situation, relation, landmark);
        let measured = |object: usize| (object, measure(object));
        let standings: Vec<(usize, Standing)> = if is_local {
            board.nearest_to(board.center_of(landmark)).take(NEIGHBOURS).map(measured).collect()
        } else {
            (0..board.len()).map(measured).collect()
        };
        let of_rivals = standings.iter().filter(|(object, _)| has(rivals, *object));
        if let NthNearest(rank) = relation {
            let true_of = of_rivals.filter(|(_, standing)| standing.truth > 0.0);
            if let Some((object, _)) = highest_first(true_of, |(_, standing)| standing.merit).get(rank.wrapping_sub(1))
            {
                table[*object] += probability;
            }
            continue;
        }
        let best_merit = of_rivals.map(|(_, standing)| standing.merit).fold(f64::MIN_POSITIVE, f64::max);
        for &(object, Standing { truth, merit }) in &standings {
            let fit = truth * preference((merit / best_merit).min(1.0));
            table[object] += probability * fit;
            if has(rivals, object) {
                best_pair = best_pair.max(fit * probability / likeliest);
            }
        }
    }
    // One factor for all objects, so that having many landmarks to choose from does not make each a poor fit.
    let highest = rivals.iter().map(|&object| table[object]).fold(f64::MIN_POSITIVE, f64::max);
    let scale = (presence * best_pair / highest).max(1.0);
    table.iter().map(|fit| (fit * scale).min(1.0)).collect()
}

/// How each object stands to one landmark.
fn measure<'a>(situation: &'a Situation, relation: &'a Relation, landmark: &'a [usize]) -> impl Fn(usize) -> Standing {
    let (board, fits) = (situation.board, &situation.coefficients.relation);
    let (center, first) = (board.center_of(landmark), &board.entities[landmark[0]]);
    let value = match relation {
        Relation::Exceeds(axis) => Some(axis_value(situation, axis, &board.everything)),
        _ => None,
    };
    let to_exceed =
        value.as_ref().map_or(0.0, |value| landmark.iter().map(|&member| value(member)).fold(f64::MIN, f64::max));
    let index = LazyCell::new(|| board.index(landmark));
    let ends = LazyCell::new(|| furthest_ends(board, landmark));
    move |object| {
        let entity = &board.entities[object];
        let nearby = || {
            let nearest = || index.nearest_neighbor_iter(entity.center).take(NEAREST_MEMBERS).map(|entry| entry.data);
            if landmark.len() > FEW_LANDMARKS { nearest().collect() } else { landmark.to_vec() }
        };
        let offset = minus(entity.center, center);
        let distance = || length(offset) / board.unit;
        let gap = || nearby().iter().map(|&member| board.gap(object, member)).fold(f64::MAX, f64::min) / board.unit;
        let size_difference = (entity.log_size - first.log_size).abs();
        match relation {
            Relation::Among => Standing::unranked(has(landmark, object)),
            _ if has(landmark, object) => Standing::FALSE,
            Relation::Direction(direction) => {
                let angle = degrees_between(offset, *direction);
                let truth = bell(angle, fits.direction_spread) * ramp(angle, fits.direction_limit, fits.direction_fade);
                Standing { truth, merit: truth / (fits.direction_offset + distance()).powi(2) }
            }
            Relation::NextTo => {
                let gap = gap();
                let truth = 1.0 / (1.0 + (gap / fits.next_to_reach).powi(2));
                Standing { truth, merit: 1.0 / (fits.next_to_offset + gap).powi(2) }
            }
            Relation::Near | Relation::NthNearest(_) => {
                let remoteness = fits.near_offset + gap() + fits.near_center_weight * distance();
                Standing { truth: 1.0, merit: 1.0 / remoteness.powi(4) }
            }
            Relation::Far => Standing { truth: 1.0, merit: distance().powi(8) },
            Relation::Touching if board.touching(object).iter().any(|&other| has(landmark, other)) => {
                Standing::unranked(true)
            }
            Relation::Touching => {
                let closeness = ramp(gap(), fits.almost_touching_limit, fits.almost_touching_gap);
                Standing::unranked(fits.almost_touching * closeness)
            }
            Relation::Between if landmark.len() > 1 => between(entity.center, *ends, fits),
            Relation::Between => Standing::FALSE,
            Relation::Inside => {
                let encloses = |outer: &Entity| outer.area > entity.area && contains(&outer.outline, entity.center);
                Standing::unranked(nearby().iter().any(|&member| encloses(&board.entities[member])))
            }
            Relation::SameSize => {
                Standing::unranked(ramp(size_difference, fits.same_size_limit, fits.same_size_tolerance))
            }
            Relation::SameShape => {
                let merit = (-size_difference * fits.same_shape_size_weight).exp();
                Standing { truth: have_one_shape(entity, first).into(), merit }
            }
            Relation::SameColour => {
                Standing::unranked(entity.stated.colour.zip(first.stated.colour).map_or(0.0, |(a, b)| a.likeness(b)))
            }
            Relation::Exceeds(_) => {
                Standing::unranked(value.as_ref().is_some_and(|value| value(object) > to_exceed + LEVEL))
            }
        }
    }
}

/// 1 at 0, and less by a factor of e at `spread`.
fn bell(value: f64, spread: f64) -> f64 {
    (-(value / spread).powi(2)).exp()
}

/// Shapes that the lexicon does not know are compared by their names.
fn have_one_shape(entity: &Entity, other: &Entity) -> bool {
    match entity.shape() {
        Some(shape) => other.shape() == Some(shape),
        None => entity.attributes.get("shape").is_some_and(|name| other.attributes.get("shape") == Some(name)),
    }
}

fn furthest_ends(board: &Board, landmark: &[usize]) -> [Point; 2] {
    let centers = || landmark.iter().map(|&member| board.entities[member].center);
    let furthest =
        |from| centers().max_by(|a, b| length(minus(*a, from)).total_cmp(&length(minus(*b, from)))).unwrap_or(from);
    let start = furthest(board.entities[landmark[0]].center);
    [start, furthest(start)]
}

/// Near the line between the two ends, and not beyond either.
fn between(point: Point, [start, end]: [Point; 2], fits: &RelationCoefficients) -> Standing {
    let (line, offset) = (minus(end, start), minus(point, start));
    let span = dot(line, line).max(f64::MIN_POSITIVE);
    let from_middle = (dot(offset, line) / span - 0.5).abs();
    let aside = (cross(offset, line) / span).abs();
    let truth = ramp(from_middle, fits.between_limit, fits.between_tolerance) * bell(aside, fits.between_spread);
    Standing { truth, merit: truth / (fits.between_offset + aside) }
}

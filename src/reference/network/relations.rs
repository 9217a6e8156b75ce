//! Concepts that tie a referent to a landmark.
//!
//! P(w | x, y) is linear in the fit r(x, y), so summing the landmark y out leaves a concept of x alone,
//! with the fit Σy P(y | its words) r(x, y). A REX-graph is a tree, so this is exact inference.

use std::cell::LazyCell;

use super::axis_fit::{LEVEL, axis_value};
use super::message;
use super::situation::Situation;
use crate::reference::graph::{Node, Relation};
use crate::reference::order::highest_first;
use crate::reference::world::board::Board;
use crate::reference::world::entity::SAME_SIZE;
use crate::reference::world::{has, ramp};
use crate::scene::Point;
use crate::scene::geometry::{contains, cross, degrees_between, dot, length, minus};

/// With more possible landmarks than this, spatial relations look only at each one's neighbours.
const FEW_LANDMARKS: usize = 8;
const NEIGHBOURS: usize = 16;
/// Other relations look at the likeliest so many landmarks.
const MOST_LANDMARKS: usize = 32;

/// An object is compared with this many members of a large landmark.
const NEAREST_MEMBERS: usize = 3;

/// The fit to each object. Among `rivals` the best placed wins, unless the expression is plural.
pub fn table(
    situation: &Situation,
    relation: &Relation,
    landmark: &Node,
    rivals: &[usize],
    is_plural: bool,
) -> Vec<f64> {
    use Relation::*;
    let board = situation.board;
    let mut landmarks = message(situation, landmark);
    let presence: f64 = landmarks.iter().map(|(_, probability)| probability).sum();
    let is_spatial = matches!(relation, Direction(_) | NextTo | Touching | Near | Between);
    let likeliest = landmarks.first().map_or(1.0, |(_, probability)| *probability);
    let is_local = is_spatial
        && landmarks.iter().filter(|(_, probability)| *probability > 1e-3 * likeliest).count() > FEW_LANDMARKS;
    if !is_local {
        landmarks.truncate(if is_spatial { FEW_LANDMARKS } else { MOST_LANDMARKS });
    }

    let (mut table, mut best_pair) = (vec![0.0; board.len()], 0.0_f64);
    for (members, probability) in &landmarks {
        let center = board.center_of(members);
        let objects =
            if is_local { board.nearest_to(center).take(NEIGHBOURS).collect() } else { board.everything.to_vec() };
        let holds = measure(situation, relation, members);
        let measured: Vec<(f64, f64)> = objects.iter().map(|&object| holds(object)).collect();
        let is_rival = |(object, _): &(&usize, _)| has(rivals, **object);
        let best = objects
            .iter()
            .zip(&measured)
            .filter(is_rival)
            .map(|(_, (_, merit))| *merit)
            .fold(f64::MIN_POSITIVE, f64::max);
        if let NthNearest(rank) = relation {
            let true_of = objects.iter().zip(&measured).filter(is_rival).filter(|(_, (truth, _))| *truth > 0.0);
            let ranked = highest_first(true_of, |(_, (_, merit))| *merit);
            ranked.get(rank.wrapping_sub(1)).into_iter().for_each(|(object, _)| table[**object] += probability);
            continue;
        }
        for (&object, &(truth, merit)) in objects.iter().zip(&measured) {
            let share = (merit / best).min(1.0);
            let fit = truth
                * if is_plural && !matches!(relation, Near | NextTo | Far) {
                    0.6 + 0.4 * share
                } else {
                    share.powf(if is_plural { 0.5 } else { 3.0 })
                };
            table[object] += probability * fit;
            best_pair = best_pair.max(if has(rivals, object) { fit * probability / likeliest } else { 0.0 });
        }
    }
    // One factor for all objects, so that having many landmarks to choose from does not make each a poor fit.
    let highest = rivals.iter().map(|&object| table[object]).fold(f64::MIN_POSITIVE, f64::max);
    let scale = (presence * best_pair / highest).max(1.0);
    table.iter().map(|fit| (fit * scale).min(1.0)).collect()
}

/// For an object: how true the relation is, 0 to 1, and its merit against other objects of which it is true.
fn measure<'a>(
    situation: &'a Situation,
    relation: &'a Relation,
    landmark: &'a [usize],
) -> impl Fn(usize) -> (f64, f64) + 'a {
    let board = situation.board;
    let (center, first) = (board.center_of(landmark), &board.entities[landmark[0]]);
    let value = if let Relation::Exceeds(axis) = relation {
        Some(axis_value(situation, axis, &board.everything))
    } else {
        None
    };
    let to_exceed =
        value.as_ref().map_or(0.0, |value| landmark.iter().map(|&member| value(member)).fold(f64::MIN, f64::max));
    let (index, ends) = (LazyCell::new(|| board.index(landmark)), LazyCell::new(|| furthest_ends(board, landmark)));
    move |object| {
        let entity = &board.entities[object];
        let nearby = || {
            let nearest = || index.nearest_neighbor_iter(entity.center).take(NEAREST_MEMBERS).map(|entry| entry.data);
            if landmark.len() > FEW_LANDMARKS { nearest().collect() } else { landmark.to_vec() }
        };
        let offset = minus(entity.center, center);
        let gap = || nearby().iter().map(|&member| board.gap(object, member)).fold(f64::MAX, f64::min) / board.unit;
        let plainly = |is_true: bool| (f64::from(is_true), 1.0);
        match relation {
            Relation::Among => plainly(has(landmark, object)),
            _ if has(landmark, object) => (0.0, 0.0),
            Relation::Direction(direction) => {
                let angle = degrees_between(offset, *direction);
                let truth = (-(angle / 45.0).powi(2)).exp() * ramp(angle, 88.0, 70.0);
                (truth, truth / (0.3 + length(offset) / board.unit).powi(2))
            }
            Relation::NextTo => {
                let gap = gap();
                (1.0 / (1.0 + (gap / 3.0).powi(2)), 1.0 / (0.2 + gap).powi(2))
            }
            Relation::Near | Relation::NthNearest(_) => {
                (1.0, 1.0 / (0.3 + gap() + 0.5 * length(offset) / board.unit).powi(4))
            }
            Relation::Far => (1.0, (length(offset) / board.unit).powi(8)),
            Relation::Touching if board.touching(object).iter().any(|&other| has(landmark, other)) => (1.0, 1.0),
            Relation::Touching => (0.03 * ramp(gap(), 0.3, 0.05), 1.0),
            Relation::Between if landmark.len() > 1 => between(entity.center, *ends),
            Relation::Between => (0.0, 0.0),
            Relation::Inside => {
                let holds = |&outer: &usize| {
                    board.entities[outer].area > entity.area && contains(&board.entities[outer].outline, entity.center)
                };
                plainly(nearby().iter().any(holds))
            }
            Relation::SameSize => {
                (ramp((entity.log_size - first.log_size).abs(), 3.0 * SAME_SIZE, SAME_SIZE / 2.0), 1.0)
            }
            Relation::SameShape => {
                let by_label = || {
                    entity.attributes.contains_key("shape")
                        && entity.attributes.get("shape") == first.attributes.get("shape")
                };
                let is_same = entity.shape().map_or_else(by_label, |shape| Some(shape) == first.shape());
                (f64::from(is_same), (-(entity.log_size - first.log_size).abs() * 2.0).exp())
            }
            Relation::SameColour => {
                (entity.stated.colour.zip(first.stated.colour).map_or(0.0, |(a, b)| a.likeness(b)), 1.0)
            }
            Relation::Exceeds(_) => plainly(value.as_ref().is_some_and(|value| value(object) > to_exceed + LEVEL)),
        }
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
fn between(point: Point, [start, end]: [Point; 2]) -> (f64, f64) {
    let (line, offset) = (minus(end, start), minus(point, start));
    let span = dot(line, line).max(f64::MIN_POSITIVE);
    let (along, aside) = (dot(offset, line) / span, cross(offset, line) / span);
    let truth = ramp((along - 0.5).abs(), 0.55, 0.35) * (-(aside / 0.35).powi(2)).exp();
    (truth, truth / (0.1 + aside.abs()))
}

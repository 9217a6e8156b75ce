//! How an object stands to one landmark: how true each relation is of it, and how it ranks.

use std::cell::LazyCell;

use super::axis::{LEVEL, axis_value};
use super::belonging::{self, holds};
use super::cuts::{by_place, nearest};
use super::layout::{IN_LINE, X, Y, are_nested, is_box, offset, overlap, share_a_row};
use super::order_fit::beyond;
use super::situation::Situation;
use crate::reference::coefficients::RelationCoefficients;
use crate::reference::graph::Relation;
use crate::reference::world::board::Board;
use crate::reference::world::entity::Entity;
use crate::reference::world::{has, ramp};
use crate::scene::Point;
use crate::scene::geometry::{cross, degrees_between, dot, length, minus};

/// An object is compared with this many members of a large landmark.
const NEAREST_MEMBERS: usize = 3;
/// A landmark with more members than this is large.
const FEW_MEMBERS: usize = 8;
/// Of a set of owners or containers, only so many are looked at.
const MOST_OWNERS: usize = 32;

/// How one object stands to a landmark.
#[derive(Clone, Copy)]
pub struct Standing {
    /// How true the relation is, from 0 to 1.
    pub truth: f64,
    /// Ranks the objects of which it is true.
    pub merit: f64,
}

impl Standing {
    const FALSE: Self = Self { truth: 0.0, merit: 0.0 };

    fn unranked(truth: impl Into<f64>) -> Self {
        Self { truth: truth.into(), merit: 1.0 }
    }
}

pub fn is_held_by(board: &Board, landmark: &[usize], object: usize) -> bool {
    landmark.iter().any(|&member| holds(&board.entities[member], &board.entities[object]))
}

/// The truth for each object, of a relation that depends on what else is around the landmark.
fn by_layout(
    situation: &Situation,
    relation: &Relation,
    landmark: &[usize],
    rivals: &[usize],
    is_plural: bool,
) -> Option<Vec<f64>> {
    let (board, coefficients) = (situation.board, situation.coefficients);
    let mut table = vec![0.0; board.len()];
    match relation {
        Relation::Belongs | Relation::Inside => {
            let fits = &coefficients.belonging;
            for owner in by_place(board, landmark).into_iter().take(MOST_OWNERS) {
                let is_named = !board.entities[owner].stated.labels.is_empty();
                let scale = match relation {
                    Relation::Inside => fits.beside_container * f64::from(is_named),
                    // The Save button does not own the button beside it.
                    _ if has(rivals, owner) => fits.self_described,
                    _ => 1.0,
                };
                for (object, truth) in belonging::table(situation, owner, rivals).into_iter().enumerate() {
                    let is_held =
                        *relation == Relation::Inside && holds(&board.entities[owner], &board.entities[object]);
                    table[object] = f64::max(table[object], if is_held { 1.0 } else { scale * truth });
                }
            }
        }
        Relation::Beyond(sign) => {
            let ends = by_place(board, landmark);
            let start = if *sign > 0.0 { ends[ends.len() - 1] } else { ends[0] };
            let mut truth = 1.0;
            for object in beyond(board, start, *sign, rivals) {
                table[object] = truth;
                truth *= if is_plural { 1.0 } else { coefficients.layout.further_step };
            }
        }
        _ => return None,
    }
    Some(table)
}

/// How each object stands to one landmark.
pub fn measure<'a>(
    situation: &'a Situation,
    relation: &'a Relation,
    landmark: &'a [usize],
    rivals: &[usize],
    is_plural: bool,
) -> impl Fn(usize) -> Standing + use<'a> {
    let (board, fits) = (situation.board, &situation.coefficients.relation);
    let layout = &situation.coefficients.layout;
    let foremost = if let [only] = landmark { *only } else { by_place(board, landmark)[0] };
    let (center, first) = (board.center_of(landmark), &board.entities[foremost]);
    let truths = by_layout(situation, relation, landmark, rivals, is_plural);
    let value = match relation {
        Relation::Exceeds(axis) => Some(axis_value(situation, axis, &board.everything)),
        _ => None,
    };
    let to_exceed =
        value.as_ref().map_or(0.0, |value| landmark.iter().map(|&member| value(member)).fold(f64::MIN, f64::max));
    let index = LazyCell::new(|| board.index(landmark));
    let depth_unit = LazyCell::new(|| board.depth_unit());
    let ends = LazyCell::new(|| furthest_ends(board, landmark));
    move |object| {
        let entity = &board.entities[object];
        let nearby = || {
            if landmark.len() > FEW_MEMBERS {
                let by_distance = index.nearest_neighbor_iter(entity.center).map(|entry| entry.data);
                nearest(board, by_distance, entity.center, NEAREST_MEMBERS)
            } else {
                landmark.to_vec()
            }
        };
        let between_centers = minus(entity.center, center);
        let distance = || length([length(between_centers), entity.depth_beyond(first)]) / board.unit;
        // Rows and nesting are seen only among boxes at one depth.
        let are_boxes = landmark.len() == 1 && entity.gap_in_depth(first) == 0.0 && is_box(entity) && is_box(first);
        let gap = || nearby().iter().map(|&member| board.gap(object, member)).fold(f64::MAX, f64::min) / board.unit;
        let size_difference = (entity.log_size - first.log_size).abs();
        match relation {
            Relation::Among => Standing::unranked(has(landmark, object)),
            _ if has(landmark, object) => Standing::FALSE,
            Relation::Direction(direction) if are_boxes => {
                box_on_side(situation, object, foremost, *direction, is_plural)
            }
            Relation::Direction(direction) => {
                let offset = if landmark.len() == 1 { offset(entity, first) } else { between_centers };
                let truth = on_side(offset, *direction, fits);
                Standing { truth, merit: truth / (fits.direction_offset + length(offset) / board.unit).powi(2) }
            }
            Relation::Deeper(sign) => {
                let offset = [sign * entity.depth_beyond(first) / *depth_unit, entity.gap_across(first) / board.unit];
                let truth = if offset[0] > LEVEL { on_side(offset, [1.0, 0.0], fits) } else { 0.0 };
                Standing { truth, merit: truth / (fits.direction_offset + length(offset)).powi(2) }
            }
            Relation::NextTo if are_boxes && are_nested(entity, first) => {
                Standing { truth: layout.nested, merit: layout.nested / (fits.next_to_offset + distance()).powi(2) }
            }
            Relation::NextTo => {
                let gap = gap();
                let is_in_row = are_boxes && share_a_row(board, object, foremost);
                let truth = if is_in_row { 1.0 } else { 1.0 / (1.0 + (gap / fits.next_to_reach).powi(2)) };
                let alignment = match (are_boxes, is_in_row) {
                    (true, false) => layout.next_to_in_column,
                    (true, true) if between_centers[X] < 0.0 => layout.next_to_before,
                    _ => 1.0,
                };
                Standing { truth, merit: alignment / (fits.next_to_offset + gap).powi(2) }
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
            Relation::Upon => Standing::unranked(is_held_by(board, &nearby(), object)),
            Relation::Inside | Relation::Belongs | Relation::Beyond(_) => {
                Standing::unranked(truths.as_ref().map_or(0.0, |truths| truths[object]))
            }
            Relation::SameRow => Standing::unranked(share_a_row(board, object, foremost)),
            Relation::SameColumn => Standing::unranked(overlap(board, object, foremost, X) >= IN_LINE),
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

fn on_side(offset: Point, direction: Point, fits: &RelationCoefficients) -> f64 {
    let angle = degrees_between(offset, direction);
    let within_limit = ramp(angle, fits.direction_limit, fits.direction_fade);
    if within_limit == 0.0 { 0.0 } else { bell(angle, fits.direction_spread) * within_limit }
}

/// Boxes go by their edges: the best is in line with the landmark, and has the smallest gap to it.
fn box_on_side(situation: &Situation, object: usize, landmark: usize, direction: Point, is_plural: bool) -> Standing {
    let (board, fits, layout) = (situation.board, &situation.coefficients.relation, &situation.coefficients.layout);
    let (entity, other) = (&board.entities[object], &board.entities[landmark]);
    let between_centers = minus(entity.center, other.center);
    if are_nested(entity, other) {
        let truth = layout.nested * on_side(between_centers, direction, fits);
        return Standing {
            truth,
            merit: truth / (fits.direction_offset + length(between_centers) / board.unit).powi(2),
        };
    }
    let offset = offset(entity, other);
    let mut truth = on_side(offset, direction, fits);
    // A short heading has the whole width of the page below it.
    if is_plural && direction[X] == 0.0 && dot(offset, direction) > 0.0 && overlap(board, object, landmark, Y) <= 0.0 {
        truth = truth.max(layout.wholly_beyond);
    }
    if truth == 0.0 {
        return Standing::FALSE;
    }
    let slip = match direction {
        [0.0, _] => 1.0 - overlap(board, object, landmark, X),
        [_, 0.0] => 1.0 - overlap(board, object, landmark, Y),
        _ => 0.0,
    };
    let remoteness = (board.gap(object, landmark) + layout.center_weight * length(offset)) / board.unit;
    Standing {
        truth,
        merit: truth / ((fits.direction_offset + remoteness) * (1.0 + layout.misalignment * slip)).powi(2),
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
    let landmark = by_place(board, landmark);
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

//! The ways to put pieces against others.

use serde::{Deserialize, Serialize};

use super::body::{Body, TURNS, agreement, longest_side, resized};
use super::puzzle::{Table, onto_corners};
use super::snap::{SLACK, shared_length};
use crate::scene::Point;
use crate::scene::geometry::{edges, length, minus};

/// A place is on a side if its direction agrees with that side at least this much: about 55 degrees.
pub(super) const ON_THAT_SIDE: f64 = 0.57;
/// The same for pieces that meet only at a corner, where nothing else speaks for the place: about 30 degrees.
const POINT_ON_THAT_SIDE: f64 = 0.86;
const MOST_PLACES: usize = 4;
/// Longer than any figure.
const AFAR: f64 = 1000.0;

/// Which sides of a piece are to touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Edge {
    /// Its longest.
    Long,
    /// Its shortest.
    Short,
}

/// The best places for `moving` against `landmark`, each with the landmark if that must make room. With `edge`, it
/// may be turned.
pub(super) fn beside(
    table: &Table,
    (moving, landmark): (&Body, &Body),
    side: Option<Point>,
    edge: Option<Edge>,
    gap: f64,
) -> Vec<Body> {
    let bystanders = table.pieces.without(moving).without(landmark);
    let (slots, placed) = (table.open_slots(moving), table.placed());
    let is_fixed = landmark.without(&placed).0.len() < landmark.0.len();
    let judged = |place: Body| {
        let contact = contact(&place, landmark, edge);
        let aim = side.map_or(1.0, |side| agreement(landmark.way_to(&place), side));
        let fills_slot = slots.iter().any(|slot| place.lies_on(slot));
        let least_aim = if fills_slot || contact >= 1.0 { ON_THAT_SIDE } else { POINT_ON_THAT_SIDE };
        if aim < least_aim || place.depth_in(landmark) > SLACK || (edge.is_some() && contact < 1.0) {
            return None;
        }
        let place = place.moved(resized(landmark.way_to(&place), gap));
        let both = place.with(landmark);
        let room = both.way_into(table.area);
        let outcome = match length(room) > SLACK {
            true if is_fixed => return None,
            true => both.kept_in(table.area),
            false => place.clone(),
        };
        let merit = 1000.0 * f64::from(fills_slot) + 250.0 * aim + contact
            - 500.0 * f64::from(outcome.depth_in(&bystanders) > 1.0)
            - 200.0 * f64::from(length(room) > SLACK)
            - length(moving.way_to(&place)) * if side.is_some() { 0.01 } else { 0.3 };
        Some((merit, outcome))
    };

    let facings = TURNS.into_iter().take(if edge.is_some() { TURNS.len() } else { 1 });
    let mut places: Vec<_> = facings
        .map(|turns| moving.turned(turns))
        .flat_map(|body| {
            let straight = head_on(&body, landmark, side.unwrap_or(landmark.way_to(moving)));
            let into_slots = slots.iter().filter(|slot| body.matches(slot) && slot.depth_in(landmark) > -1.0);
            let slides = onto_corners(&body, landmark).into_iter().chain(into_slots.map(|slot| body.way_to(slot)));
            slides.map(|slide| body.moved(slide)).chain([straight]).collect::<Vec<_>>()
        })
        .filter_map(judged)
        .collect();
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut different: Vec<Body> = Vec::new();
    for (_, place) in places {
        if different.len() < MOST_PLACES && different.iter().all(|other| length(place.way_to(other)) > 20.0) {
            different.push(place);
        }
    }
    different
}

/// Where it touches the landmark when it comes from `side`, straight at its centre.
fn head_on(moving: &Body, landmark: &Body, side: Point) -> Body {
    moving.moved(moving.way_to(landmark)).moved(resized(side, AFAR)).pushed(resized(side, -AFAR), landmark)
}

/// The length along which the two touch, counting only the sides that `edge` names.
fn contact(moving: &Body, landmark: &Body, edge: Option<Edge>) -> f64 {
    let size = |(a, b): (Point, Point)| length(minus(a, b));
    let others = landmark.outlines();
    let of_piece = |outline: &Vec<Point>| {
        let (longest, shortest) = (size(longest_side(outline)), edges(outline).map(size).fold(f64::INFINITY, f64::min));
        let counts = |side: &(Point, Point)| match edge {
            Some(Edge::Long) => size(*side) > longest - 1.0,
            Some(Edge::Short) => size(*side) < shortest + 1.0,
            None => true,
        };
        let shared = |side| others.iter().map(|other| shared_length(side, other)).sum::<f64>();
        edges(outline).filter(counts).map(shared).sum::<f64>()
    };
    moving.outlines().iter().map(of_piece).sum()
}

//! What an instruction can ask of some pieces, and where that leaves them.

use serde::{Deserialize, Serialize};

use super::beside::{Edge, ON_THAT_SIDE, beside};
use super::body::{Body, TURNS, agreement, cheapest, longest_side, resized};
use super::puzzle::{Puzzle, Table};
use crate::scene::geometry::{dot, length, minus};
use crate::scene::{Point, SceneObject};
use crate::{ErrorCode, Result};

/// Settling may take back all but this share of a slide. Otherwise a nudge could never leave a slot.
const LEAST_HEADWAY: f64 = 0.4;
/// A slot is taken if a piece's centre is this near to its own.
const COVERED: f64 = 20.0;
/// A slot of the piece's own shape may be this much further from a landmark than another, and still be preferred.
const OTHER_SHAPE_COST: f64 = 30.0;

/// A move in the terms that people use. A direction or side is a vector of any length, and y grows downwards.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants explain their fields; a `landmark` is the ids of other pieces")]
pub enum Motion {
    /// By clockwise steps of 45 degrees.
    Turn { turns: i32 },
    /// Exchange left and right, or top and bottom.
    Flip { vertical: bool },
    /// Turn until a triangle's right angle, or another piece's furthest corner, points this way.
    Face { direction: Point },
    /// Turn until the longest side runs this way.
    Lay { direction: Point },
    /// By a distance, or as far as the board goes. Unless it is `exact`, the piece then settles.
    Slide { direction: Point, distance: f64, exact: bool },
    /// Slide until it meets another piece.
    Push { direction: Point },
    /// Put its centre on a point.
    To { point: Point },
    /// Put its centre on the middle of other pieces: on one, or between two.
    Amid { landmark: Vec<String> },
    /// Go towards other pieces until it meets them, or away by a negative distance.
    Approach { landmark: Vec<String>, distance: f64 },
    /// Put it against other pieces, or a gap away.
    Beside {
        landmark: Vec<String>,
        gap: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Point>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        edge: Option<Edge>,
    },
    /// Bring it level with other pieces, or into their column: whichever is nearer.
    Align { landmark: Vec<String> },
    /// Exchange places.
    Swap { landmark: Vec<String> },
    /// Put it on an open slot of its shape, or on that side of the goal. It is not turned.
    Fit {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Point>,
    },
    /// Put it into the open part of the goal that is nearest to other pieces, or to that side of them. It is not turned.
    Fill {
        landmark: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Point>,
    },
}

impl Puzzle {
    /// The ways to carry out the motion on the pieces `ids`, best first, each as the pieces that it moves.
    /// There are none if there is no room.
    ///
    /// # Errors
    ///
    /// Those of [`Puzzle::progress`]. [`ErrorCode::UnknownId`] for an id that is not on the board.
    /// [`ErrorCode::InvalidArgument`] if `ids` is empty, or a number of the motion is not finite.
    pub fn outcomes(&self, ids: &[String], motion: &Motion) -> Result<Vec<Vec<SceneObject>>> {
        let table = Table::of(self)?;
        let outcomes = outcomes(&table, &table.pieces.select(ids)?, motion)?;
        Ok(outcomes.iter().map(Body::objects).collect())
    }
}

pub(super) fn outcomes(table: &Table, body: &Body, motion: &Motion) -> Result<Vec<Body>> {
    let others = table.pieces.without(body);
    let longest_way = table.area.width + table.area.height;
    let number = |value: f64| match value.is_finite() {
        true => Ok(value.clamp(-longest_way, longest_way)),
        false => Err(ErrorCode::InvalidArgument.because("motion: its numbers must be finite")),
    };
    let vector = |[x, y]: Point| Ok::<_, crate::Error>([number(x)?, number(y)?]);
    let dropped = |body: Body| table.settled(&body.kept_in(table.area), |_| true);
    let onto = |slot: &Body| body.moved(body.way_to(slot)).kept_in(table.area);
    let slid = |to: Body| {
        let to = to.kept_in(table.area);
        let way = body.way_to(&to);
        table.settled(&to, |extra| dot(way, way) + dot(extra, way) >= LEAST_HEADWAY * dot(way, way))
    };
    let outcome = match motion {
        Motion::Turn { turns } => dropped(body.turned(*turns)),
        Motion::Flip { vertical } => dropped(body.mirrored().turned(if *vertical { 4 } else { 0 })),
        Motion::Face { direction } => dropped(turned_best(body, vector(*direction)?, pointing)),
        Motion::Lay { direction } => dropped(turned_best(body, vector(*direction)?, running)),
        Motion::Slide { direction, distance, exact } => {
            let to = body.moved(resized(vector(*direction)?, number(*distance)?));
            if *exact { to.kept_in(table.area) } else { slid(to) }
        }
        Motion::Push { direction } => {
            body.pushed(resized(vector(*direction)?, longest_way), &others).kept_in(table.area)
        }
        Motion::To { point } => dropped(body.moved(minus(vector(*point)?, body.center()))),
        Motion::Amid { landmark } => dropped(body.moved(body.way_to(&others.select(landmark)?))),
        Motion::Approach { landmark, distance } => {
            let landmark = others.select(landmark)?;
            slid(body.pushed(resized(body.way_to(&landmark), number(*distance)?), &landmark))
        }
        Motion::Beside { landmark, gap, side, edge } => {
            let side = side.map(vector).transpose()?;
            return Ok(beside(table, (body, &others.select(landmark)?), side, *edge, number(*gap)?));
        }
        Motion::Align { landmark } => {
            let [x, y] = body.way_to(&others.select(landmark)?);
            body.moved(if x.abs() < y.abs() { [x, 0.0] } else { [0.0, y] }).kept_in(table.area)
        }
        Motion::Swap { landmark } => {
            let other = others.select(landmark)?;
            let [own, other] = [body.moved(body.way_to(&other)), other.moved(other.way_to(body))];
            own.kept_in(table.area).with(&other.kept_in(table.area))
        }
        Motion::Fit { side } => {
            return Ok(slots_for(table, body, side.map(vector).transpose()?).iter().map(onto).collect());
        }
        Motion::Fill { landmark, side } => {
            let slots = slots_by(table, body, &others.select(landmark)?, side.map(vector).transpose()?);
            return Ok(slots.iter().map(onto).collect());
        }
    };
    Ok(vec![outcome])
}

/// After the smallest turn at which `fit` of its first piece and the direction is the greatest.
fn turned_best(body: &Body, direction: Point, fit: fn(&[Point], Point, Point) -> f64) -> Body {
    let misfit = |turned: &Body| {
        let first = turned.parts().next().unwrap_or_default();
        -(100.0 * fit(&first.corners(), first.center(), direction)).round()
    };
    cheapest(TURNS.map(|turns| body.turned(turns)), misfit).unwrap_or_default()
}

fn pointing(outline: &[Point], center: Point, direction: Point) -> f64 {
    let reach = |corner: &Point| length(minus(*corner, center));
    // A triangle's right angle is the corner nearest to its centre.
    let tip = outline.iter().map(reach).reduce(if outline.len() == 3 { f64::min } else { f64::max }).unwrap_or(0.0);
    let tips = outline.iter().filter(|corner| (reach(corner) - tip).abs() < 1.0);
    tips.map(|corner| agreement(minus(*corner, center), direction)).fold(-1.0, f64::max)
}

fn running(outline: &[Point], _: Point, direction: Point) -> f64 {
    let (start, end) = longest_side(outline);
    let agreed = agreement(minus(end, start), direction).abs();
    let is_square = outline.len() == 4
        && (length(minus(outline[0], outline[2])) - length(minus(outline[1], outline[3]))).abs() < 1.0;
    // Every side of a square is its longest.
    if is_square { (2.0 * agreed * agreed - 1.0).abs() } else { agreed }
}

/// The open slots of its shape on that side, best first. If there is none, the part of the figure that lies there.
fn slots_for(table: &Table, body: &Body, side: Option<Point>) -> Vec<Body> {
    let aim = |slot: &Body| side.map_or(1.0, |side| agreement(table.goal.way_to(slot), side));
    let mut slots = table.open_slots(body);
    slots.retain(|slot| aim(slot) > 0.4);
    let cost =
        |slot: &Body| 1000.0 * (f64::from(!body.matches(slot)) / 2.0 - aim(slot)) + length(body.way_to(slot)) / 10.0;
    slots.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    if slots.is_empty() {
        let furthest = |side| cheapest(table.goal.parts(), |slot| -dot(table.goal.way_to(slot), side));
        slots.extend(side.map_or(Some(table.goal.clone()), furthest).filter(|part| !part.is_empty()));
    }
    slots
}

/// The open slots on that side of the landmark, best first: those that touch it, and of those the piece's own shape.
fn slots_by(table: &Table, body: &Body, landmark: &Body, side: Option<Point>) -> Vec<Body> {
    let filled = table.placed().without(body).with(landmark);
    let is_on_side = |slot: &Body| side.is_none_or(|side| agreement(landmark.way_to(slot), side) > ON_THAT_SIDE);
    let is_open = |slot: &Body| filled.parts().all(|piece| length(piece.way_to(slot)) > COVERED);
    let mut slots: Vec<Body> = table.goal.parts().filter(|slot| is_open(slot) && is_on_side(slot)).collect();
    let own = table.open_slots(body);
    let cost = |slot: &Body| {
        let is_own = own.iter().any(|own| own.ids() == slot.ids());
        (-slot.depth_in(landmark)).max(0.0) + if is_own { 0.0 } else { OTHER_SHAPE_COST }
    };
    slots.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    slots
}

//! From what a clause says to a motion.

use serde::Serialize;

use super::amount;
use crate::scene::Point;
use crate::tangram::body::{Body, cheapest, scaled};
use crate::tangram::puzzle::Table;
use crate::tangram::{Edge, Motion};
use crate::understand::{Amount, Clause, Direction, Place, Relation, Spin};

/// Between a piece and one that it is put near.
const GAP: f64 = 25.0;
const UP: Point = [0.0, -1.0];

/// Why a clause cannot be carried out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Refusal {
    /// It asks for something else than to move, turn or flip.
    Ability,
    /// Its angle is no multiple of 45 degrees.
    Angle,
    /// It does not say which way.
    Direction,
    /// It says "here", and nothing was pointed at.
    Spot,
    /// It needs one more piece, as "between" and "swap" do.
    Partner,
    /// The goal has no such part.
    Region,
    /// The piece does not fit there.
    Room,
}

/// What a clause says, role by role.
pub struct Request<'a> {
    action: &'a str,
    /// The pieces to move.
    pub pieces: Body,
    /// Empty if there is none.
    landmark: Body,
    place: Place,
    direction: Direction,
    amount: Amount,
    /// Of the piece: `long_side`, `short_side` or `right_angle`.
    part: Option<&'a str>,
    /// `horizontal`, `vertical` or `diagonal`.
    lie: Option<&'a str>,
    /// `upside_down` or `around`.
    half: Option<&'a str>,
}

impl<'a> Request<'a> {
    /// Refuses a clause without an object, and ids that are not on the table.
    pub fn read(clause: &'a Clause, table: &Table) -> crate::Result<Self> {
        let ids_of = |role: &str| clause.argument(role).map_or(&[][..], |argument| &argument.ids);
        let value_of = |role: &str| clause.argument(role).and_then(|argument| argument.value.as_deref());
        let pieces = table.pieces.select(ids_of("object"))?;
        let landmark = match [ids_of("place"), ids_of("target")].concat() {
            ids if ids.is_empty() => Body::default(),
            ids => table.pieces.select(&ids)?.without(&pieces),
        };
        let arguments = || clause.arguments.iter();
        let mut request = Self {
            action: clause.action.as_deref().unwrap_or_default(),
            pieces,
            landmark,
            place: arguments().find_map(|argument| argument.place.clone()).unwrap_or_default(),
            direction: arguments().find_map(|argument| argument.direction).unwrap_or_default(),
            amount: arguments().find_map(|argument| argument.amount.clone()).unwrap_or_default(),
            part: value_of("part"),
            lie: value_of("lie"),
            half: value_of("half"),
        };
        if request.landmark.is_empty() && request.needs_landmark() {
            request.supply_landmark(table);
        }
        Ok(request)
    }

    /// The part of the goal that it names, such as `tail`.
    pub fn region(&self) -> Option<&str> {
        self.place.name.as_deref().filter(|name| !matches!(*name, "goal" | "center" | "edge" | "here"))
    }

    pub fn motion(&self, table: &Table) -> Result<Motion, Refusal> {
        match self.action {
            "turn" => self.turn(),
            "flip" => {
                let is_over_the_top = self.side().is_some_and(|[x, _]| x == 0.0);
                let vertical = self.lie == Some("vertical") || self.half == Some("upside_down") || is_over_the_top;
                Ok(Motion::Flip { vertical })
            }
            "face" => self.face(),
            "lay" => self.lay(),
            "swap" if self.landmark.is_empty() => Err(Refusal::Partner),
            "swap" => Ok(Motion::Swap { landmark: self.landmark.ids() }),
            "move" | "put" | "fit" | "stack" | "align" => self.displacement(table),
            _ => Err(Refusal::Ability),
        }
    }

    /// Whether it is about other pieces, even if it names none: 「くっつけて」, "closer".
    fn needs_landmark(&self) -> bool {
        let is_relative = match self.place.relation {
            Some(Relation::Touching | Relation::On) => true,
            Some(Relation::Near | Relation::Toward | Relation::Away) => self.side().is_none(),
            _ => false,
        };
        self.place.name.is_none() && (is_relative || matches!(self.action, "swap" | "stack" | "align"))
    }

    /// 「赤と青をくっつけて」 moves the first to the others. A single piece goes to its nearest neighbour.
    fn supply_landmark(&mut self, table: &Table) {
        let first = self.pieces.parts().next().unwrap_or_default();
        self.landmark = self.pieces.without(&first);
        if self.landmark.is_empty() && self.action != "swap" {
            let others = table.pieces.without(&first);
            self.landmark = cheapest(others.parts(), |other| -first.depth_in(other)).unwrap_or_default();
        }
        self.pieces = first;
    }

    pub fn side(&self) -> Option<Point> {
        self.place.side.or(self.direction.vector)
    }

    /// Whether it is to come nearer to its place, and not to arrive there.
    fn is_toward(&self) -> bool {
        self.place.relation == Some(Relation::Toward) && self.action != "put"
    }

    fn has_amount(&self) -> bool {
        self.amount.size.is_some() || self.amount.number.is_some()
    }

    fn turn(&self) -> Result<Motion, Refusal> {
        let has_angle = self.amount.number.is_some();
        let turns = match (self.half, self.direction.vector) {
            (Some(_), _) if !has_angle => 4,
            (_, Some(direction)) if !has_angle && self.direction.spin.is_none() => {
                return Ok(Motion::Face { direction });
            }
            _ => amount::turns(&self.amount).ok_or(Refusal::Angle)?,
        };
        Ok(Motion::Turn { turns: if self.direction.spin == Some(Spin::Anticlockwise) { -turns } else { turns } })
    }

    fn face(&self) -> Result<Motion, Refusal> {
        let toward_landmark = (!self.landmark.is_empty()).then(|| self.pieces.way_to(&self.landmark));
        let way = toward_landmark.or(self.side()).ok_or(Refusal::Direction)?;
        // A triangle points away from its long side.
        Ok(Motion::Face { direction: if self.part == Some("long_side") { opposite(way) } else { way } })
    }

    fn lay(&self) -> Result<Motion, Refusal> {
        let direction = match self.lie {
            Some("horizontal") => [1.0, 0.0],
            Some("vertical") => [0.0, 1.0],
            Some("diagonal") => [1.0, -1.0],
            _ => return Err(Refusal::Direction),
        };
        Ok(Motion::Lay { direction })
    }

    fn displacement(&self, table: &Table) -> Result<Motion, Refusal> {
        let (name, side) = (self.place.name.as_deref(), self.side());
        let is_goal_named = name == Some("goal") || self.region().is_some();
        let is_into_goal = is_goal_named && self.place.relation != Some(Relation::Away);
        if !self.landmark.is_empty() {
            return if is_into_goal {
                Ok(Motion::Fill { landmark: self.landmark.ids(), side })
            } else {
                self.by_landmark()
            };
        }
        match (name, side) {
            (Some("goal"), None) if !table.goal.is_empty() && (self.is_toward() || !is_into_goal) => {
                let way = self.pieces.way_to(&table.goal);
                Ok(self.slide(if is_into_goal { way } else { opposite(way) }))
            }
            _ if is_into_goal => Ok(Motion::Fit { side }),
            (None, _) if self.action == "fit" => Ok(Motion::Fit { side }),
            _ if self.place.relation == Some(Relation::Between) => Err(Refusal::Partner),
            (Some("here"), None) => self.place.point.map(|point| Motion::To { point }).ok_or(Refusal::Spot),
            (Some("center"), None) => Ok(Motion::To { point: table.area.middle() }),
            (_, None) => Err(Refusal::Direction),
            // "Put the long side at the bottom."
            _ if self.part.is_some() && self.action != "move" => self.face(),
            (_, Some(direction)) if self.place.relation == Some(Relation::Until) => Ok(Motion::Push { direction }),
            (_, Some(direction)) => Ok(self.slide(direction)),
        }
    }

    fn slide(&self, direction: Point) -> Motion {
        let is_destination = self.place.side.is_some() && self.place.relation.is_none() && !self.has_amount();
        if is_destination || self.place.name.as_deref() == Some("edge") {
            return Motion::Slide { direction, distance: amount::ALL, exact: true };
        }
        Motion::Slide { direction, distance: amount::distance(&self.amount), exact: amount::is_exact(&self.amount) }
    }

    fn by_landmark(&self) -> Result<Motion, Refusal> {
        let (landmark, distance) = (self.landmark.ids(), amount::distance(&self.amount));
        let is_over = self.action == "stack" || self.place.name.as_deref() == Some("center");
        let is_put = self.action == "put";
        Ok(match (self.place.relation, self.side()) {
            (Some(Relation::Between), _) if landmark.len() < 2 => return Err(Refusal::Partner),
            (Some(Relation::Between), _) | (Some(Relation::In), None) => Motion::Amid { landmark },
            (_, None) if self.action == "align" => Motion::Align { landmark },
            (_, None) if is_over => Motion::Amid { landmark },
            (_, None) if self.is_toward() => Motion::Approach { landmark, distance },
            (Some(Relation::Away), None) => {
                Motion::Approach { landmark, distance: if is_put { -amount::LOT } else { -distance } }
            }
            (Some(Relation::Away), Some(direction)) => self.slide(direction),
            (Some(Relation::Until), way) => self.beside(way.map(opposite)),
            (Some(Relation::On), side) => self.beside(side.or(Some(UP))),
            (_, side) => self.beside(side),
        })
    }

    fn beside(&self, side: Option<Point>) -> Motion {
        let gap = match self.place.relation {
            _ if self.amount.number.is_some() => amount::distance(&self.amount).abs(),
            Some(Relation::Near) => GAP,
            Some(Relation::Touching) => 0.0,
            _ if self.amount.size.is_some() => GAP,
            _ => 0.0,
        };
        let edge = match self.part {
            Some("long_side") => Some(Edge::Long),
            Some("short_side") => Some(Edge::Short),
            _ => None,
        };
        Motion::Beside { landmark: self.landmark.ids(), gap, side, edge }
    }
}

fn opposite(way: Point) -> Point {
    scaled(way, -1.0)
}

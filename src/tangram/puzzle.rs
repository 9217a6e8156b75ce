//! Pieces on a board with a goal: where they belong, and what is left to do.

use serde::{Deserialize, Serialize};

use super::body::{Body, TURNS, cheapest};
use super::judge::lies_within;
use super::scatter::scatter_around;
use super::snap::{REACH, SLACK, snap};
use super::{Area, solves};
use crate::scene::geometry::{Bounds, length, minus};
use crate::scene::{Point, SceneObject};
use crate::{ErrorCode, Result};

/// How far a piece slides to a slot that it fits. Words are less exact than a hand.
const SLOT_REACH: f64 = 45.0;
/// How far a solution may be off at any point.
const TOLERANCE: f64 = 12.0;

/// A board with a figure to build.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Puzzle {
    /// The pieces as they lie.
    pub objects: Vec<SceneObject>,
    /// One solution, where it is to be built. Each of its pieces is a slot for any piece of that shape.
    pub goal: Vec<SceneObject>,
    /// The board.
    pub area: Area,
}

/// How far a puzzle has come.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Progress {
    /// Whether the pieces make the figure, in any way and anywhere.
    pub solved: bool,
    /// The pieces that lie in a slot.
    pub placed: Vec<String>,
    /// One for each of the others.
    pub tasks: Vec<Task>,
}

/// What would bring a piece into the open slot that is the least work.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Task {
    /// The piece.
    pub id: String,
    /// Whether left and right must first be exchanged.
    pub flip: bool,
    /// Then clockwise steps of 45 degrees, from -3 to 4.
    pub turns: i32,
    /// Then the slide.
    pub slide: Point,
    /// The placed pieces that the slot touches.
    pub neighbours: Vec<String>,
}

impl Puzzle {
    /// The goal in the middle of the board, and the pieces scattered around it.
    ///
    /// # Errors
    ///
    /// Those of [`Area::checked`], [`Piece::from_id`](super::Piece::from_id) and [`Piece::pose_of`](super::Piece::pose_of).
    /// [`ErrorCode::InvalidScene`] if a piece is there twice, or the goal does not fit on the board.
    pub fn new(goal: &[SceneObject], seed: u32, area: Area) -> Result<Self> {
        let figure = Body::of(goal)?;
        let middle = Bounds::of(figure.corners()).center();
        let goal = figure.moved(minus(area.middle(), middle)).objects();
        let puzzle = Self { objects: scatter_around(&goal, seed, area.checked()?), goal, area };
        Table::of(&puzzle).map(|_| puzzle)
    }

    /// Puts pieces where an outcome has them.
    pub fn place(&mut self, moved: &[SceneObject]) {
        for object in &mut self.objects {
            if let Some(new) = moved.iter().find(|new| new.id == object.id) {
                object.outline.clone_from(&new.outline);
            }
        }
    }

    /// What is done, and what is left to do.
    ///
    /// # Errors
    ///
    /// Those of [`Puzzle::new`], for the pieces as well as the goal.
    pub fn progress(&self) -> Result<Progress> {
        let table = Table::of(self)?;
        let placed = table.placed();
        Ok(Progress {
            solved: !self.goal.is_empty() && solves(&self.objects, &self.goal, TOLERANCE),
            tasks: table.pieces.without(&placed).parts().filter_map(|piece| table.task_of(&piece, &placed)).collect(),
            placed: placed.ids(),
        })
    }
}

/// A puzzle that has been checked.
#[derive(Clone)]
pub(super) struct Table {
    pub pieces: Body,
    pub goal: Body,
    pub area: Area,
}

impl Table {
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let body = |objects: &[SceneObject], name: &str| {
            let body = Body::of(objects).map_err(|error| error.at(name))?;
            let is_inside = length(body.way_into(puzzle.area)) <= 1.0;
            is_inside.then_some(body).ok_or_else(|| ErrorCode::InvalidScene.because("not all on the board").at(name))
        };
        let area = puzzle.area.checked()?;
        Ok(Self { pieces: body(&puzzle.objects, "objects")?, goal: body(&puzzle.goal, "goal")?, area })
    }

    /// The pieces that lie in a slot. Of two in the same slot, the second is loose.
    pub fn placed(&self) -> Body {
        let filling = self.goal.parts().filter_map(|slot| self.pieces.parts().find(|piece| piece.lies_on(&slot)));
        filling.fold(Body::default(), |placed, piece| placed.with(&piece))
    }

    /// Whether each of these pieces, wherever it now is, lies in a slot.
    pub fn is_placed(&self, pieces: &Body) -> bool {
        pieces.without(&self.placed()).is_empty()
    }

    /// With these pieces where they have gone.
    pub fn with_moved(&self, moved: &Body) -> Self {
        Self { pieces: self.pieces.without(moved).with(moved), ..self.clone() }
    }

    /// The slots of its shape that no other piece fills.
    pub fn open_slots(&self, piece: &Body) -> Vec<Body> {
        let others = self.placed().without(piece);
        let is_open = |slot: &Body| slot.depth_in(&others) < 1.0 && turning_into(piece, slot).is_some();
        self.goal.parts().filter(is_open).collect()
    }

    /// The piece after the small slide that a careful hand would add: into a slot, onto a corner within the figure, or
    /// against its neighbours. A slide that `allows` refuses is not made.
    pub fn settled(&self, piece: &Body, allows: impl Fn(Point) -> bool) -> Body {
        let [outline] = &piece.outlines()[..] else { return piece.clone() };
        let others = self.pieces.without(piece);
        let nearest = |slides: Vec<Point>, reach: f64, fits: &dyn Fn(Body) -> bool| {
            let near = slides.into_iter().filter(|slide| length(*slide) <= reach && allows(*slide));
            cheapest(near.filter(|slide| fits(piece.moved(*slide))), |slide| length(*slide))
        };
        let slots = self.open_slots(piece);
        let into_slots = slots.iter().filter(|slot| piece.matches(slot)).map(|slot| piece.way_to(slot)).collect();
        let is_in_figure =
            |slid: Body| slid.depth_in(&others) <= SLACK && lies_within(&slid.outlines(), &self.goal.outlines(), 0.5);
        let against_others = || {
            let outlines = others.outlines();
            let slide = snap(outline, &outlines.iter().map(Vec::as_slice).collect::<Vec<_>>());
            slide.filter(|slide| allows(*slide))
        };
        let slide = nearest(into_slots, SLOT_REACH, &|_| true)
            .or_else(|| nearest(onto_corners(piece, &self.goal), REACH, &is_in_figure))
            .or_else(against_others);
        piece.moved(slide.unwrap_or_default()).kept_in(self.area)
    }

    fn task_of(&self, piece: &Body, placed: &Body) -> Option<Task> {
        let tasks = self.open_slots(piece).into_iter().filter_map(|slot| {
            let (flip, turns) = turning_into(piece, &slot)?;
            let neighbours = placed.parts().filter(|other| slot.depth_in(other) > -1.0).flat_map(|other| other.ids());
            let (id, slide) = (piece.ids().concat(), piece.way_to(&slot));
            Some(Task { id, flip, turns, slide, neighbours: neighbours.collect() })
        });
        // Turning comes first, so that the slot does not change once the piece faces it.
        cheapest(tasks, |task| f64::from(task.turns.abs()) * 1e6 + length(task.slide))
    }
}

/// Whether the piece must be flipped, and how far turned, to match the slot.
pub(super) fn turning_into(piece: &Body, slot: &Body) -> Option<(bool, i32)> {
    [(false, piece.clone()), (true, piece.mirrored())].into_iter().find_map(|(flip, face)| {
        TURNS.into_iter().find(|turns| face.turned(*turns).matches(slot)).map(|turns| (flip, turns))
    })
}

/// Each slide that puts a corner of one on a corner of the other.
pub(super) fn onto_corners(moving: &Body, fixed: &Body) -> Vec<Point> {
    let corners = moving.corners();
    fixed.corners().into_iter().flat_map(|to| corners.iter().map(move |from| minus(to, *from))).collect()
}

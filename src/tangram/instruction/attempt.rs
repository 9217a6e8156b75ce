//! What a clause would do to a puzzle.

use serde::Serialize;

use super::meaning::{Refusal, Request};
use super::region::slots_of;
use crate::Result;
use crate::scene::SceneObject;
use crate::tangram::body::Body;
use crate::tangram::motion::outcomes;
use crate::tangram::puzzle::Table;
use crate::tangram::{Motion, Puzzle};
use crate::understand::Clause;

/// What comes of a clause.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Attempt {
    /// It can be done.
    Possible {
        /// The pieces that it asks to move.
        ids: Vec<String>,
        /// What it asks of them.
        motion: Motion,
        /// At least one, best first.
        ways: Vec<Way>,
    },
    /// It cannot.
    Refused {
        /// Why not.
        reason: Refusal,
    },
}

/// One way to carry out a motion.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Way {
    /// The pieces that it moves, as they then lie.
    pub moved: Vec<SceneObject>,
    /// What is worth saying about it.
    pub note: Option<Note>,
}

/// What a player may not see at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Note {
    /// The pieces now lie in slots of the goal.
    Placed,
    /// They were put into the goal, but do not fit there as they lie.
    Misfit,
    /// The board looks as it did.
    Unchanged,
    /// The landmark moved too, to keep both on the board.
    MadeRoom,
}

impl Puzzle {
    /// What a clause would do, if its action is one of `lexicons/tangram.txt`. `goal` is the name of a built-in goal,
    /// such as `duck`, whose parts are then places.
    ///
    /// # Errors
    ///
    /// Those of [`Puzzle::outcomes`], for the clause's ids and numbers.
    pub fn attempt(&self, clause: &Clause, goal: Option<&str>) -> Result<Attempt> {
        let refused = |reason| Ok(Attempt::Refused { reason });
        let table = Table::of(self)?;
        if clause.action.as_deref() == Some("unsupported") {
            return refused(Refusal::Ability);
        }
        let request = Request::read(clause, &table)?;
        let motion = match request.motion(&table) {
            Ok(motion) => motion,
            Err(reason) => return refused(reason),
        };
        let mut aimed_at = table.clone();
        if let Some(region) = request.region() {
            let slots = goal.and_then(|name| slots_of(&table.goal, name, region, request.side()));
            let Some(slots) = slots.filter(|slots| !slots.is_empty()) else { return refused(Refusal::Region) };
            aimed_at.goal = slots;
        }
        let way_of = |moved: &Body| Way { moved: moved.objects(), note: note(&table, &request.pieces, &motion, moved) };
        let ways: Vec<Way> = outcomes(&aimed_at, &request.pieces, &motion)?.iter().map(way_of).collect();
        if ways.is_empty() {
            return refused(Refusal::Room);
        }
        Ok(Attempt::Possible { ids: request.pieces.ids(), motion, ways })
    }
}

fn note(before: &Table, pieces: &Body, motion: &Motion, moved: &Body) -> Option<Note> {
    let is_placed = before.with_moved(moved).is_placed(pieces);
    let has_stayed = |piece: Body| before.pieces.parts().any(|old| old.ids() == piece.ids() && piece.lies_on(&old));
    match motion {
        Motion::Fit { .. } | Motion::Fill { .. } if !is_placed => Some(Note::Misfit),
        _ if is_placed => Some(Note::Placed),
        _ if moved.parts().all(has_stayed) => Some(Note::Unchanged),
        Motion::Beside { .. } if !moved.without(pieces).is_empty() => Some(Note::MadeRoom),
        _ => None,
    }
}

//! The numbers that learned words weigh: of each object, match, set, pair of neighbours, and place within a domain.

use std::sync::Arc;

use super::layout::{DOMAIN_WIDTH, SET_WIDTH};
use super::matches::{self, Match};
use super::scenery::{Pair, Scenery};
use super::schema::Schema;
use super::subwords::Heard;
use super::{object_features, set_features};
use crate::learning::matrix::Matrix;
use crate::reference::network::situation::Situation;
use crate::reference::network::space::Space;
use crate::reference::world::Members;
use crate::reference::world::domains::Origin;

/// Sets are most of a corpus's features, so theirs are kept in bytes, with this many steps to 1.
const SET_STEPS: f32 = 32.0;

pub struct Features {
    /// A row for each object.
    pub objects: Matrix,
    pub matches: Vec<Match>,
    pub pairs: Arc<Vec<Pair>>,
    /// In the order of the space's referents.
    pub sets: Vec<Members>,
    set_bytes: Vec<i8>,
    /// The referent of each cell.
    pub cells: Vec<u32>,
    /// The cells outside the base domain.
    pub within: Vec<(usize, [f32; DOMAIN_WIDTH])>,
}

impl Features {
    pub fn new(situation: &Situation, space: &Space, schema: &Schema, scenery: &Scenery, heard: &Heard) -> Self {
        let (layout, history) = (&scenery.layout, situation.history);
        let (mut objects, mut pairs, mut references) = (scenery.objects.clone(), Arc::default(), Vec::new());
        // Otherwise only the ranker sees the history.
        if situation.configuration.learned_context {
            (pairs, references) = (scenery.pairs.clone(), history.references.iter().collect());
            object_features::add_history(&mut objects, situation, layout, schema);
        }
        let (sets, cues) = (space.sets().to_vec(), &space.cues[space.nothing() + 1..]);
        let set_rows = set_features::rows(layout, &references, history.utterance_count, &sets, cues);
        let inner = space.domains.iter().filter(|listed| listed.domain.origin != Origin::Base);
        let inner_cells = inner.flat_map(|listed| listed.cells.clone().map(move |cell| (listed, cell)));
        Self {
            objects,
            matches: matches::find(heard, situation, &scenery.attribute_words),
            pairs,
            set_bytes: set_rows.iter().map(|value| (value * SET_STEPS).round() as i8).collect(),
            sets,
            cells: space.cells.iter().map(|&referent| referent as u32).collect(),
            within: inner_cells
                .map(|(listed, cell)| (cell, layout.within(listed, space.members(space.cells[cell]))))
                .collect(),
        }
    }

    /// A row for each set.
    pub fn set_rows(&self) -> Matrix {
        Matrix {
            columns: SET_WIDTH,
            values: self.set_bytes.iter().map(|&steps| f32::from(steps) / SET_STEPS).collect(),
        }
    }
}

//! The numbers that learned words weigh: of each object, match, set, pair of neighbours, and place within a domain.

use super::layout::{DOMAIN_WIDTH, Layout, PAIR_WIDTH, SET_WIDTH};
use super::matches::{self, Match};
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

/// Two neighbours, and how the first stands to the second.
pub struct Pair {
    pub object: usize,
    pub landmark: usize,
    pub features: [f32; PAIR_WIDTH],
}

pub struct Features {
    /// A row for each object.
    pub objects: Matrix,
    pub matches: Vec<Match>,
    pub pairs: Vec<Pair>,
    /// In the order of the space's referents.
    pub sets: Vec<Members>,
    set_bytes: Vec<i8>,
    /// The referent of each cell.
    pub cells: Vec<u32>,
    /// The cells outside the base domain.
    pub within: Vec<(usize, [f32; DOMAIN_WIDTH])>,
}

impl Features {
    pub fn new(situation: &Situation, space: &Space, schema: &Schema, heard: &Heard) -> Self {
        let layout = Layout::new(situation, schema);
        let sets = space.sets().to_vec();
        let set_rows = set_features::rows(&layout, &sets, &space.cues[space.nothing() + 1..]);
        let mut pairs = Vec::new();
        if situation.configuration.learned_context {
            for (object, neighbours) in layout.neighbours.iter().enumerate() {
                for &landmark in neighbours {
                    pairs.push(Pair { object, landmark, features: layout.relation(object, &[landmark]) });
                }
            }
        }
        let inner = space.domains.iter().filter(|listed| listed.domain.origin != Origin::Base);
        let inner_cells = inner.flat_map(|listed| listed.cells.clone().map(move |cell| (listed, cell)));
        Self {
            objects: object_features::rows(&layout, schema),
            matches: matches::find(heard, situation),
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

//! The features that depend on the objects alone. A dialogue keeps them until an object changes.

use std::sync::Arc;

use super::layout::{Layout, PAIR_WIDTH};
use super::schema::Schema;
use super::{matches, object_features};
use crate::learning::matrix::Matrix;
use crate::reference::world::board::Board;

/// Two neighbours, and how the first stands to the second.
#[derive(Debug)]
pub struct Pair {
    pub object: usize,
    pub landmark: usize,
    pub features: [f32; PAIR_WIDTH],
}

#[derive(Debug)]
pub struct Scenery {
    pub layout: Layout,
    /// A row for each object, with zeros in the place of its history.
    pub objects: Matrix,
    pub pairs: Arc<Vec<Pair>>,
    /// By object, the folded words of its attributes.
    pub attribute_words: Vec<Vec<String>>,
}

impl Scenery {
    pub fn new(board: &Board, schema: &Schema) -> Self {
        let (layout, mut pairs) = (Layout::new(board, schema), Vec::new());
        for (object, neighbours) in layout.neighbours.iter().enumerate() {
            for &landmark in neighbours {
                pairs.push(Pair { object, landmark, features: layout.relation(object, &[landmark]) });
            }
        }
        Self {
            objects: object_features::rows(&board.entities, &layout, schema),
            pairs: Arc::new(pairs),
            attribute_words: board.entities.iter().map(matches::attribute_words).collect(),
            layout,
        }
    }
}

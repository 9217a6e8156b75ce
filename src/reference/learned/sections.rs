//! The parts of a learned word's vector.

use std::ops::Range;

use super::layout::{DOMAIN_WIDTH, PAIR_WIDTH, SET_WIDTH};
use super::object_features;
use super::schema::Schema;

/// Features that are learned from the given ones, and shared by all words.
pub const OBJECT_HIDDEN: usize = 32;
pub const SET_HIDDEN: usize = 32;
/// The words of an expression meet in this many numbers, so that they can mean more than their sum.
pub const MIX: usize = 32;
pub const ROLE_WIDTH: usize = 16;

/// The parts of a word's vector.
#[derive(Debug, Clone)]
pub struct Sections {
    /// Weights of an object's given features and then its learned ones. `set` is alike.
    pub object: Range<usize>,
    pub set: Range<usize>,
    pub domain: Range<usize>,
    /// The fit to "nothing", the word's part in a landmark phrase, and the weights of its matches.
    pub role: Range<usize>,
    pub mix: Range<usize>,
    pub relation: Range<usize>,
}

impl Sections {
    /// A corpus without sets has no section for them.
    pub fn new(schema: &Schema, largest_set: usize) -> Self {
        let set = if largest_set > 1 { SET_WIDTH + SET_HIDDEN } else { 0 };
        let mut end = 0;
        let [object, set, domain, role, mix, relation] =
            [object_features::width(schema) + OBJECT_HIDDEN, set, DOMAIN_WIDTH, ROLE_WIDTH, MIX, PAIR_WIDTH].map(
                |width| {
                    end += width;
                    end - width..end
                },
            );
        Self { object, set, domain, role, mix, relation }
    }

    /// The rows and columns of each of the model's four matrices.
    pub fn shapes(&self, subwords: usize) -> [(usize, usize); 4] {
        [
            (subwords, self.relation.end),
            (self.object.len() - OBJECT_HIDDEN, OBJECT_HIDDEN),
            (SET_WIDTH, SET_HIDDEN),
            (MIX, self.role.end),
        ]
    }
}

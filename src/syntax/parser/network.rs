//! The network that scores dependencies: an LSTM reads the base phrases each way, and a hidden layer joins two of them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::damage::inconsistent;
use super::keys::Key;
use crate::Result;
use crate::learning::lstm::{GATES, STATE};
use crate::learning::matrix::{add, dot};
use crate::learning::{Graph, Matrix, Quantized, Value, Weight};
use crate::syntax::Relation;

pub const EMBEDDING: usize = 64;
pub const HIDDEN: usize = 64;
pub const RELATIONS: usize = Relation::ALL.len();
pub const DROPOUT: f32 = 0.25;

/// From a phrase's embedding to its gates in both directions, with a bias.
const INPUTS: Weight = Weight(0);
/// For each direction, from the previous state to the gates.
const RECURRENT: [Weight; 2] = [Weight(1), Weight(2)];
/// From a phrase's two states to its share of the hidden layer as a dependent, then as a head. With a bias.
const ROLES: Weight = Weight(3);
/// A row for each relation.
pub const OUTPUT: Weight = Weight(4);

/// The rows and columns of each of those layers.
pub const SHAPES: [(usize, usize); 5] =
    [(EMBEDDING + 1, 2 * GATES), (STATE, GATES), (STATE, GATES), (2 * STATE + 1, 2 * HIDDEN), (RELATIONS, HIDDEN)];

pub struct Network {
    pub phrase_features: Table<EMBEDDING>,
    pub pair_features: Table<HIDDEN>,
    pub layers: Vec<Matrix>,
}

/// A vector for each feature. They stay bytes, because fetching them costs more than adding them.
pub struct Table<const WIDTH: usize> {
    rows: FxHashMap<u32, u32>,
    multiples: Vec<i8>,
    step: f32,
}

impl<const WIDTH: usize> Table<WIDTH> {
    /// The sum of the vectors of those features that have one.
    pub fn sum(&self, features: &[Key]) -> [f32; WIDTH] {
        let mut sum = [0i32; WIDTH];
        for &row in features.iter().filter_map(|&key| self.rows.get(&(key as u32))) {
            let row = &self.multiples.as_chunks::<WIDTH>().0[row as usize];
            for column in 0..WIDTH {
                sum[column] += i32::from(row[column]);
            }
        }
        sum.map(|multiple| multiple as f32 * self.step)
    }
}

/// From each phrase's embedding to its roles: its share of the hidden layer as a dependent, then as a head.
pub fn encode(graph: &mut Graph, embeddings: Value) -> Value {
    graph.dropout(embeddings, DROPOUT);
    let gates = graph.project(embeddings, INPUTS);
    let states = graph.lstm(gates, RECURRENT);
    // The LSTM's backward pass needs its states as they were.
    let states = graph.copy(states);
    graph.dropout(states, DROPOUT);
    graph.project(states, ROLES)
}

impl Network {
    /// The score of each relation between two phrases. The search asks for one pair at a time, since a pair's
    /// `features` depend on the links chosen so far.
    pub fn scores(&self, roles: &Matrix, (dependent, head): (usize, usize), features: &[Key]) -> [f32; RELATIONS] {
        let mut sum = self.pair_features.sum(features);
        add(&mut sum, &roles.row(dependent)[..HIDDEN]);
        add(&mut sum, &roles.row(head)[HIDDEN..]);
        let hidden = sum.map(|value| if value > 0.0 { value } else { 0.0 });
        std::array::from_fn(|relation| dot(self.layers[OUTPUT.0].row(relation), &hidden))
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredNetwork {
    /// The features of phrases, then of pairs, with their vectors.
    pub tables: [(Vec<u32>, Quantized); 2],
    pub layers: [Quantized; 5],
}

impl StoredNetwork {
    pub fn unpack(self) -> Result<Network> {
        fn table<const WIDTH: usize>((features, vectors): (Vec<u32>, Quantized)) -> Option<Table<WIDTH>> {
            let (step, multiples) = vectors.into_parts(features.len() * WIDTH)?;
            Some(Table { rows: features.into_iter().zip(0..).collect(), multiples, step })
        }
        let Self { tables: [of_phrases, of_pairs], layers } = self;
        let layers = layers.iter().zip(SHAPES).map(|(layer, (rows, columns))| layer.expand(rows, columns));
        let unpack = || {
            Some(Network {
                phrase_features: table(of_phrases)?,
                pair_features: table(of_pairs)?,
                layers: layers.collect::<Option<_>>()?,
            })
        };
        unpack().ok_or_else(|| inconsistent("network"))
    }
}

//! The network that scores dependencies: an LSTM reads the base phrases each way, and a hidden layer joins two of them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::features::Key;
use super::inconsistent;
use crate::Result;
use crate::learning::matrix::{Matrix, Quantized, add, add_product, add_row_product, dot};
use crate::syntax::Relation;

pub const EMBEDDING: usize = 64;
pub const STATE: usize = 64;
/// The input gate, whose complement forgets; the output gate; and the new value.
pub const GATES: usize = 3 * STATE;
pub const HIDDEN: usize = 64;
pub const RELATIONS: usize = Relation::ALL.len();

/// The network's dense matrices.
#[derive(Clone, Copy)]
pub enum Layer {
    /// From a phrase's embedding to its gates in both directions. The last row is the bias.
    Inputs,
    /// From the state before to the gates.
    Forward,
    Backward,
    /// From a phrase's two states to its share of the hidden layer as a dependent, then as a head. With a bias.
    Roles,
    /// A row for each relation.
    Output,
}

/// The rows and columns of each layer.
pub const SHAPES: [(usize, usize); 5] =
    [(EMBEDDING + 1, 2 * GATES), (STATE, GATES), (STATE, GATES), (2 * STATE + 1, 2 * HIDDEN), (RELATIONS, HIDDEN)];

/// A rational approximation, which vectorises and gives the same bits on every platform.
pub fn tanh(x: f32) -> f32 {
    let x = if x < -3.0 { -3.0 } else { x };
    let x = if x > 3.0 { 3.0 } else { x };
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

pub struct Network {
    pub phrase_features: Table<EMBEDDING>,
    pub pair_features: Table<HIDDEN>,
    pub layers: Layers,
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
            (0..WIDTH).for_each(|column| sum[column] += i32::from(row[column]));
        }
        sum.map(|multiple| multiple as f32 * self.step)
    }
}

pub struct Layers(pub Vec<Matrix>);

/// A sentence after the LSTM: a row for each phrase, with the forward half first.
#[cfg_attr(not(feature = "train"), expect(dead_code, reason = "only training goes back through gates and cells"))]
pub struct Encoding {
    pub gates: Matrix,
    pub cells: Matrix,
    pub states: Matrix,
}

/// The two directions of the LSTM, each with its number.
pub const DIRECTIONS: [(usize, Layer); 2] = [(0, Layer::Forward), (1, Layer::Backward)];

/// The phrase that a direction reads at a step.
pub fn phrase_at(direction: usize, step: usize, count: usize) -> usize {
    if direction == 0 { step } else { count - 1 - step }
}

impl Layers {
    pub fn get(&self, layer: Layer) -> &Matrix {
        &self.0[layer as usize]
    }

    /// Applies a layer that has a bias to each row.
    pub fn apply(&self, layer: Layer, inputs: &Matrix) -> Matrix {
        let layer = self.get(layer);
        let mut outputs = Matrix { columns: layer.columns, values: layer.row(inputs.columns).repeat(inputs.rows()) };
        add_product(&mut outputs, inputs, layer);
        outputs
    }

    pub fn encode(&self, embeddings: &Matrix) -> Encoding {
        let count = embeddings.rows();
        let mut gates = self.apply(Layer::Inputs, embeddings);
        let (mut cells, mut states) = (Matrix::zeros(count, 2 * STATE), Matrix::zeros(count, 2 * STATE));
        for (direction, layer) in DIRECTIONS {
            let (mut state, mut cell) = ([0.0; STATE], [0.0; STATE]);
            for step in 0..count {
                let phrase = phrase_at(direction, step, count);
                let gates = &mut gates.row_mut(phrase).as_chunks_mut::<GATES>().0[direction];
                if step > 0 {
                    add_row_product(gates, &state, self.get(layer));
                }
                gates[..2 * STATE].iter_mut().for_each(|gate| *gate = 0.5 + 0.5 * tanh(0.5 * *gate));
                gates[2 * STATE..].iter_mut().for_each(|value| *value = tanh(*value));
                for unit in 0..STATE {
                    cell[unit] += gates[unit] * (gates[2 * STATE + unit] - cell[unit]);
                    state[unit] = gates[STATE + unit] * tanh(cell[unit]);
                }
                cells.row_mut(phrase).as_chunks_mut().0[direction] = cell;
                states.row_mut(phrase).as_chunks_mut().0[direction] = state;
            }
        }
        Encoding { gates, cells, states }
    }

    /// The score of each relation.
    pub fn scores(&self, hidden: &[f32; HIDDEN]) -> [f32; RELATIONS] {
        std::array::from_fn(|relation| dot(self.get(Layer::Output).row(relation), hidden))
    }
}

/// The hidden layer for a pair of phrases, from the sum of the pair's features.
pub fn hidden(roles: &Matrix, (dependent, head): (usize, usize), mut sum: [f32; HIDDEN]) -> [f32; HIDDEN] {
    add(&mut sum, &roles.row(dependent)[..HIDDEN]);
    add(&mut sum, &roles.row(head)[HIDDEN..]);
    sum.map(|value| if value > 0.0 { value } else { 0.0 })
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
                layers: Layers(layers.collect::<Option<_>>()?),
            })
        };
        unpack().ok_or_else(|| inconsistent("network"))
    }
}

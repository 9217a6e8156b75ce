//! The network that scores dependencies: an LSTM reads the base phrases each way, and a hidden layer joins two of them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::features::Key;
use super::inconsistent;
use crate::Result;
use crate::syntax::Relation;

/// Every width is a multiple of this, which the compiler keeps in vector registers.
const BLOCK: usize = 32;
pub const EMBEDDING: usize = 64;
pub const STATE: usize = 64;
pub const HIDDEN: usize = 96;
pub const RELATIONS: usize = Relation::ALL.len();

/// The network's matrices.
#[derive(Clone, Copy)]
pub enum Part {
    /// A row for each feature of a phrase.
    PhraseFeatures,
    /// A row for each feature of a pair.
    PairFeatures,
    /// From a phrase's embedding and the state before to the three gates.
    Forward,
    Backward,
    /// From a phrase's two states to its share of the hidden layer as a dependent, then as a head.
    Roles,
    /// A row for each relation.
    Output,
}

/// The rows and columns of each part. In a layer, the last row is the bias.
pub fn shapes(phrase_features: usize, pair_features: usize) -> [(usize, usize); 6] {
    let lstm = (EMBEDDING + STATE + 1, 3 * STATE);
    [
        (phrase_features, EMBEDDING),
        (pair_features, HIDDEN),
        lstm,
        lstm,
        (2 * STATE + 1, 2 * HIDDEN),
        (RELATIONS, HIDDEN),
    ]
}

#[derive(Clone)]
pub struct Matrix {
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns] }
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// Adds the first rows to `sum`, each times its factor.
    pub fn add_product(&self, factors: &[f32], sum: &mut [f32]) {
        for (block, sum) in sum.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut running = *sum;
            for (factor, row) in factors.iter().zip(self.values.chunks_exact(self.columns)) {
                for (running, value) in running.iter_mut().zip(&row.as_chunks::<BLOCK>().0[block]) {
                    *running += factor * value;
                }
            }
            *sum = running;
        }
    }

    fn apply_layer(&self, input: &[f32], output: &mut [f32]) {
        output.copy_from_slice(self.row(input.len()));
        self.add_product(input, output);
    }
}

pub fn add(sum: &mut [f32], values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

/// A rational approximation, which vectorises and gives the same bits on every platform.
pub fn tanh(x: f32) -> f32 {
    let x = x.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

#[derive(Clone)]
pub struct Network {
    /// The row of each feature of phrases, then of pairs.
    pub rows: [FxHashMap<u32, u32>; 2],
    pub parts: Vec<Matrix>,
}

/// What one direction of the LSTM computed, a row for each phrase.
pub struct Sweep {
    /// The embedding, then the state before.
    pub inputs: Matrix,
    /// The input gate, whose complement forgets; the output gate; the new value.
    pub gates: Matrix,
    pub cells: Matrix,
}

/// A sentence after the LSTM, a row for each phrase.
pub struct Encoding {
    #[cfg_attr(not(feature = "train"), expect(dead_code, reason = "only training goes back through them"))]
    pub sweeps: [Sweep; 2],
    pub states: Matrix,
}

impl Network {
    pub fn part(&self, part: Part) -> &Matrix {
        &self.parts[part as usize]
    }

    /// The rows of those features that the table `part` has.
    pub fn rows_of(&self, part: Part, features: &[Key]) -> impl Iterator<Item = usize> {
        features.iter().filter_map(move |&key| Some(*self.rows[part as usize].get(&(key as u32))? as usize))
    }

    pub fn add_rows(&self, part: Part, rows: impl IntoIterator<Item = usize>, sum: &mut [f32]) {
        rows.into_iter().for_each(|row| add(sum, self.part(part).row(row)));
    }

    pub fn encode(&self, embeddings: &Matrix) -> Encoding {
        let count = embeddings.values.len() / EMBEDDING;
        let mut states = Matrix::zeros(count, 2 * STATE);
        let sweeps = [(Part::Forward, 0), (Part::Backward, STATE)].map(|(part, offset)| {
            let [mut inputs, mut gates, mut cells] =
                [EMBEDDING + STATE, 3 * STATE, STATE].map(|width| Matrix::zeros(count, width));
            let (mut state, mut cell) = ([0.0; STATE], [0.0; STATE]);
            for phrase in (0..count).map(|step| if offset == 0 { step } else { count - 1 - step }) {
                let (input, gates) = (inputs.row_mut(phrase), gates.row_mut(phrase));
                input[..EMBEDDING].copy_from_slice(embeddings.row(phrase));
                input[EMBEDDING..].copy_from_slice(&state);
                self.part(part).apply_layer(input, gates);
                gates[..2 * STATE].iter_mut().for_each(|gate| *gate = 0.5 + 0.5 * tanh(0.5 * *gate));
                gates[2 * STATE..].iter_mut().for_each(|value| *value = tanh(*value));
                for unit in 0..STATE {
                    cell[unit] += gates[unit] * (gates[2 * STATE + unit] - cell[unit]);
                    state[unit] = gates[STATE + unit] * tanh(cell[unit]);
                }
                cells.row_mut(phrase).copy_from_slice(&cell);
                states.row_mut(phrase)[offset..][..STATE].copy_from_slice(&state);
            }
            Sweep { inputs, gates, cells }
        });
        Encoding { sweeps, states }
    }

    pub fn roles(&self, states: &Matrix) -> Matrix {
        let mut roles = Matrix::zeros(states.values.len() / states.columns, 2 * HIDDEN);
        for (state, roles) in states.values.chunks(states.columns).zip(roles.values.chunks_mut(2 * HIDDEN)) {
            self.part(Part::Roles).apply_layer(state, roles);
        }
        roles
    }

    /// The hidden layer for a pair of phrases with these rows of features.
    pub fn hidden(
        &self,
        roles: &Matrix,
        (dependent, head): (usize, usize),
        rows: impl IntoIterator<Item = usize>,
    ) -> [f32; HIDDEN] {
        let mut hidden = [0.0; HIDDEN];
        add(&mut hidden, &roles.row(dependent)[..HIDDEN]);
        add(&mut hidden, &roles.row(head)[HIDDEN..]);
        self.add_rows(Part::PairFeatures, rows, &mut hidden);
        hidden.map(|value| if value > 0.0 { value } else { 0.0 })
    }

    /// The score of each relation.
    pub fn scores(&self, hidden: &[f32; HIDDEN]) -> [f32; RELATIONS] {
        std::array::from_fn(|relation| {
            let mut lanes = [0.0; 8];
            for (weights, values) in
                self.part(Part::Output).row(relation).as_chunks::<8>().0.iter().zip(hidden.as_chunks::<8>().0)
            {
                (0..8).for_each(|lane| lanes[lane] += weights[lane] * values[lane]);
            }
            lanes.iter().sum()
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredNetwork {
    /// The feature of each row of the two tables.
    pub features: [Vec<u32>; 2],
    /// Each part as a step and its multiples.
    pub parts: [(f32, Vec<i8>); 6],
}

impl StoredNetwork {
    pub fn unpack(self) -> Result<Network> {
        let shapes = shapes(self.features[0].len(), self.features[1].len());
        let unpack = |((step, multiples), (rows, columns)): ((f32, Vec<i8>), (usize, usize))| {
            if multiples.len() != rows * columns || !(0.0..=1.0).contains(&step) {
                return Err(inconsistent("network"));
            }
            Ok(Matrix { columns, values: multiples.into_iter().map(|multiple| step * f32::from(multiple)).collect() })
        };
        Ok(Network {
            rows: self.features.map(|features| features.into_iter().zip(0..).collect()),
            parts: self.parts.into_iter().zip(shapes).map(unpack).collect::<Result<_>>()?,
        })
    }
}

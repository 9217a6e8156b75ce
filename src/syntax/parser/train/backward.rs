//! The gradient of the dependency network's loss on one sentence, with dropout.

use rand::RngExt;
use rand::rngs::StdRng;

use crate::learning::matrix::{Matrix, add, add_product, add_row_product, add_transposed_product};
use crate::syntax::parser::dependencies::log_sum_exp;
use crate::syntax::parser::network::{
    DIRECTIONS, EMBEDDING, Encoding, GATES, HIDDEN, Layer, Layers, RELATIONS, STATE, hidden, phrase_at, tanh,
};

const DROPOUT: f32 = 0.25;
const FEATURE_DROPOUT: f32 = 0.15;

/// A sentence, with its features as rows of the two tables.
pub struct Sample {
    pub phrases: Vec<Vec<u32>>,
    pub decisions: Vec<Decision>,
}

/// One phrase's choice of a head, given the gold links to its right.
pub struct Decision {
    pub dependent: usize,
    /// Each head with the features of the pair.
    pub candidates: Vec<(usize, Vec<u32>)>,
    /// The index among the candidates' scores of the gold head and relation.
    pub gold: usize,
}

/// The weights of the network, or numbers of the same shape.
pub struct Parameters {
    pub tables: [Matrix; 2],
    pub layers: Layers,
}

/// Adds up gradients.
pub struct Backward<'a> {
    pub weights: &'a Parameters,
    /// The layers without their biases, transposed.
    pub transposed: Layers,
    pub gradients: &'a mut Parameters,
    /// The rows of the two tables that have a gradient.
    pub touched: [Vec<u32>; 2],
    pub random: &'a mut StdRng,
}

fn multiply(values: &mut [f32], factors: &[f32]) {
    values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
}

impl Backward<'_> {
    pub fn learn(&mut self, sample: &Sample) {
        let (count, layers) = (sample.phrases.len(), &self.weights.layers);
        let mut embeddings = Matrix::zeros(count, EMBEDDING);
        let rows: Vec<_> = sample
            .phrases
            .iter()
            .zip(embeddings.each_row_mut())
            .map(|(rows, sum)| self.add_some_rows(0, rows, sum))
            .collect();
        let (embedding_mask, state_mask) = (self.dropout_mask(count * EMBEDDING), self.dropout_mask(count * 2 * STATE));
        multiply(&mut embeddings.values, &embedding_mask);
        let encoding = layers.encode(&embeddings);
        let mut states = encoding.states.clone();
        multiply(&mut states.values, &state_mask);
        let roles = layers.apply(Layer::Roles, &states);

        let mut of_roles = Matrix::zeros(count, 2 * HIDDEN);
        sample.decisions.iter().for_each(|decision| self.through_decision(decision, &roles, &mut of_roles));
        let mut of_states = self.through_layer(Layer::Roles, &states, &of_roles);
        multiply(&mut of_states.values, &state_mask);
        let of_gates = self.through_lstm(&encoding, &of_states);
        let mut of_embeddings = self.through_layer(Layer::Inputs, &embeddings, &of_gates);
        multiply(&mut of_embeddings.values, &embedding_mask);
        rows.iter().enumerate().for_each(|(phrase, rows)| self.through_rows(0, rows, of_embeddings.row(phrase)));
    }

    fn dropout_mask(&mut self, length: usize) -> Vec<f32> {
        let mut bytes = vec![0u8; length];
        self.random.fill(&mut bytes[..]);
        bytes
            .into_iter()
            .map(|byte| if f32::from(byte) < 256.0 * DROPOUT { 0.0 } else { 1.0 / (1.0 - DROPOUT) })
            .collect()
    }

    /// Adds the rows that survive dropout to `sum`, and returns them.
    fn add_some_rows(&mut self, table: usize, rows: &[u32], sum: &mut [f32]) -> Vec<u32> {
        let rows: Vec<u32> = rows.iter().copied().filter(|_| self.random.random::<f32>() >= FEATURE_DROPOUT).collect();
        rows.iter().for_each(|&row| add(sum, self.weights.tables[table].row(row as usize)));
        rows
    }

    fn through_rows(&mut self, table: usize, rows: &[u32], gradient: &[f32]) {
        rows.iter().for_each(|&row| add(self.gradients.tables[table].row_mut(row as usize), gradient));
        self.touched[table].extend(rows);
    }

    /// Takes the gradient of a layer's outputs and returns that of its inputs.
    fn through_layer(&mut self, layer: Layer, inputs: &Matrix, of_outputs: &Matrix) -> Matrix {
        let gradient = &mut self.gradients.layers.0[layer as usize];
        add_transposed_product(gradient, inputs, of_outputs);
        (0..inputs.rows()).for_each(|row| add(gradient.row_mut(inputs.columns), of_outputs.row(row)));
        let mut of_inputs = Matrix::zeros(inputs.rows(), inputs.columns);
        add_product(&mut of_inputs, of_outputs, self.transposed.get(layer));
        of_inputs
    }

    /// The cross-entropy of a softmax over every candidate and relation.
    fn through_decision(&mut self, decision: &Decision, roles: &Matrix, of_roles: &mut Matrix) {
        let (layers, mask) = (&self.weights.layers, self.dropout_mask(HIDDEN));
        let pairs: Vec<_> = (decision.candidates.iter())
            .map(|(head, rows)| {
                let mut sum = [0.0; HIDDEN];
                let rows = self.add_some_rows(1, rows, &mut sum);
                let mut hidden = hidden(roles, (decision.dependent, *head), sum);
                multiply(&mut hidden, &mask);
                (*head, rows, hidden)
            })
            .collect();
        let scores: Vec<f32> = pairs.iter().flat_map(|(.., hidden)| layers.scores(hidden)).collect();
        let total = log_sum_exp(scores.iter().copied());
        let mut errors: Vec<f32> = scores.iter().map(|score| (score - total).exp()).collect();
        errors[decision.gold] -= 1.0;
        for ((head, rows, hidden), errors) in pairs.iter().zip(errors.chunks(RELATIONS)) {
            if errors.iter().all(|error| error.abs() < 1e-3) {
                continue;
            }
            for (row, error) in self.gradients.layers.0[Layer::Output as usize].each_row_mut().zip(errors) {
                add(row, &hidden.map(|value| error * value));
            }
            let mut of_hidden = [0.0; HIDDEN];
            add_row_product(&mut of_hidden, errors, layers.get(Layer::Output));
            multiply(&mut of_hidden, &hidden.map(|value| if value > 0.0 { 1.0 / (1.0 - DROPOUT) } else { 0.0 }));
            self.through_rows(1, rows, &of_hidden);
            add(&mut of_roles.row_mut(decision.dependent)[..HIDDEN], &of_hidden);
            add(&mut of_roles.row_mut(*head)[HIDDEN..], &of_hidden);
        }
    }

    /// Takes the gradient of the states and returns that of the gates.
    fn through_lstm(&mut self, encoding: &Encoding, of_states: &Matrix) -> Matrix {
        let count = of_states.rows();
        let mut of_all_gates = Matrix::zeros(count, 2 * GATES);
        for (direction, layer) in DIRECTIONS {
            let half = |matrix: &Matrix, step: Option<usize>| -> [f32; STATE] {
                step.map_or([0.0; STATE], |step| matrix.row(phrase_at(direction, step, count)).as_chunks().0[direction])
            };
            let (mut states_before, mut of_own_gates) = (Matrix::zeros(count, STATE), Matrix::zeros(count, GATES));
            let (mut of_state, mut of_cell) = ([0.0; STATE], [0.0; STATE]);
            for step in (0..count).rev() {
                let phrase = phrase_at(direction, step, count);
                let gates = &encoding.gates.row(phrase).as_chunks::<GATES>().0[direction];
                let of_gates = &mut of_all_gates.row_mut(phrase).as_chunks_mut::<GATES>().0[direction];
                let (cell, before) = (half(&encoding.cells, Some(step)), half(&encoding.cells, step.checked_sub(1)));
                add(&mut of_state, &half(of_states, Some(step)));
                for unit in 0..STATE {
                    let (input, output, value) = (gates[unit], gates[STATE + unit], gates[2 * STATE + unit]);
                    let squashed = tanh(cell[unit]);
                    let of_new_cell = of_cell[unit] + of_state[unit] * output * (1.0 - squashed * squashed);
                    of_gates[unit] = of_new_cell * (value - before[unit]) * input * (1.0 - input);
                    of_gates[STATE + unit] = of_state[unit] * squashed * output * (1.0 - output);
                    of_gates[2 * STATE + unit] = of_new_cell * input * (1.0 - value * value);
                    of_cell[unit] = of_new_cell * (1.0 - input);
                }
                of_state.fill(0.0);
                add_row_product(&mut of_state, of_gates, self.transposed.get(layer));
                of_own_gates.row_mut(step).copy_from_slice(of_gates);
                states_before.row_mut(step).copy_from_slice(&half(&encoding.states, step.checked_sub(1)));
            }
            add_transposed_product(&mut self.gradients.layers.0[layer as usize], &states_before, &of_own_gates);
        }
        of_all_gates
    }
}

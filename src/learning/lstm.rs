//! A bidirectional LSTM, whose forget gate is the complement of its input gate.

use super::Matrix;
use super::matrix::add_row_product;

/// The units of each direction.
pub const STATE: usize = 64;
/// For each unit: the input gate, the output gate and the candidate value.
pub const GATES: usize = 3 * STATE;

/// What the backward pass needs. Each has a row for each item of the sequence, with the forward direction first.
pub(super) struct Trace {
    /// The gates before they are squashed.
    pub sums: Matrix,
    pub cells: Matrix,
}

/// A rational approximation, which vectorises and gives the same bits on every platform.
#[inline]
pub(super) fn tanh(x: f32) -> f32 {
    let x = if x < -3.0 { -3.0 } else { x };
    let x = if x > 3.0 { 3.0 } else { x };
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

#[inline]
pub(super) fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

/// The row that a direction reads at a step.
pub(super) fn row_at(direction: usize, step: usize, rows: usize) -> usize {
    if direction == 0 { step } else { rows - 1 - step }
}

/// The states, from the inputs' share of the gates and each direction's recurrent weights.
pub(super) fn run(mut sums: Matrix, recurrent: [&Matrix; 2]) -> (Matrix, Trace) {
    let rows = sums.rows();
    let (mut cells, mut states) = (Matrix::zeros(rows, 2 * STATE), Matrix::zeros(rows, 2 * STATE));
    for (direction, weight) in recurrent.into_iter().enumerate() {
        let (mut state, mut cell) = ([0.0; STATE], [0.0; STATE]);
        for step in 0..rows {
            let row = row_at(direction, step, rows);
            let sums = &mut sums.row_mut(row).as_chunks_mut::<GATES>().0[direction];
            if step > 0 {
                add_row_product(sums, &state, weight);
            }
            for unit in 0..STATE {
                cell[unit] += sigmoid(sums[unit]) * (tanh(sums[2 * STATE + unit]) - cell[unit]);
                state[unit] = sigmoid(sums[STATE + unit]) * tanh(cell[unit]);
            }
            cells.row_mut(row).as_chunks_mut().0[direction] = cell;
            states.row_mut(row).as_chunks_mut().0[direction] = state;
        }
    }
    (states, Trace { sums, cells })
}

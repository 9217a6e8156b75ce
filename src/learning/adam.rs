//! AdamW, with a running average of the weights.

use multiversion::multiversion;

use super::{Gradients, Matrix};
use crate::learning::matrix::add;

const MOMENTUM: f32 = 0.9;
const SECOND_MOMENTUM: f32 = 0.99;

/// The first weight is the embedding table, whose rows change only when they have a gradient.
pub struct Optimizer {
    pub weights: Vec<Matrix>,
    /// What [`super::Graph::backward`] needs.
    pub transposes: Vec<Matrix>,
    pub averages: Vec<Matrix>,
    means: Vec<Matrix>,
    squares: Vec<Matrix>,
}

impl Optimizer {
    pub fn new(weights: Vec<Matrix>) -> Self {
        let zeros = Gradients::new(&weights).matrices;
        let transposes = std::iter::once(Matrix::default()).chain(weights[1..].iter().map(transpose)).collect();
        Self { averages: weights.clone(), transposes, means: zeros.clone(), squares: zeros, weights }
    }

    /// Applies the sum of the gradients, and clears them.
    pub fn step(&mut self, shards: &mut [Gradients], rate: f32, decay: f32) {
        let Some((total, others)) = shards.split_first_mut() else { return };
        for (number, weight) in self.weights.iter_mut().enumerate() {
            for (row, values) in weight.each_row_mut().enumerate() {
                let is_touched = |shard: &mut Gradients| number > 0 || std::mem::take(&mut shard.touched[row]);
                let mut has_gradient = is_touched(total);
                let gradient = total.matrices[number].row_mut(row);
                for shard in others.iter_mut() {
                    if is_touched(shard) {
                        add(gradient, shard.matrices[number].row(row));
                        shard.matrices[number].row_mut(row).fill(0.0);
                        has_gradient = true;
                    }
                }
                if has_gradient {
                    let moments = (self.means[number].row_mut(row), self.squares[number].row_mut(row));
                    update(values, gradient, moments, rate, decay);
                }
            }
            if number > 0 {
                self.transposes[number] = transpose(weight);
            }
        }
    }

    /// Moves the averages this `share` of the way to the weights.
    pub fn average(&mut self, share: f32) {
        for (average, weight) in self.averages.iter_mut().zip(&self.weights) {
            average.values.iter_mut().zip(&weight.values).for_each(|(mean, value)| *mean += share * (value - *mean));
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn update(values: &mut [f32], gradients: &mut [f32], moments: (&mut [f32], &mut [f32]), rate: f32, decay: f32) {
    for ((value, gradient), (mean, square)) in values.iter_mut().zip(gradients).zip(moments.0.iter_mut().zip(moments.1))
    {
        // The offset keeps the moments of a dead unit from shrinking into denormal numbers, which are slow.
        let gradient = std::mem::take(gradient) + 1e-12;
        *mean += (1.0 - MOMENTUM) * (gradient - *mean);
        *square += (1.0 - SECOND_MOMENTUM) * (gradient * gradient - *square);
        *value -= rate * (*mean / (square.sqrt() + 1e-4) + decay * *value);
    }
}

/// Without the bias.
pub(super) fn transpose(weight: &Matrix) -> Matrix {
    let mut result = Matrix::zeros(weight.columns, weight.rows() - 1);
    for (column, row) in result.each_row_mut().enumerate() {
        row.iter_mut().zip(weight.values[column..].iter().step_by(weight.columns)).for_each(|(to, from)| *to = *from);
    }
    result
}

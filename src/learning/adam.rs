//! AdamW. A row of an embedding table changes only in the steps that give it a gradient.

use multiversion::multiversion;

use super::{Gradients, Matrix};

const SECOND_MOMENTUM: f32 = 0.99;
/// Added to each gradient. It keeps the moments of a dead unit from shrinking into denormal numbers, which are slow.
const GRADIENT_OFFSET: f32 = 1e-12;

#[derive(Debug, Clone, Copy)]
pub struct AdamSettings {
    pub momentum: f32,
    /// Added to the root of the second moment. A large one makes rare features learn slowly.
    pub epsilon: f32,
    pub weight_decay: f32,
}

/// The moments have no bias correction, so a trainer warms its rate up.
pub struct Adam {
    settings: AdamSettings,
    means: Vec<Matrix>,
    squares: Vec<Matrix>,
}

impl Adam {
    pub fn new(weights: &[Matrix], settings: AdamSettings) -> Self {
        let zeros = || Gradients::new(weights).into_matrices();
        Self { settings, means: zeros(), squares: zeros() }
    }

    /// Applies the gradients, and clears them.
    pub fn step(&mut self, weights: &mut [Matrix], gradients: &mut Gradients, rate: f32) {
        for (number, (weight, gradient)) in weights.iter_mut().zip(&mut gradients.0).enumerate() {
            for &row in &gradient.touched_rows {
                let moments = [self.means[number].row_mut(row), self.squares[number].row_mut(row)];
                update(weight.row_mut(row), gradient.matrix.row(row), moments, rate, self.settings);
            }
            gradient.clear();
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn update(values: &mut [f32], gradients: &[f32], moments: [&mut [f32]; 2], rate: f32, settings: AdamSettings) {
    let AdamSettings { momentum, epsilon, weight_decay } = settings;
    let [means, squares] = moments;
    for ((value, gradient), (mean, square)) in values.iter_mut().zip(gradients).zip(means.iter_mut().zip(squares)) {
        let gradient = gradient + GRADIENT_OFFSET;
        *mean += (1.0 - momentum) * (gradient - *mean);
        *square += (1.0 - SECOND_MOMENTUM) * (gradient * gradient - *square);
        *value -= rate * (*mean / (square.sqrt() + epsilon) + weight_decay * *value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_moves_only_the_rows_that_have_a_gradient() {
        let mut weights = [Matrix { columns: 1, values: vec![2.0, 2.0] }];
        let mut adam = Adam::new(&weights, AdamSettings { momentum: 0.5, epsilon: 0.6, weight_decay: 0.25 });
        let mut gradients = Gradients::new(&weights);
        gradients.0[0].row_mut(1)[0] = 4.0;
        // The mean is 2 and the second moment 0.16, so the step is 0.1 × (2 / (0.4 + 0.6) + 0.25 × 2).
        // The second step has no gradient.
        for _ in 0..2 {
            adam.step(&mut weights, &mut gradients, 0.1);
            assert_eq!(weights[0].values[0], 2.0);
            assert!((weights[0].values[1] - 1.75).abs() < 1e-6);
        }
    }
}

//! Checks a gradient against the change in the loss when each weight is nudged.

use rand::{SeedableRng, rngs::StdRng};

use super::Matrix;

const NUDGE: f32 = 2e-3;
/// Of the gradient's size. Single precision and the corners of rectifiers allow no less.
const TOLERANCE: f64 = 0.02;
/// About this many weights of each matrix are tried.
const SAMPLES: usize = 40;

/// Matrices of these rows and columns, with values between `-spread` and `spread`.
pub fn random_matrices(shapes: &[(usize, usize)], spread: f32) -> Vec<Matrix> {
    let mut random = StdRng::seed_from_u64(3);
    shapes.iter().map(|&(rows, columns)| Matrix::random(rows, columns, spread, &mut random)).collect()
}

/// Panics unless `gradients` is the gradient of `loss` at `weights`, and every matrix has an effect.
#[track_caller]
pub fn check(weights: &[Matrix], gradients: &[Matrix], mut loss: impl FnMut(&[Matrix]) -> f64) {
    assert_eq!(weights.len(), gradients.len());
    let mut nudged = weights.to_vec();
    for (number, gradient) in gradients.iter().enumerate() {
        // Most of a sparse gradient is 0, so the zeros and the rest are sampled apart.
        let (zeros, others): (Vec<_>, Vec<_>) = (0..gradient.values.len()).partition(|&at| gradient.values[at] == 0.0);
        let sample = |indices: Vec<usize>, count: usize| {
            let stride = (indices.len() / count) | 1;
            indices.into_iter().step_by(stride)
        };
        let (mut error, mut size) = (0.0, 0.0);
        for index in sample(others, SAMPLES).chain(sample(zeros, SAMPLES / 2)) {
            let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
                nudged[number].values[index] = weights[number].values[index] + nudge;
                loss(&nudged)
            });
            nudged[number].values[index] = weights[number].values[index];
            let claimed = f64::from(gradient.values[index]);
            error += ((above - below) / f64::from(2.0 * NUDGE) - claimed).abs();
            size += claimed.abs();
        }
        assert!(error < TOLERANCE * size, "matrix {number}: an error of {error} in a gradient of {size}");
    }
}

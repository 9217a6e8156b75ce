//! Stochastic gradient descent for linear models over binary features.
//!
//! The caller supplies the loss, as its gradient at a score. The logistic loss then gives logistic regression, a
//! softmax gives a ranker, and the hinge loss gives a perceptron with a margin or a support vector machine.

/// How far a weight moves for a given gradient.
#[derive(Debug, Clone, Copy)]
pub enum StepSize {
    Constant(f32),
    /// This rate, divided by the root of the sum of the weight's squared gradients so far.
    AdaGrad(f32),
}

/// Where AdaGrad's sums begin. It keeps a tiny first gradient from taking a full step.
const FIRST_SQUARE: f32 = 0.1;

/// Weights in training. A feature is the index of its weight.
pub struct LinearLearner {
    step_size: StepSize,
    weights: Vec<f32>,
    squares: Vec<f32>,
    /// If the result is to be an average: each weight's changes, times the number of examples that came before them.
    timed_changes: Option<Vec<f64>>,
    examples: f64,
}

impl LinearLearner {
    /// All weights begin at 0.
    pub fn new(features: usize, step_size: StepSize) -> Self {
        let squares = match step_size {
            StepSize::Constant(_) => Vec::new(),
            StepSize::AdaGrad(_) => vec![FIRST_SQUARE; features],
        };
        Self { step_size, weights: vec![0.0; features], squares, timed_changes: None, examples: 0.0 }
    }

    /// Makes the result the average of the weights at each [`Self::finish_example`]. A perceptron needs that.
    pub fn averaged(self) -> Self {
        Self { timed_changes: Some(vec![0.0; self.weights.len()]), ..self }
    }

    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    pub fn score(&self, features: impl IntoIterator<Item = usize>) -> f32 {
        features.into_iter().map(|feature| self.weights[feature]).sum()
    }

    /// One step, given the gradient of the loss at the score of `features`.
    pub fn update(&mut self, features: impl IntoIterator<Item = usize>, gradient: f32) {
        for feature in features {
            let step = match self.step_size {
                StepSize::Constant(rate) => rate * gradient,
                StepSize::AdaGrad(rate) => {
                    self.squares[feature] += gradient * gradient;
                    rate * gradient / self.squares[feature].sqrt()
                }
            };
            self.weights[feature] -= step;
            if let Some(changes) = &mut self.timed_changes {
                changes[feature] -= self.examples * f64::from(step);
            }
        }
    }

    pub fn finish_example(&mut self) {
        self.examples += 1.0;
    }

    pub fn into_weights(mut self) -> Vec<f32> {
        for (weight, changes) in self.weights.iter_mut().zip(self.timed_changes.iter().flatten()) {
            *weight -= (changes / self.examples.max(1.0)) as f32;
        }
        self.weights
    }
}

/// The gradient, at `score`, of the logistic loss: -ln P(`label`), where `score` is the log-odds of `true`.
pub fn logistic_gradient(score: f32, label: bool) -> f32 {
    1.0 / (1.0 + (-score).exp()) - f32::from(label)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::{Matrix, finite_differences};

    #[test]
    fn the_average_is_that_of_the_weights_after_each_example() {
        let mut learner = LinearLearner::new(1, StepSize::Constant(1.0)).averaged();
        // The weight is 4, 4, 2 and 2.
        for gradient in [-4.0, 0.0, 2.0, 0.0] {
            learner.update([0], gradient);
            learner.finish_example();
        }
        assert_eq!(learner.into_weights(), [3.0]);
    }

    #[test]
    fn logistic_regression_finds_the_log_odds() {
        let mut learner = LinearLearner::new(1, StepSize::AdaGrad(0.4));
        for example in 0..4000 {
            learner.update([0], logistic_gradient(learner.score([0]), example % 4 > 0));
        }
        assert!((learner.score([0]) - 3.0f32.ln()).abs() < 0.03);
    }

    #[test]
    fn the_logistic_gradient_equals_finite_differences() {
        for (score, label) in [(0.7, true), (0.7, false), (-2.0, true)] {
            let single = |value| [Matrix { columns: 1, values: vec![value] }];
            finite_differences::check(&single(score), &single(logistic_gradient(score, label)), |scores| {
                let score = f64::from(scores[0].values[0]);
                (if label { -score } else { score }).exp().ln_1p()
            });
        }
    }
}

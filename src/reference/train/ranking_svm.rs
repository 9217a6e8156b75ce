//! The paper's ranker: a linear SVM on pairs of the referent and another candidate, fitted by Pegasos.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::examples::Example;
use crate::learning::linear::{LinearLearner, StepSize};
use crate::reference::network::salience::FEATURES;
use crate::reference::network::weights::Weights;

const REGULARISATION: f32 = 1e-3;
/// The rate falls as if this many steps had been taken already, which keeps the first ones small.
const HEAD_START: usize = 10_000;
const STEPS: usize = 200_000;

/// One ranker for pronouns and other expressions alike, as in the paper.
pub fn train(examples: &[Example], seed: u64) -> Weights {
    let mut random = StdRng::seed_from_u64(seed);
    let mut learner = LinearLearner::new(FEATURES.len(), StepSize::Constant(1.0));
    for step in 1..=STEPS {
        let Some(example) = examples.choose(&mut random) else { break };
        let right = example.answers.choose(&mut random).filter(|answer| example.listed.contains(answer));
        let wrong = example.listed.choose(&mut random).filter(|other| !example.answers.contains(other));
        let cues = |referent: usize| example.paper_cues[referent].indices();

        // The gradient of the penalty on the weights' size, and then of the hinge loss.
        let mut gradient: [f32; FEATURES.len()] = std::array::from_fn(|cue| REGULARISATION * learner.weights()[cue]);
        if let Some((&right, &wrong)) = right.zip(wrong)
            && learner.score(cues(right)) - learner.score(cues(wrong)) < 1.0
        {
            for (referent, sign) in [(right, -1.0), (wrong, 1.0)] {
                for cue in cues(referent) {
                    gradient[cue] += sign;
                }
            }
        }
        let rate = 1.0 / (REGULARISATION * (step + HEAD_START) as f32);
        for (cue, gradient) in gradient.into_iter().enumerate() {
            learner.update([cue], rate * gradient);
        }
    }
    let weights = learner.into_weights();
    let ranker = std::array::from_fn(|cue| weights[cue].into());
    Weights { rankers: [ranker; 2], offset: 0.0, ..Weights::default() }
}

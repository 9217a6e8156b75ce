//! The paper's ranker: a linear SVM on pairs of the referent and another candidate, fitted by Pegasos.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::examples::Example;
use crate::reference::network::salience::FEATURES;
use crate::reference::network::weights::Weights;

const REGULARISATION: f64 = 1e-3;
const STEPS: usize = 200_000;

/// One ranker for pronouns and other expressions alike, as in the paper.
pub fn train(examples: &[Example], seed: u64) -> Weights {
    let mut random = StdRng::seed_from_u64(seed);
    let mut ranker = [0.0; FEATURES.len()];
    for step in 1..=STEPS {
        let Some(example) = examples.choose(&mut random) else { break };
        let right = example.answers.choose(&mut random).filter(|answer| example.listed.contains(answer));
        let wrong = example.listed.choose(&mut random).filter(|other| !example.answers.contains(other));
        let rank = |referent: usize| example.paper_cues[referent].indices().map(|cue| ranker[cue]).sum::<f64>();
        let violated = right.zip(wrong).filter(|&(&right, &wrong)| rank(right) - rank(wrong) < 1.0);
        let rate = 1.0 / (REGULARISATION * (step + 10_000) as f64);
        ranker.iter_mut().for_each(|weight| *weight *= 1.0 - rate * REGULARISATION);
        if let Some((&right, &wrong)) = violated {
            example.paper_cues[right].indices().for_each(|cue| ranker[cue] += rate);
            example.paper_cues[wrong].indices().for_each(|cue| ranker[cue] -= rate);
        }
    }
    Weights { rankers: [ranker; 2], offset: 0.0, ..Weights::default() }
}

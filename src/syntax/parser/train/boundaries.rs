//! Logistic regression on the n-grams that vaporetto looks at. Its own trainer would need a C++ compiler.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::example::Example;
use crate::learning::linear::{LinearLearner, StepSize, logistic_gradient};
use crate::syntax::parser::boundaries::{BoundaryWeights, SCALE, WINDOW};
use crate::syntax::parser::features::script;

const EPOCHS: usize = 4;
const RATE: f32 = 0.4;
/// A smaller gradient is not worth the time of an update.
const MIN_GRADIENT: f32 = 1e-3;
/// An n-gram whose weights are all smaller than this is left out.
const SMALLEST_WEIGHT: f32 = 0.45;

/// Whether it is of character types, and its characters.
type Ngram = (bool, Vec<char>);

pub fn train(examples: &[&Example], random: &mut StdRng) -> BoundaryWeights {
    let mut ids: FxHashMap<Ngram, u32> = FxHashMap::default();
    let mut boundaries: Vec<(Vec<u32>, bool)> =
        examples.iter().flat_map(|example| boundaries_of(example, &mut ids)).collect();
    // The last weight is the bias.
    let bias = ids.len() * 2 * WINDOW;
    let mut learner = LinearLearner::new(bias + 1, StepSize::AdaGrad(RATE));
    for _ in 0..EPOCHS {
        boundaries.shuffle(random);
        for (features, is_boundary) in &boundaries {
            let slots = || features.iter().map(|&slot| slot as usize).chain([bias]);
            let gradient = logistic_gradient(learner.score(slots()), *is_boundary);
            if gradient.abs() > MIN_GRADIENT {
                learner.update(slots(), gradient);
            }
        }
    }

    let weights = learner.into_weights();
    let rounded = |weight: f32| (weight * SCALE as f32).round() as i32;
    let mut model = BoundaryWeights { characters: Vec::new(), types: Vec::new(), bias: rounded(weights[bias]) };
    for ((is_types, ngram), id) in ids {
        let own = &weights[id as usize * 2 * WINDOW..][..2 * WINDOW + 1 - ngram.len()];
        let values = own.iter().map(|&weight| rounded(weight)).collect();
        if is_types {
            model.types.push((ngram.into_iter().map(|c| c as u8).collect(), values));
        } else if own.iter().any(|weight| weight.abs() >= SMALLEST_WEIGHT) {
            model.characters.push((ngram.into_iter().collect(), values));
        }
    }
    model.characters.sort();
    model.types.sort();
    model
}

/// The slots of the features of each boundary that is in doubt, and whether a word begins there.
fn boundaries_of(example: &Example, ids: &mut FxHashMap<Ngram, u32>) -> Vec<(Vec<u32>, bool)> {
    let letters = &example.letters;
    let mut boundaries: Vec<_> = letters.iter().map(|_| (Vec::with_capacity(30), false)).collect();
    for span in &example.spans {
        boundaries[span.start].1 = true;
    }
    let mut ngram: Ngram = Default::default();
    for is_types in [false, true] {
        for length in 1..=WINDOW {
            for (start, window) in letters.windows(length).enumerate() {
                ngram.0 = is_types;
                ngram.1.clear();
                ngram.1.extend(
                    window.iter().map(|letter| if is_types { script(letter.folded).into() } else { letter.folded }),
                );
                let next = ids.len() as u32;
                let id = ids.get(&ngram).copied().unwrap_or_else(|| *ids.entry(ngram.clone()).or_insert(next));
                for position in 0..=2 * WINDOW - length {
                    if let Some((features, _)) = boundaries.get_mut((start + length + position).wrapping_sub(WINDOW)) {
                        features.push(id * 2 * WINDOW as u32 + position as u32);
                    }
                }
            }
        }
    }
    boundaries
        .into_iter()
        .zip(letters)
        .skip(1)
        .filter(|(_, letter)| !letter.begins_word)
        .map(|(boundary, _)| boundary)
        .collect()
}

//! Training of the dependency network.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::instance::{Instance, PAIR_TABLE, PHRASE_TABLE, number_features};
use crate::learning::{Adam, AdamSettings, Gradients, Graph, Matrix, Noise, Quantized};
use crate::syntax::Sentence;
use crate::syntax::parser::features::WordKeys;
use crate::syntax::parser::network::{EMBEDDING, HIDDEN, SHAPES, StoredNetwork};

const BATCH: usize = 24;
const RATE: f32 = 0.008;
/// The rate rises for this many steps, and falls to 0 over the whole run.
const WARM_UP_STEPS: f32 = 100.0;
const ADAM: AdamSettings = AdamSettings { momentum: 0.8, epsilon: 0.02, weight_decay: 0.02 };
const FEATURE_DROPOUT: f32 = 0.15;
/// How often a feature must occur to get a row of its table.
const MIN_PHRASE_FEATURE_COUNT: usize = 5;
const MIN_PAIR_FEATURE_COUNT: usize = 20;
/// The stored precision of the two tables, which are much of the file, and of the layers.
const TABLE_LEVELS: f32 = 4.0;
const LAYER_LEVELS: f32 = 16.0;

pub fn train(sentences: &[(&Sentence, Vec<WordKeys>)], epochs: usize, random: &mut StdRng) -> StoredNetwork {
    let mut instances: Vec<_> = sentences.iter().filter_map(|(gold, words)| Instance::new(gold, words)).collect();
    let phrase_keys = number_features(instances.iter_mut().map(|one| &mut one.phrases), MIN_PHRASE_FEATURE_COUNT);
    let pair_keys = number_features(instances.iter_mut().map(|one| &mut one.pairs), MIN_PAIR_FEATURE_COUNT);
    let feature_dropout = vec![FEATURE_DROPOUT; phrase_keys.len().max(pair_keys.len())];

    let mut weights = SHAPES.map(|(rows, columns)| Matrix::random(rows, columns, 0.15, random)).to_vec();
    weights.push(Matrix::random(phrase_keys.len(), EMBEDDING, 0.02, random));
    weights.push(Matrix::random(pair_keys.len(), HIDDEN, 0.01, random));
    let (mut adam, mut gradients) = (Adam::new(&weights, ADAM), Gradients::new(&weights));
    let steps = (epochs * instances.len().div_ceil(BATCH)) as f32;
    let mut step = 0.0f32;
    for _ in 0..epochs {
        instances.shuffle(random);
        for batch in instances.chunks(BATCH) {
            for instance in batch {
                let noise = Noise { seed: random.random(), feature_dropout: &feature_dropout };
                instance.add_gradients(Graph::new(&weights, Some(noise)), &mut gradients);
            }
            step += 1.0;
            let rate = RATE * (step / WARM_UP_STEPS).min(1.0) * (1.0 - step / (steps + 1.0));
            adam.step(&mut weights, &mut gradients, rate);
        }
    }
    let quantize = |weight: usize, levels: f32| Quantized::new(&weights[weight].values, levels);
    StoredNetwork {
        tables: [
            (phrase_keys, quantize(PHRASE_TABLE.0, TABLE_LEVELS)),
            (pair_keys, quantize(PAIR_TABLE.0, TABLE_LEVELS)),
        ],
        layers: std::array::from_fn(|layer| quantize(layer, LAYER_LEVELS)),
    }
}

//! Training of the dependency network with Adam.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::backward::{Backward, Decision, Parameters, Sample};
use crate::learning::matrix::{Matrix, Quantized};
use crate::syntax::Sentence;
use crate::syntax::parser::dependencies::{Link, candidates, summarise};
use crate::syntax::parser::features::{Key, WordKeys};
use crate::syntax::parser::network::{EMBEDDING, HIDDEN, Layers, RELATIONS, SHAPES, StoredNetwork};

const BATCH: usize = 24;
const RATE: f32 = 0.008;
const WEIGHT_DECAY: f32 = 0.02;
/// How often a feature of phrases, and of pairs, must occur to get a row.
const MIN_COUNTS: [usize; 2] = [5, 20];
/// The stored precision of the two tables, which are much of the file, and of the layers.
const TABLE_LEVELS: f32 = 4.0;
const LAYER_LEVELS: f32 = 16.0;

pub fn train(sentences: &[(&Sentence, Vec<WordKeys>)], epochs: usize, random: &mut StdRng) -> StoredNetwork {
    let mut samples: Vec<Sample> = sentences.iter().filter_map(|(sentence, words)| sample(sentence, words)).collect();
    let of_phrases = number(samples.iter_mut().flat_map(|sample| &mut sample.phrases).collect(), MIN_COUNTS[0]);
    let pairs =
        samples.iter_mut().flat_map(|sample| &mut sample.decisions).flat_map(|decision| &mut decision.candidates);
    let of_pairs = number(pairs.map(|(_, features)| features).collect(), MIN_COUNTS[1]);

    let zeros = || Parameters {
        tables: [Matrix::zeros(of_phrases.len(), EMBEDDING), Matrix::zeros(of_pairs.len(), HIDDEN)],
        layers: Layers(SHAPES.map(|(rows, columns)| Matrix::zeros(rows, columns)).to_vec()),
    };
    let (mut weights, mut gradients, mut moments) = (zeros(), zeros(), [zeros(), zeros()]);
    for (matrix, range) in weights.matrices().zip([0.02, 0.01].into_iter().chain([0.15; SHAPES.len()])) {
        matrix.values.fill_with(|| random.random_range(-range..range));
    }
    let steps = (epochs * samples.len().div_ceil(BATCH)) as f32;
    let mut step = 0.0f32;
    for _ in 0..epochs {
        samples.shuffle(random);
        for batch in samples.chunks(BATCH) {
            let transposed = Layers(weights.layers.0.iter().map(transpose).collect());
            let mut backward = Backward {
                weights: &weights,
                transposed,
                gradients: &mut gradients,
                touched: Default::default(),
                random,
            };
            batch.iter().for_each(|sample| backward.learn(sample));
            let touched = backward.touched;
            step += 1.0;
            let rate = RATE * (step / 100.0).min(1.0) * (1.0 - step / (steps + 1.0));
            update(&mut weights, &mut gradients, &mut moments, touched, rate);
        }
    }
    let [phrases, pairs] = weights.tables.each_ref().map(|table| Quantized::new(&table.values, TABLE_LEVELS));
    let layers = std::array::from_fn(|layer| Quantized::new(&weights.layers.0[layer].values, LAYER_LEVELS));
    StoredNetwork { tables: [(of_phrases, phrases), (of_pairs, pairs)], layers }
}

/// Its features are still keys. A gold head that crosses another or lies to the left is no candidate, and teaches nothing.
fn sample(sentence: &Sentence, words: &[WordKeys]) -> Option<Sample> {
    let shorten = |keys: &[Key]| keys.iter().map(|&key| key as u32).collect();
    let phrases = summarise(sentence, words);
    let links: Vec<Link> = (sentence.phrases.iter().enumerate())
        .map(|(index, phrase)| (phrase.head.filter(|&head| head > index).unwrap_or(index + 1), phrase.relation))
        .collect();
    let decision = |dependent: usize| {
        let candidates: Vec<_> =
            candidates(&phrases, &links, dependent).map(|(head, keys)| (head, shorten(&keys))).collect();
        let rank = candidates.iter().position(|&(head, _)| Some(head) == sentence.phrases[dependent].head)?;
        Some(Decision { dependent, candidates, gold: rank * RELATIONS + links[dependent].1 as usize })
    };
    let decisions: Vec<_> = (0..phrases.len() - 1).filter_map(decision).collect();
    (!decisions.is_empty())
        .then(|| Sample { phrases: phrases.iter().map(|phrase| shorten(&phrase.features)).collect(), decisions })
}

/// Replaces each frequent key by its row and drops the others. Returns the key of each row.
fn number(lists: Vec<&mut Vec<u32>>, least: usize) -> Vec<u32> {
    let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
    lists.iter().flat_map(|list| list.iter()).for_each(|&key| *counts.entry(key).or_default() += 1);
    // The commonest come first, so that they share cache lines.
    let mut frequent: Vec<(usize, u32)> =
        counts.into_iter().filter(|&(_, count)| count >= least).map(|(key, count)| (count, key)).collect();
    frequent.sort_unstable_by(|a, b| b.cmp(a));
    let rows: FxHashMap<u32, u32> = frequent.iter().map(|&(_, key)| key).zip(0..).collect();
    for list in lists {
        *list = list.iter().filter_map(|key| rows.get(key).copied()).collect();
    }
    frequent.into_iter().map(|(_, key)| key).collect()
}

/// Without the bias, which makes the number of rows odd.
fn transpose(layer: &Matrix) -> Matrix {
    let rows = layer.rows() / 2 * 2;
    let mut transposed = Matrix::zeros(layer.columns, rows);
    for row in 0..rows {
        layer.row(row).iter().zip(transposed.each_row_mut()).for_each(|(&value, column)| column[row] = value);
    }
    transposed
}

impl Parameters {
    fn matrices(&mut self) -> impl Iterator<Item = &mut Matrix> {
        self.tables.iter_mut().chain(&mut self.layers.0)
    }
}

/// One step of Adam. Rows of the tables without a gradient stay as they are.
fn update(
    weights: &mut Parameters,
    gradients: &mut Parameters,
    [means, squares]: &mut [Parameters; 2],
    touched: [Vec<u32>; 2],
    rate: f32,
) {
    let mut touched = touched.into_iter();
    for ((weights, gradients), (means, squares)) in
        weights.matrices().zip(gradients.matrices()).zip(means.matrices().zip(squares.matrices()))
    {
        let mut rows = touched.next().unwrap_or_else(|| (0..weights.rows() as u32).collect());
        rows.sort_unstable();
        rows.dedup();
        for row in rows.into_iter().map(|row| row as usize) {
            let moments = means.row_mut(row).iter_mut().zip(squares.row_mut(row));
            for ((weight, gradient), (mean, square)) in
                weights.row_mut(row).iter_mut().zip(gradients.row_mut(row)).zip(moments)
            {
                // The tiny terms keep the means clear of denormal numbers, which are slow.
                *mean = 0.8 * *mean + 0.2 * *gradient + 1e-20;
                *square = 0.99 * *square + 0.01 * *gradient * *gradient + 1e-20;
                *weight -= rate * (*mean / (square.sqrt() + 0.02) + WEIGHT_DECAY * *weight);
                *gradient = 0.0;
            }
        }
    }
}

//! Trains the network.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, rngs::StdRng};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::targets::{Target, into_gradient, targets};
use super::{AnnotatedDocument, WordTable};
use crate::anaphora::Case;
use crate::anaphora::annotation::ROLES;
use crate::anaphora::document::Document;
use crate::anaphora::features::described::Described;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::features::symbols::{Symbol, Symbols};
use crate::anaphora::joint::network::{ACCEPTANCE, Network, OUTPUTS};
use crate::anaphora::joint::passage::{EXTENT, Passage, bodies};
use crate::learning::linear::logistic_gradient;
use crate::learning::{Adam, AdamSettings, Gradients, Graph, Matrix, Noise};

const MAX_FEATURES: usize = 16_000;
const BATCH: usize = 16;
/// A batch is always divided so, whatever the number of cores, to make the sums the same.
const SHARDS: usize = 2;
const RATE: f32 = 0.0022;
/// The share of training in which the rate rises. It then falls to a fifth.
const WARM_UP: f32 = 0.03;
const ADAM: AdamSettings = AdamSettings { momentum: 0.9, epsilon: 1e-4, weight_decay: 0.05 };
const STEPS_BETWEEN_AVERAGES: usize = 16;
/// The weights are averaged over about this share of the steps so far.
const AVERAGED: f32 = 0.17;
/// The weights of the lesser losses.
const FIRST_PASS_LOSS: f32 = 0.5;
const OTHER_ROLES_LOSS: f32 = 0.5;
const ACCEPTANCE_LOSS: f32 = 0.3;
/// A feature that this many samples have is left out half as often as the rarest.
const RARE: f32 = 30.0;

/// Forms of one document, each with how often it is chosen. The first is as the corpus has it.
pub type Variants = Vec<(f32, AnnotatedDocument)>;

type Example = (Passage, Vec<Target>);

pub fn choose<'a, T>(variants: &'a [(f32, T)], random: &mut StdRng) -> &'a T {
    &variants.choose_weighted(random, |variant| variant.0).unwrap_or(&variants[0]).1
}

pub fn for_each_passage(
    annotated: &AnnotatedDocument,
    word_table: &WordTable,
    number: &mut impl FnMut(Symbol) -> Option<u16>,
    mut visit: impl FnMut(&Described, Passage, Vec<Target>),
) {
    let document = Document::new(&annotated.tree);
    let text = Described::new(&document, word_table, Symbols::default());
    for body in bodies(&text, EXTENT) {
        let passage = Passage::new(&text, body, EXTENT, &[], number);
        let targets = targets(annotated, &passage);
        visit(&text, passage, targets);
    }
}

/// The features of the embedding table, and the weights.
pub fn train(
    samples: &[Variants],
    word_table: &WordTable,
    epochs: usize,
    random: &mut StdRng,
    log: &dyn Fn(String),
) -> (SymbolIndex, Vec<Matrix>) {
    let (features, feature_dropout) = select_features(samples, word_table);
    let prepare = |(weight, document): &(f32, AnnotatedDocument)| {
        let (mut examples, mut number) = (Vec::new(), features.lookup());
        for_each_passage(document, word_table, &mut number, |_, passage, targets| examples.push((passage, targets)));
        (*weight, examples)
    };
    let mut samples: Vec<Vec<(f32, Vec<Example>)>> =
        samples.par_iter().map(|variants| variants.iter().map(prepare).collect()).collect();

    let network = Network::new(features.len());
    let mut weights = initial_weights(&network, random);
    let mut averages = weights.clone();
    let mut adam = Adam::new(&weights, ADAM);
    let mut shards: [Gradients; SHARDS] = std::array::from_fn(|_| Gradients::new(&weights));
    let steps = epochs * samples.len().div_ceil(BATCH);
    let mut step = 0;
    for epoch in 1..=epochs {
        samples.shuffle(random);
        let mut loss = 0.0;
        for batch in samples.chunks(BATCH) {
            let chosen: Vec<_> = batch.iter().flat_map(|variants| choose(variants, random)).collect();
            let seeded: Vec<(&Example, u32)> = chosen.into_iter().map(|example| (example, random.random())).collect();
            let parts = shards.par_iter_mut().zip(seeded.par_chunks(seeded.len().div_ceil(SHARDS).max(1)));
            let losses = parts.map(|(gradients, part)| {
                let losses = part.iter().map(|&(example, seed)| {
                    learn(&network, &weights, example, Noise { seed, feature_dropout: &feature_dropout }, gradients)
                });
                losses.sum::<f32>()
            });
            loss += losses.sum::<f32>();
            step += 1;
            let progress = step as f32 / steps as f32;
            let rate = RATE * (progress / WARM_UP).min(1.0) * (1.0 - 0.8 * progress);
            let [total, others @ ..] = &mut shards;
            for shard in others {
                total.absorb(shard);
            }
            adam.step(&mut weights, total, rate);
            if step % STEPS_BETWEEN_AVERAGES == 0 || step == steps {
                let share = (STEPS_BETWEEN_AVERAGES as f32 / (AVERAGED * step as f32)).min(1.0);
                for (average, weight) in averages.iter_mut().zip(&weights) {
                    average.move_towards(weight, share);
                }
            }
        }
        log(format!("epoch {epoch} of {epochs}: loss {:.2} a sample", loss / samples.len() as f32));
    }
    (features, averages)
}

/// The features that most samples have, each after its number of samples. `look_up` asks for those of a document.
pub fn count_features<'a>(
    samples: impl Iterator<Item = &'a Variants>,
    most: usize,
    look_up: impl Fn(&AnnotatedDocument, &mut dyn FnMut(Symbol) -> Option<u16>),
) -> Vec<(u32, Symbol)> {
    let mut counts: FxHashMap<Symbol, (u32, usize)> = FxHashMap::default();
    for (index, sample) in samples.enumerate() {
        let mut count = |feature| {
            let (count, last_sample) = counts.entry(feature).or_insert((0, usize::MAX));
            *count += u32::from(std::mem::replace(last_sample, index) != index);
            None
        };
        for (_, document) in sample {
            look_up(document, &mut count);
        }
    }
    let mut counts: Vec<_> = counts.into_iter().map(|(feature, (count, _))| (count, feature)).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts.truncate(most);
    counts
}

/// The features of the embedding table, and how often to leave each out: the rarer, the more often.
fn select_features(samples: &[Variants], word_table: &WordTable) -> (SymbolIndex, Vec<f32>) {
    let counts = count_features(samples.iter(), MAX_FEATURES, |document, mut number| {
        for_each_passage(document, word_table, &mut number, |_, _, _| {});
    });
    let features = SymbolIndex::new(counts.iter().map(|&(_, feature)| feature));
    let mut dropout = vec![0.0; features.len()];
    for (count, feature) in counts {
        if let Some(number) = features.get(feature) {
            dropout[number] = 0.1 + 0.6 * RARE / (RARE + count as f32);
        }
    }
    (features, dropout)
}

/// Embeddings and biases begin at zero, so that a rare feature stays near it.
fn initial_weights(network: &Network, random: &mut StdRng) -> Vec<Matrix> {
    let mut weights: Vec<_> = network.shapes.iter().map(|&(rows, columns)| Matrix::zeros(rows, columns)).collect();
    for weight in &mut weights[1..] {
        let (inputs, bound) = (weight.rows() - 1, 1.0 / (weight.rows() as f32).sqrt());
        weight.values[..inputs * weight.columns].fill_with(|| random.random_range(-bound..bound));
    }
    weights
}

/// Adds one example's gradients, and returns its loss.
fn learn(network: &Network, weights: &[Matrix], example: &Example, noise: Noise, gradients: &mut Gradients) -> f32 {
    let (passage, targets) = example;
    let mut graph = Graph::new(weights, Some(noise));
    let output = network.run(&mut graph, passage);
    let mut first = graph.get(output.first).clone();
    let mut second = graph.get(output.second).clone();
    // In the second pass, a pair that missed the shortlist keeps its first score.
    let mut merged = first.clone();
    for (row, &pair) in output.shortlist.pairs.iter().enumerate() {
        merged.row_mut(pair).copy_from_slice(second.row(row));
    }
    into_gradients(&mut first, passage, targets, ROLES.len());
    let loss = into_gradients(&mut merged, passage, targets, Case::ALL.len());
    for (row, &pair) in output.shortlist.pairs.iter().enumerate() {
        second.row_mut(row).copy_from_slice(merged.row(pair));
        merged.row_mut(pair).fill(0.0);
        for (case, column) in ACCEPTANCE.enumerate() {
            let odds = graph.get(output.second).row(row)[column];
            second.row_mut(row)[column] = ACCEPTANCE_LOSS * logistic_gradient(odds, targets[pair].is_accepted(case));
        }
    }
    for (first, merged) in first.values.iter_mut().zip(merged.values) {
        *first = FIRST_PASS_LOSS * *first + merged;
    }
    graph.backward(vec![(output.first, first), (output.second, second)], gradients);
    loss
}

/// Replaces the scores for the first `roles` by their gradients and the rest by 0. Returns the loss on the cases.
fn into_gradients(scores: &mut Matrix, passage: &Passage, targets: &[Target], roles: usize) -> f32 {
    let mut gradients = Matrix::zeros(scores.rows(), OUTPUTS);
    let (mut loss, mut column) = (0.0, Vec::new());
    for site in &passage.sites {
        let (reaches, targets) = (&passage.reaches[site.pairs.clone()], &targets[site.pairs.clone()]);
        for role in 0..roles {
            let is_case = role < Case::ALL.len();
            let (output, weight) = if is_case { (role, 1.0) } else { (role + ACCEPTANCE.len(), OTHER_ROLES_LOSS) };
            column.clear();
            column.extend(site.pairs.clone().map(|pair| scores.row(pair)[output]));
            loss += f32::from(is_case) * into_gradient(&mut column, role, reaches, targets);
            for (pair, slope) in site.pairs.clone().zip(&column) {
                gradients.row_mut(pair)[output] = weight * slope;
            }
        }
    }
    *scores = gradients;
    loss
}

//! Trains the network.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, rngs::StdRng};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::targets::{Target, into_gradient, into_taught_gradient, link_targets, targets, taught_shares};
use super::{AnnotatedDocument, WordTable};
use crate::anaphora::annotation::{ANTECEDENTS, ROLES, Shares};
use crate::anaphora::document::{Document, Reach};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::features::symbols::{Symbol, Symbols};
use crate::anaphora::joint::mentions::{Mention, Mentions};
use crate::anaphora::joint::network::{ACCEPTANCE, Network, OUTPUTS};
use crate::anaphora::joint::passage::{EXTENT, Passage, bodies};
use crate::learning::linear::logistic_gradient;
use crate::learning::{Adam, AdamSettings, Gradients, Graph, Matrix, Noise};
use crate::syntax::Case;

const MAX_FEATURES: usize = 19_000;
/// About how many pairs each shard of a batch has. Texts differ too much in length for a batch to count them.
const SHARD_PAIRS: usize = 4000;
/// A small corpus has smaller shards, or it would get too few steps.
const MIN_PARTS: usize = 16;
/// A batch is always divided so, whatever the number of cores, to make the sums the same.
const SHARDS: usize = 2;
/// How much of the labelled text an epoch has. All of it would crowd out the corpora that have every argument.
pub const LABELLED_SHARE: f64 = 0.4;
const RATE: f32 = 0.0022;
/// For weights that were trained before.
const FURTHER_RATE: f32 = 0.001;
/// The share of training in which the rate rises. It then falls to a fifth.
const WARM_UP: f32 = 0.03;
const ADAM: AdamSettings = AdamSettings { momentum: 0.9, epsilon: 1e-4, weight_decay: 0.05 };
const STEPS_BETWEEN_AVERAGES: usize = 16;
/// The weights are averaged over about this share of the steps so far.
const AVERAGED: f32 = 0.17;
/// The weights of the lesser losses.
const FIRST_PASS_LOSS: f32 = 0.5;
const OTHER_ROLES_LOSS: f32 = 0.5;
const COREFERENCE_LOSS: f32 = 1.0;
const ACCEPTANCE_LOSS: f32 = 0.3;
/// A feature that this many samples have is left out half as often as the rarest.
const RARE: f32 = 30.0;

/// Forms of one document, each with how often it is chosen. The first is as the corpus has it.
pub type Variants = Vec<(f32, AnnotatedDocument)>;

/// A passage with its answers.
pub struct Example {
    pub passage: Passage,
    pub targets: Vec<Target>,
    mentions: Mentions,
    link_targets: Vec<Target>,
    taught: Vec<Shares>,
    is_partial: bool,
}

pub fn choose<'a, T>(variants: &'a [(f32, T)], random: &mut StdRng) -> &'a T {
    &variants.choose_weighted(random, |variant| variant.0).unwrap_or(&variants[0]).1
}

/// The examples have mentions only if `links` is set.
pub fn for_each_passage(
    annotated: &AnnotatedDocument,
    word_table: &WordTable,
    links: bool,
    number: &mut impl FnMut(Symbol) -> Option<u16>,
    mut visit: impl FnMut(&Described, Example),
) {
    let document = Document::new(&annotated.tree);
    let text = Described::new(&document, word_table, Symbols::default());
    for body in bodies(&text, EXTENT) {
        let passage = Passage::new(&text, body.clone(), EXTENT, number);
        let is_known = |phrase| links && annotated.known_slot(phrase, ANTECEDENTS).is_some();
        let mentions = Mentions::new(&text, &passage, body, is_known, number);
        let (targets, link_targets) = (targets(annotated, &passage), link_targets(annotated, &passage, &mentions));
        let (taught, is_partial) = (taught_shares(annotated, &passage), annotated.is_partial);
        visit(&text, Example { passage, targets, mentions, link_targets, taught, is_partial });
    }
}

/// The features of the embedding table, and the weights.
pub type Trained = (SymbolIndex, Vec<Matrix>);

pub fn train(
    samples: &[Variants],
    word_table: &WordTable,
    start: Option<Trained>,
    epochs: usize,
    random: &mut StdRng,
    log: &dyn Fn(String),
) -> Trained {
    let (features, weights) = start.unzip();
    let top_rate = if weights.is_some() { FURTHER_RATE } else { RATE };
    let (features, feature_dropout) = select_features(samples, word_table, features);
    let prepare = |(weight, document): &(f32, AnnotatedDocument)| {
        let (mut examples, mut number) = (Vec::new(), features.lookup());
        for_each_passage(document, word_table, true, &mut number, |_, example| examples.push(example));
        (*weight, examples)
    };
    let samples = samples.par_iter().flat_map_iter(|variants| by_passage(variants.iter().map(prepare).collect()));
    let mut samples: Vec<Sample> = samples.collect();

    let network = Network::new(features.len(), true);
    let mut weights = initial_weights(&network, weights.unwrap_or_default(), random);
    let mut averages = weights.clone();
    let mut adam = Adam::new(&weights, ADAM);
    let mut shards: [Gradients; SHARDS] = std::array::from_fn(|_| Gradients::new(&weights));
    let mut step = 0;
    for epoch in 1..=epochs {
        samples.shuffle(random);
        let mut loss = 0.0;
        let parts = into_parts(&samples, random);
        for (number, batch) in parts.chunks(SHARDS).enumerate() {
            let losses = shards.par_iter_mut().zip(batch).map(|(gradients, part)| {
                let losses = part.iter().map(|&(example, seed)| {
                    learn(&network, &weights, example, Noise { seed, feature_dropout: &feature_dropout }, gradients)
                });
                losses.sum::<f32>()
            });
            loss += losses.sum::<f32>();
            step += 1;
            let batches = parts.len().div_ceil(SHARDS);
            let progress = ((epoch - 1) as f32 + (number + 1) as f32 / batches as f32) / epochs as f32;
            let rate = top_rate * (progress / WARM_UP).min(1.0) * (1.0 - 0.8 * progress);
            let [total, others @ ..] = &mut shards;
            for shard in others {
                total.absorb(shard);
            }
            adam.step(&mut weights, total, rate);
            if step % STEPS_BETWEEN_AVERAGES == 0 || progress >= 1.0 {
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

/// The variants of one document, as examples.
type Sample = Vec<(f32, Vec<Example>)>;

/// A document that has no variants gives a sample for each passage, so that a long one is spread over the epoch.
fn by_passage(mut sample: Sample) -> Vec<Sample> {
    if sample.len() > 1 {
        return vec![sample];
    }
    sample.remove(0).1.into_iter().map(|example| vec![(1.0, vec![example])]).collect()
}

/// One variant of each sample, with a seed for each example, in parts that take about equally long.
fn into_parts<'a>(samples: &'a [Sample], random: &mut StdRng) -> Vec<Vec<(&'a Example, u32)>> {
    let size = |example: &Example| example.passage.pairs.len() + example.mentions.pairs.len();
    let total: usize = samples.iter().flat_map(|sample| &sample[0].1).map(size).sum();
    let most = SHARD_PAIRS.min(total / MIN_PARTS);
    let (mut parts, mut pairs) = (Vec::new(), most);
    for sample in samples {
        for example in choose(sample, random) {
            if example.is_partial && !random.random_bool(LABELLED_SHARE) {
                continue;
            }
            if pairs + size(example) / 2 >= most {
                parts.push(Vec::new());
                pairs = 0;
            }
            parts.last_mut().expect("a part has just been begun").push((example, random.random()));
            pairs += size(example);
        }
    }
    parts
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

/// The features of the embedding table, unless they are `given`, and how often to leave each out: the rarer, the more
/// often.
fn select_features(
    samples: &[Variants],
    word_table: &WordTable,
    given: Option<SymbolIndex>,
) -> (SymbolIndex, Vec<f32>) {
    let annotated = samples.iter().filter(|sample| sample[0].1.taught.is_empty());
    let counts = count_features(annotated, usize::MAX, |document, mut number| {
        for_each_passage(document, word_table, true, &mut number, |_, _| {});
    });
    let commonest = || SymbolIndex::new(counts.iter().take(MAX_FEATURES).map(|&(_, feature)| feature));
    let features = given.unwrap_or_else(commonest);
    let rate = |count: u32| 0.1 + 0.6 * RARE / (RARE + count as f32);
    let mut dropout = vec![rate(0); features.len()];
    for &(count, feature) in counts.iter().rev() {
        if let Some(number) = features.get(feature) {
            dropout[number] = rate(count);
        }
    }
    (features, dropout)
}

/// Adds the weights that `trained` lacks. Embeddings and biases begin at zero, so that a rare feature stays near it.
fn initial_weights(network: &Network, mut trained: Vec<Matrix>, random: &mut StdRng) -> Vec<Matrix> {
    let first_random = trained.len().max(1);
    trained.extend(network.shapes[trained.len()..].iter().map(|&(rows, columns)| Matrix::zeros(rows, columns)));
    for weight in &mut trained[first_random..] {
        let (inputs, bound) = (weight.rows() - 1, 1.0 / (weight.rows() as f32).sqrt());
        weight.values[..inputs * weight.columns].fill_with(|| random.random_range(-bound..bound));
    }
    trained
}

/// Adds one example's gradients, and returns its loss.
fn learn(network: &Network, weights: &[Matrix], example: &Example, noise: Noise, gradients: &mut Gradients) -> f32 {
    let Example { passage, targets, mentions, link_targets, .. } = example;
    let mut graph = Graph::new(weights, Some(noise));
    let output = network.run(&mut graph, passage);
    let mut first = graph.get(output.first).clone();
    let mut second = graph.get(output.second).clone();
    // In the second pass, a pair that missed the shortlist keeps its first score.
    let mut merged = first.clone();
    for (row, &pair) in output.shortlist.pairs.iter().enumerate() {
        merged.row_mut(pair).copy_from_slice(second.row(row));
    }
    into_gradients(&mut first, example, ROLES.len());
    let loss = into_gradients(&mut merged, example, Case::ALL.len());
    for (row, &pair) in output.shortlist.pairs.iter().enumerate() {
        second.row_mut(row).copy_from_slice(merged.row(pair));
        merged.row_mut(pair).fill(0.0);
        for (case, column) in ACCEPTANCE.enumerate() {
            let odds = graph.get(output.second).row(row)[column];
            let weight = ACCEPTANCE_LOSS * f32::from(targets[pair].is_certain(case));
            second.row_mut(row)[column] = weight * logistic_gradient(odds, targets[pair].is_accepted(case));
        }
    }
    for (first, merged) in first.values.iter_mut().zip(merged.values) {
        *first = FIRST_PASS_LOSS * *first + merged;
    }
    let mut slopes = vec![(output.first, first), (output.second, second)];
    if let Some(links) = network.link(&mut graph, output.rows, mentions) {
        slopes.push((links, link_gradients(graph.get(links), mentions, link_targets)));
    }
    graph.backward(slopes, gradients);
    loss
}

fn link_gradients(scores: &Matrix, mentions: &Mentions, targets: &[Target]) -> Matrix {
    let mut gradients = Matrix::zeros(scores.rows(), OUTPUTS);
    for Mention { pairs, .. } in &mentions.mentions {
        let mut column: Vec<_> = pairs.clone().map(|pair| scores.row(pair)[0]).collect();
        into_gradient(&mut column, 0, &vec![Reach::Outside; pairs.len()], &targets[pairs.clone()]);
        for (pair, slope) in pairs.clone().zip(column) {
            gradients.row_mut(pair)[0] = COREFERENCE_LOSS * slope;
        }
    }
    gradients
}

/// Replaces the scores for the first `roles` by their gradients and the rest by 0. Returns the loss on the cases.
fn into_gradients(scores: &mut Matrix, example: &Example, roles: usize) -> f32 {
    let Example { passage, targets, taught, .. } = example;
    let mut gradients = Matrix::zeros(scores.rows(), OUTPUTS);
    let (mut loss, mut column) = (0.0, Vec::new());
    for site in &passage.sites {
        let (reaches, targets) = (&passage.reaches[site.pairs.clone()], &targets[site.pairs.clone()]);
        for role in 0..roles {
            let is_case = role < Case::ALL.len();
            let is_known = targets.iter().any(|target| target.is_accepted(role));
            if !is_known && (!is_case || taught.is_empty()) {
                continue;
            }
            let (output, weight) = if is_case { (role, 1.0) } else { (role + ACCEPTANCE.len(), OTHER_ROLES_LOSS) };
            column.clear();
            column.extend(site.pairs.clone().map(|pair| scores.row(pair)[output]));
            if is_known {
                loss += f32::from(is_case) * into_gradient(&mut column, role, reaches, targets);
            } else {
                into_taught_gradient(&mut column, role, &taught[site.pairs.clone()]);
            }
            for (pair, slope) in site.pairs.clone().zip(&column) {
                gradients.row_mut(pair)[output] = weight * slope;
            }
        }
    }
    *scores = gradients;
    loss
}

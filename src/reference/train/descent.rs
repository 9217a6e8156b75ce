//! Stochastic gradient descent that favours few, large weights: a word mostly means one or two things.
//!
//! A weight's step grows with the weight, and after each pass all weights shrink by a constant. Rates are Adagrad's,
//! one for each part of each vector. The result is an average over the passes.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::examples::{Corpus, Example};
use super::gradient::{Gradient, Solved, Trained};
use super::settings::Settings;
use crate::learning::matrix::{Matrix, add_scaled, dot};
use crate::reference::learned::matches;
use crate::reference::learned::scores::Parameters;
use crate::reference::learned::sections::Sections;
use crate::reference::learned::subwords::Heard;
use crate::reference::network::salience::FEATURES;
use crate::reference::network::weights::Weights;

/// How one part of the vectors learns.
struct Pace {
    rate: f32,
    /// The step is multiplied by 1 + this × the weight's size.
    growth: f32,
    shrinkage: f32,
}

/// What a word says of referents, and then its part in a landmark phrase and its matches.
const PACES: [Pace; 2] =
    [Pace { rate: 0.03, growth: 100.0, shrinkage: 0.02 }, Pace { rate: 0.2, growth: 10.0, shrinkage: 0.04 }];
const LAYER_RATE: f32 = 0.2;
const PRIOR_RATE: f64 = 0.3;
/// Added to Adagrad's sums, so that a word's first sighting does not decide its meaning.
const CAUTION: f32 = 4.0;
const LARGEST_WEIGHT: f32 = 6.0;
/// The chances that a subword, and a whole word, are left out of an example. New speakers have other words.
const DROPPED: (f32, f32) = (0.15, 0.04);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Recipe {
    /// Words weigh only the given features. For a few hundred examples.
    Sparse,
    /// The same, but matches get no weight. Where attributes are noisy and nobody coins names, they only mislead.
    SparseWithoutMatches,
    /// Features and the interplay of words are learned too, in gentler steps.
    Layered,
}

pub struct Run<'a> {
    pub averaged: Trained,
    current: Trained,
    examples: Vec<&'a Example>,
    recipe: Recipe,
    passes: usize,
    /// Adagrad's sums of squares.
    word_squares: Vec<[f32; 2]>,
    layer_squares: [Vec<f32>; 3],
    prior_squares: Weights,
    random: StdRng,
}

impl<'a> Run<'a> {
    pub fn new(corpus: &Corpus, mut examples: Vec<&'a Example>, recipe: Recipe, settings: Settings) -> Self {
        examples.retain(|example| !example.answers.is_empty());
        let mut random = StdRng::seed_from_u64(settings.seed);
        let sections = Sections::new(&corpus.setup.schema, corpus.setup.largest_set);
        let matrices = sections.shapes(corpus.rows.len()).map(|(rows, columns)| Matrix::zeros(rows, columns));
        let weights = if settings.from_built_in { Weights::default() } else { Weights::neutral() };
        // All is 0, so that the built-in model itself is among the choices.
        let averaged = Trained { parameters: Parameters { sections, matrices }, weights };

        let mut current = averaged.clone();
        let Parameters { sections, matrices: [words, layers @ ..] } = &mut current.parameters;
        if recipe == Recipe::Layered {
            let mut scatter =
                |values: &mut [f32], spread: f32| values.fill_with(|| spread * random.random_range(-1.0..1.0));
            for (layer, spread) in layers.iter_mut().zip([0.2, 0.2, 0.05]) {
                scatter(&mut layer.values, spread);
            }
            for row in words.each_row_mut() {
                scatter(&mut row[sections.mix.clone()], 0.1);
            }
        }
        let (word_squares, layer_squares) =
            (vec![[0.0; 2]; words.rows()], layers.each_ref().map(|layer| vec![0.0; layer.rows()]));
        Self {
            averaged,
            current,
            examples,
            recipe,
            passes: 0,
            word_squares,
            layer_squares,
            prior_squares: Weights::zero(),
            random,
        }
    }

    pub fn pass(&mut self) {
        self.examples.shuffle(&mut self.random);
        for index in 0..self.examples.len() {
            let example = self.examples[index];
            let heard = self.with_gaps(&example.heard);
            let gradient = Solved::new(&self.current, example, &heard).gradient(&self.current, example, &heard);
            self.step_words(&heard, &gradient);
            self.step_layers_and_priors(gradient);
        }
        self.passes += 1;

        // Later passes count for more.
        let share = 2.0 / (self.passes + 1) as f32;
        for (averaged, current) in self.averaged.parameters.matrices.iter_mut().zip(&self.current.parameters.matrices) {
            averaged.move_towards(current, share);
        }
        for (mean, value) in self.averaged.weights.values_mut().zip(self.current.weights.values_mut()) {
            *mean += f64::from(share) * (*value - *mean);
        }
        let Parameters { sections, matrices: [words, ..] } = &mut self.current.parameters;
        for row in words.each_row_mut() {
            for (part, pace) in parts(row, sections).into_iter().zip(&PACES) {
                for value in part {
                    *value = value.signum() * (value.abs() - pace.shrinkage).max(0.0);
                }
            }
        }
        if self.recipe != Recipe::Layered {
            // Rates that only fell would lose to the shrinkage in the end.
            for squares in self.word_squares.iter_mut().flatten() {
                *squares /= 2.0;
            }
        }
    }

    fn with_gaps(&mut self, heard: &Heard) -> Heard {
        let mut heard = heard.clone();
        let matching = heard.matching_bag();
        for (index, bag) in heard.bags[..matching].iter_mut().enumerate() {
            let is_dropped = index > 0 && self.random.random::<f32>() < DROPPED.1;
            bag.rows.retain(|_| !is_dropped && self.random.random::<f32>() >= DROPPED.0);
            for (_, weight) in &mut bag.rows {
                *weight /= 1.0 - DROPPED.0;
            }
        }
        heard
    }

    /// One step for each subword, however many bags it is in: several in a row would overshoot.
    fn step_words(&mut self, heard: &Heard, gradient: &Gradient) {
        let Parameters { sections, matrices: [words, ..] } = &mut self.current.parameters;
        let grows_until = if self.recipe == Recipe::Layered { 0.3 } else { 1.0 };
        gradient.for_each_subword(heard, |row, slope| {
            if self.recipe == Recipe::SparseWithoutMatches {
                slope[sections.role.start + matches::FIRST_PLACE..sections.role.end].fill(0.0);
            }
            let paced = PACES.iter().zip(&mut self.word_squares[row]);
            for ((values, slope), (pace, squares)) in
                parts(words.row_mut(row), sections).into_iter().zip(parts(slope, sections)).zip(paced)
            {
                *squares += dot(slope, slope);
                let rate = pace.rate / (CAUTION + *squares).sqrt();
                for (value, slope) in values.iter_mut().zip(slope) {
                    let step = rate * *slope * (1.0 + pace.growth * value.abs().min(grows_until));
                    *value = (*value - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                }
            }
        });
    }

    fn step_layers_and_priors(&mut self, mut gradient: Gradient) {
        let layers = self.current.parameters.matrices[1..].iter_mut().zip(&mut self.layer_squares);
        for ((layer, squares), slopes) in layers.zip(&gradient.layers).filter(|_| self.recipe == Recipe::Layered) {
            for (row, (values, squares)) in layer.each_row_mut().zip(squares).enumerate() {
                *squares += dot(slopes.row(row), slopes.row(row));
                add_scaled(values, slopes.row(row), -LAYER_RATE / (CAUTION + *squares).sqrt());
            }
        }
        let priors = self.current.weights.values_mut().zip(self.prior_squares.values_mut());
        for ((weight, squares), slope) in priors.zip(gradient.weights.values_mut()) {
            *squares += *slope * *slope;
            *weight = (*weight - PRIOR_RATE * *slope / (1.0 + *squares).sqrt()).clamp(-30.0, 30.0);
        }
    }
}

/// The two parts of a vector that [`PACES`] are for.
fn parts<'v>(vector: &'v mut [f32], sections: &Sections) -> [&'v mut [f32]; 2] {
    vector.split_at_mut(sections.role.start).into()
}

impl Weights {
    pub(super) fn zero() -> Self {
        Self { rankers: [[0.0; _]; 2], offset: 0.0, domains: [0.0; _] }
    }

    /// No history counts yet, and sets and "nothing" start unlikely.
    fn neutral() -> Self {
        let start = |(name, ..): (&str, f64, f64)| if matches!(name, "group" | "nothing") { -3.0 } else { 0.0 };
        Self { rankers: [FEATURES.map(start); 2], ..Self::default() }
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        self.rankers.iter_mut().flatten().chain(&mut self.domains)
    }
}

//! Holds groups out, and chooses on them the recipe, how long to train and how sure to be.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::descent::Recipe;
use super::examples::Example;
use super::gradient::{Solved, Trained};

const FOLDS: usize = 5;
/// Once this many examples have been held out, further folds would add little.
const ENOUGH: usize = 2_500;

/// The recipes worth trying. In a large corpus, learned features always pay, and a second run would double the time.
pub fn recipes(examples: usize) -> &'static [Recipe] {
    if examples < 10_000 {
        &[Recipe::SparseWithoutMatches, Recipe::Sparse, Recipe::Layered]
    } else {
        &[Recipe::Layered]
    }
}

/// Small corpora need more passes, and can afford them.
pub fn most_epochs(examples: usize) -> usize {
    (240_000 / examples).clamp(6, 20)
}

/// For each fold, which examples it holds out. A corpus of one group is split by example.
pub fn folds(examples: &[Example], seed: u64) -> Vec<Vec<bool>> {
    let is_one_group = examples.iter().all(|example| example.group == examples[0].group);
    let group_of = |index: usize| if is_one_group { index } else { examples[index].group };
    let mut groups: Vec<usize> = (0..examples.len()).map(group_of).collect();
    groups.sort_unstable();
    groups.dedup();
    groups.shuffle(&mut StdRng::seed_from_u64(seed));
    let count = FOLDS.max(examples.len() / ENOUGH).min(groups.len());
    let fold_of: rustc_hash::FxHashMap<usize, usize> = groups.into_iter().zip((0..count).cycle()).collect();
    let needed = (count * ENOUGH).div_ceil(examples.len()).min(count);
    (0..needed)
        .filter(|_| count > 1)
        .map(|fold| (0..examples.len()).map(|index| fold_of[&group_of(index)] == fold).collect())
        .collect()
}

/// How one held-out example went.
#[derive(Clone)]
pub struct Outcome {
    /// The likeliest referents' posteriors, the best first.
    leading: Vec<f64>,
    is_right: bool,
    /// The posterior of the right answer.
    truth: f64,
}

impl Outcome {
    pub fn of(trained: &Trained, example: &Example) -> Self {
        let mut posterior = vec![0.0; example.cues.len()];
        let joint = Solved::new(trained, example, &example.heard).joint;
        for (&referent, part) in example.features.cells.iter().zip(joint) {
            posterior[referent as usize] += part;
        }
        let mut order: Vec<usize> = (0..posterior.len()).collect();
        order.sort_by(|&a, &b| posterior[b].total_cmp(&posterior[a]));
        Self {
            leading: order.iter().take(32).map(|&referent| posterior[referent]).collect(),
            is_right: example.answers.contains(&order[0]),
            truth: example.answers.iter().map(|&answer| posterior[answer]).sum(),
        }
    }
}

fn mean(outcomes: &[Outcome], value: impl Fn(&Outcome) -> f64) -> f64 {
    outcomes.iter().map(value).sum::<f64>() / outcomes.len().max(1) as f64
}

pub fn accuracy(outcomes: &[Outcome]) -> f64 {
    mean(outcomes, |outcome| f64::from(outcome.is_right))
}

/// Accuracy, steadied by the likelihood of the right answers.
pub fn merit(outcomes: &[Outcome]) -> f64 {
    accuracy(outcomes) + 0.1 * mean(outcomes, |outcome| outcome.truth.max(0.01).ln())
}

/// The power of the posterior under which the best answer's probability is best calibrated.
pub fn sharpness(outcomes: &[Outcome]) -> f64 {
    let loss = |power: f64| {
        let surprise = |outcome: &Outcome| {
            let confidence =
                outcome.leading[0].powf(power) / outcome.leading.iter().map(|part| part.powf(power)).sum::<f64>();
            -(if outcome.is_right { confidence } else { 1.0 - confidence }).max(1e-3).ln()
        };
        // A few examples are no reason to move far from 1.
        mean(outcomes, surprise) + 4.0 * power.ln().powi(2) / outcomes.len().max(1) as f64
    };
    (-25..=15).map(|step| 1.05_f64.powi(step)).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(1.0)
}

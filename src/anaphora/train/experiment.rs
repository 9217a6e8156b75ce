//! The paper's experiment: two models under three conditions, on omitted subjects that are given.

use rayon::prelude::*;

use super::paper::{Outcome, Selector, Task, best_threshold, select, sweep};
use super::{AnnotatedDocument, WordTable, hold_out};
use crate::anaphora::Pattern;
use crate::anaphora::document::Reach;
use crate::anaphora::eval::{Protocol, Score};
use crate::anaphora::paper::instances::{Gap, Structure};
use crate::anaphora::paper::stumps::Classifier;
use crate::{ErrorCode, Result};

/// The shares of the documents for testing and for setting thresholds. The rest is for training.
const TEST: f64 = 0.3;
const THRESHOLDS: f64 = 0.15;

/// How one model did under one condition.
pub struct Trial {
    /// Such as `SCM_TREE`.
    pub name: String,
    /// Recall and precision at each threshold.
    pub curve: Vec<Score>,
    /// The name and the stumps of each of its classifiers, strongest first.
    pub patterns: Vec<(&'static str, Vec<Pattern>)>,
    /// For each test document.
    counts: Vec<Protocol>,
}

/// Divides the documents three ways, as the paper does, and runs BM and SCM with ORG, PATH and TREE, in that order.
///
/// # Errors
///
/// `InvalidCorpus` if the documents are too few to divide, or none has `<rel>` tags.
pub fn run_experiment(documents: &[AnnotatedDocument], word_table: &WordTable, seed: u64) -> Result<Vec<Trial>> {
    let [training, mut test] = hold_out(documents, TEST + THRESHOLDS)?;
    let thresholds = test.split_off((documents.len() as f64 * TEST) as usize);
    if test.is_empty() || thresholds.is_empty() {
        return Err(ErrorCode::InvalidCorpus.because("the experiment needs at least ten documents"));
    }
    let trial = |(has_tournament, structure): (bool, Structure)| {
        let task = Task { word_table, reach: Reach::Sentence, structure, knows_gaps: true, seed };
        let measure = |model: &str, select: &Selector, classifiers: &[(&'static str, &Classifier)]| {
            let (threshold, _) = best_threshold(&task.outcomes(&thresholds, select));
            let outcomes = task.outcomes(&test, select);
            let mut counts = vec![Protocol::default(); test.len()];
            for &Outcome { document, has_antecedent, is_right, score } in &outcomes {
                counts[document].add(has_antecedent, is_right, score >= threshold);
            }
            Trial {
                name: format!("{model}_{structure:?}").to_uppercase(),
                curve: sweep(&outcomes).into_iter().map(|(_, score)| score).collect(),
                patterns: classifiers.iter().map(|&(name, classifier)| (name, strongest_first(classifier))).collect(),
                counts,
            }
        };
        if has_tournament {
            let (tournament, anaphoricity) = task.train_selection_and_classification(&training);
            let classifiers = [("tournament", &tournament), ("anaphoricity", &anaphoricity)];
            measure("SCM", &|gap, candidates| select(&tournament, &anaphoricity, gap, candidates), &classifiers)
        } else {
            let classifier = task.train_baseline(&training);
            measure("BM", &|gap, candidates| best_first(&classifier, gap, candidates), &[("antecedent", &classifier)])
        }
    };
    let conditions =
        [false, true].map(|model| [Structure::Org, Structure::Path, Structure::Tree].map(|one| (model, one)));
    Ok(conditions.concat().into_par_iter().map(trial).collect())
}

fn best_first(classifier: &Classifier, gap: Gap, candidates: &[usize]) -> Option<(usize, f32)> {
    let scored = candidates.iter().map(|&candidate| (candidate, classifier.score(&gap.claim(candidate))));
    scored.max_by(|a, b| a.1.total_cmp(&b.1))
}

fn strongest_first(classifier: &Classifier) -> Vec<Pattern> {
    let mut patterns: Vec<_> = classifier.ensemble.stumps.iter().map(|stump| stump.pattern(1.0)).collect();
    patterns.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
    patterns
}

impl Trial {
    /// The counts over all test documents.
    pub fn total(&self) -> Protocol {
        self.total_of(0..self.counts.len())
    }

    /// The 95% interval of a measure or, with a `baseline`, of its lead over that. Documents are resampled whole.
    pub fn interval(&self, measure: fn(Protocol) -> f64, baseline: Option<&Self>) -> [f64; 2] {
        crate::learning::bootstrap::interval(&Vec::from_iter(0..self.counts.len()), |sample| {
            let value = |trial: &Self| measure(trial.total_of(sample.iter().copied()));
            value(self) - baseline.map_or(0.0, value)
        })
    }

    fn total_of(&self, documents: impl Iterator<Item = usize>) -> Protocol {
        let mut total = Protocol::default();
        for document in documents {
            let counts = self.counts[document];
            total.zeros += counts.zeros;
            total.chosen += counts.chosen;
            total.score += counts.score;
        }
        total
    }
}

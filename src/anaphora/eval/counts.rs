//! Counts right and wrong answers as cohesion-tools does.

use std::ops::AddAssign;

use super::Bucket::{self, Dep, Exo, Inter, Intra, Overt};
use super::{Gold, Predictions};
use crate::syntax::Case;

/// The rows of the table of scores.
pub const GROUPS: [(&str, &[Bucket]); 8] = [
    ("overt", &[Overt]),
    ("dep", &[Dep]),
    ("intra", &[Intra]),
    ("inter", &[Inter]),
    ("zero_endophora", &[Intra, Inter]),
    ("exophora", &[Exo]),
    ("zero", ZERO),
    ("all", &[Overt, Dep, Intra, Inter, Exo]),
];

const ZERO: &[Bucket] = &[Intra, Inter, Exo];

/// The counts behind precision and recall, which are percentages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Score {
    /// Answers that are right.
    pub right: usize,
    /// Answers given.
    pub given: usize,
    /// Answers in the corpus.
    pub gold: usize,
}

impl Score {
    /// The share of the answers given that are right.
    pub fn precision(self) -> f64 {
        percentage(self.right, self.given)
    }

    /// The share of the corpus's answers that were found.
    pub fn recall(self) -> f64 {
        percentage(self.right, self.gold)
    }

    /// Their harmonic mean.
    pub fn f(self) -> f64 {
        percentage(2 * self.right, self.given + self.gold)
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        *self = Self { right: self.right + other.right, given: self.given + other.given, gold: self.gold + other.gold };
    }
}

fn percentage(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// The paper's protocol: the omitted subjects are given, and those with an antecedent in the sentence are to be found.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Protocol {
    /// Omitted subjects.
    pub zeros: usize,
    /// Those whose best candidate in the sentence is right, accepted or not.
    pub chosen: usize,
    /// Of the accepted candidates.
    pub score: Score,
}

impl Protocol {
    /// Antecedent accuracy, the measure of the paper's Table 1.
    pub fn accuracy(self) -> f64 {
        percentage(self.chosen, self.score.gold)
    }

    /// Counts one omitted subject.
    pub(in crate::anaphora) fn add(&mut self, has_antecedent: bool, is_right: bool, is_accepted: bool) {
        self.zeros += 1;
        self.chosen += usize::from(is_right);
        let right = usize::from(is_right && is_accepted);
        self.score += Score { right, given: is_accepted.into(), gold: has_antecedent.into() };
    }
}

/// Everything that is counted over a corpus.
#[derive(Debug, Clone, Default)]
pub struct Counts {
    /// By case and bucket.
    scores: [[Score; 5]; 4],
    /// The paper's protocol.
    pub protocol: Protocol,
    /// For each tenth of probability, the omitted arguments given: their probabilities summed, and how many are right.
    pub calibration: [(f64, Score); 10],
}

impl Counts {
    /// Counts a document. With `is_fixed`, a right answer counts in the bucket of the annotated argument rather than
    /// its own, so that choosing a far mention of an overt argument earns no zero.
    pub fn add(&mut self, gold: &Gold, predictions: &Predictions, is_fixed: bool) {
        let slots: std::collections::BTreeMap<_, _> =
            gold.slots.iter().map(|slot| ((slot.pred, slot.case), slot)).collect();
        for predicate in (0..gold.phrase_count()).filter(|&phrase| gold.is_scored(phrase)) {
            for case in Case::ALL {
                let (scores, slot) = (&mut self.scores[case as usize], slots.get(&(predicate, case)));
                let answer = predictions.get(&predicate).and_then(|prediction| prediction.arguments[case as usize]);
                let answer = answer.filter(|&(filler, _)| gold.is_reachable(predicate, filler));
                let hit = slot.zip(answer).and_then(|(slot, (filler, _))| slot.accepts(filler));
                let annotated = slot.and_then(|slot| slot.bucket);
                let given = answer.map(|(filler, _)| gold.bucket(predicate, case, filler));
                if hit.is_some() {
                    let counted_in = if is_fixed { annotated } else { hit };
                    if let Some(bucket) = counted_in {
                        scores[bucket as usize] += Score { right: 1, given: 1, gold: 1 };
                    }
                } else {
                    if let Some(bucket) = given {
                        scores[bucket as usize].given += 1;
                    }
                    if let Some(bucket) = annotated {
                        scores[bucket as usize].gold += 1;
                    }
                }
                if let Some((_, probability)) = answer.filter(|_| given.is_some_and(|bucket| ZERO.contains(&bucket))) {
                    let (sum, score) = &mut self.calibration[((probability * 10.0) as usize).min(9)];
                    *sum += probability;
                    *score += Score { right: hit.is_some().into(), given: 1, gold: 0 };
                }
            }
        }
        for (predicate, antecedents) in gold.subject_gaps() {
            let best = predictions.get(&predicate).and_then(|prediction| prediction.subject_in_sentence);
            let is_right = best.is_some_and(|(phrase, _)| antecedents.contains(&phrase));
            self.protocol.add(!antecedents.is_empty(), is_right, best.is_some_and(|(_, accepted)| accepted));
        }
    }

    /// The total over some cases and buckets.
    pub fn score(&self, cases: &[Case], buckets: &[Bucket]) -> Score {
        let mut total = Score::default();
        for &case in cases {
            for &bucket in buckets.iter() {
                total += self.scores[case as usize][bucket as usize];
            }
        }
        total
    }

    /// The omitted arguments of some cases. With all four, this is the headline.
    pub fn zero(&self, cases: &[Case]) -> Score {
        self.score(cases, ZERO)
    }

    /// The mean gap, in points, between the probability of an omitted argument and how often such ones are right.
    pub fn calibration_error(&self) -> f64 {
        let gaps: f64 = self.calibration.iter().map(|(sum, score)| (sum - score.right as f64).abs()).sum();
        100.0 * gaps / self.calibration.iter().map(|(_, score)| score.given).sum::<usize>().max(1) as f64
    }
}

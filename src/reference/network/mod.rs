//! The WCXD network: P(W, C, X, D) = P(D) P(X|D) ∏ P(W|C) P(C|X, D), summed exactly over its cells (d, x).

mod domain_fit;
pub mod explain;
mod object_fit;
mod paper_fit;
pub mod prepared;
pub mod prior;
mod relations;
pub mod salience;
pub mod situation;
pub mod space;

use prepared::Prepared;
use situation::Situation;
use space::Space;

use super::graph::{Concept, Node, Reading, Word};
use super::options::Number;
use super::world::Members;

/// P(W = w | C = ELSE) in the paper.
const PAPER_EPSILON: f64 = 1e-4;
/// Smaller, so that a word which fits nothing gives "nothing" however salient some object is.
const EPSILON: f64 = 1e-8;
/// A number that the caller gives is not in doubt.
const GIVEN_EPSILON: f64 = 1e-60;

/// The network of one expression, solved.
pub struct Inference<'a> {
    pub space: Space,
    pub readings: Vec<Prepared<'a>>,
    /// P(reading | words).
    pub reading_posterior: Vec<f64>,
    /// P(D), by domain.
    pub domain_prior: Vec<f64>,
    /// P(X | D), by cell.
    pub referent_prior: Vec<f64>,
    /// P(D, X | words), by cell.
    pub joint: Vec<f64>,
    /// P(X | words), by referent.
    pub posterior: Vec<f64>,
}

impl<'a> Inference<'a> {
    /// `readings` is not empty.
    pub fn new(situation: &'a Situation<'a>, readings: &[Reading], given: Option<Number>) -> Self {
        let prepared: Vec<Prepared> =
            readings.iter().map(|reading| Prepared::new(situation, &reading.node, given)).collect();
        let is_pronoun = readings[0].node.is_pronoun();
        let space = Space::new(situation, &prepared, is_pronoun);
        let domain_prior = prior::of_domains(situation, &space);
        let referent_prior = prior::of_referents(situation, &space);

        // In logarithms, since a long expression multiplies many small numbers.
        let mut log_joints: Vec<Vec<f64>> = prepared.iter().map(|reading| reading.log_likelihood(&space)).collect();
        for (log_joint, reading) in log_joints.iter_mut().zip(readings) {
            let log_weight = reading.weight.ln();
            log_joint.iter_mut().for_each(|cell| *cell += log_weight);
        }
        let highest = log_joints.iter().flatten().copied().fold(f64::MIN, f64::max);
        let (mut joint, mut reading_posterior) = (vec![0.0; space.cells.len()], vec![0.0; readings.len()]);
        for (log_joint, mass) in log_joints.iter().zip(&mut reading_posterior) {
            for (domain, prior) in space.domains.iter().zip(&domain_prior) {
                for cell in domain.cells.clone() {
                    let part = prior * referent_prior[cell] * (log_joint[cell] - highest).exp();
                    joint[cell] += part;
                    *mass += part;
                }
            }
        }
        normalise(&mut joint);
        normalise(&mut reading_posterior);
        let mut posterior = vec![0.0; space.referent_count()];
        space.cells.iter().zip(&joint).for_each(|(&referent, part)| posterior[referent] += part);
        Self { space, readings: prepared, reading_posterior, domain_prior, referent_prior, joint, posterior }
    }

    /// The referents whose posterior is at least `share` of the best one's, the best first. Ties keep the scene's order.
    pub fn ranked(&self, share: f64) -> Vec<usize> {
        let least = share * self.posterior.iter().copied().fold(0.0, f64::max);
        let mut ranked: Vec<usize> =
            (0..self.posterior.len()).filter(|&referent| self.posterior[referent] >= least).collect();
        ranked.sort_unstable_by(|&a, &b| self.posterior[b].total_cmp(&self.posterior[a]).then(a.cmp(&b)));
        ranked
    }

    pub fn likeliest_reading(&self) -> usize {
        let masses = &self.reading_posterior;
        (0..masses.len()).rev().max_by(|&a, &b| masses[a].total_cmp(&masses[b])).unwrap_or(0)
    }
}

/// What a landmark's node sends along its edge: its referents with their posteriors, without "nothing".
fn message(situation: &Situation, node: &Node) -> Vec<(Members, f64)> {
    let inference = Inference::new(situation, &[Reading { weight: 1.0, node: node.clone() }], None);
    let with_posterior = |referent| (inference.space.members(referent).into(), inference.posterior[referent]);
    let ranked = inference.ranked(1e-6).into_iter().filter(|&referent| referent != inference.space.nothing());
    ranked.map(with_posterior).collect()
}

/// The table P(W | C) of one word: the same for each of its concepts, and ε for ELSE.
#[derive(Debug, Clone, Copy)]
pub struct Emission {
    pub concept: f64,
    pub epsilon: f64,
}

impl Emission {
    fn of(word: &Word, situation: &Situation) -> Self {
        match word.concept() {
            Concept::Given(_) => Self { concept: 1.0, epsilon: GIVEN_EPSILON },
            _ if situation.paper => Self { concept: 1.0 / f64::from(word.wordings), epsilon: PAPER_EPSILON },
            // With 1/N, writing down more spellings of a concept would make each count for less.
            _ => Self { concept: 1.0, epsilon: EPSILON },
        }
    }

    /// Σc P(w | c) P(c | x, d), for a word with `count` concepts whose fits add up to `fit`.
    /// P(c | x, d) is the paper's Table 4: ELSE takes the mean of what the concepts lack, and all is normalised.
    fn likelihood(self, fit: f64, count: usize) -> f64 {
        let else_fit = 1.0 - fit / count as f64;
        (self.concept * fit + self.epsilon * else_fit) / (fit + else_fit)
    }
}

/// Scales `values` to add up to 1, unless they are all 0.
pub fn normalise(values: &mut [f64]) {
    let total: f64 = values.iter().sum();
    if total > 0.0 {
        values.iter_mut().for_each(|value| *value /= total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn table_4_shares_the_mass_between_concepts_and_else() {
        // Fits 0.8 and 0.4: ELSE is (0.2 + 0.6) / 2 = 0.4, and the sum is 1.6.
        // P(C) is 0.5, 0.25 and 0.25, so P(w) = 0.5 × (0.5 + 0.25) + 0.0001 × 0.25.
        let likelihood = Emission { concept: 0.5, epsilon: 1e-4 }.likelihood(0.8 + 0.4, 2);
        assert!((likelihood - 0.375_025).abs() < 1e-15);
    }
}

//! The WCXD network: P(W, C, X, D) = P(D) P(X|D) ∏ P(W|C) P(C|X, D), summed exactly over its cells (d, x).

pub mod axis_fit;
mod domain_fit;
mod explain;
mod object_fit;
mod paper_fit;
pub mod prepared;
pub mod prior;
mod relations;
pub mod salience;
pub mod situation;
pub mod space;
#[cfg(feature = "train")]
pub mod tables;
pub mod weights;

use prepared::Prepared;
use situation::Situation;
use space::Space;

use super::graph::{Concept, Node, Reading, Word};
use super::learned::LearnedFit;
use super::options::Number;
use super::order::highest_first;
use super::resolver::Parsed;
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
    pub learned: Option<LearnedFit<'a>>,
    /// P(reading | words), if there are several.
    pub reading_posterior: Vec<f64>,
    /// P(D), by domain.
    pub domain_prior: Vec<f64>,
    /// P(D, X | words), by cell.
    pub joint: Vec<f64>,
    /// P(X | words), by referent.
    pub posterior: Vec<f64>,
}

impl<'a> Inference<'a> {
    pub fn new(situation: &'a Situation<'a>, parsed: &'a Parsed<'a>, given: Option<Number>) -> Self {
        let (space, readings) = Self::lay_out(situation, parsed, given);
        let domain_prior = prior::of_domains(situation, &space);
        let referent_prior = prior::of_referents(situation, &space);
        let (mut joint, by_reading) = Self::written_likelihoods(&readings, &parsed.readings, &space);
        let learned = parsed.learned.as_ref().map(|words| words.fit(situation, &space));
        if let Some(fit) = &learned {
            joint.iter_mut().zip(&fit.scores.by_cell).for_each(|(cell, score)| *cell += score);
        }
        let domains = space.domains.iter().zip(&domain_prior).map(|(listed, &prior)| (listed.cells.clone(), prior));
        prior::apply_priors(&mut joint, domains, &referent_prior, f64::NEG_INFINITY);
        let mass = |shares: &Vec<f64>| joint.iter().zip(shares).map(|(cell, share)| cell * share).sum();
        let reading_posterior = by_reading.iter().map(mass).collect();
        let mut posterior = vec![0.0; space.referent_count()];
        space.cells.iter().zip(&joint).for_each(|(&referent, part)| posterior[referent] += part);
        if let Some(words) = &parsed.learned {
            posterior.iter_mut().for_each(|part| *part = part.powf(words.model.sharpness));
            normalise(&mut posterior);
        }
        Self { space, readings, learned, reading_posterior, domain_prior, joint, posterior }
    }

    /// The values of X and D, among them the sets that the words propose, and each reading made ready for them.
    pub fn lay_out(situation: &'a Situation<'a>, parsed: &Parsed, given: Option<Number>) -> (Space, Vec<Prepared<'a>>) {
        let readings: Vec<Prepared> =
            parsed.readings.iter().map(|reading| Prepared::new(situation, &reading.node, given)).collect();
        let learned = parsed.learned.iter().flat_map(|words| words.proposals(situation));
        let proposals: Vec<Members> = readings.iter().flat_map(Prepared::proposals).chain(learned).collect();
        (Space::new(situation, &proposals, parsed.is_pronoun), readings)
    }

    /// ln P(written words | x, d) by cell, summed over the readings; and, if there are several, each one's share of it.
    /// In logarithms, since a long expression multiplies many small numbers.
    pub fn written_likelihoods(
        prepared: &[Prepared],
        readings: &[Reading],
        space: &Space,
    ) -> (Vec<f64>, Vec<Vec<f64>>) {
        if let [only] = prepared {
            return (only.log_likelihood(space), Vec::new());
        }
        let weighted = |(prepared, reading): (&Prepared, &Reading)| {
            prepared.log_likelihood(space).iter().map(|cell| cell + reading.weight.ln()).collect()
        };
        let mut parts: Vec<Vec<f64>> = prepared.iter().zip(readings).map(weighted).collect();
        let sum = |cell: usize| {
            let highest = parts.iter().map(|part| part[cell]).fold(f64::MIN, f64::max);
            highest + parts.iter().map(|part| (part[cell] - highest).exp()).sum::<f64>().ln()
        };
        let total: Vec<f64> = (0..space.cells.len()).map(sum).collect();
        for part in &mut parts {
            part.iter_mut().zip(&total).for_each(|(part, total)| *part = (*part - total).exp());
        }
        (total, parts)
    }

    /// The referents whose posterior is at least `share` of the best one's, the best first. Ties keep the scene's order.
    pub fn ranked(&self, share: f64) -> Vec<usize> {
        let least = share * self.posterior.iter().copied().fold(0.0, f64::max);
        let listed = (0..self.posterior.len()).filter(|&referent| self.posterior[referent] >= least);
        highest_first(listed, |&referent| self.posterior[referent])
    }

    pub fn likeliest_reading(&self) -> usize {
        let masses = &self.reading_posterior;
        (0..masses.len()).rev().max_by(|&a, &b| masses[a].total_cmp(&masses[b])).unwrap_or(0)
    }
}

/// What a landmark's node sends along its edge: its referents with their posteriors, without "nothing".
fn message(situation: &Situation, node: &Node) -> Vec<(Members, f64)> {
    let parsed = Parsed::of(node.clone());
    let inference = Inference::new(situation, &parsed, None);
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

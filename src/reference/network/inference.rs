//! Lays out the network of one expression, and sums it.

use super::configuration::Referents;
use super::likelihood::log_likelihood;
use super::prepared::Prepared;
use super::proposals::proposals;
use super::situation::Situation;
use super::space::Space;
use super::subnetworks::Subnetworks;
use super::{normalise, prior};
use crate::reference::graph::{Node, Number, Reading};
use crate::reference::order::highest_first;
use crate::reference::world::Members;

/// A landmark's referents are passed on down to this share of the best one's probability.
const LEAST_PASSED_ON: f64 = 1e-6;

/// The network of one expression.
pub struct Network<'a> {
    pub situation: &'a Situation<'a>,
    pub space: Space,
    /// Each reading, with its weight.
    pub readings: Vec<(f64, Prepared<'a>)>,
}

/// That network, solved.
pub struct Inference<'a> {
    pub network: Network<'a>,
    /// P(reading | words), if there are several.
    reading_posterior: Vec<f64>,
    /// P(D), by domain.
    pub domain_prior: Vec<f64>,
    /// P(D, X | words), by cell.
    pub joint: Vec<f64>,
    /// P(X | words), by referent.
    pub posterior: Vec<f64>,
}

impl<'a> Network<'a> {
    /// `learned_sets` gives the sets that learned words propose.
    pub fn new(
        situation: &'a Situation<'a>,
        readings: &[Reading],
        is_pronoun: bool,
        given: Option<Number>,
        learned_sets: &dyn Fn() -> Vec<Members>,
    ) -> Self {
        let prepare = |reading: &Reading| (reading.weight, Prepared::new(situation, &reading.node, given, situation));
        let readings: Vec<_> = readings.iter().map(prepare).collect();
        let mut proposed = Vec::new();
        if situation.configuration.referents == Referents::Open {
            for (_, reading) in &readings {
                proposed.extend(proposals(reading));
            }
            proposed.extend(learned_sets());
        }
        Self { situation, space: Space::new(situation, &proposed, is_pronoun), readings }
    }

    /// ln P(written words | x, d) by cell, summed over the readings; and, if there are several, each one's share of it.
    /// In logarithms, since a long expression multiplies many small numbers.
    pub fn written_likelihoods(&self) -> (Vec<f64>, Vec<Vec<f64>>) {
        if let [(_, only)] = &self.readings[..] {
            return (log_likelihood(only, &self.space), Vec::new());
        }
        let mut parts: Vec<Vec<f64>> = Vec::new();
        for (weight, reading) in &self.readings {
            parts.push(log_likelihood(reading, &self.space).iter().map(|cell| cell + weight.ln()).collect());
        }
        let mut totals = Vec::with_capacity(self.space.cells.len());
        for cell in 0..self.space.cells.len() {
            let highest = parts.iter().map(|part| part[cell]).fold(f64::MIN, f64::max);
            let total = highest + parts.iter().map(|part| (part[cell] - highest).exp()).sum::<f64>().ln();
            for part in &mut parts {
                part[cell] = (part[cell] - total).exp();
            }
            totals.push(total);
        }
        (totals, parts)
    }

    /// `learned` is ln P(learned words | x, d) by cell. It is empty if there are none.
    pub fn solve(self, learned: &[f64]) -> Inference<'a> {
        let (written, shares_by_reading) = self.written_likelihoods();
        let space = &self.space;
        let domain_prior = prior::of_domains(self.situation, space);
        let domains = space.domains.iter().zip(&domain_prior).map(|(listed, &prior)| (listed.cells.clone(), prior));
        let referent_prior = prior::of_referents(self.situation, space);
        let joint = prior::joint(written, learned, domains, &referent_prior, f64::NEG_INFINITY);

        let mass = |shares: &Vec<f64>| joint.iter().zip(shares).map(|(cell, share)| cell * share).sum();
        let reading_posterior = shares_by_reading.iter().map(mass).collect();
        let mut posterior = vec![0.0; space.referent_count()];
        for (&referent, part) in space.cells.iter().zip(&joint) {
            posterior[referent] += part;
        }
        Inference { network: self, reading_posterior, domain_prior, joint, posterior }
    }
}

impl<'a> Inference<'a> {
    /// Raises the posterior to a power. That changes how sure the answer is, and never which it is.
    pub fn calibrate(&mut self, power: f64) {
        for part in &mut self.posterior {
            *part = part.powf(power);
        }
        normalise(&mut self.posterior);
    }

    /// The referents whose posterior is at least `share` of the best one's, the best first. Ties keep the scene's order.
    pub fn ranked(&self, share: f64) -> Vec<usize> {
        let least = share * self.posterior.iter().copied().fold(0.0, f64::max);
        let listed = (0..self.posterior.len()).filter(|&referent| self.posterior[referent] >= least);
        highest_first(listed, |&referent| self.posterior[referent])
    }

    /// Of readings that are equally likely, the first.
    pub fn likeliest_reading(&self) -> &Prepared<'a> {
        let masses = &self.reading_posterior;
        let index = (0..masses.len()).rev().max_by(|&a, &b| masses[a].total_cmp(&masses[b])).unwrap_or(0);
        &self.network.readings[index].1
    }
}

impl Subnetworks for Situation<'_> {
    fn referents(&self, node: &Node) -> Vec<(Members, f64)> {
        let inference = Network::new(self, &node.readings(), node.is_pronoun(), None, &Vec::new).solve(&[]);
        let space = &inference.network.space;
        let ranked = inference.ranked(LEAST_PASSED_ON).into_iter().filter(|&referent| referent != space.nothing());
        ranked.map(|referent| (space.members(referent).into(), inference.posterior[referent])).collect()
    }

    fn fitting(&self, node: &Node) -> Members {
        Prepared::new(self, node, None, self).fitting
    }
}

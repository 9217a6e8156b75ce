//! The weights of P(D) and P(X | D), which training fits.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::normalise;
use super::salience::{Cues, FEATURES};

/// One for each origin of a listed domain, then its distance below the top of the list, and whether it is stale.
pub const DOMAIN_FEATURES: usize = 8;
/// Keeps ranks on the sigmoid's lower arm, where adding to a rank multiplies the odds.
const RANK_OFFSET: f64 = -14.0;

/// The weights of both priors.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// The ranker for other expressions, and the one for pronouns.
    pub rankers: [[f64; FEATURES.len()]; 2],
    /// Added to every rank.
    pub offset: f64,
    pub domains: [f64; DOMAIN_FEATURES],
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            rankers: [FEATURES.map(|(_, other, _)| other), FEATURES.map(|(.., pronoun)| pronoun)],
            offset: RANK_OFFSET,
            domains: [0.0, -1.5, 0.7, 2.0, -2.5, -1.0, -1.0, -1.0],
        }
    }
}

impl Weights {
    /// The paper's 1 / (1 + exp(-rank(x, θ))).
    pub fn strength(&self, cues: Cues, is_pronoun: bool) -> f64 {
        let rank = self.offset + cues.indices().map(|index| self.rankers[usize::from(is_pronoun)][index]).sum::<f64>();
        1.0 / (1.0 + (-rank).exp())
    }

    /// P(X | D) (section 5.5), from the `cues` of each referent, the referent of each cell, and the cells of each domain.
    pub fn referent_prior(
        &self,
        cues: &[Cues],
        is_pronoun: bool,
        cells: impl Iterator<Item = usize>,
        domains: impl Iterator<Item = Range<usize>>,
    ) -> Vec<f64> {
        let strengths: Vec<f64> = cues.iter().map(|&cues| self.strength(cues, is_pronoun)).collect();
        let mut prior: Vec<f64> = cells.map(|referent| strengths[referent]).collect();
        domains.for_each(|cells| normalise(&mut prior[cells]));
        prior
    }
}

pub fn domain_strength(features: &[f64; DOMAIN_FEATURES], weights: &Weights) -> f64 {
    features.iter().zip(weights.domains).map(|(value, weight)| value * weight).sum::<f64>().exp()
}

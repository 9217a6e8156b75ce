//! The weights of P(D) and P(X | D), which training fits.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::normalise;
use super::salience::{Cue, Cues, FEATURES};

/// One for each origin of a listed domain, then its distance below the top of the list, and whether it is stale.
pub const DOMAIN_FEATURES: usize = 8;
/// Keeps ranks on the sigmoid's lower arm, where adding to a rank multiplies the odds.
const RANK_OFFSET: f64 = -14.0;

/// The default's weight for each feature of a domain, set by judgement.
const DOMAIN_WEIGHTS: [f64; DOMAIN_FEATURES] = [
    0.0,  // the base domain
    -1.5, // objects that touch
    0.7,  // a set that was mentioned
    2.0,  // objects that were circled
    -2.5, // a complement
    -1.0, // a pair
    -1.0, // each step of salience below the top
    -1.0, // a stale domain
];

/// The paper's ranker before training. The paper does not print its weights, so these were set by judgement,
/// about halfway between the default's two rankers.
/// Ages of operations and of the mouse weigh a little less than 0, so a set whose members differ in age ranks just
/// below the best of them.
const PAPER_RANKER: [(Cue, f64); 17] = [
    (Cue::MentionLatest, 1.2),
    (Cue::MentionWithin10s, 0.8),
    (Cue::MentionWithin20s, 0.4),
    (Cue::MentionOlder, 0.1),
    (Cue::MentionNever, 0.0),
    (Cue::OperationNow, 2.2),
    (Cue::OperationLatest, 0.9),
    (Cue::OperationWithin10s, -0.1),
    (Cue::OperationWithin20s, -0.3),
    (Cue::OperationOlder, -0.4),
    (Cue::OperationNever, -0.5),
    (Cue::HoverNow, 2.1),
    (Cue::HoverLatest, 0.4),
    (Cue::HoverWithin10s, -0.1),
    (Cue::HoverWithin20s, -0.3),
    (Cue::HoverOlder, -0.4),
    (Cue::HoverNever, -0.5),
];

/// The weights of both priors.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// The ranker for other expressions, and the one for pronouns. The paper's network uses only the first.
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
            domains: DOMAIN_WEIGHTS,
        }
    }
}

impl Weights {
    /// The built-in weights of the paper's network.
    pub fn paper() -> Self {
        let mut ranker = [0.0; FEATURES.len()];
        for (cue, weight) in PAPER_RANKER {
            ranker[cue as usize] = weight;
        }
        Self { rankers: [ranker; 2], offset: RANK_OFFSET, domains: DOMAIN_WEIGHTS }
    }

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
        for cells in domains {
            normalise(&mut prior[cells]);
        }
        prior
    }
}

pub fn domain_strength(features: &[f64; DOMAIN_FEATURES], weights: &Weights) -> f64 {
    features.iter().zip(weights.domains).map(|(value, weight)| value * weight).sum::<f64>().exp()
}

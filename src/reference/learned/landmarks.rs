//! The learned relation: any one stretch of the words may be about a neighbour, and about where the target is from it.
//!
//! No corpus marks that stretch, so every stretch and every neighbour is summed over, in one pass along the words.

use super::features::Features;
use super::sections::Sections;
use super::subwords::Heard;
use crate::learning::matrix::{Matrix, dot};

/// Places in a vector's role section: how readily the stretch opens at the word or after it, closes at it or before it,
/// and how much the word describes the landmark rather than the relation.
pub const OPENS: usize = 1;
pub const OPENS_NEXT: usize = 2;
pub const CLOSES: usize = 3;
pub const CLOSES_PREVIOUS: usize = 4;
pub const NAMES_LANDMARK: usize = 5;

/// Before training, a stretch is unlikely, and more so for each word in it.
const OPENING_COST: f32 = 4.0;
const WORD_COST: f32 = 0.3;

#[cfg_attr(not(feature = "train"), allow(dead_code, reason = "training reads the rest"))]
pub struct Landmarks {
    /// By object, the factor by which landmarks raise its likelihood: 1 for the reading without one, plus the others.
    pub gains: Vec<f64>,
    /// By token.
    pub opens: Vec<f64>,
    pub closes: Vec<f64>,
    pub naming: Vec<f32>,
    /// By token and pair: the token's factor within a stretch, and the total of the stretches that have reached it.
    pub factors: Vec<f64>,
    pub reached: Vec<f64>,
}

fn bounded_exp(value: f32) -> f64 {
    value.clamp(-40.0, 40.0).exp().into()
}

impl Landmarks {
    pub fn new(sections: &Sections, heard: &Heard, features: &Features, vectors: &Matrix, by_bag: &Matrix) -> Self {
        let (tokens, pairs) = (&heard.tokens, &features.pairs[..]);
        let role = |token: Option<usize>, place: usize| {
            token
                .and_then(|token| tokens.get(token))
                .map_or(0.0, |token| vectors.row(token.as_landmark)[sections.role.start + place])
        };
        let each = 0..tokens.len();
        let opens: Vec<f64> = each
            .clone()
            .map(|at| bounded_exp(role(Some(at), OPENS) + role(at.checked_sub(1), OPENS_NEXT) - OPENING_COST))
            .collect();
        let closes: Vec<f64> =
            each.clone().map(|at| bounded_exp(role(Some(at), CLOSES) + role(Some(at + 1), CLOSES_PREVIOUS))).collect();
        let naming: Vec<f32> = each.map(|at| 1.0 / (1.0 + (-1.0 - role(Some(at), NAMES_LANDMARK)).exp())).collect();

        let size = tokens.len() * pairs.len();
        let (mut factors, mut reached) = (Vec::with_capacity(size), Vec::<f64>::with_capacity(size));
        let mut gains = vec![1.0; features.objects.rows()];
        for (at, token) in tokens.iter().enumerate() {
            let relation = &vectors.row(token.as_landmark)[sections.relation.clone()];
            let (of_target, of_landmark) = (by_bag.row(token.as_target), by_bag.row(token.as_landmark));
            for pair in pairs {
                // Within the stretch, the word no longer speaks of the target.
                let moved = naming[at] * of_landmark[pair.landmark] - of_target[pair.object];
                let factor = bounded_exp(moved + dot(relation, &pair.features) - WORD_COST);
                let before = if at == 0 { 0.0 } else { reached[reached.len() - pairs.len()] };
                let total = (factor * (before + opens[at])).min(1e100);
                gains[pair.object] += total * closes[at];
                factors.push(factor);
                reached.push(total);
            }
        }
        Self { gains, opens, closes, naming, factors, reached }
    }

    /// By token and pair, the total of the ways to finish a stretch from there. Times `reached`, it is that of all through there.
    pub fn remaining(&self) -> Vec<f64> {
        let pairs = self.reached.len() / self.closes.len().max(1);
        let mut remaining = vec![0.0; self.reached.len()];
        for index in (0..remaining.len()).rev() {
            let onward = remaining.get(index + pairs).map_or(0.0, |rest| rest * self.factors[index + pairs]);
            remaining[index] = (self.closes[index / pairs] + onward).min(1e100);
        }
        remaining
    }

    /// By token, the probability that it is in the stretch, if `object` is the target.
    pub fn membership(&self, features: &Features, object: usize) -> Vec<f64> {
        let (remaining, count) = (self.remaining(), features.pairs.len());
        let own =
            || features.pairs.iter().enumerate().filter(|(_, pair)| pair.object == object).map(|(index, _)| index);
        let through =
            |at: usize| own().map(|pair| self.reached[at * count + pair] * remaining[at * count + pair]).sum::<f64>();
        (0..self.closes.len()).map(|at| through(at) / self.gains[object]).collect()
    }
}

//! AdaBoost over subtree stumps.

use std::collections::BTreeMap;

use super::miner::{Found, Limits, Miner, gain};
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::paper::stumps::{Classifier, Ensemble, Stump};
use crate::anaphora::paper::subtrees::{LabelTree, Step};

const LIMITS: Limits = Limits { nodes: 6, children: 2, support: 4 };
/// BACT searches before every round. Here one search serves several, which choose among its best patterns.
const SEARCHES: usize = 60;
const PATTERNS_OF_A_SEARCH: usize = 200;
const ROUNDS_OF_A_SEARCH: usize = 50;
/// Each vote is this share of AdaBoost's own, which would chase the noise in the annotation.
const SHRINKAGE: f32 = 0.3;

/// Learns to tell the trees marked `true` from the rest. `name` spells a label.
pub fn boost(examples: Vec<(LabelTree, bool)>, name: &dyn Fn(Symbol) -> String) -> Classifier {
    let (trees, classes): (Vec<_>, Vec<_>) = examples.into_iter().unzip();
    let mut weights: Vec<f32> =
        classes.iter().map(|&class| if class { 1.0 } else { -1.0 } / trees.len() as f32).collect();
    let mut miner = Miner::new(&trees, LIMITS);
    let (mut bias, mut votes) = (0.0, BTreeMap::<Vec<Step>, f32>::new());
    for _ in 0..SEARCHES {
        let pool = miner.search(&weights, PATTERNS_OF_A_SEARCH);
        for _ in 0..ROUNDS_OF_A_SEARCH {
            let Some((found, vote)) = round(&pool, &mut weights) else { break };
            // A stump votes for its class if the pattern is there, and as much against it if not.
            bias -= vote;
            *votes.entry(found.pattern.clone()).or_default() += 2.0 * vote;
        }
    }
    let stumps = votes.into_iter().map(|(pattern, weight)| Stump {
        nodes: pattern.iter().map(|step| (step.depth, step.label.0)).collect(),
        text: spell_out(&pattern, name),
        weight,
    });
    Ensemble { bias, stumps: stumps.collect() }.into()
}

/// Takes the best stump, and shifts the weight onto the examples that it gets wrong. Returns it with its vote.
fn round<'a>(pool: &'a [Found], weights: &mut [f32]) -> Option<(&'a Found, f32)> {
    let total: f32 = weights.iter().sum();
    let matched =
        pool.iter().map(|found| (found, found.examples.iter().map(|&example| weights[example as usize]).sum()));
    let (found, matched): (_, f32) = matched.max_by(|a, b| gain(a.1, total).total_cmp(&gain(b.1, total)))?;
    let vote = SHRINKAGE * (2.0 * matched - total).clamp(-0.99, 0.99).atanh();
    let scale = |weight: &mut f32, [up, down]: [f32; 2]| *weight *= if *weight > 0.0 { up } else { down };
    let (everywhere, where_matched) = ([vote, -vote].map(f32::exp), [-2.0 * vote, 2.0 * vote].map(f32::exp));
    for weight in weights.iter_mut() {
        scale(weight, everywhere);
    }
    for &example in found.examples.iter() {
        scale(&mut weights[example as usize], where_matched);
    }
    let size: f32 = weights.iter().map(|weight| weight.abs()).sum();
    for weight in weights.iter_mut() {
        *weight /= size;
    }
    Some((found, vote))
}

/// Each node with its children in brackets, such as `L=•(L=left(は), L=φ)`.
fn spell_out(pattern: &[Step], name: &dyn Fn(Symbol) -> String) -> String {
    let mut text = String::new();
    let mut depth = 0;
    for step in pattern {
        if step.depth > depth {
            text.push('(');
        } else if step.depth > 0 {
            text.push_str(&(")".repeat(usize::from(depth - step.depth)) + ", "));
        }
        text.push_str(&name(step.label));
        depth = step.depth;
    }
    text + &")".repeat(depth.into())
}

//! A classifier of trees: a weighted vote of decision stumps, each of which looks for one subtree.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::subtrees::{LabelTree, Step};
use crate::anaphora::Pattern;
use crate::anaphora::features::symbols::Symbol;

/// A subtree and its vote.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stump {
    /// The depth and label of each node.
    pub nodes: Vec<(u8, u32)>,
    /// In readable form.
    pub text: String,
    /// Added to the score of a tree that has the subtree.
    pub weight: f32,
}

impl Stump {
    /// With its weight times `sign`.
    pub fn pattern(&self, sign: f32) -> Pattern {
        Pattern { pattern: self.text.clone(), weight: (sign * self.weight).into() }
    }
}

/// What a model file holds.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Ensemble {
    pub bias: f32,
    pub stumps: Vec<Stump>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Ensemble", into = "Ensemble")]
pub struct Classifier {
    pub ensemble: Ensemble,
    /// A trie of the patterns: from a prefix and a step to the longer prefix. 0 is the empty one.
    prefixes: FxHashMap<(usize, Step), usize>,
    /// For each prefix, the stump that it completes, and whether a longer pattern begins with it.
    endings: Vec<(Option<usize>, bool)>,
}

impl From<Ensemble> for Classifier {
    fn from(ensemble: Ensemble) -> Self {
        let (mut prefixes, mut endings) = (FxHashMap::default(), vec![(None, false)]);
        for (number, stump) in ensemble.stumps.iter().enumerate() {
            let mut prefix = 0;
            for &(depth, label) in &stump.nodes {
                endings[prefix].1 = true;
                prefix = *prefixes.entry((prefix, Step { depth, label: Symbol(label) })).or_insert_with(|| {
                    endings.push((None, false));
                    endings.len() - 1
                });
            }
            endings[prefix].0 = Some(number);
        }
        Self { ensemble, prefixes, endings }
    }
}

impl From<Classifier> for Ensemble {
    fn from(classifier: Classifier) -> Self {
        classifier.ensemble
    }
}

impl Classifier {
    /// Positive for the positive class.
    pub fn score(&self, tree: &LabelTree) -> f32 {
        self.ensemble.bias + self.matches(tree).map(|stump| stump.weight).sum::<f32>()
    }

    /// The stumps that match, with their weights times `sign`.
    pub fn explain(&self, tree: &LabelTree, sign: f32) -> impl Iterator<Item = Pattern> {
        self.matches(tree).map(move |stump| stump.pattern(sign))
    }

    pub fn is_sound(&self) -> bool {
        self.ensemble.stumps.iter().map(|stump| stump.weight).chain([self.ensemble.bias]).all(|vote| vote.abs() < 1e4)
    }

    fn matches(&self, tree: &LabelTree) -> impl Iterator<Item = &Stump> + use<'_> {
        let (mut found, mut open, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let mut try_step = |open: &mut Vec<_>, prefix: usize, step: Step, node: u8| {
            let Some(&longer) = self.prefixes.get(&(prefix, step)) else { return };
            let (stump, goes_on) = self.endings[longer];
            found.extend(stump);
            if goes_on && seen.insert((longer, node)) {
                open.push((longer, node, step.depth));
            }
        };
        for (step, node) in tree.roots() {
            try_step(&mut open, 0, step, node);
        }
        while let Some((prefix, last, depth)) = open.pop() {
            tree.extend(last, depth, |step, node| try_step(&mut open, prefix, step, node));
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|number| &self.ensemble.stumps[number])
    }
}

//! Finds the subtrees that best separate weighted examples, by branch and bound, as BACT does.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::anaphora::paper::subtrees::{LabelTree, Step};

/// Which patterns are considered.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub nodes: usize,
    /// Of any one node.
    pub children: usize,
    /// The fewest examples that must have the pattern.
    pub support: usize,
}

/// A pattern that the search found.
#[derive(Debug, Clone)]
pub struct Found {
    pub pattern: Vec<Step>,
    /// The examples that have it.
    pub examples: Vec<u32>,
}

/// Keeps the part of the space of patterns that it has explored, since the next search visits much the same.
pub struct Miner<'a> {
    trees: &'a [LabelTree],
    limits: Limits,
    roots: Vec<Branch>,
}

/// A node of an example. There are millions, so it is packed: the example's number, then a byte for the node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence(u32);

impl Occurrence {
    fn new(example: u32, node: u8) -> Self {
        Self(example << u8::BITS | u32::from(node))
    }

    fn example(self) -> u32 {
        self.0 >> u8::BITS
    }

    fn node(self) -> u8 {
        self.0 as u8
    }
}

struct Branch {
    step: Step,
    /// Where the pattern's last node is. Sorted.
    occurrences: Vec<Occurrence>,
    /// `None` until the search first goes further.
    children: Option<Vec<Branch>>,
}

struct Search<'a> {
    trees: &'a [LabelTree],
    limits: Limits,
    weights: &'a [f32],
    total: f32,
    count: usize,
    pattern: Vec<Step>,
    /// By gain, whose bits sort as it does. Of patterns with the same gain and support, one is enough.
    best: BTreeMap<(u32, usize), Found>,
}

/// How far the stump "has the pattern" or its opposite is from chance, given the sum of the signed weights of the
/// examples that have it and of all.
pub fn gain(matched: f32, total: f32) -> f32 {
    (2.0 * matched - total).abs()
}

impl<'a> Miner<'a> {
    pub fn new(trees: &'a [LabelTree], limits: Limits) -> Self {
        let mut occurrences: FxHashMap<Step, Vec<Occurrence>> = FxHashMap::default();
        for (tree, example) in trees.iter().zip(0u32..) {
            for (step, node) in tree.roots() {
                occurrences.entry(step).or_default().push(Occurrence::new(example, node));
            }
        }
        Self { trees, limits, roots: branches(occurrences, limits) }
    }

    /// The `count` patterns with the highest gain, best first. A weight is negative for a negative example.
    pub fn search(&mut self, weights: &[f32], count: usize) -> Vec<Found> {
        let (trees, limits, total) = (self.trees, self.limits, weights.iter().sum());
        let mut search = Search { trees, limits, weights, total, count, pattern: Vec::new(), best: BTreeMap::new() };
        search.visit(&mut self.roots);
        search.best.into_values().rev().collect()
    }
}

impl Search<'_> {
    /// Siblings are all rated before any is extended, so that the bound has a high gain to beat.
    fn visit(&mut self, branches: &mut [Branch]) {
        let bounds: Vec<f32> = branches.iter().map(|branch| self.rate(branch)).collect();
        for (branch, bound) in branches.iter_mut().zip(bounds) {
            if bound > self.gain_to_beat() && self.pattern.len() + 1 < self.limits.nodes {
                self.pattern.push(branch.step);
                let children = branch.children.get_or_insert_with(|| self.extend(&branch.occurrences));
                self.visit(children);
                self.pattern.pop();
            }
        }
    }

    /// Keeps the pattern if it is among the best. Returns the most that a larger one could gain: at best, that keeps
    /// every example of one class and loses all of the other.
    fn rate(&mut self, branch: &Branch) -> f32 {
        let (mut positive, mut negative, mut support) = (0.0, 0.0, 0);
        for weight in examples(&branch.occurrences).map(|example| self.weights[example as usize]) {
            positive += weight.max(0.0);
            negative += weight.min(0.0);
            support += 1;
        }
        let own = gain(positive + negative, self.total);
        if own > self.gain_to_beat() {
            let pattern = [&self.pattern[..], &[branch.step]].concat();
            let found = self
                .best
                .entry((own.to_bits(), support))
                .or_insert(Found { pattern: Vec::new(), examples: Vec::new() });
            if found.pattern.is_empty() || pattern.len() < found.pattern.len() {
                *found = Found { pattern, examples: examples(&branch.occurrences).collect() };
            }
            if self.best.len() > self.count {
                self.best.pop_first();
            }
        }
        (2.0 * positive - self.total).max(self.total - 2.0 * negative)
    }

    fn gain_to_beat(&self) -> f32 {
        let worst = self.best.keys().next().filter(|_| self.best.len() == self.count);
        worst.map_or(0.0, |&(bits, _)| f32::from_bits(bits))
    }

    /// The rightmost extensions of the current pattern.
    fn extend(&self, occurrences: &[Occurrence]) -> Vec<Branch> {
        let last_depth = self.pattern.last().map_or(0, |step| step.depth);
        let has_room: Vec<bool> = (0..=last_depth + 1)
            .map(|depth| {
                let since_parent = self.pattern.iter().rev().take_while(|step| step.depth >= depth);
                since_parent.filter(|step| step.depth == depth).count() < self.limits.children
            })
            .collect();
        let mut longer: FxHashMap<Step, Vec<Occurrence>> = FxHashMap::default();
        for &occurrence in occurrences.iter().filter(|_| has_room[1..].contains(&true)) {
            self.trees[occurrence.example() as usize].extend(occurrence.node(), last_depth, |step, node| {
                if has_room[usize::from(step.depth)] {
                    longer.entry(step).or_default().push(Occurrence::new(occurrence.example(), node));
                }
            });
        }
        branches(longer, self.limits)
    }
}

fn branches(occurrences: FxHashMap<Step, Vec<Occurrence>>, limits: Limits) -> Vec<Branch> {
    let frequent = occurrences.into_iter().filter(|(_, occurrences)| examples(occurrences).count() >= limits.support);
    let mut branches: Vec<_> =
        frequent.map(|(step, occurrences)| Branch { step, occurrences, children: None }).collect();
    for branch in &mut branches {
        branch.occurrences.sort_unstable();
        branch.occurrences.dedup();
        branch.occurrences.shrink_to_fit();
    }
    branches.sort_unstable_by_key(|branch| branch.step);
    branches
}

fn examples(occurrences: &[Occurrence]) -> impl Iterator<Item = u32> {
    occurrences.chunk_by(|a, b| a.example() == b.example()).map(|run| run[0].example())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::anaphora::features::symbols::Symbol;
    use crate::anaphora::paper::stumps::{Classifier, Ensemble, Stump};

    fn random_nodes(random: &mut StdRng) -> Vec<Step> {
        let mut depth = 0;
        let node = |index| {
            depth = if index == 0 { 0 } else { random.random_range(1..=depth + 1) };
            Step { depth, label: Symbol(random.random_range(0..3)) }
        };
        (0..8).map(node).collect()
    }

    fn tree_of(nodes: &[Step]) -> LabelTree {
        let mut tree = LabelTree::default();
        for node in nodes.iter() {
            tree.push(node.depth, node.label);
        }
        tree
    }

    /// Every set of nodes in which all but the first have their parent.
    fn every_subtree(nodes: &[Step], limits: Limits) -> BTreeSet<Vec<Step>> {
        let parent = |node: usize| (0..node).rfind(|&before| nodes[before].depth < nodes[node].depth);
        let subsets =
            (1..1u32 << nodes.len()).map(|bits| (0..nodes.len()).filter(|node| bits >> node & 1 == 1).collect());
        let is_subtree = |set: &Vec<usize>| {
            let children = |node| set.iter().filter(|&&child| parent(child) == Some(node)).count();
            set.len() <= limits.nodes
                && set[1..].iter().all(|&node| parent(node).is_some_and(|parent| set.contains(&parent)))
                && set.iter().all(|&node| children(node) <= limits.children)
        };
        let pattern = |set: Vec<usize>| {
            set.iter().map(|&node| Step { depth: nodes[node].depth - nodes[set[0]].depth, ..nodes[node] }).collect()
        };
        subsets.filter(is_subtree).map(pattern).collect()
    }

    #[test]
    fn finds_the_same_best_patterns_as_brute_force() {
        let mut random = StdRng::seed_from_u64(1);
        for case in 0..60 {
            let limits = Limits { nodes: [3, 5, 8][case % 3], children: [2, 8][case % 2], support: 1 + case / 30 };
            let examples: Vec<_> = (0..12).map(|_| random_nodes(&mut random)).collect();
            let mut supports: BTreeMap<Vec<Step>, Vec<u32>> = BTreeMap::new();
            for (nodes, example) in examples.iter().zip(0..) {
                every_subtree(nodes, limits)
                    .into_iter()
                    .for_each(|tree| supports.entry(tree).or_default().push(example));
            }
            supports.retain(|_, examples| examples.len() >= limits.support);
            let trees: Vec<_> = examples.iter().map(|nodes| tree_of(nodes)).collect();
            let mut miner = Miner::new(&trees, limits);
            // Later searches reuse what earlier ones explored. Whole weights make the sums exact.
            for count in [1, 1, 5] {
                let weights: Vec<f32> = (0..12).map(|_| random.random_range(-999..999) as f32).collect();
                let rank = |examples: &Vec<u32>| {
                    let matched = examples.iter().map(|&example| weights[example as usize]).sum();
                    gain(matched, weights.iter().sum()) as u32
                };
                let expected: BTreeSet<_> =
                    supports.values().map(|examples| (rank(examples), examples.len())).collect();
                let expected: Vec<_> = expected.into_iter().rev().take(count).map(|(gain, _)| gain).collect();
                let found = miner.search(&weights, count);
                assert_eq!(found.iter().map(|found| rank(&found.examples)).collect::<Vec<_>>(), expected);
                for found in found.iter() {
                    assert_eq!(found.examples, supports[&found.pattern]);
                }
            }
        }
    }

    #[test]
    fn a_classifier_matches_exactly_the_subtrees_of_a_tree() {
        let mut random = StdRng::seed_from_u64(2);
        let limits = Limits { nodes: 5, children: 5, support: 1 };
        for _ in 0..50 {
            let (first, second) = (random_nodes(&mut random), random_nodes(&mut random));
            let (patterns, present) = (every_subtree(&first, limits), every_subtree(&second, limits));
            let stump = |pattern: &Vec<Step>| Stump {
                nodes: pattern.iter().map(|step| (step.depth, step.label.0)).collect(),
                text: format!("{pattern:?}"),
                weight: 1.0,
            };
            let classifier = Classifier::from(Ensemble { bias: 0.0, stumps: patterns.iter().map(stump).collect() });
            let matched: Vec<_> = classifier.explain(&tree_of(&second), 1.0).map(|found| found.pattern).collect();
            assert_eq!(matched, patterns.intersection(&present).map(|pattern| stump(pattern).text).collect::<Vec<_>>());
        }
    }
}

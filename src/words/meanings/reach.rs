//! The nodes that some words reach, and where two such sets meet.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, WEIGHT_STEPS};

/// A weaker path is not followed, and a weaker fit is none.
const MIN_WEIGHT: f32 = 0.1;
/// A word leads to its entry in EDICT, and that to synsets.
const SAME_STEPS: usize = 2;
/// For each word. It ends the walk in a file that has circles; a word of the shipped file needs far fewer.
const MAX_EDGES_FOLLOWED: usize = 2_000;

/// Where a word stands. "Fruit" is a fair name for an apple, and "apple" a poorer one for a fruit.
#[derive(Clone, Copy)]
pub enum Side {
    Said,
    Label,
}

impl Side {
    fn weight(self, edge: &Edge) -> f32 {
        let steps = match self {
            Self::Said => edge.from_said,
            Self::Label => edge.from_label,
        };
        f32::from(steps) / f32::from(WEIGHT_STEPS)
    }
}

/// The best paths to a node.
#[derive(Debug, Clone, Copy, Default)]
struct Weights {
    /// By `same` edges alone.
    same: f32,
    /// By any edges.
    any: f32,
}

/// Nodes in order.
#[derive(Debug, Clone)]
pub struct Reach(Vec<(u32, Weights)>);

impl Reach {
    /// Walks from each word, starting at its weight.
    pub fn of(graph: &Graph, words: &[(u32, f32)], side: Side) -> Self {
        let mut reached = FxHashMap::<u32, Weights>::default();
        // A node, the path's weight, and how many `same` edges it has if it has no others.
        let mut open: Vec<(u32, f32, Option<usize>)> =
            words.iter().map(|&(word, weight)| (word, weight, Some(0))).collect();
        let mut edges_left = MAX_EDGES_FOLLOWED * words.len();
        while let Some((node, weight, same_steps)) = open.pop() {
            if weight < MIN_WEIGHT {
                continue;
            }
            let best = reached.entry(node).or_default();
            let mut follow = |edges: &[Edge], same_steps| {
                let edges = &edges[..edges.len().min(edges_left)];
                edges_left -= edges.len();
                open.extend(edges.iter().map(|edge| (edge.to, weight * side.weight(edge), same_steps)));
            };
            if let Some(steps) = same_steps {
                best.same = best.same.max(weight);
                if steps < SAME_STEPS {
                    follow(graph.same.of(node), Some(steps + 1));
                }
            }
            if weight > best.any {
                best.any = weight;
                follow(graph.related.of(node), None);
            }
        }
        let mut nodes: Vec<_> = reached.into_iter().collect();
        nodes.sort_unstable_by_key(|&(node, _)| node);
        Self(nodes)
    }

    /// The best path between the two. One of them must mean the node where they meet, so siblings do not fit: a spoon
    /// and a fork both reach cutlery, but neither means it.
    pub fn meeting(&self, other: &Self) -> f32 {
        let (mut ours, mut theirs, mut best) = (&self.0[..], &other.0[..], 0f32);
        while let ([(our_node, our), our_rest @ ..], [(their_node, their), their_rest @ ..]) = (ours, theirs) {
            match our_node.cmp(their_node) {
                Ordering::Less => ours = our_rest,
                Ordering::Greater => theirs = their_rest,
                Ordering::Equal => {
                    best = best.max(our.same * their.any).max(our.any * their.same);
                    (ours, theirs) = (our_rest, their_rest);
                }
            }
        }
        if best < MIN_WEIGHT { 0.0 } else { best }
    }
}

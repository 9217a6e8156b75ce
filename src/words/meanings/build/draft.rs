//! The graph while it is being built, with nodes known by name.

use rustc_hash::FxHashMap;

use crate::words::meanings::graph::{Edge, Role, Stored, StoredEdges, WEIGHT_STEPS};

/// Words come first in this order, as the file needs.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    /// Folded.
    Word(String),
    /// A sense of the word file.
    Listed(String),
    Synset(usize),
    Entry(usize),
}

#[derive(Default)]
pub struct Node {
    pub role: Role,
    pub is_uninflected: bool,
    same: Vec<Edge>,
    related: Vec<Edge>,
}

#[derive(Default)]
pub struct Draft {
    numbers: FxHashMap<Name, u32>,
    nodes: Vec<Node>,
}

impl Draft {
    pub fn has(&self, name: &Name) -> bool {
        self.numbers.contains_key(name)
    }

    /// The node of this name, which is added if it is new.
    pub fn node(&mut self, name: &Name) -> &mut Node {
        let number = self.number(name);
        &mut self.nodes[number as usize]
    }

    fn number(&mut self, name: &Name) -> u32 {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        let number = self.nodes.len() as u32;
        self.nodes.push(Node::default());
        self.numbers.insert(name.clone(), number);
        number
    }

    pub fn add_same(&mut self, from: &Name, to: &Name, weight: f32) {
        let edge = self.edge(to, [weight; 2]);
        keep_best(&mut self.node(from).same, edge);
    }

    /// `weights` are those from what was said, and from a label.
    pub fn add_related(&mut self, from: &Name, to: &Name, weights: [f32; 2]) {
        let edge = self.edge(to, weights);
        keep_best(&mut self.node(from).related, edge);
    }

    fn edge(&mut self, to: &Name, weights: [f32; 2]) -> Edge {
        let [from_said, from_label] = weights.map(|weight| (weight * f32::from(WEIGHT_STEPS)).round() as u8);
        Edge { to: self.number(to), from_said, from_label }
    }

    pub fn into_stored(self) -> Stored {
        let mut sorted: Vec<(Name, u32)> = self.numbers.into_iter().collect();
        sorted.sort_unstable();
        let mut places = vec![0; sorted.len()];
        for (place, (_, number)) in sorted.iter().enumerate() {
            places[*number as usize] = place as u32;
        }
        let mut stored = Stored::default();
        for (name, number) in sorted {
            let node = &self.nodes[number as usize];
            if let Name::Word(word) = name {
                stored.words.extend([&word, "\n"]);
                stored.roles.push(node.role);
                stored.uninflected.extend(node.is_uninflected.then_some(places[number as usize]));
            }
            store(&node.same, &places, &mut stored.same);
            store(&node.related, &places, &mut stored.related);
        }
        stored
    }
}

fn keep_best(edges: &mut Vec<Edge>, edge: Edge) {
    match edges.iter_mut().find(|known| known.to == edge.to) {
        Some(known) => {
            known.from_said = known.from_said.max(edge.from_said);
            known.from_label = known.from_label.max(edge.from_label);
        }
        None => edges.push(edge),
    }
}

/// Appends one node's edges, or the strongest of them if there are too many.
fn store(edges: &[Edge], places: &[u32], stored: &mut StoredEdges) {
    let mut edges: Vec<Edge> = edges.iter().map(|edge| Edge { to: places[edge.to as usize], ..*edge }).collect();
    // The walk takes the last edge first, and revisits least if that is the strongest.
    edges.sort_by_key(|edge| (edge.from_said, edge.to));
    let kept = &edges[edges.len().saturating_sub(u8::MAX.into())..];
    stored.counts.push(kept.len() as u8);
    stored.edges.extend(kept);
}

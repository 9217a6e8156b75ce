//! Folded words, searched by prefix: a trie.

use rustc_hash::FxHashMap;

use super::fold::Letter;

/// A word, or the beginning of one.
#[derive(Debug, Clone)]
struct Node<T> {
    value: Option<T>,
    /// The first letter that was seen to follow it, and that longer node. Most nodes have no other.
    next: Option<(char, usize)>,
}

#[derive(Debug, Clone)]
pub struct Trie<T> {
    /// The first is the empty word.
    nodes: Vec<Node<T>>,
    /// From a node by any other letter.
    branches: FxHashMap<(usize, char), usize>,
}

impl<T> Trie<T> {
    pub fn new() -> Self {
        Self { nodes: vec![Node { value: None, next: None }], branches: FxHashMap::default() }
    }

    fn step(&self, node: usize, letter: char) -> Option<usize> {
        let (first, next) = self.nodes[node].next?;
        if letter == first { Some(next) } else { self.branches.get(&(node, letter)).copied() }
    }

    fn grow(&mut self, node: usize, letter: char) -> usize {
        let added = self.nodes.len();
        self.nodes.push(Node { value: None, next: None });
        match self.nodes[node].next {
            None => self.nodes[node].next = Some((letter, added)),
            Some(_) => drop(self.branches.insert((node, letter), added)),
        }
        added
    }

    /// Adds a word, and returns what it meant before.
    pub fn insert(&mut self, folded: &str, value: T) -> Option<T> {
        let end =
            folded.chars().fold(0, |node, letter| self.step(node, letter).unwrap_or_else(|| self.grow(node, letter)));
        self.nodes[end].value.replace(value)
    }

    pub fn get(&self, folded: &str) -> Option<&T> {
        self.nodes[folded.chars().try_fold(0, |node, letter| self.step(node, letter))?].value.as_ref()
    }

    /// Every word that `letters` begin with, and its length.
    pub fn prefixes<'a>(&'a self, letters: &[Letter]) -> impl Iterator<Item = (usize, &'a T)> {
        let nodes = letters.iter().scan(0, |node, letter| {
            *node = self.step(*node, letter.folded)?;
            Some(*node)
        });
        nodes.enumerate().filter_map(|(index, node)| Some((index + 1, self.nodes[node].value.as_ref()?)))
    }
}

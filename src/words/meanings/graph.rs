//! The graph of words and senses, and its file.
//!
//! The first nodes are the words, in sorted order. The rest are senses: WordNet's synsets, EDICT's entries and the
//! lines of the word file.

use serde::{Deserialize, Serialize};

use crate::model_file::Format;
use crate::{ErrorCode, Result};

pub const FORMAT: Format = Format { kind: "meanings", version: 1 };

/// A weight is stored as a whole number of these steps.
pub const WEIGHT_STEPS: u8 = 20;

/// What a word does in a label.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Plain,
    /// Mostly an English verb, so that a label which begins with it is a command.
    Verb,
    /// Several words that a dictionary has together, but that are no compound: "blue sky", "go to".
    Phrase,
    /// A noun that says little beside another: "button" in "search button".
    Generic,
    /// A word of grammar: "the", を.
    Filler,
    /// An English preposition. The head of a label comes before it.
    Preposition,
    /// "Don't" or しない. A label that has one says the opposite of its other words.
    Negation,
}

impl Role {
    /// Whether it is a word to look for in what someone said.
    pub fn can_be_said(self) -> bool {
        matches!(self, Self::Plain | Self::Verb | Self::Generic)
    }
}

/// An edge, with its weight in [`WEIGHT_STEPS`] when it is followed from what was said, and from a label.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Edge {
    pub to: u32,
    pub from_said: u8,
    pub from_label: u8,
}

/// The edges of every node, in the order of the nodes.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct StoredEdges {
    pub counts: Vec<u8>,
    pub edges: Vec<Edge>,
}

/// What the file holds.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Stored {
    /// Folded and sorted, each followed by a line break.
    pub words: String,
    pub roles: Vec<Role>,
    /// Sorted. Words whose ending is not an inflection, such as "news".
    pub uninflected: Vec<u32>,
    pub same: StoredEdges,
    pub related: StoredEdges,
}

pub struct Edges {
    /// Where each node's edges start, and then where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Edges {
    fn checked(StoredEdges { counts, edges }: StoredEdges, node_count: usize) -> Option<Self> {
        let mut starts = Vec::with_capacity(counts.len() + 1);
        let mut end = 0u32;
        starts.push(end);
        for &count in &counts {
            end = end.checked_add(count.into())?;
            starts.push(end);
        }
        let is_valid =
            |edge: &Edge| (edge.to as usize) < node_count && edge.from_said.max(edge.from_label) <= WEIGHT_STEPS;
        let is_whole = counts.len() == node_count && end as usize == edges.len() && edges.iter().all(is_valid);
        is_whole.then_some(Self { starts, edges })
    }

    pub fn of(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

pub struct Graph {
    words: String,
    /// The byte at which each word starts.
    word_starts: Vec<u32>,
    roles: Vec<Role>,
    uninflected: Vec<u32>,
    /// To what a node means itself: from a word to its senses, and from an entry of EDICT to synsets.
    pub same: Edges,
    /// To what a node can stand for: its hypernyms, its translations, or what an icon shows.
    pub related: Edges,
}

impl Graph {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = || ErrorCode::InvalidModel.because("meanings model: the file is damaged (its parts disagree)");
        Self::checked(FORMAT.read(bytes)?).ok_or_else(damaged)
    }

    fn checked(Stored { words, roles, uninflected, same, related }: Stored) -> Option<Self> {
        let mut word_starts = Vec::with_capacity(roles.len());
        let (mut start, mut previous) = (0, "");
        for word in words.split_terminator('\n') {
            if word <= previous {
                return None;
            }
            word_starts.push(start as u32);
            (start, previous) = (start + word.len() + 1, word);
        }
        let node_count = same.counts.len();
        if word_starts.len() != roles.len() || roles.len() > node_count || !uninflected.is_sorted() {
            return None;
        }
        let (same, related) = (Edges::checked(same, node_count)?, Edges::checked(related, node_count)?);
        Some(Self { words, word_starts, roles, uninflected, same, related })
    }

    pub fn word_count(&self) -> usize {
        self.roles.len()
    }

    pub fn role(&self, word: u32) -> Role {
        self.roles[word as usize]
    }

    pub fn is_uninflected(&self, word: u32) -> bool {
        self.uninflected.binary_search(&word).is_ok()
    }

    pub fn find(&self, folded: &str) -> Option<u32> {
        let (word, spelling) = self.first_from(folded)?;
        (spelling == folded.as_bytes()).then_some(word)
    }

    /// Whether some word begins with `folded`.
    pub fn has_prefix(&self, folded: &str) -> bool {
        self.first_from(folded).is_some_and(|(_, spelling)| spelling.starts_with(folded.as_bytes()))
    }

    /// The first word that does not sort before `folded`.
    fn first_from(&self, folded: &str) -> Option<(u32, &[u8])> {
        let spelling = |start: u32| {
            self.words.as_bytes()[start as usize..].split(|&byte| byte == b'\n').next().unwrap_or_default()
        };
        let word = self.word_starts.partition_point(|&start| spelling(start) < folded.as_bytes());
        Some((word as u32, spelling(*self.word_starts.get(word)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_words() -> Stored {
        let edges = |to| StoredEdges { counts: vec![1, 0], edges: vec![Edge { to, from_said: 20, from_label: 20 }] };
        Stored {
            words: "a\nb\n".into(),
            roles: vec![Role::Plain; 2],
            uninflected: vec![],
            same: edges(1),
            related: edges(0),
        }
    }

    #[test]
    fn refuses_parts_that_disagree() {
        assert_eq!(Graph::from_bytes(&FORMAT.write(&two_words())).unwrap().find("b"), Some(1));
        let damages: [fn(&mut Stored); 8] = [
            |stored| stored.words = "b\na\n".into(),
            |stored| stored.words = "a\n".into(),
            |stored| (stored.words, stored.roles) = ("a\nb\nc\n".into(), vec![Role::Plain; 3]),
            |stored| stored.uninflected = vec![1, 0],
            |stored| stored.same.edges[0].to = 2,
            |stored| stored.same.counts[1] = 1,
            |stored| stored.related.counts = vec![1],
            |stored| stored.related.edges[0].from_label = 21,
        ];
        for (index, damage) in damages.iter().enumerate() {
            let mut stored = two_words();
            damage(&mut stored);
            let refusal = Graph::from_bytes(&FORMAT.write(&stored)).err();
            assert_eq!(refusal.map(|error| error.code), Some(ErrorCode::InvalidModel), "damage {index}");
        }
    }
}

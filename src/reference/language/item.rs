//! The units that the grammar works on.

use std::sync::Arc;

use super::senses::{Mark, Sense};
use crate::reference::graph::{Axis, Concept, Relation, Word};
use crate::scene::Point;

/// A token that counts, with its text.
#[derive(Debug, Clone)]
pub struct Item {
    pub sense: Sense,
    pub text: Arc<str>,
    pub head_final: bool,
    pub wordings: u32,
}

impl Item {
    pub fn is(&self, mark: Mark) -> bool {
        self.sense == Sense::Mark(mark)
    }

    pub fn is_joiner(&self) -> bool {
        matches!(self.sense, Sense::Mark(Mark::And | Mark::Or | Mark::Nor))
    }

    /// Whether it takes a noun phrase: a relation or a denial.
    pub fn is_relation(&self) -> bool {
        matches!(self.sense, Sense::Relation(_) | Sense::Mark(Mark::Not))
    }

    pub fn is_head(&self) -> bool {
        self.sense.concept().is_some_and(Concept::is_head)
    }

    /// A head that says what kind of thing is meant.
    pub fn is_noun(&self) -> bool {
        self.is_head() && self.sense.concept() != Some(&Concept::Object)
    }

    pub fn is_named(&self) -> bool {
        self.sense.concept().is_some_and(Concept::is_named)
    }

    pub fn is_demonstrative(&self) -> bool {
        matches!(self.sense.concept(), Some(Concept::Demonstrative(_)))
    }

    /// The word that it is on its own.
    pub fn word(&self) -> Option<Word> {
        let concepts = match &self.sense {
            Sense::Concepts(concepts) => concepts.clone(),
            Sense::Direction(direction) => Arc::new([Concept::Toward(Axis::Direction(*direction))]),
            Sense::Number(count) => Arc::new([Concept::Count(*count)]),
            Sense::Relation(_) | Sense::Mark(_) => return None,
        };
        Some(Word { text: self.text.clone(), concepts, wordings: self.wordings })
    }

    /// A side, also where the word would take a landmark: the "left of" in "second from the left of the triangles".
    pub fn direction(&self) -> Option<Point> {
        match self.sense {
            Sense::Direction(direction) | Sense::Relation(Relation::Direction(direction)) => Some(direction),
            _ => None,
        }
    }

    pub fn axis(&self) -> Option<Axis> {
        if let Sense::Relation(Relation::Deeper(sign)) = self.sense {
            return Some(Axis::Depth(sign));
        }
        self.direction().map(Axis::Direction).or_else(|| self.sense.concept()?.axis())
    }
}

/// Whether there is a noun or a pronoun among the items.
pub fn names_something(items: &[Item]) -> bool {
    items.iter().any(|item| item.is_head() || item.is_demonstrative())
}

/// The nearest item before or after `at` that is not の.
pub fn neighbour(items: &[Item], at: usize, after: bool) -> Option<(usize, &Item)> {
    let counts = |(_, item): &(usize, &Item)| !item.is(Mark::Link);
    if after {
        items.iter().enumerate().skip(at + 1).find(counts)
    } else {
        items[..at].iter().enumerate().rfind(counts)
    }
}

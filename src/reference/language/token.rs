//! One sense of one word of an expression.

use std::ops::Range;
use std::sync::Arc;

use super::senses::{Mark, Sense};
use crate::reference::graph::{Concept, Name};
use crate::words::fold::Script;
use crate::words::labels::Role;

/// A word with several senses gives several tokens, the later ones without bytes.
#[derive(Debug, Clone)]
pub struct Token {
    /// `None` for an unknown word.
    pub sense: Option<Sense>,
    pub bytes: Range<usize>,
    pub head_final: bool,
    pub wordings: u32,
    /// Of its first letter.
    pub script: Script,
    pub source: Source,
    /// Where a label has the word, though the grammar takes it for something else.
    pub hint: Option<Arc<Name>>,
}

/// Why the text was cut there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Lexicon,
    /// It is a label of the scene, or a part of one. The lexicon may have it too.
    Label(Role),
    Unknown,
}

impl Token {
    pub fn is(&self, mark: Mark) -> bool {
        self.sense == Some(Sense::Mark(mark))
    }

    pub fn concept(&self) -> Option<&Concept> {
        self.sense.as_ref()?.concept()
    }

    pub fn is_plural_suffix(&self) -> bool {
        self.bytes.is_empty() && self.concept() == Some(&Concept::Plural)
    }

    /// Whether the word means nothing here: it is unknown, or a name that fits no object.
    pub fn is_unknown(&self) -> bool {
        match &self.sense {
            None => self.hint.is_none(),
            Some(Sense::Concepts(concepts)) => matches!(&concepts[..], [Concept::Name(name)] if !name.is_found()),
            Some(_) => false,
        }
    }
}

//! The input of the conversion.

use crate::syntax::Relation;

/// A word as another tool wrote it. A tag that it lacks is empty.
#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    pub text: &'a str,
    pub lemma: &'a str,
    /// The part of speech and its first two subdivisions.
    pub tags: [&'a str; 3],
    pub conjugation: &'a str,
    pub form: &'a str,
    /// The index of a token. The heads form no cycle.
    pub head: Option<usize>,
    pub relation: Relation,
    pub begins_bunsetsu: bool,
    pub space_after: &'a str,
}

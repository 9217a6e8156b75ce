//! Sizes past which input is refused. Lengths of text are in UTF-16 units.

pub use crate::scene::limits::*;

/// Characters in an expression.
pub const MAX_EXPRESSION_CHARS: usize = 2_000;
/// Characters in an utterance.
pub const MAX_UTTERANCE_CHARS: usize = 20_000;
/// Relations, negations and conjunctions within one another.
pub const MAX_NESTING: usize = 12;
/// The words in all readings of an expression, times the objects: each such pair has a fit to work out and keep.
pub const MAX_FITS: usize = 10_000_000;
/// Cursors and hands in a dialogue.
pub const MAX_HANDS: usize = 256;
/// Words in a lexicon, after its patterns are expanded.
pub const MAX_LEXICON_WORDS: usize = 200_000;
/// Bytes in a lexicon file, and again in all the patterns that it expands to.
pub const MAX_LEXICON_BYTES: usize = 8_000_000;

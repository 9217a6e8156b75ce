//! Sizes past which input is refused. Lengths of text are in UTF-16 units.

pub use crate::scene::limits::*;
pub use crate::words::file::{MAX_LEXICON_BYTES, MAX_LEXICON_WORDS};

/// Characters in an expression.
pub const MAX_EXPRESSION_CHARS: usize = 2_000;
/// Relations, negations and conjunctions within one another.
pub const MAX_NESTING: usize = 12;
/// The words in all readings of an expression, times the objects: each such pair has a fit to work out and keep.
pub const MAX_FITS: usize = 10_000_000;
/// Milliseconds before its last event to which a dialogue winds back.
pub const MAX_REWIND_MS: f64 = 60_000.0;
/// A dialogue winds back over at least this many bytes of events, and keeps at most twice as many.
pub const MAX_REWIND_BYTES: usize = 16 << 20;
/// Cursors and hands in a dialogue.
pub const MAX_HANDS: usize = 256;

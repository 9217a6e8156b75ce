//! Sizes past which input is refused.

/// Objects in a scene.
pub const MAX_OBJECTS: usize = 20_000;
/// Vertices in an outline.
pub const MAX_VERTICES: usize = 1_000;
/// The magnitude of a coordinate.
pub const MAX_COORDINATE: f64 = 1e12;
/// Characters in an expression.
pub const MAX_EXPRESSION_CHARS: usize = 2_000;
/// Characters in an utterance.
pub const MAX_UTTERANCE_CHARS: usize = 20_000;
/// Relations, negations and conjunctions within one another.
pub const MAX_NESTING: usize = 12;
/// Cursors and hands in a dialogue.
pub const MAX_HANDS: usize = 256;
/// Words in a lexicon, after its patterns are expanded.
pub const MAX_LEXICON_WORDS: usize = 200_000;

//! Sizes past which a scene is refused.

/// Objects in a scene.
pub const MAX_OBJECTS: usize = 20_000;
/// Vertices in an outline.
pub const MAX_VERTICES: usize = 1_000;
/// Vertices in all the outlines that a scene starts with.
pub const MAX_SCENE_VERTICES: usize = 1_000_000;
/// The magnitude of a coordinate.
pub const MAX_COORDINATE: f64 = 1e12;
/// UTF-16 units in an utterance.
pub const MAX_UTTERANCE_CHARS: usize = 20_000;

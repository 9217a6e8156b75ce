//! The kinds of model file that are recognised even where the code that reads them is left out.

/// Needs the feature `large`.
pub const LARGE: &str = "anaphora-large";

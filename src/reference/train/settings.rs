//! The options of training.

/// What a user can choose. Everything else is chosen on held-out groups.
#[derive(Debug, Clone, Copy, Default)]
pub struct Settings {
    /// The same scenes and seed give the same model.
    pub seed: u64,
    /// Whether to add to the built-in lexicon and weights, rather than start from nothing.
    pub from_built_in: bool,
    /// Whether each `speaker` gets vectors of their own.
    pub adapt_to_speakers: bool,
}

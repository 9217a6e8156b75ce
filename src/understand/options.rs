//! What a caller can say about an utterance.

use serde::{Deserialize, Serialize};

/// Options of one call.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "UtteranceOptions"))]
#[serde(default)]
pub struct Options {
    /// When the utterance was begun, in milliseconds. The default is the scene's present.
    pub now: Option<f64>,
    /// Who is speaking.
    pub speaker: Option<String>,
    /// When some or all of its words were said, in their order.
    pub words: Vec<TimedWord>,
}

impl Options {
    /// The time up to which a scene's events matter, if `now` sets one: the last word may come later than `now`.
    pub fn end(&self) -> Option<f64> {
        Some(self.words.iter().map(|word| word.t).fold(self.now?, f64::max))
    }

    /// The same options for another text, which does not have these words.
    pub(super) fn without_words(&self) -> Self {
        Self { words: Vec::new(), ..self.clone() }
    }
}

/// A word of the utterance, as a speech recogniser gives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TimedWord {
    /// As it is written in the utterance.
    pub text: String,
    /// When it was said, in milliseconds.
    pub t: f64,
}

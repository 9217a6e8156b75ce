//! What a dialogue holds that bears on the words that an utterance leaves out.

use serde::{Deserialize, Serialize};

use super::Point;

/// The latest talk, and the objects, at one time.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "DialogueContext"))]
#[serde(rename_all = "camelCase")]
pub struct Context {
    /// Who is speaking now.
    pub speaker: Option<String>,
    /// Whether anyone has pointed at or handled anything.
    pub has_hands: bool,
    /// The text and the speaker of the last few utterances, the latest first.
    pub utterances: Vec<(String, Option<String>)>,
    /// The last few mentions that had a referent, the latest first.
    pub mentions: Vec<PastMention>,
    /// In the scene's order.
    pub objects: Vec<ObjectSummary>,
}

/// A mention, placed among the utterances.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PastMention {
    /// Indices into [`Context::objects`], in order.
    pub objects: Vec<usize>,
    /// How many utterances have been made since its own.
    pub utterance: usize,
    /// Where it ends in its utterance, in UTF-16 units.
    pub end: Option<usize>,
    /// In milliseconds.
    pub age: f64,
}

/// What kind of thing an object is, and where.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ObjectSummary {
    /// As in the scene.
    pub id: String,
    /// Its type, or else its name.
    pub kind: Option<String>,
    /// Its top left and bottom right corners.
    pub bounds: [Point; 2],
    /// Whether a camera's latest report has it. It is false if no camera reports the positions.
    pub filmed: bool,
}

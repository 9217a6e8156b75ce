//! What words can refer to in a scene.

use serde::{Deserialize, Serialize};

use super::format::Point;

/// An object or a set, with a probability.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Candidate {
    /// In the scene's order.
    pub ids: Vec<String>,
    /// Between 0 and 1.
    pub probability: f64,
}

/// What "here" and "again" refer to at one time.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Moment {
    /// Where the pointer that was last active is.
    #[serde(default)]
    pub pointer: Option<Point>,
    /// The last few utterances, the latest first.
    pub utterances: Vec<String>,
}

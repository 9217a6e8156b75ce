//! What the resolver returns.

use serde::{Deserialize, Serialize};

use super::world::domains::Origin;
pub use crate::scene::Candidate;

/// What an expression refers to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Resolution {
    /// The best answer: one object, a set, or none when nothing fits.
    pub ids: Vec<String>,
    /// The posterior probability of `ids`.
    pub probability: f64,
    /// The likeliest answers, best first.
    pub candidates: Vec<Candidate>,
    /// Words that played no part.
    pub unknown_words: Vec<String>,
    /// With the option `explain`: the factors behind the posterior.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// The factors of the network, for the likeliest reading of the expression.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The reading, as a REX-graph.
    pub graph: String,
    /// The words of the target's node, with their concepts.
    pub words: Vec<WordFactor>,
    /// The reference domains, most salient first.
    pub domains: Vec<DomainFactor>,
    /// One for each object of the scene.
    pub salience: Vec<SalienceFactor>,
}

/// What one word says about each candidate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WordFactor {
    /// The word.
    pub text: String,
    /// The concepts that it can express, such as `TRI`.
    pub concepts: Vec<String>,
    /// The word's fit, 0 to 1, to each of the resolution's `candidates` in that candidate's likeliest domain.
    pub fits: Vec<f64>,
}

/// A set within which the speaker may be telling the referent apart.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DomainFactor {
    /// Its objects.
    pub ids: Vec<String>,
    /// The element in focus; empty if none is.
    pub focus: Vec<String>,
    /// What made it.
    pub origin: Origin,
    /// The paper's sal(d).
    pub salience: f64,
    /// P(D).
    pub prior: f64,
    /// P(D | words).
    pub posterior: f64,
}

/// How likely an object is to be meant before any word is heard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SalienceFactor {
    /// The object.
    pub id: String,
    /// P(X | D) among all single objects.
    pub probability: f64,
    /// The ranker's features that hold, such as `hover:now`, `operation:latest` or `mention:10s`.
    pub features: Vec<String>,
}

/// An expression for given objects.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Description {
    /// The expression.
    pub text: String,
    /// The probability with which the network takes it back to those objects.
    pub probability: f64,
}

/// A referring expression within an utterance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Expression {
    /// As it was written.
    pub text: String,
    /// In UTF-16 units.
    pub start: usize,
    /// In UTF-16 units, exclusive.
    pub end: usize,
    /// REX-J style attribute tags that its words suggest: `dpr`, `dad`, `siz`, `typ`, `dir`, `prj`, `tpl`, `act`, `cmp`.
    pub tags: Vec<String>,
    /// What it refers to.
    pub resolution: Resolution,
}

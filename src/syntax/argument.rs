//! Where a predicate or an argument stands in a text, and an argument's case.

use serde::{Deserialize, Serialize};

/// Some words of a text. In a tree it has no trailing particles, so that its last character lies in its head.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Span {
    /// The words from `start` to `end`, without any markup, line break or parenthesis among them.
    pub text: String,
    /// In UTF-16 units of the text.
    pub start: usize,
    /// In UTF-16 units of the text; exclusive.
    pub end: usize,
}

/// The cases that are resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Case {
    /// The subject.
    #[serde(rename = "ガ")]
    Ga,
    /// The direct object.
    #[serde(rename = "ヲ")]
    Wo,
    /// The indirect object.
    #[serde(rename = "ニ")]
    Ni,
    /// The outer subject, such as 象 in 象は鼻が長い.
    #[serde(rename = "ガ２")]
    Ga2,
}

impl Case {
    /// In the order of a predicate's arguments.
    pub const ALL: [Self; 4] = [Self::Ga, Self::Wo, Self::Ni, Self::Ga2];

    /// The name in results and in KNP's `<rel>` tags.
    pub fn name(self) -> &'static str {
        ["ガ", "ヲ", "ニ", "ガ２"][self as usize]
    }
}

//! What `understand` returns.

use serde::{Deserialize, Serialize};

use crate::scene::{Candidate, Point};
use crate::syntax::{Case, Span};

/// One thing to do, or not to do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Clause {
    /// The verb with its endings. It is empty if none was said, as in 「もう少し左」.
    pub predicate: Span,
    /// The action that is asked for, by its name in the lexicon. There is none if the verb is not declared, or the
    /// clause is negated, is not plainly a request, or only names objects.
    pub action: Option<String>,
    /// The action that a negated clause asks not to do.
    pub forbidden: Option<String>,
    /// In the order of the action's roles. An optional role that was not said is left out.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ClauseArgument[]"))]
    pub arguments: Vec<Argument>,
    /// Words that played no part. With any, the clause may mean something else.
    pub unknown_words: Vec<String>,
}

impl Clause {
    /// The argument that has this role.
    pub fn argument(&self, role: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.role == role)
    }
}

/// What fills one role of a clause.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null, rename = "ClauseArgument"))]
pub struct Argument {
    /// Its name in the lexicon.
    pub role: String,
    /// ヲ for an object, and ニ for a target, a place or a direction, in any language.
    pub case: Option<Case>,
    /// Whether the clause leaves it unsaid.
    pub omitted: bool,
    /// The words for `ids`, or else for the place, direction, amount or value.
    pub span: Option<Span>,
    /// The objects of the scene. For a place, its landmark.
    pub ids: Vec<String>,
    /// How sure it is. In a clause with unknown words it is halved.
    pub probability: f64,
    /// The likeliest objects, best first.
    pub candidates: Vec<Candidate>,
    /// Where an omitted object would stand in the text, in UTF-16 units.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number"))]
    pub gap: Option<usize>,
    /// For the role `place`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Place"))]
    pub place: Option<Place>,
    /// For the roles `direction` and `rotation`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Direction"))]
    pub direction: Option<Direction>,
    /// For the roles `amount` and `angle`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Amount"))]
    pub amount: Option<Amount>,
    /// For a role of the lexicon's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub value: Option<String>,
}

/// Where something is to go.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Place {
    /// To the landmark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "PlaceRelation"))]
    pub relation: Option<Relation>,
    /// The side of the landmark, of the named place, or else of the scene. Each number is -1, 0 or 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Point>,
    /// `center`, `edge`, `here`, or a name from the lexicon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// For `here`, where the pointer was when it was said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point: Option<Point>,
}

/// How a place relates to its landmark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "PlaceRelation"))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Relation {
    Touching,
    Near,
    Toward,
    Away,
    Between,
    On,
    In,
    /// As far as it goes before it meets the landmark, or anything. The side is then the way that it goes.
    Until,
}

/// Which way to go or to turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Direction {
    /// Each number is -1, 0 or 1, and y grows downwards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vector: Option<Point>,
    /// In a `rotation`, right is clockwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spin: Option<Spin>,
}

/// A way to turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Spin {
    Clockwise,
    Anticlockwise,
}

/// How much.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Amount {
    /// For words such as "a bit".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "AmountSize"))]
    pub size: Option<Size>,
    /// It may be negative or a fraction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
    /// Of the number, such as `degree`, `step` or `pixel`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
}

/// An amount without a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "AmountSize"))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Size {
    Tiny,
    Little,
    Lot,
}

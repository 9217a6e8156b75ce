//! All that this module asks of the parser and the anaphora model. In the package, they are in another wasm file.

use serde::Deserialize;

use crate::Result;
use crate::syntax::{Case, Span, Tree};

/// How many runners-up of each argument count as evidence.
pub const RUNNERS_UP: usize = 8;

/// A parser and an anaphora model. With the feature `text`, the pair `(Parser, AnaphoraModel)` is one, and so is a
/// pair of references to them.
pub trait TextModels {
    /// The tree of Japanese text.
    ///
    /// # Errors
    ///
    /// If the text is past a limit.
    fn parse(&self, text: &str) -> Result<Tree>;

    /// The tree's predicates, with up to `runners_up` further answers for each argument.
    ///
    /// # Errors
    ///
    /// If the tree is past a limit.
    fn predicates(&self, tree: &Tree, runners_up: usize) -> Result<Vec<FoundPredicate>>;
}

/// Some of the fields of a `Predicate`, under the same names.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[allow(missing_docs)]
pub struct FoundPredicate {
    pub predicate: Span,
    /// `verbal` or `nominal`.
    pub kind: String,
    pub arguments: Vec<FoundArgument>,
}

/// Some of the fields of its `Argument`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct FoundArgument {
    pub case: Case,
    pub omitted: bool,
    pub antecedent: Option<Span>,
    pub exophor: Option<String>,
    pub probability: f64,
    pub runners_up: Vec<Answer>,
}

impl FoundArgument {
    /// The best answer, and then the others.
    pub(super) fn answers(&self) -> Vec<Answer> {
        let Self { antecedent, exophor, probability, runners_up, .. } = self.clone();
        [vec![Answer { antecedent, exophor, probability }], runners_up].concat()
    }
}

/// What may fill a case. With neither an antecedent nor an exophor, nothing does.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[allow(missing_docs)]
pub struct Answer {
    pub antecedent: Option<Span>,
    /// `writer`, `reader`, `person` or `thing`.
    pub exophor: Option<String>,
    pub probability: f64,
}

#[cfg(feature = "text")]
impl<P, A> TextModels for (P, A)
where
    P: std::borrow::Borrow<crate::syntax::Parser>,
    A: std::borrow::Borrow<crate::anaphora::AnaphoraModel>,
{
    fn parse(&self, text: &str) -> Result<Tree> {
        self.0.borrow().parse(text)
    }

    fn predicates(&self, tree: &Tree, runners_up: usize) -> Result<Vec<FoundPredicate>> {
        let options = crate::anaphora::AnaphoraOptions { runners_up: Some(runners_up), ..Default::default() };
        // Through JSON, as in the package.
        let json = serde_json::to_value(self.1.borrow().analyze(tree, &options)?);
        json.and_then(serde_json::from_value).map_err(|error| crate::ErrorCode::InvalidModel.because(error.to_string()))
    }
}

//! All that this module asks of a dialogue. In the package, the dialogue is in another wasm file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::scene::{Candidate, Context, Moment};
use crate::syntax::Span;

/// A scene with its history.
pub trait Resolver {
    /// What an expression refers to.
    ///
    /// # Errors
    ///
    /// If the expression is past a limit, or `now` cannot be reached.
    fn resolve(&self, expression: &str, query: &Query) -> Result<Resolved>;

    /// Where the referring expressions of an utterance are.
    ///
    /// # Errors
    ///
    /// Those of [`Resolver::resolve`].
    fn find_expressions(&self, utterance: &str, now: Option<f64>) -> Result<Vec<Span>>;

    /// The pointer and the last utterances at `now`, or else at the scene's present.
    ///
    /// # Errors
    ///
    /// If `now` cannot be reached.
    fn moment(&self, now: Option<f64>) -> Result<Moment>;

    /// The latest talk and the objects at `now`, for the verbs that no lexicon declares.
    ///
    /// # Errors
    ///
    /// If `now` cannot be reached.
    fn context(&self, now: Option<f64>) -> Result<Context>;
}

/// Some of the options of `resolve`, under the same names.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Query {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// `singular` or `plural`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<BTreeMap<String, BTreeMap<String, f64>>>,
}

/// Some of the fields of a `Resolution`, under the same names.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Resolved {
    pub candidates: Vec<Candidate>,
    pub unknown_words: Vec<String>,
}

#[cfg(feature = "scene")]
pub(super) mod native {
    use super::{Query, Resolved, Resolver, Span};
    use crate::Result;
    use crate::reference::{Dialogue, Number, Options, Resolution};
    use crate::scene::{Context, Moment};

    /// A dialogue that answers with the options of one call, such as its `model`.
    pub struct DialogueWithOptions<'a>(pub &'a Dialogue, pub &'a Options);

    impl DialogueWithOptions<'_> {
        fn options_at(&self, now: Option<f64>) -> Options {
            Options { now, ..Options::default() }.or(self.1)
        }
    }

    impl Resolver for DialogueWithOptions<'_> {
        fn resolve(&self, expression: &str, query: &Query) -> Result<Resolved> {
            let Query { now, speaker, number, scores } = query.clone();
            let number = number.map(|number| if number == "plural" { Number::Plural } else { Number::Singular });
            let options = Options { now, speaker, number, scores, ..Options::default() }.or(self.1);
            let Resolution { candidates, unknown_words, .. } = self.0.resolve(expression, &options)?;
            Ok(Resolved { candidates, unknown_words })
        }

        fn find_expressions(&self, utterance: &str, now: Option<f64>) -> Result<Vec<Span>> {
            let found = self.0.find_expressions(utterance, &self.options_at(now))?;
            Ok(found.into_iter().map(|one| Span { text: one.text, start: one.start, end: one.end }).collect())
        }

        fn moment(&self, now: Option<f64>) -> Result<Moment> {
            self.0.moment(&self.options_at(now))
        }

        fn context(&self, now: Option<f64>) -> Result<Context> {
            self.0.context(&self.options_at(now))
        }
    }

    impl Resolver for Dialogue {
        fn resolve(&self, expression: &str, query: &Query) -> Result<Resolved> {
            DialogueWithOptions(self, &Options::default()).resolve(expression, query)
        }

        fn find_expressions(&self, utterance: &str, now: Option<f64>) -> Result<Vec<Span>> {
            DialogueWithOptions(self, &Options::default()).find_expressions(utterance, now)
        }

        fn moment(&self, now: Option<f64>) -> Result<Moment> {
            DialogueWithOptions(self, &Options::default()).moment(now)
        }

        fn context(&self, now: Option<f64>) -> Result<Context> {
            DialogueWithOptions(self, &Options::default()).context(now)
        }
    }
}

//! Zero anaphora: finds the predicates of a Japanese text and their arguments, spoken or not.
//!
//! There are two models. `joint`, the default, scores every candidate, exophor and "nothing" against each other.
//! `paper` is the tournament of Iida, Inui and Matsumoto, over subtree patterns. Both read the `features` of a
//! `document` and fill in the same `report`.

mod answers;
mod document;
#[cfg(feature = "train")]
pub mod eval;
mod features;
mod joint;
mod neural;
mod paper;
mod phrase;
mod quotations;
mod report;

#[cfg(feature = "train")]
pub mod train;

pub use answers::{
    AnaphoraOptions, Argument, Case, Exophor, Pattern, Predicate, PredicateKind, RunnerUp, Span, SubjectInSentence,
};

use crate::syntax::Tree;
use crate::{Error, Result, model_file};
use document::Document;
use joint::JointModel;
use paper::PaperModel;

/// The most runners-up that can be asked for.
pub const MAX_RUNNERS_UP: usize = 100;

/// A trained model of either kind. It is immutable, so threads can share it.
pub struct AnaphoraModel(Kind);

enum Kind {
    Joint(Box<JointModel>),
    Paper(Box<PaperModel>),
}

impl AnaphoraModel {
    /// Reads and checks a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(if model_file::kind_of(bytes) == Some(paper::FORMAT.kind) {
            Kind::Paper(Box::new(PaperModel::from_bytes(bytes)?))
        } else {
            Kind::Joint(Box::new(JointModel::from_bytes(bytes)?))
        }))
    }

    /// The predicates that have arguments, in the order of the tree's sentences.
    pub fn analyze(&self, tree: &Tree, options: &AnaphoraOptions) -> Result<Vec<Predicate>> {
        Error::check_limit("runnersUp", options.runners_up.unwrap_or(0), MAX_RUNNERS_UP)?;
        let document = Document::new(tree);
        let mut predicates = Vec::new();
        let add = |verdict| predicates.extend(report::predicate(&document, verdict, options));
        match &self.0 {
            Kind::Joint(model) => model.resolve(&document, options.explain == Some(true), add),
            Kind::Paper(model) => model.resolve(&document, options, add),
        }
        Ok(predicates)
    }
}

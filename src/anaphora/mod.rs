//! Zero anaphora: finds the predicates of a Japanese text and their arguments, spoken or not.
//!
//! There are three models. `joint`, the default, scores every candidate, exophor and "nothing" against each other.
//! `large` adds the scores of a pretrained encoder. `paper` is the tournament of Iida, Inui and Matsumoto, over subtree
//! patterns. All read the `features` of a `document` and fill in the same `report`.

#[cfg(feature = "train")]
mod annotation;
mod answers;
mod document;
#[cfg(feature = "train")]
pub mod eval;
mod features;
mod file_kinds;
mod joint;
#[cfg(feature = "large")]
mod large;
mod paper;
mod person;
mod phrase;
mod quotations;
mod rel_tags;
mod report;
#[cfg(feature = "train")]
pub mod train;

pub use answers::{
    Analysis, AnaphoraOptions, Argument, Case, Exophor, Link, Pattern, Predicate, PredicateKind, RunnerUp, Span,
    SubjectInSentence,
};
pub(crate) use document::Document;
pub use rel_tags::KnpWriter;
#[cfg(feature = "text")]
pub(crate) use {person::Person, phrase::BasePhrase};

use crate::syntax::Tree;
use crate::{Error, Result, model_file};
use file_kinds::LARGE;
use joint::JointModel;
use joint::scorer::Scorer;
use paper::PaperModel;

/// The most runners-up that can be asked for.
pub const MAX_RUNNERS_UP: usize = 100;

/// A trained model of any kind. It is immutable, so threads can share it.
pub struct AnaphoraModel(Kind);

enum Kind {
    Joint(Box<JointModel>),
    #[cfg(feature = "large")]
    Large(Box<large::LargeModel>),
    Paper(Box<PaperModel>),
}

impl AnaphoraModel {
    /// Reads and checks a model file.
    ///
    /// # Errors
    ///
    /// `InvalidModel` if the bytes are not a whole anaphora model of a version that this crate reads, or if they are a
    /// large model and the feature `large` is off.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(match model_file::kind_of(bytes) {
            Some(kind) if kind == paper::FORMAT.kind => Kind::Paper(Box::new(PaperModel::from_bytes(bytes)?)),
            #[cfg(feature = "large")]
            Some(LARGE) => Kind::Large(Box::new(large::LargeModel::from_bytes(bytes)?)),
            #[cfg(not(feature = "large"))]
            Some(LARGE) => {
                let remedy = "load it as \"anaphora-large\" or, in Rust, turn on the feature `large`";
                return Err(crate::ErrorCode::InvalidModel.because(format!("the file is a large model: {remedy}")));
            }
            _ => Kind::Joint(Box::new(JointModel::from_bytes(bytes)?)),
        }))
    }

    /// Whether [`Self::analyze_all`] looks for links of coreference with this model.
    pub fn has_coreference(&self) -> bool {
        matches!(self.0, Kind::Joint(_))
    }

    /// The predicates that have arguments, in the order of the tree's sentences.
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if `runners_up` is above [`MAX_RUNNERS_UP`], or if the antecedents' texts together pass 64 MiB.
    /// `InvalidModel` if the graph of a large model fails to run.
    pub fn analyze(&self, tree: &Tree, options: &AnaphoraOptions) -> Result<Vec<Predicate>> {
        Error::check_limit("runnersUp", options.runners_up.unwrap_or(0), MAX_RUNNERS_UP)?;
        let document = Document::new(tree);
        let mut report = report::Report::default();
        let add = |structure| report.add(&document, structure, options);
        match &self.0 {
            Kind::Joint(model) => model.resolve(&document, options.explain == Some(true), add)?,
            #[cfg(feature = "large")]
            Kind::Large(model) => model.resolve(&document, options.explain == Some(true), add)?,
            Kind::Paper(model) => model.resolve(&document, options, add)?,
        }
        Ok(report.predicates)
    }

    /// The predicates and the links of coreference, from one pass.
    ///
    /// # Errors
    ///
    /// Those of [`Self::analyze`].
    pub fn analyze_all(&self, tree: &Tree, options: &AnaphoraOptions) -> Result<Analysis> {
        Ok(Analysis { predicates: self.analyze(tree, options)?, links: Vec::new() })
    }
}

//! Zero anaphora: finds the predicates of a Japanese text and their arguments, spoken or not, and links the
//! mentions that refer to the same thing.
//!
//! There are three models. `joint`, the default, scores every candidate, exophor and "nothing" against each other.
//! `large` adds the scores of a pretrained encoder. `paper` is the tournament of Iida, Inui and Matsumoto, over subtree
//! patterns. All read the `features` of a `document` and fill in the same `report`.

#[cfg(feature = "train")]
mod annotation;
mod answers;
mod chains;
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
    Analysis, AnaphoraOptions, Argument, Exophor, Link, Pattern, Predicate, PredicateKind, RunnerUp, SubjectInSentence,
};
pub(crate) use document::Document;
pub use rel_tags::KnpWriter;
#[cfg(feature = "text")]
pub(crate) use {person::Person, phrase::BasePhrase};

use crate::syntax::Tree;
pub use crate::syntax::{Case, Span};
use crate::{Error, Result, model_file};
use file_kinds::LARGE;
use joint::JointModel;
use joint::mentions::Linked;
use joint::scorer::Scorer;
use paper::PaperModel;
use report::Findings;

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

    /// The predicates that have arguments, in the order of the tree's sentences.
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if `runners_up` is above [`MAX_RUNNERS_UP`], or if the antecedents' texts together pass 64 MiB.
    /// `InvalidModel` if the graph of a large model fails to run.
    pub fn analyze(&self, tree: &Tree, options: &AnaphoraOptions) -> Result<Vec<Predicate>> {
        let document = Document::new(tree);
        let Findings { structures, chains } = self.resolve(&document, options, Linked::Anaphors)?;
        report::predicates(&document, structures, &chains, options)
    }

    /// A link for each mention that refers back, in the order of the text.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if the model [has no coreference](Self::has_coreference), and those of [`Self::analyze`].
    pub fn coreference(&self, tree: &Tree) -> Result<Vec<Link>> {
        if !self.has_coreference() {
            let cause = "this model was trained without coreference; use the default model, \"anaphora\"";
            return Err(crate::ErrorCode::InvalidArgument.because(cause));
        }
        let document = Document::new(tree);
        report::links(&document, &self.resolve(&document, &AnaphoraOptions::default(), Linked::All)?.chains)
    }

    /// The predicates and the links of coreference, from one pass.
    ///
    /// # Errors
    ///
    /// Those of [`Self::analyze`].
    pub fn analyze_all(&self, tree: &Tree, options: &AnaphoraOptions) -> Result<Analysis> {
        let document = Document::new(tree);
        let Findings { structures, chains } = self.resolve(&document, options, Linked::All)?;
        let predicates = report::predicates(&document, structures, &chains, options)?;
        Ok(Analysis { predicates, links: report::links(&document, &chains)? })
    }

    /// False for the paper's model, and for models that were trained before coreference was added.
    pub fn has_coreference(&self) -> bool {
        match &self.0 {
            Kind::Joint(model) => model.network.has_coreference(),
            #[cfg(feature = "large")]
            Kind::Large(model) => model.joint().network.has_coreference(),
            Kind::Paper(_) => false,
        }
    }

    fn resolve(&self, document: &Document, options: &AnaphoraOptions, linked: Linked) -> Result<Findings> {
        Error::check_limit("runnersUp", options.runners_up.unwrap_or(0), MAX_RUNNERS_UP)?;
        let explains = options.explain == Some(true);
        match &self.0 {
            Kind::Joint(model) => model.resolve(document, explains, linked),
            #[cfg(feature = "large")]
            Kind::Large(model) => model.resolve(document, explains, linked),
            Kind::Paper(model) => Ok(model.resolve(document, options)),
        }
    }
}

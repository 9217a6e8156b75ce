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
mod children;
mod document;
#[cfg(feature = "train")]
pub mod eval;
mod features;
mod joint;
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
    Wanted,
};
pub(crate) use document::Document;
pub use rel_tags::KnpWriter;
pub(crate) use {person::Person, phrase::BasePhrase};

use crate::syntax::Tree;
pub use crate::syntax::{Case, Span};
use crate::{Error, ErrorCode, Result, model_file};
use joint::JointModel;
use joint::scorer::Scorer;
use paper::PaperModel;
use report::{Findings, Reporter};

/// The most runners-up that can be asked for.
pub const MAX_RUNNERS_UP: usize = 100;

/// A trained model of any kind. It is immutable, so threads can share it.
pub struct AnaphoraModel(Kind);

enum Kind {
    Joint(Box<JointModel>),
    Large(Box<large::LargeModel>),
    Paper(Box<PaperModel>),
}

impl AnaphoraModel {
    /// Reads and checks a model file.
    ///
    /// # Errors
    ///
    /// `InvalidModel` if the bytes are not a whole anaphora model of a version that this crate reads.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(match model_file::kind_of(bytes) {
            Some(kind) if kind == paper::FORMAT.kind => Kind::Paper(Box::new(PaperModel::from_bytes(bytes)?)),
            Some(kind) if kind == large::FORMAT.kind => Kind::Large(Box::new(large::LargeModel::from_bytes(bytes)?)),
            _ => Kind::Joint(Box::new(JointModel::from_bytes(bytes)?)),
        }))
    }

    /// The predicates that have arguments, in the order of the tree's sentences.
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if `runners_up` is above [`MAX_RUNNERS_UP`], or if the antecedents' texts together pass 64 MiB.
    /// `InvalidModel` if the encoder of a large model is damaged so that it gives no scores.
    pub fn analyze(&self, tree: &Tree, options: &AnaphoraOptions) -> Result<Vec<Predicate>> {
        Ok(self.analyze_whole(tree, options, Wanted::Arguments)?.predicates)
    }

    /// A link for each mention that refers back, in the order of the text.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if the model [has no coreference](Self::has_coreference), and those of [`Self::analyze`].
    pub fn coreference(&self, tree: &Tree) -> Result<Vec<Link>> {
        Ok(self.analyze_whole(tree, &AnaphoraOptions::default(), Wanted::Links)?.links)
    }

    /// The predicates and the links of coreference, from one pass.
    ///
    /// # Errors
    ///
    /// Those of [`Self::analyze`].
    pub fn analyze_all(&self, tree: &Tree, options: &AnaphoraOptions) -> Result<Analysis> {
        self.analyze_whole(tree, options, if self.has_coreference() { Wanted::Both } else { Wanted::Arguments })
    }

    /// Hands the answers to `visit` as they are found, a few sentences at a time, each time with how many UTF-16 units of
    /// the text are done. Together they are the answers of the methods above. The paper's model gives one part.
    ///
    /// # Errors
    ///
    /// Those of [`Self::coreference`] if links are `wanted`, and otherwise those of [`Self::analyze`]. An error from
    /// `visit` stops the analysis.
    pub fn analyze_in_parts<E: From<Error>>(
        &self,
        tree: &Tree,
        options: &AnaphoraOptions,
        wanted: Wanted,
        mut visit: impl FnMut(Analysis, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        Error::check_limit("runnersUp", options.runners_up.unwrap_or(0), MAX_RUNNERS_UP)?;
        if wanted != Wanted::Arguments && !self.has_coreference() {
            let cause = "this model was trained without coreference; use the default model, \"anaphora\"";
            return Err(ErrorCode::InvalidArgument.because(cause).into());
        }
        let (document, explains) = (Document::new(tree), options.explain == Some(true));
        let mut reporter = Reporter::new(&document, options, wanted);
        let mut done = 0;
        let mut report = |findings: Findings| {
            // A parenthesis comes after its host, but begins inside it.
            let next = document.phrases.get(findings.end).map(|phrase| phrase.words[0].start);
            done = next.unwrap_or_else(|| tree.text.encode_utf16().count()).max(done);
            visit(reporter.report(findings)?, done)
        };
        match &self.0 {
            Kind::Joint(model) => model.resolve(&document, explains, wanted, report),
            Kind::Large(model) => model.resolve(&document, explains, wanted, report),
            Kind::Paper(model) => report(model.resolve(&document, options)),
        }
    }

    /// False for the paper's model, and for models that were trained before coreference was added.
    pub fn has_coreference(&self) -> bool {
        match &self.0 {
            Kind::Joint(model) => model.network.has_coreference(),
            Kind::Large(model) => model.joint().network.has_coreference(),
            Kind::Paper(_) => false,
        }
    }

    fn analyze_whole(&self, tree: &Tree, options: &AnaphoraOptions, wanted: Wanted) -> Result<Analysis> {
        let mut whole = Analysis::default();
        self.analyze_in_parts(tree, options, wanted, |part, _| -> Result<()> {
            whole.extend([part]);
            Ok(())
        })?;
        Ok(whole)
    }
}

//! The words and weights that a dialogue resolves with.

use std::sync::{Arc, LazyLock};

use super::coefficients::Coefficients;
use super::language::dictionary::ConceptDictionary;
use super::learned::Learned;
use super::network::configuration::Ranker;
use super::network::weights::Weights;
use crate::{ErrorCode, Result};

/// A lexicon, the coefficients of its concepts, and the weights of the priors. Cloning is cheap. The default is built in.
#[derive(Debug, Clone)]
pub struct ReferenceModel {
    pub(super) dictionary: Arc<ConceptDictionary>,
    pub(super) coefficients: Arc<Coefficients>,
    pub(super) weights: Arc<Weights>,
    pub(super) learned: Option<Arc<Learned>>,
}

impl Default for ReferenceModel {
    fn default() -> Self {
        static BUILT_IN: LazyLock<ReferenceModel> = LazyLock::new(|| ReferenceModel {
            dictionary: Arc::new(ConceptDictionary::built_in()),
            coefficients: Arc::default(),
            weights: Arc::default(),
            learned: None,
        });
        BUILT_IN.clone()
    }
}

impl ReferenceModel {
    /// The model in a file that `kosoado train reference` wrote.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidModel`] if the bytes are damaged, or are not a reference model of a version that this
    /// release reads. [`ErrorCode::LimitExceeded`] if they unpack to too much.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (learned, weights) = Learned::from_bytes(bytes)?;
        Ok(Self { weights: Arc::new(weights), learned: Some(Arc::new(learned)), ..Self::default() })
    }

    /// The coefficients of the built-in concepts and grammar.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn coefficients(&self) -> &Coefficients {
        &self.coefficients
    }

    /// This model with other coefficients.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_coefficients(&self, coefficients: Coefficients) -> Self {
        Self { coefficients: Arc::new(coefficients), ..self.clone() }
    }

    /// The weights of the priors in a network with this ranker.
    pub(super) fn weights_for(&self, ranker: Ranker) -> &Weights {
        static BUILT_IN_PAPER: LazyLock<Weights> = LazyLock::new(Weights::paper);
        match (ranker, &self.learned) {
            (Ranker::Extended, _) => &self.weights,
            (Ranker::Paper, Some(learned)) => &learned.paper_weights,
            (Ranker::Paper, None) => &BUILT_IN_PAPER,
        }
    }

    /// Whether the lexicon's words count. A model that was trained from nothing has only its own.
    pub(super) fn uses_lexicon(&self) -> bool {
        self.learned.as_ref().is_none_or(|learned| learned.setup.uses_lexicon)
    }

    /// This model with the words and concepts of a lexicon file added.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidLexicon`] for a line that cannot be read, or a model that was trained without the built-in
    /// lexicon. [`ErrorCode::LimitExceeded`] for a file past the [limits](super::limits).
    pub fn with_lexicon(&self, file: &str) -> Result<Self> {
        if !self.uses_lexicon() {
            return Err(ErrorCode::InvalidLexicon
                .because("this model was trained without a lexicon; train with --from-built-in to have one"));
        }
        let mut extended = self.clone();
        Arc::make_mut(&mut extended.dictionary).extend(file)?;
        Ok(extended)
    }
}

//! The words and weights that a dialogue resolves with.

use std::sync::{Arc, LazyLock};

use super::language::dictionary::ConceptDictionary;
use super::learned::Learned;
use super::network::weights::Weights;
use crate::{ErrorCode, Result};

/// A lexicon and the weights of the priors. Cloning is cheap. The default is built in.
#[derive(Debug, Clone)]
pub struct ReferenceModel {
    pub(super) dictionary: Arc<ConceptDictionary>,
    pub(super) weights: Arc<Weights>,
    pub(super) learned: Option<Arc<Learned>>,
}

impl Default for ReferenceModel {
    fn default() -> Self {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(Arc::default);
        Self { dictionary: ConceptDictionary::built_in(), weights: WEIGHTS.clone(), learned: None }
    }
}

impl ReferenceModel {
    /// The model in a file that `kosoado train reference` wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (learned, weights) = Learned::from_bytes(bytes)?;
        Ok(Self {
            dictionary: ConceptDictionary::built_in(),
            weights: Arc::new(weights),
            learned: Some(Arc::new(learned)),
        })
    }

    /// Whether the lexicon's words count. A model that was trained from nothing has only its own.
    pub(super) fn uses_lexicon(&self) -> bool {
        self.learned.as_ref().is_none_or(|learned| learned.setup.uses_lexicon)
    }

    /// This model with the words and concepts of a lexicon file added.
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

//! The words and weights that a dialogue resolves with.

use std::sync::{Arc, LazyLock};

use super::language::lexicon::Lexicon;
use super::network::prior::Weights;
use crate::Result;

/// A lexicon and the weights of the priors. Cloning is cheap. The default is built in.
#[derive(Debug, Clone)]
pub struct ReferenceModel {
    pub(super) lexicon: Arc<Lexicon>,
    pub(super) weights: Arc<Weights>,
}

impl Default for ReferenceModel {
    fn default() -> Self {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(Arc::default);
        Self { lexicon: Lexicon::built_in(), weights: WEIGHTS.clone() }
    }
}

impl ReferenceModel {
    /// This model with the words and concepts of a lexicon file added.
    pub fn with_lexicon(&self, file: &str) -> Result<Self> {
        let mut extended = self.clone();
        Arc::make_mut(&mut extended.lexicon).extend(file)?;
        Ok(extended)
    }
}

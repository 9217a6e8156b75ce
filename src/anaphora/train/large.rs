//! Makes the large model's file from a fine-tuned encoder and a default model.

use serde::Deserialize;

use super::{AnnotatedDocument, Vocabulary, tuning};
use crate::Result;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::joint;
use crate::anaphora::joint::decision::{Decision, DecisionRule};
use crate::anaphora::large::{FORMAT, LargeModel, Stored};

/// The part of the examples' index that the model keeps.
#[derive(Deserialize)]
pub struct ExampleIndex {
    features: SymbolIndex,
}

/// The encoder of a large model, to train further.
pub struct Start {
    /// Its weights.
    pub onnx: Vec<u8>,
    pub(super) features: SymbolIndex,
}

impl Start {
    /// # Errors
    ///
    /// `InvalidModel` if the bytes are not a whole large model.
    pub fn from_bytes(model: &[u8]) -> Result<Self> {
        let Stored { onnx, features, .. } = Stored::from_bytes(model)?;
        Ok(Self { onnx, features })
    }
}

/// The bytes of a model file. Neither the encoder nor `default_model` may have learned from `held_out`.
///
/// # Errors
///
/// `InvalidModel` if `default_model` is damaged, or if the weights do not fit the encoder.
pub fn pack_large(
    default_model: &[u8],
    (onnx, vocabulary, index): (Vec<u8>, Vocabulary, ExampleIndex),
    held_out: &[&AnnotatedDocument],
    log: &dyn Fn(String),
) -> Result<Vec<u8>> {
    let stored_with = |decision, encoder_weight| -> Result<Stored> {
        Ok(Stored {
            joint: joint::Stored { decision, ..joint::Stored::from_bytes(default_model)? },
            encoder_weight,
            vocabulary: vocabulary.clone(),
            features: index.features.clone(),
            onnx: onnx.clone(),
        })
    };
    let default = joint::Stored::from_bytes(default_model)?;
    // The search starts with half of the blend given to the encoder.
    let decision = Decision { network: 0.2, linear: 0.2, ..default.decision };
    let untuned = LargeModel::from_stored(stored_with(decision, 0.4)?)?;
    let DecisionRule { decision, encoder_weight, .. } = tuning::tune(&untuned, held_out, log)?;
    Ok(FORMAT.write(&stored_with(decision, encoder_weight)?))
}

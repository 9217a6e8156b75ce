//! Makes the large model's file from a fine-tuned encoder and a default model.

use serde::Deserialize;

use super::{AnnotatedDocument, Vocabulary, tuning};
use crate::Result;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::joint;
use crate::anaphora::large::{FORMAT, LargeModel, Stored};

/// The part of the examples' index that the model keeps.
#[derive(Deserialize)]
pub struct ExampleIndex {
    features: SymbolIndex,
}

/// The bytes of a model file. Neither the encoder nor `default_model` may have learned from `held_out`.
pub fn pack_large(
    default_model: &[u8],
    (onnx, vocabulary, index): (Vec<u8>, Vocabulary, ExampleIndex),
    held_out: &[&AnnotatedDocument],
    log: &dyn Fn(String),
) -> Result<Vec<u8>> {
    let mut stored = Stored {
        joint: joint::FORMAT.read(default_model)?,
        encoder_weight: 0.4,
        vocabulary,
        features: index.features,
        onnx,
    };
    (stored.joint.decision.network, stored.joint.decision.linear) = (0.2, 0.2);
    stored.joint.decision = tuning::tune(&LargeModel::from_bytes(&FORMAT.write(&stored))?, held_out, log)?;
    stored.encoder_weight = stored.joint.decision.encoder;
    Ok(FORMAT.write(&stored))
}

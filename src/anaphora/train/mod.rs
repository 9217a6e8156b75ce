//! Trains both models from KNP files with `<rel>` tags. The same seed gives the same file, on any number of cores.

mod annotation;
mod augment;
mod joint;
mod linear;
mod network;
mod targets;
mod tuning;

pub use annotation::AnnotatedDocument;
pub(super) use annotation::Slot;
pub use joint::{JointSettings, lexicon_of, train_joint};

pub use super::joint::lexicon::Lexicon;
use super::symbols::Symbol;
use crate::{ErrorCode, Result};

/// The documents to learn from, and about `share` of them to set thresholds on. A document's name decides its side.
pub fn hold_out(documents: &[AnnotatedDocument], share: f64) -> Result<[Vec<&AnnotatedDocument>; 2]> {
    let mut training: Vec<_> = documents.iter().collect();
    training.sort_by_key(|document| Symbol::of(&document.name));
    if training.len() < 2 || documents.iter().all(|document| document.slots.is_empty()) {
        return Err(ErrorCode::InvalidCorpus.because("training needs at least two documents, with <rel> tags"));
    }
    let count = ((training.len() as f64 * share) as usize).clamp(1, training.len() - 1);
    let held_out = training.drain(..count).collect();
    Ok([training, held_out])
}

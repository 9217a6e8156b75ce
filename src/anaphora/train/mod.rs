//! Trains the models from KNP files with `<rel>` tags. The same seed gives the same file, on any number of cores.

mod augment;
mod boosting;
mod examples;
mod experiment;
mod joint;
mod labelled;
mod large;
mod linear;
mod miner;
mod network;
mod paper;
mod targets;
mod teacher;
mod tensors;
mod tuning;

pub use examples::write_examples;
pub use experiment::{Trial, run_experiment};
pub use joint::{Origin, train_joint};
pub use labelled::read_labelled;
pub use large::{ExampleIndex, Start, pack_large};
pub use paper::train_paper;
pub use teacher::teach;

pub use super::annotation::AnnotatedDocument;
use super::features::symbols::Symbol;
pub use super::features::word_table::WordTable;
use super::joint::JointModel;
pub use super::large::vocabulary::Vocabulary;
use crate::{ErrorCode, Result};

/// What `kosoado train anaphora` can vary.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// Of every random choice.
    pub seed: u64,
    /// Passes of the network over the documents.
    pub epochs: usize,
    /// The share of the documents that is kept for setting the decision.
    pub held_out: f64,
}

/// The word table of a trained model, to train another with.
///
/// # Errors
///
/// `InvalidModel` if the bytes are not a whole model of the default kind.
pub fn word_table_of(model: &[u8]) -> Result<WordTable> {
    Ok(JointModel::from_bytes(model)?.word_table)
}

/// The documents to learn from, and about `share` of them to set thresholds on. A document's name decides its side.
///
/// # Errors
///
/// `InvalidCorpus` if there are fewer than two documents, or none has `<rel>` tags.
pub fn hold_out(documents: &[AnnotatedDocument], share: f64) -> Result<[Vec<&AnnotatedDocument>; 2]> {
    let mut sorted: Vec<_> = documents.iter().collect();
    sorted.sort_by_key(|document| Symbol::of(&document.name));
    // Apart, so that the same annotated documents are held out with or without labelled text.
    let (taught, sorted): (Vec<_>, Vec<_>) = sorted.into_iter().partition(|document| !document.taught.is_empty());
    let (mut labelled, mut training): (Vec<_>, Vec<_>) = sorted.into_iter().partition(|document| document.is_partial);
    if training.len() < 2 || documents.iter().all(|document| document.slots.is_empty()) {
        return Err(ErrorCode::InvalidCorpus.because("training needs at least two documents, with <rel> tags"));
    }
    let count = ((training.len() as f64 * share) as usize).clamp(1, training.len() - 1);
    let mut held_out: Vec<_> = training.drain(..count).collect();
    held_out.extend(labelled.drain(..(labelled.len() as f64 * share) as usize));
    training.extend(labelled.into_iter().chain(taught));
    Ok([training, held_out])
}

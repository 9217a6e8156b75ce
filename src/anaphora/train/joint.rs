//! Trains the default model: the network and the linear ranker apart, then the decision on held-out documents.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::network::{self, Trained, Variants};
use super::{AnnotatedDocument, Settings, WordTable, augment, hold_out, linear, tuning};
use crate::Result;
use crate::anaphora::joint::decision::Decision;
use crate::anaphora::joint::linear::LinearRanker;
use crate::anaphora::joint::{FORMAT, JointModel, Stored};
use crate::learning::{Quantized, RoundedMatrix};
use crate::syntax::Tree;

/// The annotated dialogues are few, so an epoch has each this many times.
const DIALOGUE_REPEATS: usize = 4;

/// What training begins with.
pub struct Origin {
    word_table: WordTable,
    trained: Option<(Trained, LinearRanker)>,
}

impl Origin {
    /// For a new model.
    pub fn new(word_table: WordTable) -> Self {
        Self { word_table, trained: None }
    }

    /// A default model, whose network is trained further. Its word table, features and linear ranker stay as they are.
    ///
    /// # Errors
    ///
    /// `InvalidModel` if the bytes are not a whole model of the default kind.
    pub fn from_model(bytes: &[u8]) -> Result<Self> {
        let JointModel { word_table, features, weights, linear, .. } = JointModel::from_bytes(bytes)?;
        let weights = weights.iter().map(RoundedMatrix::to_floats).collect();
        Ok(Self { word_table, trained: Some(((features, weights), linear)) })
    }
}

/// The bytes of a model file. `documents` are from KNP files, and may be followed by [labelled](super::read_labelled)
/// ones. `parsed` has the former, by name, as a parser sees them, with its errors.
///
/// # Errors
///
/// Those of [`hold_out`].
pub fn train_joint(
    documents: &[AnnotatedDocument],
    parsed: &HashMap<String, Tree>,
    Origin { word_table, trained }: Origin,
    settings: Settings,
    log: &dyn Fn(String),
) -> Result<Vec<u8>> {
    let [training, held_out] = hold_out(documents, settings.held_out)?;
    let mut random = StdRng::seed_from_u64(settings.seed);
    let mut samples = Vec::new();
    for document in &training {
        samples.extend(samples_from(document, parsed, &mut random));
    }
    log(format!("{} documents give {} samples; {} are held out", training.len(), samples.len(), held_out.len()));

    let (start, ranker) = trained.unzip();
    let ranker = ranker.unwrap_or_else(|| linear::train(&samples, &word_table, &mut random));
    log(format!("linear ranker: {} features", ranker.features.len()));
    let (features, weights) = network::train(&samples, &word_table, start, settings.epochs, &mut random, log);

    // The embedding table is most of the file, and the least harmed by rounding.
    let levels = std::iter::once(4.0).chain(std::iter::repeat(16.0));
    let mut stored = Stored {
        word_table,
        features,
        weights: weights.iter().zip(levels).map(|(weight, levels)| Quantized::new(&weight.values, levels)).collect(),
        linear: ranker,
        decision: Decision {
            network: 0.5,
            acceptance: 0.2,
            linear: 0.3,
            overlap: 0.2,
            answer_threshold: 0.5,
            sentence_threshold: 0.3,
        },
    };
    stored.decision = tuning::tune(&JointModel::from_bytes(&FORMAT.write(&stored))?, &held_out, log)?.decision;
    Ok(FORMAT.write(&stored))
}

/// Each sample is seen once in an epoch, in one of its variants.
pub fn samples_from(
    document: &AnnotatedDocument,
    parsed: &HashMap<String, Tree>,
    random: &mut StdRng,
) -> Vec<Variants> {
    if document.is_partial {
        return vec![vec![(1.0, document.clone())]];
    }
    let reparsed = parsed.get(&document.name).filter(|tree| tree.text == document.tree.text);
    let reparsed = reparsed.map(|tree| document.on_tree(tree.clone()));
    let as_written: Variants = [(1.0, document.clone())].into_iter().chain(reparsed.map(|one| (0.7, one))).collect();
    let mut samples = vec![as_written];
    if let Some(dialogue) = augment::with_speakers(document) {
        samples = vec![samples.remove(0); DIALOGUE_REPEATS];
        samples.extend(augment::turns(&dialogue).into_iter().map(|turn| vec![(1.0, turn)]));
        samples.push(vec![(1.0, dialogue)]);
        return samples;
    }
    if random.random_bool(0.25) {
        samples[0].push((0.4, augment::without_tags(document)));
    }
    if random.random_bool(0.1) {
        samples[0].push((0.5, augment::as_monologue(document)));
    }
    if random.random_bool(0.3) {
        samples.extend(augment::as_quotation(document, random).map(|report| vec![(1.0, report)]));
    }
    samples
}

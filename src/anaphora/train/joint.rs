//! Trains the default model: the network and the linear ranker apart, then the decision on held-out documents.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::network::{self, Variants};
use super::{AnnotatedDocument, Lexicon, Settings, augment, hold_out, linear, tuning};
use crate::Result;
use crate::anaphora::joint::decision::Decision;
use crate::anaphora::joint::{FORMAT, JointModel, Stored};
use crate::anaphora::neural::Quantized;
use crate::syntax::Tree;

/// The bytes of a model file. `parsed` has documents, by name, as a parser sees them, with its errors.
pub fn train_joint(
    documents: &[AnnotatedDocument],
    parsed: &HashMap<String, Tree>,
    lexicon: Lexicon,
    settings: Settings,
    log: &dyn Fn(String),
) -> Result<Vec<u8>> {
    let [training, held_out] = hold_out(documents, settings.held_out)?;
    let mut random = StdRng::seed_from_u64(settings.seed);
    let mut lessons = Vec::new();
    training.iter().for_each(|document| lessons.extend(lessons_from(document, parsed, &mut random)));
    log(format!("{} documents give {} lessons; {} are held out", training.len(), lessons.len(), held_out.len()));

    let ranker = linear::train(&lessons, &lexicon, &mut random);
    log(format!("linear ranker: {} features", ranker.features.len()));
    let (features, weights) = network::train(&lessons, &lexicon, settings.epochs, &mut random, log);

    // The embedding table is most of the file, and the least harmed by rounding.
    let levels = std::iter::once(4.0).chain(std::iter::repeat(16.0));
    let mut stored = Stored {
        lexicon,
        features,
        weights: weights.iter().zip(levels).map(|(weight, levels)| Quantized::new(&weight.values, levels)).collect(),
        linear: ranker,
        decision: Decision {
            network: 0.5,
            acceptance: 0.2,
            linear: 0.3,
            encoder: 0.0,
            overlap: 0.2,
            reluctance: 0.5,
            sentence_threshold: 0.3,
        },
    };
    stored.decision = tuning::tune(&JointModel::from_bytes(&FORMAT.write(&stored))?, &held_out, log)?;
    Ok(FORMAT.write(&stored))
}

/// Each lesson is seen once in an epoch, in one of its variants.
pub fn lessons_from(
    document: &AnnotatedDocument,
    parsed: &HashMap<String, Tree>,
    random: &mut StdRng,
) -> Vec<Variants> {
    let reparsed = parsed.get(&document.name).filter(|tree| tree.text == document.tree.text);
    let reparsed = reparsed.map(|tree| document.on_tree(tree.clone()));
    let as_written: Variants = [(1.0, document.clone())].into_iter().chain(reparsed.map(|one| (0.7, one))).collect();
    let mut lessons = vec![as_written];
    if let Some(dialogue) = augment::with_speakers(document) {
        // Dialogues are few, so each counts twice.
        lessons.push(lessons[0].clone());
        lessons.extend(augment::turns(&dialogue).into_iter().map(|turn| vec![(1.0, turn)]));
        lessons.push(vec![(1.0, dialogue)]);
        return lessons;
    }
    if random.random_bool(0.25) {
        lessons[0].push((0.4, augment::without_tags(document)));
    }
    if random.random_bool(0.1) {
        lessons[0].push((0.5, augment::as_monologue(document)));
    }
    if random.random_bool(0.3) {
        lessons.extend(augment::as_quotation(document, random).map(|report| vec![(1.0, report)]));
    }
    lessons
}

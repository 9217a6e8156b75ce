//! The examples that the encoder is fine-tuned on, as two files that the PyTorch program reads.

use std::collections::HashMap;
use std::io::{self, Write};

use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Map, Value, json};

use super::joint::samples_from;
use super::large::Start;
use super::network::count_features;
use super::targets::{targets, taught_shares};
use super::tensors::{self, Tensor};
use super::{AnnotatedDocument, WordTable};
use crate::anaphora::annotation::{Slot, TRUE_HEAD};
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::features::symbols::{Symbol, Symbols};
use crate::anaphora::joint::passage::{Passage, bodies};
use crate::anaphora::large::ACCEPTANCE_CUTOFF;
use crate::anaphora::large::inputs::{EXTENT, Inputs};
use crate::anaphora::large::vocabulary::Vocabulary;
use crate::syntax::Tree;

/// The encoder knows words already, so it gets only the commoner features.
const MAX_FEATURES: usize = 6000;
/// How often an epoch has a sample that was made up from a document. These cost the encoder too much to see every time.
const SHARE_OF_REWRITTEN: f32 = 0.4;
/// The same for text in which only some answers are marked.
const SHARE_OF_LABELLED: f32 = 0.25;
/// The same for text that a teacher has answered.
const SHARE_OF_TAUGHT: f32 = 0.5;
/// A teacher's probability of 1 is written as this.
const CERTAINTY: f32 = 10_000.0;
/// The roles that are learned for every phrase and not only for predicates: ノ, the two kinds of coreference and the head.
const LINKS: std::ops::RangeInclusive<usize> = TRUE_HEAD - 3..=TRUE_HEAD;

/// Writes every tensor to `numbers`, as little-endian 16-bit integers, and returns the index that says where each is.
/// The `probes` are documents on which Rust and PyTorch are compared. The features of a `start` are all kept.
///
/// # Errors
///
/// If writing to `numbers` fails.
pub fn write_examples(
    [training, held_out, probes]: [Vec<&AnnotatedDocument>; 3],
    parsed: &HashMap<String, Tree>,
    (word_table, vocabulary, start): (&WordTable, &Vocabulary, Option<&Start>),
    seed: u64,
    numbers: &mut impl Write,
) -> io::Result<Value> {
    let mut random = StdRng::seed_from_u64(seed);
    let mut samples = Vec::new();
    for document in training {
        let own = samples_from(&with_true_heads(document), parsed, &mut random).into_iter().enumerate();
        let share = |at: usize| match at {
            _ if !document.taught.is_empty() => SHARE_OF_TAUGHT,
            _ if document.is_partial => SHARE_OF_LABELLED,
            0 => 1.0,
            _ => SHARE_OF_REWRITTEN,
        };
        samples.extend(own.map(|(at, variants)| (share(at), variants)));
    }
    let annotated = samples.iter().map(|(_, variants)| variants).filter(|variants| variants[0].1.taught.is_empty());
    let counts = count_features(annotated, MAX_FEATURES, |document, mut number| {
        tensors_of(document, word_table, vocabulary, &mut number);
    });
    let start_features = start.map(|start| &start.features);
    let kept = start_features.into_iter().flat_map(SymbolIndex::symbols);
    let features = SymbolIndex::new(counts.iter().map(|&(_, feature)| feature).chain(kept));

    let mut written = 0;
    let mut write = |document: &AnnotatedDocument| -> io::Result<Vec<Map<String, Value>>> {
        let mut place = |Tensor { name, shape, values }| {
            let start = written;
            written += values.len();
            numbers.write_all(&Vec::from_iter(values.into_iter().flat_map(|value| (value as i16).to_le_bytes())))?;
            Ok((name.to_owned(), json!([start, shape])))
        };
        let passages = tensors_of(document, word_table, vocabulary, &mut features.lookup()).into_iter();
        passages.map(|tensors| tensors.into_iter().map(&mut place).collect()).collect()
    };
    let mut listed = Vec::new();
    for (share, variants) in &samples {
        let variants = variants.iter().map(|(weight, one)| Ok(json!({ "weight": weight, "passages": write(one)? })));
        listed.push(json!({ "share": share, "variants": variants.collect::<io::Result<Vec<_>>>()? }));
    }
    let (labelled, held_out) = held_out.into_iter().partition(|document| document.is_partial);
    let [held_out, labelled, probes] = [held_out, labelled, probes].map(|documents| {
        documents.into_iter().map(|document| write(&with_true_heads(document))).collect::<io::Result<Vec<_>>>()
    });
    Ok(json!({
        "samples": listed,
        "held_out": held_out?.concat(),
        "held_out_labelled": labelled?.concat(),
        "probes": probes?.concat(),
        "features": features,
        "start_features": start_features,
        "certainty": CERTAINTY,
        "acceptance_cutoff": ACCEPTANCE_CUTOFF,
    }))
}

fn with_true_heads(annotated: &AnnotatedDocument) -> AnnotatedDocument {
    let mut marked = annotated.clone();
    if annotated.is_partial {
        return marked;
    }
    for (index, phrase) in Document::new(&annotated.tree).phrases.iter().enumerate() {
        marked.slots.insert((index, TRUE_HEAD), Slot::of(Vec::from_iter(phrase.head.map(Filler::Phrase))));
    }
    marked
}

/// The inputs and the targets of each passage that has an answer.
fn tensors_of(
    annotated: &AnnotatedDocument,
    word_table: &WordTable,
    vocabulary: &Vocabulary,
    number: &mut impl FnMut(Symbol) -> Option<u16>,
) -> Vec<Vec<Tensor>> {
    let document = Document::new(&annotated.tree);
    let text = Described::new(&document, word_table, Symbols::default());
    let mut passages = Vec::new();
    for body in bodies(&text, EXTENT) {
        let passage = Passage::new(&text, body, EXTENT, number);
        let mut tensors = tensors::of_inputs(&passage, &Inputs::new(&text, &passage, vocabulary, number));
        let targets: Vec<_> =
            targets(annotated, &passage).iter().map(|target| target.bits().map(i32::from).to_vec()).collect();
        let taught = taught_shares(annotated, &passage);
        if targets.iter().any(|bits| bits[0] != 0) || !taught.is_empty() {
            let taught = taught.iter().map(|shares| shares.map(|share| (CERTAINTY * share).round() as i32).to_vec());
            tensors.push(Tensor::of_pairs("taught", &passage, taught.collect()));
            tensors.extend([Tensor::of_pairs("targets", &passage, targets), links(annotated, &passage)]);
            passages.push(tensors);
        }
    }
    passages
}

/// For each two rows, a bit for each of [`LINKS`]. A row with no such link has the bit in the first column, nothing's.
fn links(annotated: &AnnotatedDocument, passage: &Passage) -> Tensor {
    let bits = |from: Filler, to: Filler| {
        let is_linked = |role: usize| match from.phrase().and_then(|phrase| annotated.known_slot(phrase, role)) {
            Some(Some(slot)) if !slot.accepted.is_empty() => slot.accepted.contains(&to),
            Some(_) => to == Filler::Nothing,
            None => false,
        };
        LINKS.enumerate().map(|(bit, role)| i32::from(is_linked(role)) << bit).sum()
    };
    let values = passage.rows.iter().flat_map(|&from| passage.rows.iter().map(move |&to| bits(from, to)));
    Tensor::new("links", &[passage.rows.len(); 2], values.collect())
}

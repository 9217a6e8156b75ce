//! The examples that the encoder is fine-tuned on, as two files that the PyTorch program reads.

use std::collections::HashMap;
use std::io::{self, Write};

use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Map, Value, json};

use super::joint::samples_from;
use super::network::count_features;
use super::targets::targets;
use super::{AnnotatedDocument, WordTable};
use crate::anaphora::annotation::{Slot, TRUE_HEAD};
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::features::symbols::{Symbol, Symbols};
use crate::anaphora::joint::passage::{Passage, bodies};
use crate::anaphora::large::ACCEPTANCE_CUTOFF;
use crate::anaphora::large::inputs::{EXTENT, Tensor, encode};
use crate::anaphora::large::vocabulary::Vocabulary;
use crate::syntax::Tree;

/// The encoder knows words already, so it gets only the commoner features.
const MAX_FEATURES: usize = 6000;
/// How often an epoch has a sample that was made up from a document. These cost the encoder too much to see every time.
const SHARE_OF_REWRITTEN: f32 = 0.4;
/// The roles that are learned for every phrase and not only for predicates: ノ, the two kinds of coreference and the head.
const LINKS: std::ops::RangeInclusive<usize> = TRUE_HEAD - 3..=TRUE_HEAD;

/// Writes every tensor to `numbers`, as little-endian 16-bit integers, and returns the index that says where each is.
/// The `probes` are documents on which Rust and PyTorch are compared.
///
/// # Errors
///
/// If writing to `numbers` fails.
pub fn write_examples(
    [training, held_out, probes]: [Vec<&AnnotatedDocument>; 3],
    parsed: &HashMap<String, Tree>,
    (word_table, vocabulary): (&WordTable, &Vocabulary),
    seed: u64,
    numbers: &mut impl Write,
) -> io::Result<Value> {
    let mut random = StdRng::seed_from_u64(seed);
    let mut samples = Vec::new();
    for document in training {
        let own = samples_from(&with_true_heads(document), parsed, &mut random).into_iter().enumerate();
        samples.extend(own.map(|(at, variants)| (if at == 0 { 1.0 } else { SHARE_OF_REWRITTEN }, variants)));
    }
    let counts = count_features(samples.iter().map(|(_, variants)| variants), MAX_FEATURES, |document, mut number| {
        tensors_of(document, word_table, vocabulary, &mut number);
    });
    let features = SymbolIndex::new(counts.iter().map(|&(_, feature)| feature));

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
    let [held_out, probes] = [held_out, probes].map(|documents| {
        documents.into_iter().map(|document| write(&with_true_heads(document))).collect::<io::Result<Vec<_>>>()
    });
    Ok(json!({
        "samples": listed,
        "held_out": held_out?.concat(),
        "probes": probes?.concat(),
        "features": features,
        "acceptance_cutoff": ACCEPTANCE_CUTOFF,
    }))
}

fn with_true_heads(annotated: &AnnotatedDocument) -> AnnotatedDocument {
    let mut marked = annotated.clone();
    for (index, phrase) in Document::new(&annotated.tree).phrases.iter().enumerate() {
        marked.slots.insert((index, TRUE_HEAD), Slot::of(Vec::from_iter(phrase.head.map(Filler::Phrase))));
    }
    marked
}

/// The inputs and the targets of each passage that has a predicate.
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
        let mut tensors = encode(&text, &passage, vocabulary, number);
        if !passage.sites.is_empty() {
            let targets = targets(annotated, &passage).into_iter().map(|target| target.bits().map(i32::from));
            tensors.extend([Tensor::of_pairs("targets", &passage, 2, targets), links(annotated, &passage)]);
            passages.push(tensors);
        }
    }
    passages
}

/// For each two rows, a bit for each of [`LINKS`]. A row with no such link has the bit in the first column, nothing's.
fn links(annotated: &AnnotatedDocument, passage: &Passage) -> Tensor {
    let bits = |from: Filler, to: Filler| {
        let is_linked = |role: usize| match from.phrase().map(|phrase| annotated.slots.get(&(phrase, role))) {
            Some(Some(slot)) if !slot.accepted.is_empty() => slot.accepted.contains(&to),
            Some(_) => to == Filler::Nothing,
            None => false,
        };
        LINKS.enumerate().map(|(bit, role)| i32::from(is_linked(role)) << bit).sum()
    };
    let values = passage.rows.iter().flat_map(|&from| passage.rows.iter().map(move |&to| bits(from, to)));
    Tensor::new("links", &[passage.rows.len(); 2], values.collect())
}

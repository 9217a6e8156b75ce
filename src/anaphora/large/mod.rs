//! The large model: a fine-tuned `encoder` scores the candidates, beside the default model's network and linear ranker.
//!
//! `inputs` turns a passage into the encoder's tensors, with the subwords of a `vocabulary` and the tree's `relations`.

pub mod encoder;
pub mod inputs;
mod relations;
pub mod vocabulary;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::document::Reach;
use super::features::described::Described;
use super::features::index::SymbolIndex;
use super::file_kinds::LARGE;
use super::joint::decision::{Candidate, DecisionRule, ScoredPredicate, is_sound_weight};
use super::joint::mentions::Linked;
use super::joint::passage::{Extent, Passage};
use super::joint::passage_features::PassageFeatures;
use super::joint::scorer::{ScoredPassage, Scorer};
use super::joint::shortlist::Contenders;
use super::joint::{self, JointModel, log_sigmoid};
use crate::Result;
use crate::model_file::Format;
use encoder::{ACCEPTANCE, Encoder, Scores, damaged};
use vocabulary::Vocabulary;

pub const FORMAT: Format = Format { kind: LARGE, version: 1 };

/// The encoder learns whether a pair is right only where its softmax gives the pair more than this. The PyTorch program
/// reads the number from the index of the examples.
pub const ACCEPTANCE_CUTOFF: f32 = 0.005;
/// Keeps the log of an acceptance finite.
const MIN_ACCEPTANCE: f32 = 1e-4;

/// What a model file holds.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    /// A default model, with the decision of all three scorers.
    pub joint: joint::Stored,
    pub encoder_weight: f32,
    pub vocabulary: Vocabulary,
    /// The rows of the encoder's table of features.
    pub features: SymbolIndex,
    #[serde(with = "serde_bytes")]
    pub onnx: Vec<u8>,
}

pub struct LargeModel {
    joint: JointModel,
    encoder_weight: f32,
    vocabulary: Vocabulary,
    features: SymbolIndex,
    encoder: Encoder,
}

impl LargeModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_stored(FORMAT.read(bytes)?)
    }

    pub fn from_stored(Stored { joint, encoder_weight, vocabulary, features, onnx }: Stored) -> Result<Self> {
        if !is_sound_weight(encoder_weight) {
            return Err(damaged("the weight of its encoder is out of range"));
        }
        let (joint, encoder) = (JointModel::from_stored(joint)?, Encoder::from_onnx(onnx)?);
        Ok(Self { joint, encoder_weight, vocabulary, features, encoder })
    }

    /// The encoder's scores for each pair. It leaves the passage's features numbered by the encoder's table.
    fn run_encoder(&self, text: &Described, passage: &mut Passage, features: &PassageFeatures) -> Result<Vec<Scores>> {
        let mut number = self.features.lookup();
        passage.number_features(features, &mut number);
        self.encoder.score(passage, inputs::encode(text, passage, &self.vocabulary, &mut number))
    }
}

impl Scorer for LargeModel {
    const EXTENT: Extent = inputs::EXTENT;

    fn joint(&self) -> &JointModel {
        &self.joint
    }

    fn rule(&self) -> DecisionRule {
        DecisionRule { encoder_weight: self.encoder_weight, ..self.joint.rule() }
    }

    fn score_passage(&self, text: &Described, body: Range<usize>, linked: Linked) -> Result<ScoredPassage> {
        let (mut passage, features) = Passage::unnumbered(text, body.clone(), Self::EXTENT);
        let scores = self.run_encoder(text, &mut passage, &features)?;
        passage.number_features(&features, &mut self.joint.features.lookup());
        let pass = self.joint.forward(text, &passage);

        let is_in_sentence = |pair: usize| passage.reaches[pair] == Reach::Sentence;
        let mut predicates = Vec::new();
        for site in passage.sites.iter().filter(|site| body.contains(&site.phrase)) {
            let contenders = Contenders::among(site.pairs.clone(), |pair| &scores[pair], is_in_sentence);
            let mut candidates = pass.candidates(contenders.rows.iter().copied());
            for (candidate, &pair) in candidates.iter_mut().zip(&contenders.rows) {
                add_encoder_scores(candidate, &scores[pair], contenders.best_scores);
            }
            predicates.push(ScoredPredicate { predicate: site.phrase, candidates });
        }
        Ok((predicates, pass.mentions(body, linked)))
    }
}

/// The candidate's acceptance becomes the mean of the two networks'.
fn add_encoder_scores(candidate: &mut Candidate, scores: &Scores, best_scores: [f32; 4]) {
    // A pair this far behind the best is near or under the cut-off, so the encoder never learned its acceptance.
    let untrained_deficit = (-ACCEPTANCE_CUTOFF.ln()).floor();
    for (case, best) in best_scores.into_iter().enumerate() {
        let is_trained = scores[case] > best - untrained_deficit;
        let of_encoder = if is_trained { log_sigmoid(scores[ACCEPTANCE.start + case]).exp() } else { 0.0 };
        let mean = of_encoder.midpoint(candidate.acceptance[case].exp());
        candidate.acceptance[case] = (mean + MIN_ACCEPTANCE).min(1.0).ln();
        candidate.encoder[case] = scores[case];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::anaphora::document::Document;
    use crate::anaphora::features::symbols::Symbols;
    use crate::syntax::{TreeFormat, read_tree};

    /// `encoder/train.py` writes the scores of this document with each model.
    #[test]
    fn rust_gives_the_scores_that_pytorch_gave() {
        let read = |file: &str| std::fs::read(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let model = LargeModel::from_bytes(&read("models/anaphora-large.bin")).unwrap();
        let probe = String::from_utf8(read("tests/fixtures/anaphora/corpus/bakery.knp")).unwrap();
        let tree = read_tree(&probe, TreeFormat::Knp).unwrap();
        let document = Document::new(&tree);
        let text = Described::new(&document, &model.joint.word_table, Symbols::default());
        let (mut passage, features) = Passage::unnumbered(&text, 0..document.phrases.len(), inputs::EXTENT);
        let scores = model.run_encoder(&text, &mut passage, &features).unwrap();

        let expected: Vec<Scores> = serde_json::from_slice(&read("tests/fixtures/anaphora/large-scores.json")).unwrap();
        assert_eq!(scores.len(), expected.len());
        assert!(scores.len() > 40);
        for (score, expected) in scores.as_flattened().iter().zip(expected.as_flattened()) {
            assert!((score - expected).abs() < 0.005, "{score} in Rust, {expected} in PyTorch");
        }
    }
}

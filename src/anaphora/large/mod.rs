//! The large model: a fine-tuned `encoder` scores the candidates, beside the default model's network and linear ranker.
//!
//! `inputs` turns a passage into the encoder's tokens, with the subwords of a `vocabulary` and the tree's `relations`.

pub mod encoder;
pub mod inputs;
pub mod relations;
pub mod vocabulary;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::answers::Wanted;
use super::document::Reach;
use super::features::described::Described;
use super::features::index::SymbolIndex;
use super::joint::decision::{Candidate, DecisionRule, ScoredPredicate, is_sound_weight};
use super::joint::passage::{Extent, Passage};
use super::joint::passage_features::PassageFeatures;
use super::joint::scorer::{ScoredPassage, Scorer};
use super::joint::shortlist::Contenders;
use super::joint::{self, JointModel, log_sigmoid};
use crate::Result;
use crate::model_file::Format;
use encoder::{ACCEPTANCE, Encoder, Scores, damaged};
use inputs::Inputs;
use vocabulary::Vocabulary;

pub const FORMAT: Format = Format { kind: "anaphora-large", version: 2 };
/// It has the same parts, and a graph beside the encoder's weights.
const FIRST_FORMAT: Format = Format { version: 1, ..FORMAT };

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

impl Stored {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if FIRST_FORMAT.is_of(bytes) { FIRST_FORMAT.read(bytes) } else { FORMAT.read(bytes) }
    }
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
        Self::from_stored(Stored::from_bytes(bytes)?)
    }

    pub fn from_stored(Stored { joint, encoder_weight, vocabulary, features, onnx }: Stored) -> Result<Self> {
        if !is_sound_weight(encoder_weight) {
            return Err(damaged("the weight of its encoder is out of range"));
        }
        let encoder = Encoder::from_onnx(onnx, vocabulary.extent(), features.len())?;
        Ok(Self { joint: JointModel::from_stored(joint)?, encoder_weight, vocabulary, features, encoder })
    }

    /// The encoder's scores for each pair. It leaves the passage's features numbered by the encoder's table.
    fn run_encoder(&self, text: &Described, passage: &mut Passage, features: &PassageFeatures) -> Result<Vec<Scores>> {
        let mut number = self.features.lookup();
        passage.number_features(features, &mut number);
        self.encoder.score(passage, &Inputs::new(text, passage, &self.vocabulary, &mut number))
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

    fn score_passage(&self, text: &Described, body: Range<usize>, wanted: Wanted) -> Result<ScoredPassage> {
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
        Ok((predicates, pass.mentions(body, wanted)))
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
mod tests;

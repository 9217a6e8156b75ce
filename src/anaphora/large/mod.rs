//! The large model: a fine-tuned `encoder` votes beside the default model's network and linear ranker.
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
use super::joint::decision::ScoredPredicate;
use super::joint::passage::{Extent, Passage};
use super::joint::scorer::Scorer;
use super::joint::shortlist::contenders;
use super::joint::{self, JointModel, log_sigmoid};
use crate::Result;
use crate::model_file::Format;
use encoder::{Encoder, Scores};
use vocabulary::Vocabulary;

pub const FORMAT: Format = Format { kind: super::LARGE, version: 1 };

/// This far behind the best, the encoder was never asked whether a pair is right.
const UNASKED_DEFICIT: f32 = 5.0;

/// What a model file holds.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    /// A default model, with the decision of all three voters.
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
    vocabulary: Vocabulary,
    features: SymbolIndex,
    encoder: Encoder,
}

impl LargeModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Stored { mut joint, encoder_weight, vocabulary, features, onnx } = FORMAT.read(bytes)?;
        joint.decision.encoder = encoder_weight;
        Ok(Self { joint: JointModel::from_stored(joint)?, vocabulary, features, encoder: Encoder::from_onnx(onnx)? })
    }

    /// The passage of `body`, and the encoder's scores for each of its pairs.
    fn score(&self, text: &Described, body: Range<usize>, remembered: &[usize]) -> Result<(Passage, Vec<Scores>)> {
        let (passage, tensors) = inputs::encode(text, body, remembered, &self.vocabulary, &mut self.features.lookup());
        let scores = self.encoder.score(&passage, tensors)?;
        Ok((passage, scores))
    }
}

impl Scorer for LargeModel {
    const EXTENT: Extent = inputs::EXTENT;

    fn joint(&self) -> &JointModel {
        &self.joint
    }

    fn score_predicates(
        &self,
        text: &Described,
        body: Range<usize>,
        remembered: &[usize],
    ) -> Result<Vec<ScoredPredicate>> {
        let (passage, scores) = self.score(text, body.clone(), remembered)?;
        // The same pairs, with the default model's features.
        let same = Passage::new(text, body.clone(), Self::EXTENT, remembered, &mut self.joint.features.lookup());
        let pass = self.joint.forward(text, &same);
        let predicates = passage.sites.iter().filter(|site| body.contains(&site.phrase)).map(|site| {
            let best: [f32; 4] =
                std::array::from_fn(|case| site.pairs.clone().map(|pair| scores[pair][case]).fold(f32::MIN, f32::max));
            let is_near = |pair: usize| passage.reaches[pair] == Reach::Sentence;
            let pairs = contenders(site.pairs.clone(), |pair| &scores[pair], is_near);
            let mut all_votes = pass.votes(pairs.iter().copied());
            for (votes, pair) in all_votes.iter_mut().zip(pairs) {
                for (case, best) in best.into_iter().enumerate() {
                    let (score, odds) = (scores[pair][case], scores[pair][4 + case]);
                    let acceptance = if score > best - UNASKED_DEFICIT { log_sigmoid(odds).exp() } else { 0.0 };
                    votes.encoder[case] = score;
                    votes.acceptance[case] = (acceptance.midpoint(votes.acceptance[case].exp()) + 1e-4).min(1.0).ln();
                }
            }
            ScoredPredicate { predicate: site.phrase, votes: all_votes }
        });
        Ok(predicates.collect())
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
        let (_, scores) = model.score(&text, 0..document.phrases.len(), &[]).unwrap();

        let expected: Vec<Scores> = serde_json::from_slice(&read("tests/fixtures/anaphora/large-scores.json")).unwrap();
        assert_eq!(scores.len(), expected.len());
        assert!(scores.len() > 40);
        for (score, expected) in scores.as_flattened().iter().zip(expected.as_flattened()) {
            assert!((score - expected).abs() < 0.005, "{score} in Rust, {expected} in PyTorch");
        }
    }
}

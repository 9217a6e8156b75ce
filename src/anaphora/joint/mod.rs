//! The default model. For each predicate and case, one softmax runs over the candidates, the exophors and "nothing".
//!
//! A `network` reads a `passage` and keeps a `shortlist` of fillers for each predicate, which a `linear` ranker also
//! scores. `decision` blends the scores and chooses, and `scorer` takes a document through these steps.

pub mod decision;
pub mod linear;
pub mod network;
pub mod passage;
pub mod passage_features;
pub mod scorer;
pub mod shortlist;

use serde::{Deserialize, Serialize};

use super::features::described::Described;
use super::features::index::SymbolIndex;
use super::features::pairs::PairMaker;
use super::features::symbols::Symbols;
use super::features::word_table::WordTable;
use crate::learning::{Graph, Matrix, Quantized};
use crate::model_file::Format;
use crate::{ErrorCode, Result};
use decision::{Candidate, Decision};
use linear::LinearRanker;
use network::{ACCEPTANCE, Network, Output};
use passage::Passage;

pub const FORMAT: Format = Format { kind: "anaphora", version: 1 };

/// What a model file holds.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub word_table: WordTable,
    pub features: SymbolIndex,
    pub weights: Vec<Quantized>,
    pub linear: LinearRanker,
    pub decision: Decision,
}

pub struct JointModel {
    pub word_table: WordTable,
    /// The rows of the network's embedding table.
    pub features: SymbolIndex,
    pub network: Network,
    pub weights: Vec<Matrix>,
    pub linear: LinearRanker,
    pub decision: Decision,
}

impl JointModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_stored(FORMAT.read(bytes)?)
    }

    pub fn from_stored(Stored { word_table, features, weights, linear, decision }: Stored) -> Result<Self> {
        let damaged = || ErrorCode::InvalidModel.because("anaphora model: the file is damaged (its parts disagree)");
        let network = Network::new(features.len());
        if weights.len() != network.shapes.len() || !word_table.is_sound() || !linear.is_sound() || !decision.is_sound()
        {
            return Err(damaged());
        }
        let weights =
            weights.iter().zip(&network.shapes).map(|(weight, &(rows, columns))| weight.expand(rows, columns));
        let weights = weights.collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Self { word_table, features, network, weights, linear, decision })
    }

    /// Runs the network.
    pub fn forward<'a>(&'a self, text: &'a Described, passage: &'a Passage) -> ForwardPass<'a> {
        let mut graph = Graph::new(&self.weights, None);
        let output = self.network.run(&mut graph, passage);
        ForwardPass { linear: &self.linear, text, passage, graph, output }
    }
}

/// The network's scores for one passage.
pub struct ForwardPass<'a> {
    linear: &'a LinearRanker,
    text: &'a Described<'a>,
    passage: &'a Passage,
    graph: Graph<'a>,
    output: Output,
}

impl ForwardPass<'_> {
    /// The scores of each of these pairs of the passage. One that missed the shortlist keeps its first scores.
    pub fn candidates(&self, pairs: impl Iterator<Item = usize>) -> Vec<Candidate> {
        let (passage, nameless) = (self.passage, Symbols::default());
        let mut maker = PairMaker::new(self.text, &nameless);
        let candidates = pairs.map(|pair| {
            let row = self.output.shortlist.pairs.binary_search(&pair).ok();
            let second = row.map(|row| self.graph.get(self.output.second).row(row));
            let scores = second.unwrap_or(self.graph.get(self.output.first).row(pair));
            let odds = |case: usize| second.map_or(f32::NEG_INFINITY, |scores| scores[ACCEPTANCE.start + case]);
            let (predicate, filler) = (passage.sites[passage.pairs[pair].0].phrase, passage.filler(pair));
            Candidate {
                filler,
                reach: passage.reaches[pair],
                network: std::array::from_fn(|case| scores[case]),
                acceptance: std::array::from_fn(|case| log_sigmoid(odds(case))),
                linear: self.linear.score(&maker.describe(predicate, filler)),
                encoder: [0.0; 4],
            }
        });
        candidates.collect()
    }
}

pub fn log_sigmoid(odds: f32) -> f32 {
    odds.min(0.0) - (-odds.abs()).exp().ln_1p()
}

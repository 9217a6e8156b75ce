//! The default model. For each predicate and case, one softmax runs over the candidates, the exophors and "nothing".
//!
//! A `network` reads a `passage` and keeps a `shortlist` of fillers for each predicate. `decision` chooses among
//! them, and `scorer` takes a document through these steps. The same network links the passage's `mentions`. A `linear`
//! ranker explains the answers.

pub mod decision;
pub mod linear;
pub mod mentions;
pub mod network;
pub mod passage;
pub mod passage_features;
pub mod scorer;
pub mod shortlist;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::answers::Wanted;
use super::chains::ScoredMention;
use super::features::described::Described;
use super::features::index::SymbolIndex;
use super::features::mentions::is_anaphor;
use super::features::pairs::PairMaker;
use super::features::word_table::WordTable;
use crate::learning::{Graph, Quantized, RoundedMatrix};
use crate::model_file::Format;
use crate::{ErrorCode, Result};
use decision::{Candidate, Decision};
use linear::LinearRanker;
use mentions::Mentions;
use network::{ACCEPTANCE, Network, Output};
use passage::Passage;
use shortlist::softmax;

pub const FORMAT: Format = Format { kind: "anaphora", version: 2 };
/// It has the same parts, without the network's layer for coreference.
const FIRST_FORMAT: Format = Format { version: 1, ..FORMAT };

/// A less likely antecedent of a mention is not kept.
const NEGLIGIBLE: f32 = 0.005;

/// What a model file holds.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub word_table: WordTable,
    pub features: SymbolIndex,
    pub weights: Vec<Quantized>,
    pub linear: LinearRanker,
    pub decision: Decision,
}

impl Stored {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if FIRST_FORMAT.is_of(bytes) { FIRST_FORMAT.read(bytes) } else { FORMAT.read(bytes) }
    }
}

pub struct JointModel {
    pub word_table: WordTable,
    /// The rows of the network's embedding table.
    pub features: SymbolIndex,
    pub network: Network,
    pub weights: Vec<RoundedMatrix>,
    pub linear: LinearRanker,
    pub decision: Decision,
}

impl JointModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_stored(Stored::from_bytes(bytes)?)
    }

    pub fn from_stored(Stored { word_table, features, weights, linear, decision }: Stored) -> Result<Self> {
        let damaged = || ErrorCode::InvalidModel.because("anaphora model: the file is damaged (its parts disagree)");
        let networks = [true, false].map(|has_coreference| Network::new(features.len(), has_coreference));
        let network = networks.into_iter().find(|network| network.shapes.len() == weights.len()).ok_or_else(damaged)?;
        if !word_table.is_sound() || !linear.is_sound() || !decision.is_sound() {
            return Err(damaged());
        }
        let weights = weights
            .into_iter()
            .zip(&network.shapes)
            .map(|(one, &(rows, columns))| RoundedMatrix::new(one, rows, columns));
        let weights = weights.collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Self { word_table, features, network, weights, linear, decision })
    }

    /// Runs the network.
    pub fn forward<'a>(&'a self, text: &'a Described, passage: &'a Passage) -> ForwardPass<'a> {
        let mut graph = Graph::new(&self.weights, None);
        let output = self.network.run(&mut graph, passage);
        ForwardPass { model: self, text, passage, graph, output }
    }
}

/// The network's scores for one passage.
pub struct ForwardPass<'a> {
    model: &'a JointModel,
    text: &'a Described<'a>,
    passage: &'a Passage,
    graph: Graph<'a, RoundedMatrix>,
    output: Output,
}

impl ForwardPass<'_> {
    /// The probabilities of the earlier mentions for each mention of `body`, if the model knows coreference.
    /// Arguments need only those of pronouns such as 彼 and それ, for their `referent`.
    pub fn mentions(self, body: Range<usize>, wanted: Wanted) -> Vec<ScoredMention> {
        let Self { model, text, passage, graph, output } = self;
        let is_wanted = |phrase: usize| {
            model.network.has_coreference() && (wanted != Wanted::Arguments || is_anaphor(text.document, phrase))
        };
        let mentions = Mentions::new(text, passage, body, is_wanted, &mut model.features.lookup());
        // Shortens the graph's lifetime to that of `mentions`.
        let mut graph: Graph<_> = graph;
        let Some(scores) = model.network.link(&mut graph, output.rows, &mentions) else { return Vec::new() };
        let scored = mentions.mentions.iter().map(|mention| {
            let mut probabilities: Vec<_> = mention.pairs.clone().map(|pair| graph.get(scores).row(pair)[0]).collect();
            softmax(&mut probabilities);
            let fillers = mentions.pairs[mention.pairs.clone()].iter().map(|&(_, row)| passage.rows[row]);
            let candidates = fillers.zip(probabilities).skip(1).filter(|&(_, probability)| probability >= NEGLIGIBLE);
            ScoredMention { mention: mention.phrase, candidates: candidates.collect() }
        });
        scored.collect()
    }

    /// The scores of each of these pairs of the passage. One that missed the shortlist keeps its first scores.
    pub fn candidates(&self, pairs: impl Iterator<Item = usize>) -> Vec<Candidate> {
        let (passage, mut maker) = (self.passage, PairMaker::nameless(self.text));
        let votes = self.model.decision.linear > 0.0;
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
                linear: if votes { self.model.linear.score(&maker.describe(predicate, filler)) } else { [0.0; 4] },
                encoder: [0.0; 4],
            }
        });
        candidates.collect()
    }
}

pub fn log_sigmoid(odds: f32) -> f32 {
    odds.min(0.0) - (-odds.abs()).exp().ln_1p()
}

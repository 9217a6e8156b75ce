//! The default model. For each predicate and case, one softmax runs over the candidates, the exophors and "nothing".
//!
//! A `network` reads a `passage` and keeps a `shortlist` of fillers for each predicate, on which a `linear` ranker also
//! votes. `decision` blends the votes and chooses.

pub mod decision;
pub mod linear;
pub mod network;
pub mod passage;
pub mod shortlist;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::features::described::Described;
use super::features::index::SymbolIndex;
use super::features::lexicon::Lexicon;
use super::features::pairs::PairMaker;
use super::features::symbols::Symbols;
use super::neural::{Graph, Matrix, Quantized};
use super::report::Verdict;
use crate::model_file::Format;
use crate::{ErrorCode, Result};
use decision::{Ballot, Decision, Votes};
use linear::LinearRanker;
use network::{ACCEPTANCE, Network};
use passage::Passage;

pub const FORMAT: Format = Format { kind: "anaphora", version: 1 };

/// How many of a passage's antecedents stay candidates for the next, however far back they are.
const REMEMBERED: usize = 4;

/// What a model file holds.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub lexicon: Lexicon,
    pub features: SymbolIndex,
    pub weights: Vec<Quantized>,
    pub linear: LinearRanker,
    pub decision: Decision,
}

pub struct JointModel {
    pub lexicon: Lexicon,
    /// The rows of the network's embedding table.
    pub features: SymbolIndex,
    pub network: Network,
    pub weights: Vec<Matrix>,
    pub linear: LinearRanker,
    pub decision: Decision,
}

impl JointModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = || ErrorCode::InvalidModel.because("anaphora model: the file is damaged (its parts disagree)");
        Self::from_stored(FORMAT.read(bytes)?).ok_or_else(damaged)
    }

    fn from_stored(Stored { lexicon, features, weights, linear, decision }: Stored) -> Option<Self> {
        let network = Network::new(features.len());
        if weights.len() != network.shapes.len() || !lexicon.is_sound() || !linear.is_sound() || !decision.is_sound() {
            return None;
        }
        let weights =
            weights.iter().zip(&network.shapes).map(|(weight, &(rows, columns))| weight.expand(rows, columns));
        let weights = weights.collect::<Option<_>>()?;
        Some(Self { lexicon, features, network, weights, linear, decision })
    }

    pub fn resolve(&self, document: &Document, explains: bool, mut report: impl FnMut(Verdict)) {
        let text = Described::new(document, &self.lexicon, Symbols::new(explains));
        self.vote(&text, |ballot| {
            let mut verdict = self.decision.choose(document, &ballot);
            for choice in verdict.choices.iter_mut().filter(|_| explains) {
                let pair = PairMaker::new(&text, &text.symbols).describe(ballot.predicate, choice.filler);
                choice.patterns = Some(self.linear.explain(&pair, choice.case, self.decision.linear, &text.symbols));
            }
            let antecedents = verdict.choices.iter().filter_map(|choice| choice.filler.phrase()).collect();
            report(verdict);
            antecedents
        });
    }

    /// Gives `decide` each predicate's ballot in turn. It returns the phrases that it chose.
    pub fn vote(&self, text: &Described, mut decide: impl FnMut(Ballot) -> Vec<usize>) {
        let silent = Symbols::default();
        let mut maker = PairMaker::new(text, &silent);
        let mut remembered = Vec::new();
        for body in passage::bodies(text) {
            let mut number = |feature| self.features.get(feature).map(|number| number as u16);
            let passage = Passage::new(text, body.clone(), &remembered, &mut number);
            let mut graph = Graph::new(&self.weights, None);
            let output = self.network.run(&mut graph, &passage);
            let mut chosen = Vec::new();
            for (number, site) in passage.sites.iter().enumerate().filter(|(_, site)| body.contains(&site.phrase)) {
                let contenders = output.shortlist.contenders(&passage, number, graph.get(output.second));
                let votes = contenders.into_iter().map(|row| {
                    let (pair, scores) = (output.shortlist.pairs[row], graph.get(output.second).row(row));
                    Votes {
                        filler: passage.filler(pair),
                        reach: passage.reaches[pair],
                        network: std::array::from_fn(|case| scores[case]),
                        acceptance: std::array::from_fn(|case| log_sigmoid(scores[ACCEPTANCE.start + case])),
                        linear: self.linear.score(&maker.describe(site.phrase, passage.filler(pair))),
                    }
                });
                chosen.extend(decide(Ballot { predicate: site.phrase, votes: votes.collect() }));
            }
            remembered = most_chosen(chosen);
        }
    }
}

fn log_sigmoid(odds: f32) -> f32 {
    odds.min(0.0) - (-odds.abs()).exp().ln_1p()
}

/// In the order of the text. Of phrases chosen equally often, the later are kept.
fn most_chosen(mut chosen: Vec<usize>) -> Vec<usize> {
    chosen.sort_unstable();
    let mut counted: Vec<_> = chosen.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0])).collect();
    counted.sort_unstable();
    let mut kept: Vec<_> = counted.into_iter().rev().take(REMEMBERED).map(|(_, phrase)| phrase).collect();
    kept.sort_unstable();
    kept
}

//! What the default and the large model share: passage by passage, predicates are scored and then decided.

use std::ops::Range;

use super::JointModel;
use super::decision::{DecisionRule, ScoredPredicate};
use super::passage::{self, Extent, Passage};
use super::shortlist::Contenders;
use crate::Result;
use crate::anaphora::document::{Document, Reach};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbols;
use crate::anaphora::report::ArgumentStructure;

/// How many of a passage's antecedents stay candidates for the next, however far back they are.
const REMEMBERED: usize = 4;

pub trait Scorer {
    const EXTENT: Extent;

    /// The model that has its word table and its readable patterns.
    fn joint(&self) -> &JointModel;

    fn rule(&self) -> DecisionRule;

    /// One for each predicate of `body`.
    fn score_predicates(
        &self,
        text: &Described,
        body: Range<usize>,
        remembered: &[usize],
    ) -> Result<Vec<ScoredPredicate>>;

    fn resolve(
        &self,
        document: &Document,
        explains: bool,
        mut report: impl FnMut(ArgumentStructure) -> Result<()>,
    ) -> Result<()> {
        let JointModel { word_table, linear, .. } = self.joint();
        let rule = self.rule();
        let text = Described::new(document, word_table, Symbols::new(explains));
        let mut remembered = Vec::new();
        for body in passage::bodies(&text, Self::EXTENT) {
            let mut chosen = Vec::new();
            for scored in self.score_predicates(&text, body, &remembered)? {
                let mut structure = rule.choose(document, &scored);
                for choice in structure.choices.iter_mut().filter(|_| explains) {
                    let pair = PairMaker::new(&text, &text.symbols).describe(scored.predicate, choice.filler);
                    choice.patterns = Some(linear.explain(&pair, choice.case, rule.decision.linear, &text.symbols));
                }
                chosen.extend(structure.choices.iter().filter_map(|choice| choice.filler.phrase()));
                report(structure)?;
            }
            remembered = most_chosen(chosen);
        }
        Ok(())
    }

    /// Every predicate of a document, with nothing remembered between passages.
    #[cfg(feature = "train")]
    fn score_document(&self, document: &Document) -> Result<Vec<ScoredPredicate>> {
        let text = Described::new(document, &self.joint().word_table, Symbols::default());
        let predicates =
            passage::bodies(&text, Self::EXTENT).into_iter().map(|body| self.score_predicates(&text, body, &[]));
        Ok(predicates.collect::<Result<Vec<_>>>()?.concat())
    }
}

impl Scorer for JointModel {
    const EXTENT: Extent = passage::EXTENT;

    fn joint(&self) -> &JointModel {
        self
    }

    fn rule(&self) -> DecisionRule {
        DecisionRule { decision: self.decision, encoder_weight: 0.0 }
    }

    fn score_predicates(
        &self,
        text: &Described,
        body: Range<usize>,
        remembered: &[usize],
    ) -> Result<Vec<ScoredPredicate>> {
        let passage = Passage::new(text, body.clone(), Self::EXTENT, remembered, &mut self.features.lookup());
        let pass = self.forward(text, &passage);
        let (shortlist, scores) = (&pass.output.shortlist, pass.graph.get(pass.output.second));
        let is_in_sentence = |row: usize| passage.reaches[shortlist.pairs[row]] == Reach::Sentence;
        let mut predicates = Vec::new();
        for (site, rows) in passage.sites.iter().zip(&shortlist.sites) {
            if body.contains(&site.phrase) {
                let contenders = Contenders::among(rows.clone(), |row| scores.row(row), is_in_sentence);
                let pairs = contenders.rows.into_iter().map(|row| shortlist.pairs[row]);
                predicates.push(ScoredPredicate { predicate: site.phrase, candidates: pass.candidates(pairs) });
            }
        }
        Ok(predicates)
    }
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

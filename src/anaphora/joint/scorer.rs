//! What the default and the large model share: passage by passage, predicates are made and then decided.

use std::ops::Range;

use super::JointModel;
use super::decision::ScoredPredicate;
use super::passage::{self, Extent};
use crate::Result;
use crate::anaphora::document::Document;
use crate::anaphora::features::described::Described;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbols;
use crate::anaphora::report::ArgumentStructure;

/// How many of a passage's antecedents stay candidates for the next, however far back they are.
const REMEMBERED: usize = 4;

pub trait Scorer {
    const EXTENT: Extent;

    /// The model that has its words, its patterns and its decision.
    fn joint(&self) -> &JointModel;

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
        let JointModel { word_table, linear, decision, .. } = self.joint();
        let text = Described::new(document, word_table, Symbols::new(explains));
        let mut remembered = Vec::new();
        for body in passage::bodies(&text, Self::EXTENT) {
            let mut chosen = Vec::new();
            for scored in self.score_predicates(&text, body, &remembered)? {
                let mut structure = decision.choose(document, &scored);
                for choice in structure.choices.iter_mut().filter(|_| explains) {
                    let pair = PairMaker::new(&text, &text.symbols).describe(scored.predicate, choice.filler);
                    choice.patterns = Some(linear.explain(&pair, choice.case, decision.linear, &text.symbols));
                }
                chosen.extend(structure.choices.iter().filter_map(|choice| choice.filler.phrase()));
                report(structure)?;
            }
            remembered = most_chosen(chosen);
        }
        Ok(())
    }

    /// Every scored of a document, with nothing remembered between passages.
    #[cfg(feature = "train")]
    fn score_document(&self, document: &Document) -> Result<Vec<ScoredPredicate>> {
        let text = Described::new(document, &self.joint().word_table, Symbols::default());
        let predicates =
            passage::bodies(&text, Self::EXTENT).into_iter().map(|body| self.score_predicates(&text, body, &[]));
        Ok(predicates.collect::<Result<Vec<_>>>()?.concat())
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

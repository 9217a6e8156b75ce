//! What the default and the large model share: passage by passage, ballots are made and then decided.

use std::ops::Range;

use super::JointModel;
use super::decision::Ballot;
use super::passage::{self, Extent};
use crate::Result;
use crate::anaphora::document::Document;
use crate::anaphora::features::described::Described;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbols;
use crate::anaphora::report::Verdict;

/// How many of a passage's antecedents stay candidates for the next, however far back they are.
const REMEMBERED: usize = 4;

pub trait Voter {
    const EXTENT: Extent;

    /// The model that has its words, its patterns and its decision.
    fn joint(&self) -> &JointModel;

    /// One for each predicate of `body`.
    fn ballots(&self, text: &Described, body: Range<usize>, remembered: &[usize]) -> Result<Vec<Ballot>>;

    fn resolve(
        &self,
        document: &Document,
        explains: bool,
        mut report: impl FnMut(Verdict) -> Result<()>,
    ) -> Result<()> {
        let JointModel { lexicon, linear, decision, .. } = self.joint();
        let text = Described::new(document, lexicon, Symbols::new(explains));
        let mut remembered = Vec::new();
        for body in passage::bodies(&text, Self::EXTENT) {
            let mut chosen = Vec::new();
            for ballot in self.ballots(&text, body, &remembered)? {
                let mut verdict = decision.choose(document, &ballot);
                for choice in verdict.choices.iter_mut().filter(|_| explains) {
                    let pair = PairMaker::new(&text, &text.symbols).describe(ballot.predicate, choice.filler);
                    choice.patterns = Some(linear.explain(&pair, choice.case, decision.linear, &text.symbols));
                }
                chosen.extend(verdict.choices.iter().filter_map(|choice| choice.filler.phrase()));
                report(verdict)?;
            }
            remembered = most_chosen(chosen);
        }
        Ok(())
    }

    /// Every ballot of a document, with nothing remembered between passages.
    #[cfg(feature = "train")]
    fn all_ballots(&self, document: &Document) -> Result<Vec<Ballot>> {
        let text = Described::new(document, &self.joint().lexicon, Symbols::default());
        let ballots = passage::bodies(&text, Self::EXTENT).into_iter().map(|body| self.ballots(&text, body, &[]));
        Ok(ballots.collect::<Result<Vec<_>>>()?.concat())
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

//! What the default and the large model share: passage by passage, predicates are scored and then decided.
//! No passage depends on the answers of another, so they can run on several cores.

use std::ops::Range;

use super::JointModel;
use super::decision::{DecisionRule, ScoredPredicate};
use super::passage::{self, Extent, Passage};
use super::shortlist::Contenders;
use crate::anaphora::answers::Wanted;
use crate::anaphora::chains::ScoredMention;
use crate::anaphora::document::{Document, Reach};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbols;
use crate::anaphora::report::{ArgumentStructure, Findings};
use crate::{Error, Result, parallel};

/// The predicates and the mentions of one passage's body.
pub type ScoredPassage = (Vec<ScoredPredicate>, Vec<ScoredMention>);

pub trait Scorer: Sync {
    const EXTENT: Extent;

    /// The model that has its word table and its readable patterns.
    fn joint(&self) -> &JointModel;

    fn rule(&self) -> DecisionRule;

    fn score_passage(&self, text: &Described, body: Range<usize>, wanted: Wanted) -> Result<ScoredPassage>;

    /// The same for the mentions alone.
    fn link_passage(&self, text: &Described, body: Range<usize>) -> ScoredPassage {
        let (mut passage, features) = Passage::with_predicates(text, body.clone(), Self::EXTENT, 0..0);
        passage.number_features(&features, &mut self.joint().features.lookup());
        (Vec::new(), self.joint().forward(text, &passage).mentions(body, Wanted::Links))
    }

    /// Hands the findings to `visit`, passage by passage.
    fn resolve<E: From<Error>>(
        &self,
        document: &Document,
        explains: bool,
        wanted: Wanted,
        mut visit: impl FnMut(Findings) -> Result<(), E>,
    ) -> Result<(), E> {
        let text = Described::new(document, &self.joint().word_table, Symbols::new(explains));
        let resolve_passage = |body: Range<usize>| -> Result<Findings> {
            let (predicates, mentions) = match wanted {
                Wanted::Links => self.link_passage(&text, body.clone()),
                _ => self.score_passage(&text, body.clone(), wanted)?,
            };
            let structures = predicates.iter().map(|scored| self.decide(&text, scored, explains)).collect();
            Ok(Findings { end: body.end, structures, mentions })
        };
        let mut findings = Findings::default();
        for bodies in passage::bodies(&text, Self::EXTENT).chunks(parallel::batch_size()) {
            for passage in parallel::map(bodies.to_vec(), resolve_passage) {
                findings.append(passage?);
                // An antecedent may follow its predicate, so a sentence is reported only when all of it is done.
                if document.sentences[document.phrases[findings.end - 1].sentence].end == findings.end {
                    visit(std::mem::take(&mut findings))?;
                }
            }
        }
        Ok(())
    }

    fn decide(&self, text: &Described, scored: &ScoredPredicate, explains: bool) -> ArgumentStructure {
        let mut structure = self.rule().choose(text.document, scored);
        for choice in structure.choices.iter_mut().filter(|_| explains) {
            let pair = PairMaker::new(text, &text.symbols).describe(scored.predicate, choice.filler);
            choice.patterns = Some(self.joint().linear.explain(&pair, choice.case, &text.symbols));
        }
        structure
    }

    /// Every predicate of a document.
    #[cfg(feature = "train")]
    fn score_document(&self, document: &Document) -> Result<Vec<ScoredPredicate>> {
        let text = Described::new(document, &self.joint().word_table, Symbols::default());
        let bodies = passage::bodies(&text, Self::EXTENT).into_iter();
        let predicates = bodies.map(|body| Ok(self.score_passage(&text, body, Wanted::Arguments)?.0));
        Ok(predicates.collect::<Result<Vec<_>>>()?.concat())
    }
}

impl Scorer for JointModel {
    const EXTENT: Extent = passage::EXTENT;

    fn joint(&self) -> &JointModel {
        self
    }

    fn rule(&self) -> DecisionRule {
        DecisionRule { decision: self.decision, encoder_weight: 0.0, weighs_person: self.network.has_coreference() }
    }

    fn score_passage(&self, text: &Described, body: Range<usize>, wanted: Wanted) -> Result<ScoredPassage> {
        let passage = Passage::new(text, body.clone(), Self::EXTENT, &mut self.features.lookup());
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
        Ok((predicates, pass.mentions(body, wanted)))
    }
}

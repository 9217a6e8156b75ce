//! The model of Iida, Inui and Matsumoto: selection, then classification, over syntactic patterns. It resolves ガ.
//!
//! A tournament selects the likeliest candidate, and a second classifier decides whether it is the antecedent. Both
//! vote with `stumps` that look for `subtrees` of the `instances`.

pub mod instances;
pub mod stumps;
pub mod subtrees;

use serde::{Deserialize, Serialize};

use super::document::{Document, Filler, Reach};
use super::features::described::Described;
use super::features::symbols::Symbols;
use super::features::word_table::WordTable;
use super::report::{ArgumentStructure, BestSubject, Choice, Findings};
use super::{AnaphoraOptions, Pattern};
use crate::model_file::Format;
use crate::syntax::Case;
use crate::{ErrorCode, Result};
use instances::{Gap, Structure};
use stumps::Classifier;

pub const FORMAT: Format = Format { kind: "anaphora-paper", version: 1 };

/// Candidates are at most this many phrases from their predicate.
const WINDOW: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct PaperModel {
    pub word_table: WordTable,
    /// The paper is told where the gaps are. Here a first search looks for an overt subject, and there is a gap if it
    /// finds none. The paper's search in the sentence follows, then that in earlier sentences.
    pub searches: [Search; 3],
}

/// Selection and classification among the candidates at one reach.
#[derive(Serialize, Deserialize)]
pub struct Search {
    pub structure: Structure,
    /// Positive if the right candidate wins.
    pub tournament: Classifier,
    /// Positive if the winner is the antecedent.
    pub anaphoricity: Classifier,
    /// The score that `anaphoricity` needs, set on held-out documents.
    pub threshold: f32,
    /// The slope and intercept that turn that score into log-odds.
    pub calibration: [f32; 2],
}

/// The reach of each of [`PaperModel::searches`].
pub const REACHES: [Reach; 3] = [Reach::Direct, Reach::Sentence, Reach::Earlier];

/// The nouns at one reach from a predicate, in the order of the text.
pub fn candidates(document: &Document, predicate: usize, reach: Reach) -> Vec<usize> {
    let end = document.sentences[document.phrases[predicate].sentence].end.min(predicate + WINDOW);
    let is_candidate = |&index: &usize| {
        let phrase = &document.phrases[index];
        let is_referring = phrase.is_noun() || phrase.has_function_word(&["の"]);
        index != predicate
            && is_referring
            && document.reach(predicate, Filler::Phrase(index)) == reach
            && (phrase.ends_bunsetsu || reach != Reach::Earlier)
    };
    (predicate.saturating_sub(WINDOW)..end).filter(is_candidate).collect()
}

/// The winner of a knockout that runs from the last candidate to the first.
pub fn play(tournament: &Classifier, gap: Gap, candidates: &[usize]) -> Option<usize> {
    let winner = |right, left| if tournament.score(&gap.duel(left, right)) > 0.0 { right } else { left };
    candidates.iter().copied().rev().reduce(winner)
}

/// What a search found.
struct Finding {
    winner: usize,
    probability: f32,
    is_accepted: bool,
    /// The winner among the rest.
    rival: Option<usize>,
}

impl Search {
    fn run(&self, text: &Described, predicate: usize, reach: Reach) -> Option<Finding> {
        let gap = Gap { text, predicate, structure: self.structure };
        let mut candidates = candidates(text.document, predicate, reach);
        let winner = play(&self.tournament, gap, &candidates)?;
        let score = self.anaphoricity.score(&gap.claim(winner));
        let is_accepted = score >= self.threshold;
        candidates.retain(|&candidate| is_accepted && candidate != winner);
        let rival = play(&self.tournament, gap, &candidates);
        Some(Finding { winner, probability: self.probability(score), is_accepted, rival })
    }

    pub fn probability(&self, score: f32) -> f32 {
        1.0 / (1.0 + (-self.calibration[0] * score - self.calibration[1]).exp())
    }

    fn choose(&self, text: &Described, predicate: usize, finding: &Finding, explains: bool) -> Choice {
        let gap = Gap { text, predicate, structure: self.structure };
        let &Finding { winner, probability, rival, .. } = finding;
        let runner_up = rival.map(|rival| {
            let own = self.probability(self.anaphoricity.score(&gap.claim(rival)));
            (Filler::Phrase(rival), own.min(probability) * (1.0 - probability))
        });
        let patterns = explains.then(|| {
            let mut patterns: Vec<Pattern> = self.anaphoricity.explain(&gap.claim(winner), 1.0).collect();
            if let Some(rival) = rival {
                let duel = gap.duel(winner.min(rival), winner.max(rival));
                patterns.extend(self.tournament.explain(&duel, if winner > rival { 1.0 } else { -1.0 }));
            }
            patterns
        });
        Choice {
            case: Case::Ga,
            filler: Filler::Phrase(winner),
            probability,
            others: Vec::from_iter(runner_up),
            patterns,
        }
    }

    fn is_sound(&self) -> bool {
        self.tournament.is_sound()
            && self.anaphoricity.is_sound()
            && self.calibration.iter().all(|term| term.abs() < 1e4)
    }
}

impl PaperModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let model: Self = FORMAT.read(bytes)?;
        if !model.word_table.is_sound() || !model.searches.iter().all(Search::is_sound) {
            return Err(
                ErrorCode::InvalidModel.because("anaphora-paper model: the file is damaged (its parts disagree)")
            );
        }
        Ok(model)
    }

    pub fn resolve(&self, document: &Document, options: &AnaphoraOptions) -> Findings {
        let mut findings = Findings { end: document.phrases.len(), ..Findings::default() };
        let text = Described::new(document, &self.word_table, Symbols::default());
        for predicate in (0..document.phrases.len()).filter(|&phrase| text.is_predicate(phrase)) {
            let mut structure = ArgumentStructure { predicate, choices: Vec::new(), subject_in_sentence: None };
            for (search, reach) in self.searches.iter().zip(REACHES) {
                // The paper's question takes the gap as given, so it is answered for a noun or an overt subject too.
                let seeks_subject = document.is_verbal(predicate) && structure.choices.is_empty();
                let is_needed = seeks_subject || reach == Reach::Sentence && options.subject_in_sentence == Some(true);
                let Some(finding) = is_needed.then(|| search.run(&text, predicate, reach)).flatten() else { continue };
                if reach == Reach::Sentence {
                    let Finding { winner: phrase, probability, is_accepted, .. } = finding;
                    structure.subject_in_sentence = Some(BestSubject { phrase, probability, is_accepted });
                }
                if finding.is_accepted && seeks_subject {
                    structure.choices.push(search.choose(&text, predicate, &finding, options.explain == Some(true)));
                }
            }
            findings.structures.push(structure);
        }
        findings
    }
}

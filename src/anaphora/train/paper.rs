//! Trains the paper's model, and the baseline that the paper compares it with.

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::boosting::boost;
use super::{AnnotatedDocument, Settings, WordTable, hold_out};
use crate::Result;
use crate::anaphora::document::{Document, Reach};
use crate::anaphora::eval::Score;
use crate::anaphora::features::described::Described;
use crate::anaphora::features::symbols::{Symbol, Symbols};
use crate::anaphora::paper::instances::{Gap, Structure};
use crate::anaphora::paper::stumps::Classifier;
use crate::anaphora::paper::subtrees::LabelTree;
use crate::anaphora::paper::{FORMAT, PaperModel, REACHES, Search, candidates, play};
use crate::syntax::Case;

/// A classifier learns from a sample of at most this many trees, which bounds the miner's memory.
const MAX_EXAMPLES: usize = 60_000;

/// The bytes of a model file: SCM with TREE.
///
/// # Errors
///
/// Those of [`hold_out`].
pub fn train_paper(
    documents: &[AnnotatedDocument],
    word_table: WordTable,
    settings: Settings,
    log: &(dyn Fn(String) + Sync),
) -> Result<Vec<u8>> {
    let [training, held_out] = hold_out(documents, settings.held_out)?;
    let train = |&reach: &Reach| {
        let structure = if reach == Reach::Earlier { Structure::Org } else { Structure::Tree };
        let task = Task { word_table: &word_table, reach, structure, knows_gaps: false, seed: settings.seed };
        let (tournament, anaphoricity) = task.train_selection_and_classification(&training);
        let outcomes = task.outcomes(&held_out, &|gap, candidates| select(&tournament, &anaphoricity, gap, candidates));
        let (threshold, score) = best_threshold(&outcomes);
        log(format!("{reach:?} subjects: held-out F {:.1}", score.f()));
        Search { structure, tournament, anaphoricity, threshold, calibration: calibrate(&outcomes) }
    };
    let mut searches: Vec<_> = REACHES.par_iter().map(train).collect();
    let searches = std::array::from_fn(|_| searches.remove(0));
    Ok(FORMAT.write(&PaperModel { word_table, searches }))
}

/// Finding subjects at one reach, among the predicates that have none nearer.
pub struct Task<'a> {
    pub word_table: &'a WordTable,
    pub reach: Reach,
    pub structure: Structure,
    /// Whether predicates that take no subject at all are left out, as in the paper.
    pub knows_gaps: bool,
    pub seed: u64,
}

/// What a model made of one predicate.
#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    /// An index into the documents.
    pub document: usize,
    pub has_antecedent: bool,
    /// Whether the best candidate is one.
    pub is_right: bool,
    /// Of that candidate. Minus infinity if there is none.
    pub score: f32,
}

/// The best candidate and its score.
pub type Selector<'a> = dyn Fn(Gap, &[usize]) -> Option<(usize, f32)> + 'a;

/// The selector of SCM.
pub fn select(
    tournament: &Classifier,
    anaphoricity: &Classifier,
    gap: Gap,
    candidates: &[usize],
) -> Option<(usize, f32)> {
    play(tournament, gap, candidates).map(|winner| (winner, anaphoricity.score(&gap.claim(winner))))
}

struct Question<'a> {
    document: usize,
    gap: Gap<'a>,
    candidates: Vec<usize>,
    /// Every right answer at this reach, even one that is not a candidate.
    antecedents: Vec<usize>,
}

impl Question<'_> {
    fn nearest_antecedent(&self) -> Option<usize> {
        let antecedents = self.antecedents.iter().copied().filter(|phrase| self.candidates.contains(phrase));
        antecedents.min_by_key(|phrase| phrase.abs_diff(self.gap.predicate))
    }

    fn wrong_candidates(&self) -> impl Iterator<Item = usize> {
        self.candidates.iter().copied().filter(|phrase| !self.antecedents.contains(phrase))
    }
}

impl Task<'_> {
    /// SCM. The tournament learns from the antecedent against each other candidate. The anaphoricity classifier learns
    /// from antecedents, and from the tournament's winners where there is none.
    pub fn train_selection_and_classification(&self, documents: &[&AnnotatedDocument]) -> (Classifier, Classifier) {
        let tournament = self.learn(documents, |question, examples| {
            if let Some(right) = question.nearest_antecedent() {
                let duel = |wrong: usize| (question.gap.duel(right.min(wrong), right.max(wrong)), right > wrong);
                examples.extend(question.wrong_candidates().map(duel));
            }
        });
        let anaphoricity = self.learn(documents, |question, examples| {
            let has_antecedent = !question.antecedents.is_empty();
            let Question { gap, candidates, .. } = question;
            let claimed =
                if has_antecedent { question.nearest_antecedent() } else { play(&tournament, *gap, candidates) };
            examples.extend(claimed.map(|candidate| (gap.claim(candidate), has_antecedent)));
        });
        (tournament, anaphoricity)
    }

    /// BM, after Ng and Cardie: one classifier, which learns from each antecedent and the candidates nearer than it.
    pub fn train_baseline(&self, documents: &[&AnnotatedDocument]) -> Classifier {
        self.learn(documents, |question, examples| {
            let Some(right) = question.nearest_antecedent() else { return };
            let distance = |phrase: usize| phrase.abs_diff(question.gap.predicate);
            let nearer = question.wrong_candidates().filter(|&wrong| distance(wrong) < distance(right));
            examples.extend(nearer.chain([right]).map(|candidate| (question.gap.claim(candidate), candidate == right)));
        })
    }

    pub fn outcomes(&self, documents: &[&AnnotatedDocument], select: &Selector) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.ask(documents, None, |question| {
            let best = select(question.gap, &question.candidates);
            outcomes.push(Outcome {
                document: question.document,
                has_antecedent: !question.antecedents.is_empty(),
                is_right: best.is_some_and(|(phrase, _)| question.antecedents.contains(&phrase)),
                score: best.map_or(f32::NEG_INFINITY, |(_, score)| score),
            });
        });
        outcomes
    }

    fn learn(
        &self,
        documents: &[&AnnotatedDocument],
        add: impl Fn(&Question, &mut Vec<(LabelTree, bool)>),
    ) -> Classifier {
        let (mut examples, mut names) = (Vec::new(), FxHashMap::default());
        self.ask(documents, Some(&mut names), |question| add(question, &mut examples));
        examples.shuffle(&mut StdRng::seed_from_u64(self.seed));
        examples.truncate(MAX_EXAMPLES);
        boost(examples, &|label| names.get(&label).cloned().unwrap_or_default())
    }

    /// Visits each predicate of the task. `names` collects the names of the symbols that were made.
    fn ask(&self, documents: &[&AnnotatedDocument], mut names: Option<&mut Names>, mut visit: impl FnMut(&Question)) {
        let nearer = &REACHES[..REACHES.iter().position(|&reach| reach == self.reach).unwrap_or(0)];
        for (number, annotated) in documents.iter().enumerate() {
            let document = Document::new(&annotated.tree);
            let text = Described::new(&document, self.word_table, Symbols::new(names.is_some()));
            for predicate in (0..document.phrases.len()).filter(|&phrase| document.is_verbal(phrase)) {
                let slot =
                    annotated.slots.get(&(predicate, Case::Ga as usize)).filter(|slot| !slot.annotated.is_empty());
                let subjects = || slot.iter().flat_map(|slot| &slot.accepted).copied();
                let has_nearer = subjects().any(|subject| nearer.contains(&document.reach(predicate, subject)));
                if has_nearer || self.knows_gaps && slot.is_none() {
                    continue;
                }
                let here = subjects().filter(|&subject| document.reach(predicate, subject) == self.reach);
                visit(&Question {
                    document: number,
                    gap: Gap { text: &text, predicate, structure: self.structure },
                    candidates: candidates(&document, predicate, self.reach),
                    antecedents: here.filter_map(|subject| subject.phrase()).collect(),
                });
            }
            if let Some(names) = &mut names {
                names.extend(text.symbols.into_names());
            }
        }
    }
}

type Names = FxHashMap<Symbol, String>;

/// The counts at each threshold, from the highest down.
pub fn sweep(outcomes: &[Outcome]) -> Vec<(f32, Score)> {
    let mut scored: Vec<_> = outcomes.iter().filter(|outcome| outcome.score.is_finite()).collect();
    scored.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut score =
        Score { gold: outcomes.iter().filter(|outcome| outcome.has_antecedent).count(), ..Score::default() };
    let points = scored.chunk_by(|a, b| a.score == b.score).map(|tied| {
        score += Score { right: tied.iter().filter(|outcome| outcome.is_right).count(), given: tied.len(), gold: 0 };
        (tied[0].score, score)
    });
    points.collect()
}

/// The threshold with the highest F.
pub fn best_threshold(outcomes: &[Outcome]) -> (f32, Score) {
    sweep(outcomes).into_iter().max_by(|a, b| a.1.f().total_cmp(&b.1.f())).unwrap_or_default()
}

/// Platt's scaling, by gradient descent.
fn calibrate(outcomes: &[Outcome]) -> [f32; 2] {
    let scored: Vec<_> = outcomes.iter().filter(|outcome| outcome.score.is_finite()).collect();
    let [mut slope, mut intercept] = [1.0, 0.0];
    for _ in 0..500 {
        let error =
            |outcome: &Outcome| 1.0 / (1.0 + (-slope * outcome.score - intercept).exp()) - f32::from(outcome.is_right);
        let (by_slope, by_intercept) =
            scored.iter().fold((0.0, 0.0), |(a, b), one| (a + error(one) * one.score, b + error(one)));
        slope -= by_slope / scored.len().max(1) as f32;
        intercept -= by_intercept / scored.len().max(1) as f32;
    }
    [slope, intercept]
}

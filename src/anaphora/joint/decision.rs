//! From votes to answers.

use serde::{Deserialize, Serialize};

use super::shortlist::softmax;
use crate::anaphora::document::{Document, Filler, Reach};
use crate::anaphora::report::{ArgumentStructure, Choice};
use crate::anaphora::{Case, Exophor};

/// The shortlisted fillers of one predicate.
#[derive(Debug, Clone)]
pub struct ScoredPredicate {
    pub predicate: usize,
    /// The first is for nothing.
    pub votes: Vec<Candidate>,
}

/// The scores of one filler, for each case.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub filler: Filler,
    pub reach: Reach,
    pub network: [f32; 4],
    /// The log of the network's probability that this filler is right, whether or not others are too.
    pub acceptance: [f32; 4],
    pub linear: [f32; 4],
    /// Only the large model has these.
    pub encoder: [f32; 4],
}

/// The numbers that training sets on held-out documents.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Decision {
    /// The weight of [`Candidate::network`].
    pub network: f32,
    /// The weight of [`Candidate::acceptance`].
    pub acceptance: f32,
    /// The weight of [`Candidate::linear`].
    pub linear: f32,
    /// The weight of [`Candidate::encoder`]. The large model's file keeps it apart.
    #[serde(skip)]
    pub encoder: f32,
    /// The softmax spreads its probability over answers that are all right, such as 当社 and the writer. So the chosen
    /// one takes back this share of the rest, times its acceptance.
    pub overlap: f32,
    /// An answer is given when its probability is above this share of that of nothing. Below 1, it trades a little
    /// precision for more recall.
    pub answer_threshold: f32,
    /// The probability that [`crate::anaphora::SubjectInSentence::accepted`] needs.
    pub sentence_threshold: f32,
}

impl Decision {
    pub fn is_sound(&self) -> bool {
        let numbers =
            [self.network, self.acceptance, self.linear, self.encoder, self.answer_threshold, self.sentence_threshold];
        numbers.iter().all(|number| (0.0..=10.0).contains(number)) && (0.0..=1.0).contains(&self.overlap)
    }

    /// The probability of each of the scored's fillers.
    pub fn probabilities(&self, scored: &ScoredPredicate, case: Case) -> Vec<f32> {
        let mut scores: Vec<_> = scored.votes.iter().map(|votes| self.score(votes, case)).collect();
        softmax(&mut scores);
        scores
    }

    pub fn choose(&self, document: &Document, scored: &ScoredPredicate) -> ArgumentStructure {
        let probabilities = Case::ALL.map(|case| self.probabilities(scored, case));
        let mut rankings: Vec<_> = (Case::ALL.into_iter().zip(&probabilities))
            .map(|(case, probabilities)| (case, probabilities[0], rank_referents(document, scored, probabilities)))
            .collect();
        // One referent fills one case, so the surest case chooses first.
        let sureness = |ranking: &[(Filler, f32)]| {
            ranking.iter().find(|(filler, _)| *filler != Filler::Nothing).map_or(0.0, |&(_, probability)| probability)
        };
        rankings.sort_by(|a, b| sureness(&b.2).total_cmp(&sureness(&a.2)));
        let mut choices: Vec<Choice> = Vec::new();
        for (case, nothing, mut others) in rankings {
            let is_free = |filler: Filler| {
                filler != Filler::Nothing
                    && (is_shareable(filler) || choices.iter().all(|choice| choice.filler != filler))
            };
            let Some(best) = others.iter().position(|&(filler, _)| is_free(filler)) else { continue };
            let (filler, probability) = others.remove(best);
            let votes = scored.votes.iter().find(|votes| votes.filler == filler);
            let kept = 1.0 - self.overlap * votes.map_or(0.0, |votes| votes.acceptance[case as usize].exp());
            let probability = 1.0 - (1.0 - probability) * kept;
            if probability > self.answer_threshold * nothing * kept {
                others.iter_mut().for_each(|(_, probability)| *probability *= kept);
                choices.push(Choice { case, filler, probability, others, patterns: None });
            }
        }
        let taken: Vec<_> =
            choices.iter().map(|choice| choice.filler).filter(|&filler| !is_shareable(filler)).collect();
        choices.iter_mut().for_each(|choice| choice.others.retain(|(filler, _)| !taken.contains(filler)));
        choices.sort_by_key(|choice| choice.case);
        let subject_in_sentence = self.subject_in_sentence(scored);
        ArgumentStructure { predicate: scored.predicate, choices, subject_in_sentence }
    }

    fn score(&self, votes: &Candidate, case: Case) -> f32 {
        let case = case as usize;
        self.network * votes.network[case]
            + self.acceptance * votes.acceptance[case]
            + self.linear * votes.linear[case]
            + self.encoder * votes.encoder[case]
    }

    fn subject_in_sentence(&self, scored: &ScoredPredicate) -> Option<(usize, f32, bool)> {
        let omitted = || scored.votes[1..].iter().filter(|votes| votes.reach != Reach::Direct);
        let mut probabilities: Vec<_> = omitted().map(|votes| self.score(votes, Case::Ga)).collect();
        softmax(&mut probabilities);
        let in_sentence = omitted().zip(probabilities).filter(|(votes, _)| votes.reach == Reach::Sentence);
        let (votes, probability) =
            in_sentence.max_by(|a, b| self.score(a.0, Case::Ga).total_cmp(&self.score(b.0, Case::Ga)))?;
        Some((votes.filler.phrase()?, probability, probability >= self.sentence_threshold))
    }
}

/// Two cases of one predicate can both be someone unspecified, without being the same one.
fn is_shareable(filler: Filler) -> bool {
    matches!(filler, Filler::Exophor(Exophor::Person | Exophor::Thing))
}

/// Best first. Mentions with the same words pool their probability under the nearest of them.
fn rank_referents(document: &Document, scored: &ScoredPredicate, probabilities: &[f32]) -> Vec<(Filler, f32)> {
    // A direct dependent has a role of its own, even if its words were used before.
    let name =
        |votes: &Candidate| votes.filler.phrase().filter(|_| votes.reach != Reach::Direct).map(|at| document.name(at));
    let distance = |votes: &Candidate| {
        (votes.reach == Reach::Earlier, votes.filler.phrase().map(|phrase| phrase.abs_diff(scored.predicate)))
    };
    let mut referents: Vec<(Option<&str>, &Candidate, f32)> = Vec::new();
    for (votes, &probability) in scored.votes.iter().zip(probabilities) {
        let own = name(votes);
        match referents.iter_mut().find(|(other, ..)| own.is_some() && *other == own) {
            Some((_, nearest, total)) => {
                *total += probability;
                *nearest = std::cmp::min_by_key(*nearest, votes, |votes| distance(votes));
            }
            None => referents.push((own, votes, probability)),
        }
    }
    referents.sort_by(|a, b| b.2.total_cmp(&a.2));
    referents.into_iter().map(|(_, votes, probability)| (votes.filler, probability)).collect()
}

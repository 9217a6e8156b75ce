//! From the scores of a predicate's candidates to its arguments.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::shortlist::softmax;
use crate::anaphora::Exophor;
use crate::anaphora::document::{Document, Filler, Reach};
use crate::anaphora::person::Person;
use crate::anaphora::report::{ArgumentStructure, BestSubject, Choice};
use crate::syntax::Case;

/// What a subject's right person is worth, where its right referent is worth 1.
const PERSON_WEIGHT: f32 = 2.0;
/// The hearer's is worth more, since written corpora have too few questions and commands.
const HEARER_WEIGHT: f32 = 2.8;

/// A predicate with the fillers that still have a chance.
#[derive(Debug, Clone)]
pub struct ScoredPredicate {
    pub predicate: usize,
    /// The first is [`Filler::Nothing`].
    pub candidates: Vec<Candidate>,
}

/// One filler, with each scorer's score for each case.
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

/// The weights and thresholds that training sets on held-out documents. Model files hold them in this order.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Decision {
    /// The weight of [`Candidate::network`].
    pub network: f32,
    /// The weight of [`Candidate::acceptance`].
    pub acceptance: f32,
    /// The weight of [`Candidate::linear`]. At 0 the ranker is not asked.
    pub linear: f32,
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
        let numbers = [self.network, self.acceptance, self.linear, self.answer_threshold, self.sentence_threshold];
        numbers.into_iter().all(is_sound_weight) && (0.0..=1.0).contains(&self.overlap)
    }
}

/// Whether training could have set a weight or a threshold to this.
pub fn is_sound_weight(weight: f32) -> bool {
    (0.0..=10.0).contains(&weight)
}

/// Blends the scores and chooses.
#[derive(Debug, Clone, Copy)]
pub struct DecisionRule {
    pub decision: Decision,
    /// The weight of [`Candidate::encoder`]: 0 in a model without an encoder.
    pub encoder_weight: f32,
    /// Whether a subject is credited with the total of its person. The first release's models lose by it.
    pub weighs_person: bool,
}

/// The referents that could fill one case.
struct Ranking {
    case: Case,
    /// The probability that the predicate has no such argument.
    nothing: f32,
    /// With their probabilities, best first.
    referents: Vec<(Filler, f32)>,
}

impl Ranking {
    /// The probability of the best real answer.
    fn confidence(&self) -> f32 {
        let best = self.referents.iter().find(|(filler, _)| *filler != Filler::Nothing);
        best.map_or(0.0, |&(_, probability)| probability)
    }
}

impl DecisionRule {
    /// The probability of each of the predicate's candidates.
    pub fn probabilities(&self, scored: &ScoredPredicate, case: Case) -> Vec<f32> {
        let mut scores: Vec<_> = scored.candidates.iter().map(|candidate| self.score(candidate, case)).collect();
        softmax(&mut scores);
        scores
    }

    pub fn choose(&self, document: &Document, scored: &ScoredPredicate) -> ArgumentStructure {
        let mut rankings = Case::ALL.map(|case| {
            let probabilities = self.probabilities(scored, case);
            Ranking { case, nothing: probabilities[0], referents: rank_referents(document, scored, &probabilities) }
        });
        // One referent fills one case, so the most confident case chooses first.
        rankings.sort_by(|a, b| b.confidence().total_cmp(&a.confidence()));
        let mut choices = Vec::new();
        let mut taken = Vec::new();
        for ranking in rankings {
            let Some(choice) = self.choose_filler(document, scored, ranking, &taken) else { continue };
            if !is_shareable(choice.filler) {
                taken.push(choice.filler);
            }
            choices.push(choice);
        }
        for choice in &mut choices {
            choice.others.retain(|(filler, _)| !taken.contains(filler));
        }
        choices.sort_by_key(|choice| choice.case);
        let subject_in_sentence = self.subject_in_sentence(scored);
        ArgumentStructure { predicate: scored.predicate, choices, subject_in_sentence }
    }

    /// The best referent that no other case has `taken`, if it is likely enough.
    fn choose_filler(
        &self,
        document: &Document,
        scored: &ScoredPredicate,
        ranking: Ranking,
        taken: &[Filler],
    ) -> Option<Choice> {
        let Ranking { case, nothing, referents: mut others } = ranking;
        let is_free = |filler: Filler| filler != Filler::Nothing && !taken.contains(&filler);
        let best = match case {
            Case::Ga | Case::Ga2 if self.weighs_person => {
                best_of_likeliest_person(document, scored.predicate, &others, is_free)?
            }
            _ => others.iter().position(|&(filler, _)| is_free(filler))?,
        };
        let (filler, own_share) = others.remove(best);
        let candidate = scored.candidates.iter().find(|candidate| candidate.filler == filler)?;
        let acceptance = candidate.acceptance[case as usize].exp();
        let left_to_others = 1.0 - self.decision.overlap * acceptance;
        let probability = 1.0 - (1.0 - own_share) * left_to_others;
        for (_, other) in &mut others {
            *other *= left_to_others;
        }
        let is_likely_enough = probability > self.decision.answer_threshold * nothing * left_to_others;
        is_likely_enough.then_some(Choice { case, filler, probability, others, patterns: None })
    }

    fn score(&self, candidate: &Candidate, case: Case) -> f32 {
        let case = case as usize;
        self.decision.network * candidate.network[case]
            + self.decision.acceptance * candidate.acceptance[case]
            + self.decision.linear * candidate.linear[case]
            + self.encoder_weight * candidate.encoder[case]
    }

    /// Given that ガ is omitted, so that neither nothing nor a direct dependency is an answer.
    fn subject_in_sentence(&self, scored: &ScoredPredicate) -> Option<BestSubject> {
        let omitted = || scored.candidates[1..].iter().filter(|candidate| candidate.reach != Reach::Direct);
        let score = |candidate: &Candidate| self.score(candidate, Case::Ga);
        let mut probabilities: Vec<_> = omitted().map(score).collect();
        softmax(&mut probabilities);
        let in_sentence = omitted().zip(probabilities).filter(|(candidate, _)| candidate.reach == Reach::Sentence);
        let (best, probability) = in_sentence.max_by(|(a, _), (b, _)| score(a).total_cmp(&score(b)))?;
        let is_accepted = probability >= self.decision.sentence_threshold;
        Some(BestSubject { phrase: best.filler.phrase()?, probability, is_accepted })
    }
}

/// The writer is one answer, but the probability of a third person is spread over every noun. So each of the
/// `referents` is also credited with the total of its person.
fn best_of_likeliest_person(
    document: &Document,
    predicate: usize,
    referents: &[(Filler, f32)],
    is_free: impl Fn(Filler) -> bool,
) -> Option<usize> {
    let free = referents.iter().enumerate().filter(|(_, (filler, _))| is_free(*filler));
    let free: Vec<_> = free.map(|(at, &(filler, share))| (at, document.person(predicate, filler), share)).collect();
    let merit = |&(_, person, probability): &(usize, Person, f32)| {
        let total: f32 = free.iter().filter(|other| other.1 == person).map(|other| other.2).sum();
        probability + total * if person == Person::Hearer { HEARER_WEIGHT } else { PERSON_WEIGHT }
    };
    free.iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|&(at, ..)| at)
}

/// Two cases of one predicate can both be someone unspecified, without being the same one.
fn is_shareable(filler: Filler) -> bool {
    matches!(filler, Filler::Exophor(Exophor::Person | Exophor::Thing))
}

/// What tells that two fillers are one referent.
#[derive(PartialEq)]
enum Identity<'a> {
    Words(Cow<'a, str>),
    /// The writer and 私, or the reader and あなた.
    Party(Person),
}

/// The fillers that have one identity.
struct Referent<'a> {
    /// `None` if no other filler can join it.
    identity: Option<Identity<'a>>,
    shown: &'a Candidate,
    own_probability: f32,
    probability: f32,
}

/// Best first. Mentions with the same words pool their probability under the nearest of them, and the fillers that
/// stand for the speaker, or for the hearer, under the likeliest.
fn rank_referents(document: &Document, scored: &ScoredPredicate, probabilities: &[f32]) -> Vec<(Filler, f32)> {
    let distance = |candidate: &Candidate| {
        let phrases_apart = candidate.filler.phrase().map(|phrase| phrase.abs_diff(scored.predicate));
        (candidate.reach == Reach::Earlier, phrases_apart)
    };
    let mut referents: Vec<Referent> = Vec::new();
    for (candidate, &probability) in scored.candidates.iter().zip(probabilities) {
        let identity = match (document.certain_person(scored.predicate, candidate.filler), candidate.filler) {
            // A direct dependent has a role of its own, even if its words were used before.
            _ if candidate.reach == Reach::Direct => None,
            (Some(party @ (Person::Speaker | Person::Hearer)), _) => Some(Identity::Party(party)),
            (_, filler) => filler.phrase().map(|phrase| Identity::Words(document.name(phrase))),
        };
        match referents.iter_mut().find(|referent| identity.is_some() && referent.identity == identity) {
            Some(referent) => {
                referent.probability += probability;
                let is_better = match candidate.filler.phrase().and(referent.shown.filler.phrase()) {
                    Some(_) => distance(candidate) < distance(referent.shown),
                    None => probability > referent.own_probability,
                };
                if is_better {
                    (referent.shown, referent.own_probability) = (candidate, probability);
                }
            }
            None => referents.push(Referent { identity, shown: candidate, own_probability: probability, probability }),
        }
    }
    referents.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    referents.iter().map(|referent| (referent.shown.filler, referent.probability)).collect()
}

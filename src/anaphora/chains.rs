//! From the probabilities of each mention's candidates to the links of coreference.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::document::{Document, Filler};
use super::features::mentions::is_anaphor;

/// A link is given when it is at least this likely.
const MIN_PROBABILITY: f32 = 0.35;
/// A pronoun nearly always refers to something, so its best candidate is worth giving sooner.
const MIN_PROBABILITY_OF_ANAPHOR: f32 = 0.15;

/// A mention with the probability of each earlier mention or exophor. The rest is the probability that it is new.
#[derive(Debug, Clone)]
pub struct ScoredMention {
    pub mention: usize,
    pub candidates: Vec<(Filler, f32)>,
}

/// What each mention refers back to, and how probably.
#[derive(Debug, Default)]
pub struct Chains {
    pub links: BTreeMap<usize, (Filler, f32)>,
}

/// The candidates that have the same words, once pronouns are followed back.
struct Referent<'a> {
    name: Option<Cow<'a, str>>,
    latest: Filler,
    probability: f32,
}

impl Chains {
    /// Mentions are added in the order of the text.
    pub fn add(&mut self, document: &Document, scored: &ScoredMention) {
        let mut referents: Vec<Referent> = Vec::new();
        // The web corpus takes a firm's name for its page's writer, which no reader could tell from the words.
        let can_be_party = document.pronouns[scored.mention].is_some();
        for &(candidate, probability) in
            scored.candidates.iter().filter(|(one, _)| can_be_party || one.phrase().is_some())
        {
            let named = candidate.phrase().and_then(|phrase| self.referent(document, phrase));
            let latest = named.map_or(candidate, Filler::Phrase);
            let name = latest.phrase().map(|phrase| document.name(phrase));
            match referents.iter_mut().find(|referent| name.is_some() && referent.name == name) {
                Some(referent) => {
                    referent.probability += probability;
                    referent.latest = std::cmp::max_by_key(referent.latest, latest, |filler| filler.phrase());
                }
                None => referents.push(Referent { name, latest, probability }),
            }
        }
        let points_back = is_anaphor(document, scored.mention) || document.is_pointed_out(scored.mention);
        let least = if points_back { MIN_PROBABILITY_OF_ANAPHOR } else { MIN_PROBABILITY };
        let best = referents.into_iter().max_by(|a, b| a.probability.total_cmp(&b.probability));
        if let Some(best) = best.filter(|best| best.probability >= least) {
            self.links.insert(scored.mention, (best.latest, best.probability));
        }
    }

    /// If the phrase is a pronoun such as 彼, the mention that names what it stands for.
    pub fn referent(&self, document: &Document, phrase: usize) -> Option<usize> {
        let (antecedent, _) = self.links.get(&phrase).filter(|_| is_anaphor(document, phrase))?;
        antecedent.phrase().filter(|&antecedent| !is_anaphor(document, antecedent))
    }
}

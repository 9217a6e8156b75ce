//! Turns a solved network into the answers that callers see.

use super::domain_fit::View;
use super::salience::FEATURES;
use super::situation::Situation;
use super::{Inference, normalise};
use crate::reference::language::senses::name_of;
use crate::reference::{Candidate, DomainFactor, Explanation, Resolution, SalienceFactor, WordFactor};

/// Candidates are listed down to this share of the best one's probability, and up to this many.
const LISTED: (f64, usize) = (1e-4, 16);

impl Inference<'_> {
    pub fn resolution(&self, situation: &Situation, unknown_words: Vec<String>, explain: bool) -> Resolution {
        let mut ranked = self.ranked(LISTED.0);
        ranked.truncate(LISTED.1);
        let candidate = |&referent: &usize| Candidate {
            ids: situation.board.ids_of(self.space.members(referent)),
            probability: self.posterior[referent].min(1.0),
        };
        let candidates: Vec<Candidate> = ranked.iter().map(candidate).collect();
        let explanation = explain.then(|| self.word_factors(&ranked)).map(|words| Explanation {
            graph: self.graph(&words),
            words,
            domains: self.domain_factors(situation),
            salience: self.salience_factors(situation),
        });
        let Candidate { ids, probability } = candidates[0].clone();
        Resolution { ids, probability, candidates, unknown_words, explanation }
    }

    fn word_factors(&self, candidates: &[usize]) -> Vec<WordFactor> {
        let (space, reading) = (&self.space, &self.readings[self.likeliest_reading()]);
        let likeliest_cell = |&referent: &usize| {
            (0..space.cells.len())
                .filter(|&cell| space.cells[cell] == referent)
                .max_by(|&a, &b| self.joint[a].total_cmp(&self.joint[b]))
        };
        let cells: Vec<Option<usize>> = candidates.iter().map(likeliest_cell).collect();
        let views: Vec<View> = space.domains.iter().map(|listed| View::new(reading, space, listed)).collect();
        let mut factors: Vec<WordFactor> = Vec::new();
        for (index, word) in reading.node.words.iter().enumerate() {
            let best = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a.max(b)).collect();
            let by_cell: Vec<f64> =
                views.iter().flat_map(|view| reading.fits(index, view).reduce(best).unwrap_or_default()).collect();
            let fits = cells.iter().map(|cell| cell.map_or(0.0, |cell| by_cell[cell])).collect();
            factors.push(WordFactor {
                text: word.text.to_string(),
                concepts: word.concepts.iter().map(name_of).collect(),
                fits,
            });
        }
        let Some(fit) = &self.learned else { return factors };
        let (sections, heard) = (&fit.words.model.parameters.sections, &fit.words.heard);
        let relative = |logs: Vec<f64>| {
            let highest = logs.iter().copied().fold(f64::MIN, f64::max);
            logs.iter().map(|log| (log - highest).exp()).collect()
        };
        let of_bag = |bag: usize| {
            let by_cell = fit.scores.of_vector(sections, &fit.features, fit.scores.vectors.row(bag), &[]);
            relative(cells.iter().map(|cell| cell.map_or(f64::MIN, |cell| by_cell[cell])).collect())
        };
        let factor =
            |text: &str, concept: &str, fits| WordFactor { text: text.into(), concepts: vec![concept.into()], fits };
        let tokens = heard.tokens.iter().zip(self.landmark_words());
        let (about_landmark, about_target): (Vec<_>, Vec<_>) =
            tokens.partition(|(_, is_about_landmark)| *is_about_landmark);
        factors.extend(about_target.iter().map(|(token, _)| factor(&token.text, "LEARNED", of_bag(token.as_target))));
        if !about_landmark.is_empty() {
            // These words have left the target, so their own scores for it are put back into the gain.
            let gain = |&referent: &usize| {
                let own = || {
                    about_landmark
                        .iter()
                        .map(|(token, _)| f64::from(fit.scores.by_bag.row(token.as_target)[referent]))
                        .sum::<f64>()
                };
                fit.scores.landmarks.gains.get(referent).map_or(f64::MIN, |gain| gain.ln() + own())
            };
            let text: Vec<&str> = about_landmark.iter().map(|(token, _)| token.text.as_str()).collect();
            factors.push(factor(&text.join(" "), "LEARNED_RELATION", relative(candidates.iter().map(gain).collect())));
        }
        factors.push(factor("", "CONTEXT", of_bag(0)));
        factors
    }

    /// By learned token, whether it is more likely about a landmark than about the best answer.
    fn landmark_words(&self) -> Vec<bool> {
        let Some(fit) = &self.learned else { return Vec::new() };
        match self.space.members(self.ranked(1.0)[0]) {
            &[object] => {
                fit.scores.landmarks.membership(&fit.features, object).iter().map(|&share| share > 0.5).collect()
            }
            _ => vec![false; fit.words.heard.tokens.len()],
        }
    }

    fn graph(&self, words: &[WordFactor]) -> String {
        let written = &self.readings[self.likeliest_reading()].node;
        if self.learned.is_none() || written.words.iter().any(|word| !word.text.is_empty()) {
            return written.to_string();
        }
        let shown = |word: &WordFactor| {
            if word.concepts == ["LEARNED_RELATION"] { format!("({})", word.text) } else { word.text.clone() }
        };
        format!("({})", words.iter().filter(|word| !word.text.is_empty()).map(shown).collect::<Vec<_>>().join(" "))
    }

    fn domain_factors(&self, situation: &Situation) -> Vec<DomainFactor> {
        let factors = self.space.domains.iter().zip(&self.domain_prior).map(|(listed, &prior)| {
            let domain = &listed.domain;
            let focus = domain.halves.as_ref().map_or(domain.focus.as_slice(), |[focus, _]| focus);
            DomainFactor {
                ids: situation.board.ids_of(&domain.members),
                focus: situation.board.ids_of(focus),
                origin: domain.origin,
                salience: domain.salience,
                prior,
                posterior: self.joint[listed.cells.clone()].iter().sum(),
            }
        });
        factors.collect()
    }

    fn salience_factors(&self, situation: &Situation) -> Vec<SalienceFactor> {
        let cues = &self.space.cues[..situation.board.len()];
        let mut shares: Vec<f64> =
            cues.iter().map(|&cues| situation.weights.strength(cues, self.space.is_pronoun)).collect();
        normalise(&mut shares);
        let factors =
            situation.board.entities.iter().zip(cues).zip(shares).map(|((entity, cues), probability)| SalienceFactor {
                id: entity.id.clone(),
                probability,
                features: cues.indices().map(|index| FEATURES[index].0.to_owned()).collect(),
            });
        factors.collect()
    }
}

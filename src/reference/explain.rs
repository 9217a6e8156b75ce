//! Turns a solved network into the answers that callers see.

use super::answers::{Candidate, DomainFactor, Explanation, Resolution, SalienceFactor, WordFactor};
use super::language::senses::name_of;
use super::learned::LearnedFit;
use super::network::inference::{Inference, Network};
use super::network::likelihood::fits;
use super::network::normalise;
use super::network::salience::FEATURES;
use super::network::view::View;

/// Candidates are listed down to this share of the best one's probability.
const LEAST_LISTED: f64 = 1e-4;
const MOST_LISTED: usize = 16;

const LEARNED_RELATION: &str = "LEARNED_RELATION";

/// An answer that is listed.
struct Listed {
    referent: usize,
    /// The cell of its likeliest domain.
    cell: Option<usize>,
}

/// The answer, without an explanation.
pub fn resolution(inference: &Inference, unknown_words: Vec<String>) -> Resolution {
    let Network { situation, space, .. } = &inference.network;
    let candidate = |referent: usize| Candidate {
        ids: situation.board.ids_of(space.members(referent)),
        probability: inference.posterior[referent].min(1.0),
    };
    let candidates: Vec<Candidate> = listed_referents(inference).map(candidate).collect();
    let Candidate { ids, probability } = candidates[0].clone();
    Resolution { ids, probability, candidates, unknown_words, explanation: None }
}

pub fn explanation(inference: &Inference, learned: Option<&LearnedFit>) -> Explanation {
    let (cells, joint) = (&inference.network.space.cells, &inference.joint);
    let with_cell = |referent: usize| {
        let own = (0..cells.len()).filter(|&cell| cells[cell] == referent);
        Listed { referent, cell: own.max_by(|&a, &b| joint[a].total_cmp(&joint[b])) }
    };
    let candidates: Vec<Listed> = listed_referents(inference).map(with_cell).collect();
    let mut words = written_factors(inference, &candidates);
    if let Some(fit) = learned {
        words.extend(learned_factors(inference, fit, &candidates));
    }
    let written = &inference.likeliest_reading().node;
    let has_written_words = written.words.iter().any(|word| !word.text.is_empty());
    let graph = if learned.is_none() || has_written_words { written.to_string() } else { learned_graph(&words) };
    Explanation { graph, words, domains: domain_factors(inference), salience: salience_factors(&inference.network) }
}

fn listed_referents(inference: &Inference) -> impl Iterator<Item = usize> {
    inference.ranked(LEAST_LISTED).into_iter().take(MOST_LISTED)
}

fn written_factors(inference: &Inference, candidates: &[Listed]) -> Vec<WordFactor> {
    let (space, reading) = (&inference.network.space, inference.likeliest_reading());
    let views: Vec<View> = space.domains.iter().map(|listed| View::new(reading, space, listed)).collect();
    let better = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a.max(b)).collect();
    let mut factors = Vec::new();
    for (index, word) in reading.node.words.iter().enumerate() {
        let mut by_cell = Vec::new();
        for view in &views {
            by_cell.extend(fits(reading, index, view).reduce(better).unwrap_or_default());
        }
        factors.push(WordFactor {
            text: word.text.to_string(),
            concepts: word.concepts.iter().map(name_of).collect(),
            fits: candidates.iter().map(|listed| listed.cell.map_or(0.0, |cell| by_cell[cell])).collect(),
        });
    }
    factors
}

fn learned_factors(inference: &Inference, fit: &LearnedFit, candidates: &[Listed]) -> Vec<WordFactor> {
    let (sections, scores) = (&fit.words.model.parameters.sections, &fit.scores);
    let factor = |text: &str, concept: &str, logs: Vec<f64>| {
        let highest = logs.iter().copied().fold(f64::MIN, f64::max);
        let fits = logs.iter().map(|log| (log - highest).exp()).collect();
        WordFactor { text: text.into(), concepts: vec![concept.into()], fits }
    };
    let of_bag = |bag: usize| {
        let by_cell = scores.of_bag(sections, &fit.features, bag);
        candidates.iter().map(|listed| listed.cell.map_or(f64::MIN, |cell| by_cell[cell])).collect()
    };
    let (mut factors, mut about_landmark) = (Vec::new(), Vec::new());
    for (token, is_about_landmark) in fit.words.heard.tokens.iter().zip(landmark_words(inference, fit)) {
        if is_about_landmark {
            about_landmark.push(token);
        } else {
            factors.push(factor(&token.text, "LEARNED", of_bag(token.as_target)));
        }
    }
    if !about_landmark.is_empty() {
        // These words have left the target, so their own scores for it are put back into the gain.
        let log_gain = |&Listed { referent, .. }: &Listed| {
            let Some(gain) = scores.landmarks.gains.get(referent) else { return f64::MIN };
            let own = about_landmark.iter().map(|token| f64::from(scores.by_bag().row(token.as_target)[referent]));
            gain.ln() + own.sum::<f64>()
        };
        let texts: Vec<&str> = about_landmark.iter().map(|token| token.text.as_str()).collect();
        factors.push(factor(&texts.join(" "), LEARNED_RELATION, candidates.iter().map(log_gain).collect()));
    }
    factors.push(factor("", "CONTEXT", of_bag(0)));
    factors
}

/// By learned token, whether it is more likely about a landmark than about the best answer.
fn landmark_words(inference: &Inference, fit: &LearnedFit) -> Vec<bool> {
    match inference.network.space.members(inference.ranked(1.0)[0]) {
        &[object] => fit.scores.landmarks.membership(&fit.features, object).iter().map(|&share| share > 0.5).collect(),
        _ => vec![false; fit.words.heard.tokens.len()],
    }
}

fn learned_graph(words: &[WordFactor]) -> String {
    let shown = |word: &WordFactor| {
        if word.concepts == [LEARNED_RELATION] { format!("({})", word.text) } else { word.text.clone() }
    };
    let texts: Vec<String> = words.iter().filter(|word| !word.text.is_empty()).map(shown).collect();
    format!("({})", texts.join(" "))
}

fn domain_factors(inference: &Inference) -> Vec<DomainFactor> {
    let Network { situation, space, .. } = &inference.network;
    let mut factors = Vec::new();
    for (listed, &prior) in space.domains.iter().zip(&inference.domain_prior) {
        let domain = &listed.domain;
        let focus = domain.halves.as_ref().map_or(domain.focus.as_slice(), |[focus, _]| focus);
        factors.push(DomainFactor {
            ids: situation.board.ids_of(&domain.members),
            focus: situation.board.ids_of(focus),
            origin: domain.origin,
            salience: domain.salience,
            prior,
            posterior: inference.joint[listed.cells.clone()].iter().sum(),
        });
    }
    factors
}

fn salience_factors(Network { situation, space, .. }: &Network) -> Vec<SalienceFactor> {
    let cues = &space.cues[..situation.board.len()];
    let mut shares: Vec<f64> = cues.iter().map(|&cues| situation.weights.strength(cues, space.is_pronoun)).collect();
    normalise(&mut shares);
    let mut factors = Vec::new();
    for (object, entity) in situation.board.entities.iter().enumerate() {
        let features = cues[object].indices().map(|index| FEATURES[index].0.to_owned()).collect();
        factors.push(SalienceFactor { id: entity.id.clone(), probability: shares[object], features });
    }
    factors
}

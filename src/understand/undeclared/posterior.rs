//! The probabilities of an omitted argument's answers.

use super::cues::Cue;
use super::evidence::{Cues, Omission};
use crate::scene::Candidate;

/// The salience of a referent that is not among the network's few likeliest.
const LEAST_SALIENCE: f64 = 1e-4;

/// In the order of the answers. `salience` is the network's P(X) for a pronoun, in a scene where someone points or handles.
pub fn posterior(omission: &Omission, salience: Option<&[Candidate]>) -> Vec<Candidate> {
    let odds = |cues: &Cues, counts: fn(Cue) -> bool| {
        cues.iter().filter(|(cue, _)| counts(*cue)).map(|(cue, value)| cue.weight() * value).sum::<f64>().exp()
    };
    let mut probabilities: Vec<f64> = omission.answers.iter().map(|(_, cues)| odds(cues, |_| true)).collect();
    scale_to(1.0, &mut probabilities);

    // Whether it is an object stays as it was. Which one is then the network's prior times the words' likelihood.
    if let Some(salience) = salience {
        let of_any_object = 1.0 - probabilities[0];
        for ((ids, cues), probability) in omission.answers.iter().zip(&mut probabilities).skip(1) {
            let prior = salience.iter().find(|one| one.ids == *ids).map_or(LEAST_SALIENCE, |one| one.probability);
            *probability = prior * odds(cues, |cue| !cue.is_salience());
        }
        scale_to(of_any_object, &mut probabilities[1..]);
    }
    let ids = omission.answers.iter().map(|(ids, _)| ids.clone());
    ids.zip(probabilities).map(|(ids, probability)| Candidate { ids, probability }).collect()
}

fn scale_to(total: f64, values: &mut [f64]) {
    let sum: f64 = values.iter().sum();
    for value in values {
        *value *= total / sum;
    }
}

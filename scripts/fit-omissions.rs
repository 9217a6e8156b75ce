//! Fits the weights in src/understand/undeclared/cues.rs, and prints them with a cross-validated score.
//!
//! `cargo run --release --example fit_omissions -- SCENES.jsonl ANAPHORA.bin [SCENES.jsonl ANAPHORA.bin]...`
//!
//! Each pair is a fold: scenes whose utterances have a field `omitted`, and an anaphora model that was not trained on them.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;

use kosoado::anaphora::AnaphoraModel;
use kosoado::reference::{self, Dialogue, Meanings, Scene, SceneEvent};
use kosoado::syntax::Parser;
use kosoado::understand::{Case, Cue, Omission, Options, TextModels, omissions};
use serde::Deserialize;
use serde_json::Value;

const EPOCHS: usize = 30;
const LEARNING_RATE: f64 = 0.2;
/// The precision of a Gaussian prior on each weight.
const SHRINKAGE: f64 = 1.0;
/// Probabilities from which an object is given as the answer.
const THRESHOLDS: [f64; 6] = [0.15, 0.2, 0.25, 0.3, 0.5, 0.7];

type Weights = BTreeMap<Cue, f64>;

/// An annotated omission. The offsets are those of its predicate.
#[derive(Deserialize)]
struct Gold {
    start: usize,
    end: usize,
    case: Case,
    ids: Vec<String>,
}

/// An omission, and the ids that fill it, in order.
type Example = (Omission, Vec<String>);

#[derive(Default)]
struct Fold {
    examples: Vec<Example>,
    /// With those whose predicate the text model missed.
    annotated: usize,
}

impl Fold {
    fn add_scene(
        &mut self,
        line: &str,
        models: &dyn TextModels,
        meanings: Option<Meanings>,
    ) -> Result<(), Box<dyn Error>> {
        let (mut scene, json): (Scene, Value) = (serde_json::from_str(line)?, serde_json::from_str(line)?);
        let events = std::mem::take(&mut scene.events);
        let mut dialogue = Dialogue::new(&scene, reference::Options { meanings, ..Default::default() })?;
        for (index, event) in events.iter().enumerate() {
            if let SceneEvent::Utterance { t, text, speaker } = event {
                let annotated = Vec::<Gold>::deserialize(&json["events"][index]["omitted"])?;
                self.annotated += annotated.len();
                let options = Options { now: Some(*t), speaker: speaker.clone(), ..Options::default() };
                for (predicate, omission) in omissions(text, &dialogue, models, &options)? {
                    let end = predicate.end;
                    let is_it = |gold: &&Gold| gold.case == omission.case && gold.start < end && end <= gold.end;
                    let ids = annotated.iter().find(is_it).map(|gold| sorted(&gold.ids)).unwrap_or_default();
                    self.examples.push((omission, ids));
                }
            }
            dialogue.push(event)?;
        }
        Ok(())
    }
}

fn sorted(ids: &[String]) -> Vec<String> {
    let mut ids = ids.to_vec();
    ids.sort();
    ids
}

fn probabilities(omission: &Omission, weights: &Weights) -> Vec<f64> {
    let score = |cues: &[(Cue, f64)]| cues.iter().map(|(cue, value)| weights.get(cue).unwrap_or(&0.0) * value).sum();
    let odds: Vec<f64> = omission.answers.iter().map(|(_, cues)| f64::exp(score(cues))).collect();
    let total: f64 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}

/// Maximises the likelihood by AdaGrad. A right answer that is not on offer counts as "no object".
fn fit(examples: &[&Example]) -> Weights {
    let is_right = |(omission, ids): &&Example| omission.answers.iter().position(|answer| sorted(&answer.0) == *ids);
    let right: Vec<usize> = examples.iter().map(|example| is_right(example).unwrap_or(0)).collect();
    let (mut weights, mut squares) = (Weights::new(), Weights::new());
    for _ in 0..EPOCHS {
        for ((omission, _), &right) in examples.iter().zip(&right) {
            let shrink = |(&cue, weight): (&Cue, &f64)| (cue, SHRINKAGE * weight / examples.len() as f64);
            let mut gradient: Weights = weights.iter().map(shrink).collect();
            for (index, probability) in probabilities(omission, &weights).into_iter().enumerate() {
                for &(cue, value) in &omission.answers[index].1 {
                    *gradient.entry(cue).or_default() += (probability - f64::from(index == right)) * value;
                }
            }
            for (cue, slope) in gradient {
                let square = squares.entry(cue).or_insert(0.1);
                *square += slope * slope;
                *weights.entry(cue).or_default() -= LEARNING_RATE * slope / square.sqrt();
            }
        }
    }
    weights
}

/// Scores each fold with weights from the others.
fn cross_validate(folds: &[Fold]) {
    let mut answers = Vec::new();
    for (held_out, fold) in folds.iter().enumerate() {
        let others = folds.iter().enumerate().filter(|(index, _)| *index != held_out);
        let weights = fit(&others.flat_map(|(_, other)| &other.examples).collect::<Vec<_>>());
        for (omission, ids) in &fold.examples {
            let objects = probabilities(omission, &weights).into_iter().zip(&omission.answers).skip(1);
            let best = objects.max_by(|a, b| a.0.total_cmp(&b.0));
            answers.extend(best.map(|(probability, (given, _))| (probability, sorted(given) == *ids)));
        }
    }
    let annotated: usize = folds.iter().map(|fold| fold.annotated).sum();
    for threshold in THRESHOLDS {
        let given = answers.iter().filter(|(probability, _)| *probability >= threshold);
        let (right, given) = (given.clone().filter(|(_, is_right)| *is_right).count(), given.count());
        let f = 200.0 * right as f64 / (given + annotated) as f64;
        println!("from {threshold}: {right} right of {given} given and {annotated} annotated, F {f:.1}");
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let files: Vec<String> = std::env::args().skip(1).collect();
    let (pairs @ [_, _, ..], []) = files.as_chunks::<2>() else {
        return Err("give two or more pairs of SCENES.jsonl and ANAPHORA.bin".into());
    };
    let meanings = Meanings::from_bytes(&fs::read("models/meanings.bin")?)?;
    let mut folds = Vec::new();
    for [scenes, model] in pairs {
        let models =
            (Parser::from_bytes(&fs::read("models/parser.bin")?)?, AnaphoraModel::from_bytes(&fs::read(model)?)?);
        let mut fold = Fold::default();
        // The same weights serve with and without the meanings.
        for meanings in [None, Some(&meanings)] {
            for line in fs::read_to_string(scenes)?.lines() {
                fold.add_scene(line, &models, meanings.cloned())?;
            }
        }
        folds.push(fold);
    }
    cross_validate(&folds);
    for (cue, weight) in fit(&folds.iter().flat_map(|fold| &fold.examples).collect::<Vec<_>>()) {
        println!("{cue:?} => {weight:.2},");
    }
    Ok(())
}

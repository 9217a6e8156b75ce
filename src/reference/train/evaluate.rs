//! Measures exact match on a corpus, as the paper does.

use rayon::prelude::*;
use serde::Serialize;

use super::replay::{in_scene, replay};
use crate::Result;
use crate::learning::bootstrap;
use crate::reference::{Number, Options};
use crate::scene::Scene;

const BINS: usize = 10;

/// One mention, resolved.
#[derive(Debug, Clone, Serialize)]
pub struct Trial {
    /// The index of its scene.
    pub scene: usize,
    /// Its time.
    pub t: f64,
    /// The expression.
    pub text: String,
    /// The right answer.
    pub wanted: Vec<String>,
    /// Whether that is a set, rather than one object or any one of several.
    pub is_set: bool,
    /// The resolver's answer.
    pub got: Vec<String>,
    /// The resolver's probability for it.
    pub probability: f64,
    /// Whether they match exactly.
    pub is_right: bool,
}

/// What the resolver is told beyond the options.
#[derive(Debug, Clone, Copy, Default)]
pub struct Protocol {
    /// Whether each referent is one object or a set.
    pub gives_number: bool,
    /// Its own earlier answers, in place of the right ones.
    pub own_history: bool,
}

/// Resolves each mention from the events before it.
///
/// # Errors
///
/// Those of [`Dialogue::new`](crate::reference::Dialogue::new) and
/// [`Dialogue::resolve`](crate::reference::Dialogue::resolve), with the name of the scene.
pub fn trials(scenes: &[Scene], options: &Options, protocol: Protocol) -> Result<Vec<Trial>> {
    let of_scene = |(index, scene): (usize, &Scene)| {
        let mut trials = Vec::new();
        replay(scene, options, |dialogue, mention, text, options| {
            let is_set = mention.ids.len() > 1 && !mention.either;
            let number = Some(if is_set { Number::Plural } else { Number::Singular })
                .filter(|_| protocol.gives_number && !mention.ids.is_empty());
            let found = dialogue.resolve(text, &Options { number, ..options.clone() })?;
            let is_right = found.ids.len() == if mention.either { 1 } else { mention.ids.len() }
                && found.ids.iter().all(|id| mention.ids.contains(id));
            let (text, wanted, got) = (text.into(), mention.ids.clone(), found.ids.clone());
            trials.push(Trial {
                scene: index,
                t: mention.t,
                text,
                wanted,
                is_set,
                got,
                probability: found.probability,
                is_right,
            });
            Ok(protocol.own_history.then_some(found.ids))
        })
        .map_err(in_scene(index, scene))?;
        Ok(trials)
    };
    Ok(scenes.par_iter().enumerate().map(of_scene).collect::<Result<Vec<_>>>()?.concat())
}

/// A percentage with its 95% confidence interval.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Accuracy {
    /// The number of mentions.
    pub count: usize,
    /// Exact match.
    pub percent: f64,
    /// From resampling whole scenes, since the mentions of one dialogue are not independent.
    pub interval: [f64; 2],
}

/// The accuracy of some trials, which are in the order of their scenes. `None` if there are none.
pub fn accuracy(trials: &[&Trial]) -> Option<Accuracy> {
    let tally = |trials: &[&Trial]| (trials.iter().filter(|trial| trial.is_right).count(), trials.len());
    let scenes: Vec<(usize, usize)> = trials.chunk_by(|a, b| a.scene == b.scene).map(tally).collect();
    let percent = |(right, all): (usize, usize)| 100.0 * right as f64 / all as f64;
    let interval = bootstrap::interval(&scenes, |sample| {
        percent(sample.iter().fold((0, 0), |sum, scene| (sum.0 + scene.0, sum.1 + scene.1)))
    });
    (!trials.is_empty()).then(|| Accuracy { count: trials.len(), percent: percent(tally(trials)), interval })
}

/// The answers whose probability fell within one tenth.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Bin {
    /// How many there were.
    pub count: usize,
    /// Their mean probability.
    pub probability: f64,
    /// The share of them that was right.
    pub right: f64,
}

/// The bins that are not empty, and the expected calibration error: their mean gap between probability and truth.
pub fn calibration(trials: &[Trial]) -> (Vec<Bin>, f64) {
    let bin = |index: usize| {
        let inside: Vec<&Trial> =
            trials.iter().filter(|trial| ((trial.probability * BINS as f64) as usize).min(BINS - 1) == index).collect();
        let mean =
            |value: fn(&Trial) -> f64| inside.iter().map(|trial| value(trial)).sum::<f64>() / inside.len() as f64;
        (!inside.is_empty()).then(|| Bin {
            count: inside.len(),
            probability: mean(|trial| trial.probability),
            right: mean(|trial| f64::from(trial.is_right)),
        })
    };
    let bins: Vec<Bin> = (0..BINS).filter_map(bin).collect();
    let error = bins.iter().map(|bin| bin.count as f64 * (bin.probability - bin.right).abs()).sum::<f64>()
        / trials.len().max(1) as f64;
    (bins, error)
}

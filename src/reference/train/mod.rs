//! Learns a [`ReferenceModel`](super::ReferenceModel) from scenes, and measures one on them.

mod descent;
pub mod evaluate;
mod examples;
mod gradient;
mod ranking_svm;
mod replay;
mod schema;
mod selection;
mod settings;
mod survey;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::learned::Learned;
use crate::Result;
use crate::scene::Scene;
use descent::{Recipe, Run};
use examples::Corpus;
use gradient::Trained;
use selection::Outcome;
pub use settings::Settings;

/// A trained model, and how it did on groups that were held out while its settings were chosen.
#[derive(Debug, Clone)]
pub struct Training {
    /// The model file.
    pub bytes: Vec<u8>,
    /// The mentions that it was trained on.
    pub examples: usize,
    /// How many mentions were held out at some time.
    pub held_out: usize,
    /// The share of those that were resolved exactly.
    pub accuracy: f64,
    /// The passes over the corpus that did best.
    pub epochs: usize,
}

/// Trains on every mention of `scenes`. `progress` is told the share of the work that is done.
///
/// # Errors
///
/// [`InvalidCorpus`](crate::ErrorCode::InvalidCorpus) if no mention has a text. For a scene, those of
/// [`Dialogue::new`](super::Dialogue::new) and [`Dialogue::resolve`](super::Dialogue::resolve), with its name.
pub fn train(scenes: &[Scene], settings: Settings, progress: &(dyn Fn(f64) + Sync)) -> Result<Training> {
    let corpus = Corpus::new(scenes, settings)?;
    let (folds, epochs) =
        (selection::folds(&corpus.examples, settings.seed), selection::most_epochs(corpus.examples.len()));
    let recipes = selection::recipes(corpus.examples.len());
    // The run on everything goes on beside those that hold groups out, and keeps its state after each pass.
    let masks = || [None].into_iter().chain(folds.iter().map(Some));
    let plans: Vec<(Recipe, Option<&Vec<bool>>)> =
        recipes.iter().flat_map(|&recipe| masks().map(move |mask| (recipe, mask))).collect();
    let passes = AtomicUsize::new(0);
    let run = |&(recipe, held_out): &(Recipe, Option<&Vec<bool>>)| {
        let is_held_out = |index: usize| held_out.is_some_and(|mask| mask[index]);
        let (checked, used): (Vec<_>, Vec<_>) =
            corpus.examples.iter().enumerate().partition(|&(index, _)| is_held_out(index));
        let mut run = Run::new(&corpus, used.into_iter().map(|(_, example)| example).collect(), recipe, settings);
        let after_each = (0..=epochs).map(|epoch| {
            if epoch > 0 {
                run.pass();
                progress((passes.fetch_add(1, Ordering::Relaxed) + 1) as f64 / (epochs * plans.len()) as f64);
            }
            let outcomes: Vec<Outcome> =
                checked.iter().map(|(_, example)| Outcome::of(&run.averaged, example)).collect();
            (held_out.is_none().then(|| run.averaged.clone()), outcomes)
        });
        after_each.collect::<Vec<_>>()
    };
    let runs: Vec<_> = plans.par_iter().with_max_len(1).map(run).collect();

    let choices = runs.chunks(folds.len() + 1).flat_map(|runs| (0..=epochs).map(move |epoch| (runs, epoch)));
    let judged = choices.map(|(runs, epoch)| {
        let outcomes: Vec<Outcome> = runs.iter().flat_map(|run| run[epoch].1.iter().cloned()).collect();
        (selection::merit(&outcomes), &runs[0][epoch].0, epoch, outcomes)
    });
    let (_, trained, best, outcomes) = judged.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a recipe");
    let Trained { parameters, weights } = trained.clone().expect("a recipe's first run keeps its states");
    let paper_weights = ranking_svm::train(&corpus.examples, settings.seed);
    let learned = Learned {
        setup: corpus.setup,
        rows: corpus.rows,
        parameters,
        sharpness: selection::sharpness(&outcomes),
        paper_weights,
    };
    let (examples, accuracy) = (corpus.examples.len(), selection::accuracy(&outcomes));
    Ok(Training { bytes: learned.to_bytes(&weights), examples, held_out: outcomes.len(), accuracy, epochs: best })
}

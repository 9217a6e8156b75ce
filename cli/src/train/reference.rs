//! `kosoado train reference`.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use kosoado::reference::train::{Settings, train};

use crate::overwrite;
use crate::scenes::read_scenes;

#[derive(clap::Args)]
pub struct Args {
    /// Scenes as JSON Lines. Each mention with a text is an example
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// Adds to the built-in Japanese and English lexicon and weights, instead of starting from nothing
    #[arg(long)]
    from_built_in: bool,
    /// Also learns each `speaker`'s own habits, which apply when that name is given to resolve
    #[arg(long)]
    adapt_to_speakers: bool,
    /// The same inputs and seed give the same model
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

const STEPS: u64 = 1_000;

pub fn run(args: Args) -> Result<()> {
    overwrite::check(&args.files, &[&args.out])?;
    let scenes = read_scenes(&args.files)?;
    let bar = ProgressBar::new(STEPS).with_style(ProgressStyle::with_template("Training {wide_bar} {percent}% {eta}")?);
    bar.tick();
    let settings =
        Settings { seed: args.seed, from_built_in: args.from_built_in, adapt_to_speakers: args.adapt_to_speakers };
    let training = train(&scenes, settings, &|done| bar.set_position((done * STEPS as f64) as u64))?;
    bar.finish_and_clear();
    errln!("Trained on {} mentions, in {} passes", training.examples, training.epochs);
    if training.held_out > 0 {
        errln!("Exact match on {} mentions of held-out groups: {:.1}%", training.held_out, 100.0 * training.accuracy);
    }
    super::write_model(&args.out, &training.bytes)
}

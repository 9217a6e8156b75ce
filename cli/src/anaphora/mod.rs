//! `kosoado anaphora`. One thread cuts the input's `documents` into `blocks`; all cores analyse them; they are written in order.

mod args;
mod blocks;
mod documents;
mod fill_args;
mod parsed_block;
mod turns;
mod write;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use kosoado::anaphora::{Analysis, AnaphoraModel, AnaphoraOptions};
use rayon::prelude::*;

pub use self::args::Args;
use self::args::Output;
use self::blocks::Block;
use self::fill_args::FillArgs;
use self::parsed_block::{Lookback, ParsedBlock};
use crate::{models, output, overwrite};

/// The work between two writes: enough to keep every core busy, and little enough for the progress bar to move.
const BLOCKS_PER_THREAD: usize = 4;

pub fn run(mut args: Args) -> Result<()> {
    ensure!(
        args.to == Output::Text || args.fill == FillArgs::default(),
        "--all, --no-brackets, --pronouns and --min-probability need --to text"
    );
    if args.files.is_empty() {
        if io::stdin().is_terminal() {
            errln!("Reading standard input; end it with Ctrl-D.");
        }
        args.files.push("-".into());
    }
    let model_files = models::anaphora_file(&args.model).into_iter().chain(args.parser.clone());
    overwrite::check(&[args.files.clone(), model_files.collect()].concat(), &[])?;
    let progress = progress_bar(&args.files)?;
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, |count| count.get().into())).build()?;
    let (model, parser) = pool.join(|| models::anaphora(&args.model), || models::parser(args.parser.as_deref()));
    let options = AnaphoraOptions { explain: Some(args.explain), ..AnaphoraOptions::default() };
    let job = Job { model: model?, parser: parser?, options, output: args.to, fill: args.fill };
    ensure!(
        !args.fill.pronouns || job.model.has_coreference(),
        "--pronouns needs a model with coreference, such as the default"
    );

    let threads = pool.current_num_threads();
    let (sender, receiver) = mpsc::sync_channel(32 * threads);
    // It is not joined: after a failure, it may still be waiting for standard input.
    std::thread::spawn(move || documents::send_all(&args, &sender));
    let mut lookback = Lookback::default();
    while let Some(batch) = blocks::receive(&receiver, BLOCKS_PER_THREAD * threads) {
        for result in pool.install(|| job.analyse(batch, &mut lookback)) {
            let (text, bytes_read) = result?;
            progress.suspend(|| output::write(text));
            if output::has_ended() {
                return Ok(());
            }
            progress.inc(bytes_read);
        }
        if progress.is_hidden() && progress.elapsed() > Duration::from_secs(1) && !io::stdout().is_terminal() {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
    Ok(())
}

/// It also checks that the files are there, so that a long job does not fail at its last one.
fn progress_bar(files: &[PathBuf]) -> Result<ProgressBar> {
    let mut total = Some(0);
    for file in files {
        let metadata = (file.as_os_str() != "-").then(|| file.metadata()).transpose();
        let metadata = metadata.with_context(|| format!("cannot read {}", file.display()))?;
        ensure!(
            !metadata.as_ref().is_some_and(|found| found.is_dir()),
            "{} is a folder; name the files in it",
            file.display()
        );
        total = total.zip(metadata.filter(|found| found.is_file())).map(|(total, found)| total + found.len());
    }
    let template = if total.is_some() {
        "{wide_bar} {bytes}/{total_bytes}, {eta} left"
    } else {
        "{spinner} {bytes}, {bytes_per_sec}"
    };
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}

struct Job {
    model: AnaphoraModel,
    parser: kosoado::syntax::Parser,
    options: AnaphoraOptions,
    output: Output,
    fill: FillArgs,
}

impl Job {
    /// The output of each block with the size of its input. Whatever precedes a failure is still returned.
    fn analyse(&self, batch: Vec<Result<Block>>, lookback: &mut Lookback) -> Vec<Result<(String, u64)>> {
        let mut blocks: Vec<_> = batch.into_par_iter().map(|block| ParsedBlock::new(block?, &self.parser)).collect();
        for parsed in blocks.iter_mut().flatten() {
            lookback.continue_with(parsed);
        }
        let finish = |parsed: Result<ParsedBlock>| {
            let parsed = parsed?;
            let analysis = if self.output != Output::Text || self.fill.pronouns {
                self.model.analyze_all(&parsed.tree, &self.options)?
            } else {
                // Linking every noun takes time, and this output has no links.
                Analysis { predicates: self.model.analyze(&parsed.tree, &self.options)?, links: Vec::new() }
            };
            let has_coreference = self.model.has_coreference();
            let output = match self.output {
                Output::Jsonl => write::json_lines(&parsed, analysis, has_coreference)?,
                Output::Knp => write::knp(&parsed, &analysis, has_coreference)?,
                Output::Text => write::filled_text(&parsed, analysis, &self.fill)?,
            };
            Ok((output, parsed.block.bytes_read))
        };
        blocks.into_par_iter().map(finish).collect()
    }
}

//! `kosoado eval anaphora --paper`: the paper's Tables 1 and 2, as Markdown.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kosoado::anaphora::eval::Protocol;
use kosoado::anaphora::train::{Trial, run_experiment, word_table_of};

use super::plot;
use crate::{corpus, models, output};

const PATTERNS_SHOWN: usize = 8;

pub fn run(folders: &[PathBuf], plot_file: Option<&Path>, seed: u64) -> Result<()> {
    let word_table = word_table_of(models::ANAPHORA)?;
    let mut panels = Vec::new();
    // The plot is wanted even if nobody reads the tables.
    for folder in folders.iter().take_while(|_| plot_file.is_some() || !output::has_ended()) {
        let documents = corpus::read_annotated(folder)?;
        let title = title_of(folder);
        errln!("Training six models on {title}");
        let trials = run_experiment(&documents, &word_table, seed).with_context(|| folder.display().to_string())?;
        print_tables(&title, &trials);
        trials.last().inspect(|proposal| print_patterns(proposal));
        panels.push((title, trials));
    }
    if let Some(file) = plot_file {
        fs::write(file, plot::draw(&panels)).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}

/// The last two parts of the path, such as `kwdlc/train`.
fn title_of(folder: &Path) -> String {
    let parts: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(2)..].join("/")
}

fn print_tables(title: &str, trials: &[Trial]) {
    let first = trials[0].total();
    outln!(
        "## {title}\n\n{} omitted subjects, {} with an antecedent in the sentence.\n",
        first.zeros,
        first.score.gold
    );
    outln!(
        "| Model | Antecedent accuracy | Over ORG | Recall | Precision | F | Over ORG |\n|---|---|---|---|---|---|---|"
    );
    for conditions in trials.chunks(3) {
        for (number, trial) in conditions.iter().enumerate() {
            let cells = |measure: fn(Protocol) -> f64| {
                let ([low, high], value) = (trial.interval(measure, None), measure(trial.total()));
                let [least, most] = trial.interval(measure, Some(&conditions[0]));
                let lead = format!("{:+.1} ({least:+.1} to {most:+.1})", value - measure(conditions[0].total()));
                format!("{value:.1} ({low:.1} to {high:.1}) | {}", if number == 0 { "" } else { &lead })
            };
            let (accuracy, f, score) =
                (cells(Protocol::accuracy), cells(|counts| counts.score.f()), trial.total().score);
            outln!("| {} | {accuracy} | {:.1} | {:.1} | {f} |", trial.name, score.recall(), score.precision());
        }
    }
    outln!();
}

/// Only patterns with a part of a path, since those are the paper's point.
fn print_patterns(trial: &Trial) {
    outln!("| Classifier of {} | Weight | Pattern |\n|---|---|---|", trial.name);
    for (classifier, patterns) in &trial.patterns {
        let syntactic =
            patterns.iter().filter(|one| ["L=", "R=", "I=", "ANT="].iter().any(|path| one.pattern.contains(path)));
        for one in syntactic.take(PATTERNS_SHOWN) {
            outln!("| {classifier} | {:+.2} | `{}` |", one.weight, one.pattern);
        }
    }
    outln!();
}

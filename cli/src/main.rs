//! The `kosoado` command. Each subcommand is a module with `Args` and `run`.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic on a closed pipe: use outln! or errln!")]

// First, so that the other modules have its macros.
#[macro_use]
mod output;

mod anaphora;
mod corpus;
mod eval;
mod input;
mod models;
mod overwrite;
mod resolve;
mod scenes;
#[cfg(feature = "study")]
mod study;
mod train;

use clap::Parser;

/// Resolves referring expressions and Japanese zero pronouns.
#[derive(Parser)]
#[command(name = "kosoado", version)]
enum Command {
    /// Resolve referring expressions, one JSON line each
    Resolve(resolve::Args),
    /// Find what Japanese text leaves unsaid
    Anaphora(anaphora::Args),
    /// Train a model
    Train(train::Args),
    /// Measure a model on annotated data
    Eval(eval::Args),
    /// Run a crowdsourced tangram collection
    #[cfg(feature = "study")]
    Study(study::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Resolve(args) => resolve::run(args),
        Command::Anaphora(args) => anaphora::run(args),
        Command::Train(args) => train::run(args),
        Command::Eval(args) => eval::run(args),
        #[cfg(feature = "study")]
        Command::Study(args) => study::run(args),
    }?;
    output::finish()
}

//! The `kosoado` command. Each subcommand is a module with `Args` and `run`.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic on a closed pipe: use outln! or errln!")]

// First, so that the other modules have its macros.
#[macro_use]
mod output;

mod anaphora;
mod corpus;
mod describe;
mod eval;
mod input;
mod models;
mod overwrite;
mod requests;
mod resolve;
mod scenes;
#[cfg(feature = "study")]
mod study;
mod train;
mod understand;

use clap::Parser;

/// Resolves referring expressions and Japanese zero pronouns.
#[derive(Parser)]
#[command(name = "kosoado", version)]
enum Command {
    /// Resolve referring expressions: JSON Lines of a `text`, a `scene`, and maybe `options` and an `id`
    Resolve(resolve::Args),
    /// Describe objects: JSON Lines of `ids`, a `scene`, and maybe `options` and an `id`
    Describe(describe::Args),
    /// Find what utterances ask for, and of which objects: JSON Lines as for `resolve`
    Understand(understand::Args),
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
        Command::Describe(args) => describe::run(args),
        Command::Understand(args) => understand::run(args),
        Command::Anaphora(args) => anaphora::run(args),
        Command::Train(args) => train::run(args),
        Command::Eval(args) => eval::run(args),
        #[cfg(feature = "study")]
        Command::Study(args) => study::run(args),
    }?;
    output::finish()
}

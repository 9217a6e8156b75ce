//! `kosoado train`: trains a model.

mod anaphora;
mod corpora;
mod encoder;
mod meanings;
mod parser;
mod reference;

use std::path::Path;

use anyhow::Context;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    model: Model,
}

#[derive(clap::Subcommand)]
enum Model {
    /// A model of referring expressions, from scenes
    Reference(reference::Args),
    /// The zero-anaphora models
    Anaphora(anaphora::Args),
    /// The steps of anaphora-large's training that encoder/train.py runs
    Encoder(encoder::Args),
    /// The parser for plain text
    Parser(parser::Args),
    /// The synonyms, kinds, readings and translations of `resolve --meanings`, from dictionaries
    Meanings(meanings::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.model {
        Model::Reference(args) => reference::run(args),
        Model::Anaphora(args) => anaphora::run(args),
        Model::Encoder(args) => encoder::run(args),
        Model::Parser(args) => parser::run(args),
        Model::Meanings(args) => meanings::run(args),
    }
}

fn write_model(out: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    std::fs::write(out, bytes).with_context(|| format!("cannot write {}", out.display()))?;
    errln!("Wrote {} ({} bytes)", out.display(), bytes.len());
    Ok(())
}

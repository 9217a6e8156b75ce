//! `kosoado eval`: measures a model.

mod anaphora;
mod parser;
mod reference;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    model: Model,
}

#[derive(clap::Subcommand)]
enum Model {
    /// Referring expressions, under the paper's conditions too
    Reference(reference::Args),
    /// Zero anaphora, or the comparison of methods in the paper
    Anaphora(anaphora::Args),
    /// The parser for plain text
    Parser(parser::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.model {
        Model::Reference(args) => reference::run(args),
        Model::Anaphora(args) => anaphora::run(args),
        Model::Parser(args) => parser::run(args),
    }
}

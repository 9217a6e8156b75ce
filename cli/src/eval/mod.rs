//! `kosoado eval`: measures a model.

mod anaphora;
mod parser;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    model: Model,
}

#[derive(clap::Subcommand)]
enum Model {
    /// Zero anaphora, or the comparison of methods in the paper
    Anaphora(anaphora::Args),
    /// The parser for plain text
    Parser(parser::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.model {
        Model::Anaphora(args) => anaphora::run(args),
        Model::Parser(args) => parser::run(args),
    }
}

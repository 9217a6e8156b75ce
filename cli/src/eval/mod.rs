//! `kosoado eval`: measures a model.

mod parser;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    model: Model,
}

#[derive(clap::Subcommand)]
enum Model {
    /// The parser for plain text
    Parser(parser::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.model {
        Model::Parser(args) => parser::run(args),
    }
}

//! `kosoado eval parser`.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use kosoado::syntax::parser::train::evaluate;

use crate::{corpus, models, output, overwrite};

#[derive(clap::Args)]
pub struct Args {
    /// Folders with one KNP file for each document
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// A model file instead of the built-in parser
    #[arg(long)]
    model: Option<PathBuf>,
    /// Takes only every Nth document of each folder: those that `train parser --hold-out N` leaves out
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZero<usize>,
}

pub fn run(args: Args) -> Result<()> {
    let mut inputs = corpus::document_files(&args.folders)?;
    inputs.extend(args.model.clone());
    overwrite::check(&inputs, &[])?;
    let parser = models::parser(args.model.as_deref())?;
    outln!("F1 of: words  with pos  all tags  base phrases  bunsetsu  heads from: text  gold words  gold bunsetsu");
    for folder in args.folders.iter().take_while(|_| !output::has_ended()) {
        let documents = corpus::read_trees(folder)?;
        let trees: Vec<_> = documents.iter().step_by(args.every.get()).map(|(_, tree)| tree).collect();
        let found = evaluate(&parser, &trees);
        let columns = [
            (12, found.words),
            (10, found.parts_of_speech),
            (10, found.full_tags),
            (14, found.phrases),
            (10, found.bunsetsu),
            (18, found.heads_from_text),
            (12, found.heads_from_words),
            (15, found.heads_from_phrases),
        ];
        let row = columns.map(|(width, agreement)| format!("{:width$.2}", agreement.f1())).concat();
        outln!("{row}  {} ({} documents)", folder.display(), trees.len());
    }
    Ok(())
}

//! `kosoado train anaphora`.

use std::path::PathBuf;

use anyhow::Result;
use kosoado::anaphora::train::{Settings, WordTable, read_labelled, train_joint, train_paper, word_table_of};

use super::corpora::Corpora;
use crate::{corpus, models, overwrite};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    corpora: Corpora,
    /// Where to write the model
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// Trains anaphora-paper, the model of Iida, Inui and Matsumoto, instead of the default
    #[arg(long, conflicts_with_all = ["trees", "epochs", "labels"])]
    paper: bool,
    /// Plain text with some answers marked, as JSON Lines, such as everyday/prepare.py prints
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// A word table from scripts/anaphora-words.py, instead of the built-in model's
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Passes of the network over the corpus
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
}

pub fn run(args: Args) -> Result<()> {
    let mut inputs = args.corpora.files()?;
    inputs.extend(args.words.iter().chain(&args.labels).cloned());
    overwrite::check(&inputs, &[&args.out])?;
    let mut documents = args.corpora.documents()?;
    let word_table = match &args.words {
        Some(file) => corpus::read_file(file, |table| Ok(WordTable::from_table(table)?))?,
        None => word_table_of(models::ANAPHORA)?,
    };
    let settings = Settings { seed: args.corpora.seed, epochs: args.epochs.into(), held_out: args.corpora.held_out() };
    let log = |line| errln!("{line}");
    let bytes = if args.paper {
        train_paper(&documents, word_table, settings, &log)?
    } else {
        let parsed = args.corpora.parsed_trees(&documents)?;
        if let Some(file) = &args.labels {
            let parser = models::parser(None)?;
            documents.extend(corpus::read_file(file, |lines| Ok(read_labelled(lines, &parser)?))?);
        }
        train_joint(&documents, &parsed, word_table, settings, &log)?
    };
    super::write_model(&args.out, &bytes)
}

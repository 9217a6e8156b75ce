//! `kosoado train anaphora`.

use std::path::PathBuf;

use anyhow::Result;
use kosoado::anaphora::train::{Origin, Settings, WordTable, train_joint, train_paper, word_table_of};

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
    #[arg(long, conflicts_with_all = ["trees", "epochs", "labels", "start", "unlabelled"])]
    paper: bool,
    /// A word table from scripts/anaphora-words.py, instead of the built-in model's
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// A default model to train further, instead of starting afresh
    #[arg(long, value_name = "MODEL", conflicts_with = "words")]
    start: Option<PathBuf>,
    /// Passes of the network over the corpus
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
}

pub fn run(args: Args) -> Result<()> {
    let mut inputs = args.corpora.files()?;
    inputs.extend([&args.words, &args.start].into_iter().flatten().cloned());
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
        let origin = match &args.start {
            Some(file) => models::read(file, Origin::from_model)?,
            None => Origin::new(word_table),
        };
        let parsed = args.corpora.parsed_trees(&documents)?;
        documents.extend(args.corpora.labelled()?);
        documents.extend(args.corpora.taught()?);
        train_joint(&documents, &parsed, origin, settings, &log)?
    };
    super::write_model(&args.out, &bytes)
}

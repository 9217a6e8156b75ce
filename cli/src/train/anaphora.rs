//! `kosoado train anaphora`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use kosoado::anaphora::train::{AnnotatedDocument, Lexicon, Settings, lexicon_of, train_joint, train_paper};
use kosoado::syntax::Tree;

use crate::{corpus, models};

#[derive(clap::Args)]
pub struct Args {
    /// Folders with one annotated KNP file for each document, or folders of corpora that each have a train folder
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// Trains anaphora-paper, the model of Iida, Inui and Matsumoto, instead of the default
    #[arg(long, conflicts_with_all = ["trees", "epochs"])]
    paper: bool,
    /// The documents as the parser sees them, from `train parser --trees`. Without it, the built-in parser reads them
    #[arg(long, value_name = "FILE")]
    trees: Option<PathBuf>,
    /// A word table from scripts/anaphora-words.py, instead of the built-in model's
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Passes of the network over the corpus
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// The percentage of the documents that is kept for setting thresholds
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=50))]
    hold_out: u8,
    /// The same inputs and seed give the same model
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(serde::Deserialize)]
struct ParsedDocument {
    doc: String,
    tree: Tree,
}

pub fn run(args: Args) -> Result<()> {
    super::check_destination(&args.out)?;
    let mut documents = Vec::new();
    for folder in args.folders.iter().flat_map(|folder| training_folders(folder)) {
        documents.extend(corpus::read_annotated(&folder)?);
    }
    let lexicon = match &args.words {
        Some(file) => corpus::read_file(file, |table| Ok(Lexicon::from_table(table)?))?,
        None => lexicon_of(models::ANAPHORA)?,
    };
    let settings = Settings { seed: args.seed, epochs: args.epochs.into(), held_out: f64::from(args.hold_out) / 100.0 };
    let log = |line| eprintln!("{line}");
    let bytes = if args.paper {
        train_paper(&documents, lexicon, settings, &log)?
    } else {
        train_joint(&documents, &parsed_trees(args.trees.as_deref(), &documents)?, lexicon, settings, &log)?
    };
    super::write_model(&args.out, &bytes)
}

/// The folder's `train`, or that of each folder in it, or else the folder itself.
fn training_folders(folder: &Path) -> Vec<PathBuf> {
    let inner = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<_> = inner.chain([folder.to_owned()]).map(|corpus| corpus.join("train")).collect();
    found.retain(|train| train.is_dir());
    found.sort();
    if found.is_empty() { vec![folder.to_owned()] } else { found }
}

fn parsed_trees(file: Option<&Path>, documents: &[AnnotatedDocument]) -> Result<HashMap<String, Tree>> {
    let Some(file) = file else {
        let parser = models::parser(None)?;
        return Ok(documents.iter().map(|document| (document.name.clone(), parser.reparse(&document.tree))).collect());
    };
    corpus::read_file(file, |lines| {
        let parsed = serde_json::Deserializer::from_str(lines.trim_start_matches('\u{feff}')).into_iter();
        parsed.map(|line| Ok(line.map(|ParsedDocument { doc, tree }| (doc, tree))?)).collect()
    })
}

//! `kosoado train parser`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use kosoado::syntax::Tree;
use kosoado::syntax::parser::train::{Dictionary, Settings, cross_parse, train};

use super::write_model;
use crate::{corpus, overwrite};

const NO_DICTIONARY: &str =
    "cannot read JumanDIC; install Debian's mecab-jumandic-utf8, or name its folder with --dictionary";

#[derive(clap::Args)]
pub struct Args {
    /// Folders with one KNP file for each document
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The folder of JumanDIC's CSV files for MeCab, in UTF-8
    #[arg(long, value_name = "FOLDER", default_value = "/usr/share/mecab/dic/juman")]
    dictionary: PathBuf,
    /// Where to write the model
    #[arg(long, value_name = "MODEL", required_unless_present = "trees")]
    out: Option<PathBuf>,
    /// Writes each document as parsed by a model that did not see it, as JSON Lines of {"doc", "tree"}
    #[arg(long, value_name = "FILE")]
    trees: Option<PathBuf>,
    /// How many models --trees trains, each without one part of the documents
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(2..))]
    folds: u8,
    /// Leaves out every Nth document of each folder, for `eval parser --every N`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    hold_out: Option<u16>,
    /// Passes of the dependency network over the corpus
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// The same inputs and seed give the same model
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: Args) -> Result<()> {
    let dictionary_files = corpus::files_in(&args.dictionary, "csv").context(NO_DICTIONARY)?;
    let outputs: Vec<_> = args.out.iter().chain(&args.trees).map(PathBuf::as_path).collect();
    overwrite::check(&[corpus::document_files(&args.folders)?, dictionary_files.clone()].concat(), &outputs)?;
    let dictionary = read_dictionary(&dictionary_files).context(NO_DICTIONARY)?;
    let mut documents = Vec::new();
    for folder in &args.folders {
        let is_kept = |index: usize| args.hold_out.is_none_or(|every| !index.is_multiple_of(every.into()));
        documents.extend(corpus::read_trees(folder)?.into_iter().enumerate().filter(|(index, _)| is_kept(*index)));
    }
    let trees: Vec<&Tree> = documents.iter().map(|(_, (_, tree))| tree).collect();
    let settings = Settings { seed: args.seed, epochs: args.epochs.into() };

    errln!("Training on {} documents", trees.len());
    if let Some(path) = &args.out {
        write_model(path, &train(&trees, &dictionary, settings)?)?;
    }
    if let Some(path) = &args.trees {
        let parsed = cross_parse(&trees, &dictionary, settings, args.folds.into())?;
        let lines =
            documents.iter().zip(parsed).map(|((_, (doc, _)), tree)| serde_json::json!({ "doc": doc, "tree": tree }));
        write_model(path, lines.map(|line| format!("{line}\n")).collect::<String>().as_bytes())?;
    }
    Ok(())
}

fn read_dictionary(files: &[PathBuf]) -> Result<Dictionary> {
    let mut dictionary = Dictionary::default();
    for file in files {
        dictionary.add(&String::from_utf8_lossy(&fs::read(file)?)).with_context(|| file.display().to_string())?;
    }
    Ok(dictionary)
}

//! The options that say what the anaphora models are trained on.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use kosoado::anaphora::train::{AnnotatedDocument, read_labelled, teach};
use kosoado::syntax::Tree;

use crate::{corpus, models};

#[derive(clap::Args)]
pub struct Corpora {
    /// Folders with one annotated KNP file for each document, or folders of corpora that each have a train folder
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The documents as the parser sees them, from `train parser --trees`. Without it, the built-in parser reads them
    #[arg(long, value_name = "FILE")]
    trees: Option<PathBuf>,
    /// Plain text with some answers marked, as JSON Lines, such as everyday/prepare.py prints
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// Plain text for the teacher to answer, as JSON Lines, such as everyday/unlabelled.py prints
    #[arg(long, value_name = "FILE")]
    unlabelled: Option<PathBuf>,
    /// The model whose probabilities on --unlabelled are learned: anaphora-large or a model file
    #[arg(long, value_name = "MODEL", default_value = "anaphora-large", requires = "unlabelled")]
    teacher: PathBuf,
    /// The percentage of the documents that is kept for setting thresholds
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=50))]
    hold_out: u8,
    /// The same inputs and seed give the same model
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

#[derive(serde::Deserialize)]
struct ParsedDocument {
    doc: String,
    tree: Tree,
}

impl Corpora {
    /// What the methods below read.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let folders: Vec<_> = self.folders.iter().flat_map(|folder| training_folders(folder)).collect();
        let mut files = corpus::document_files(&folders)?;
        files.extend([&self.trees, &self.labels, &self.unlabelled].into_iter().flatten().cloned());
        files.extend(models::anaphora_file(&self.teacher));
        Ok(files)
    }

    pub fn documents(&self) -> Result<Vec<AnnotatedDocument>> {
        let mut documents = Vec::new();
        for folder in self.folders.iter().flat_map(|folder| training_folders(folder)) {
            documents.extend(corpus::read_annotated(&folder)?);
        }
        Ok(documents)
    }

    pub fn labelled(&self) -> Result<Vec<AnnotatedDocument>> {
        self.labels.as_deref().map_or(Ok(Vec::new()), read_labelled_file)
    }

    /// The unlabelled text, with the teacher's answers.
    pub fn taught(&self) -> Result<Vec<AnnotatedDocument>> {
        let Some(file) = &self.unlabelled else { return Ok(Vec::new()) };
        Ok(teach(&models::anaphora(&self.teacher)?, read_labelled_file(file)?)?)
    }

    /// As a share of the documents.
    pub fn held_out(&self) -> f64 {
        f64::from(self.hold_out) / 100.0
    }

    pub fn parsed_trees(&self, documents: &[AnnotatedDocument]) -> Result<HashMap<String, Tree>> {
        let Some(file) = &self.trees else {
            let parser = models::parser(None)?;
            return Ok(documents.iter().map(|one| (one.name.clone(), parser.reparse(&one.tree))).collect());
        };
        corpus::read_file(file, |lines| {
            let parsed = serde_json::Deserializer::from_str(lines.trim_start_matches('\u{feff}')).into_iter();
            parsed.map(|line| Ok(line.map(|ParsedDocument { doc, tree }| (doc, tree))?)).collect()
        })
    }
}

/// Its texts, as the built-in parser reads them.
fn read_labelled_file(file: &Path) -> Result<Vec<AnnotatedDocument>> {
    let parser = models::parser(None)?;
    corpus::read_file(file, |lines| Ok(read_labelled(lines, &parser)?))
}

/// The folder's `train`, or that of each folder in it, or else the folder itself.
fn training_folders(folder: &Path) -> Vec<PathBuf> {
    let inner = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<_> = inner.chain([folder.to_owned()]).map(|corpus| corpus.join("train")).collect();
    found.retain(|train| train.is_dir());
    found.sort();
    if found.is_empty() { vec![folder.to_owned()] } else { found }
}

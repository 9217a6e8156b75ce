//! `kosoado train encoder`: the steps in Rust that come before and after fine-tuning. The PyTorch program runs them.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kosoado::anaphora::train::{AnnotatedDocument, hold_out, pack_large, word_table_of, write_examples};
use kosoado::{files, model_file};
use serde::de::DeserializeOwned;

use super::corpora::Corpora;
use crate::{corpus, models, overwrite};

const VOCABULARY: &str = "vocabulary.json";
const PROBE: &str = "probe.knp";
const EXAMPLES: &str = "examples.bin";
const EXAMPLE_INDEX: &str = "examples.json";
const ENCODER: &str = "encoder.onnx";
const MODEL: &str = "anaphora-large.bin";

#[derive(clap::Args)]
pub struct Args {
    step: Step,
    #[command(flatten)]
    corpora: Corpora,
    /// The folder that the steps exchange files in
    #[arg(long, value_name = "FOLDER")]
    work: PathBuf,
}

#[derive(Clone, clap::ValueEnum)]
enum Step {
    /// Reads vocabulary.json and probe.knp, and writes examples.bin and examples.json
    Examples,
    /// Reads encoder.onnx too, and writes anaphora-large.bin
    Pack,
}

impl Step {
    /// What it reads in the folder `work`, and what it writes there.
    fn files(&self, work: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let paths = |names: &[&str]| names.iter().map(|name| work.join(name)).collect();
        match self {
            Self::Examples => (paths(&[VOCABULARY, PROBE]), paths(&[EXAMPLES, EXAMPLE_INDEX])),
            Self::Pack => (paths(&[VOCABULARY, ENCODER, EXAMPLE_INDEX]), paths(&[MODEL])),
        }
    }
}

pub fn run(Args { step, corpora, work }: Args) -> Result<()> {
    let (read, written) = step.files(&work);
    let written: Vec<_> = written.iter().map(PathBuf::as_path).collect();
    overwrite::check(&[corpora.files()?, read].concat(), &written)?;
    let documents = corpora.documents()?;
    let [training, held_out] = hold_out(&documents, corpora.held_out())?;
    let vocabulary = read_json(&work.join(VOCABULARY))?;
    match step {
        Step::Examples => {
            let probe = corpus::read_file(&work.join(PROBE), |file| Ok(AnnotatedDocument::from_knp("", file)?))?;
            let (word_table, parsed) = (word_table_of(models::ANAPHORA)?, corpora.parsed_trees(&documents)?);
            let mut numbers = BufWriter::new(File::create(work.join(EXAMPLES))?);
            let documents = [training, held_out, vec![&probe]];
            let index = write_examples(documents, &parsed, (&word_table, &vocabulary), corpora.seed, &mut numbers)?;
            numbers.flush()?;
            Ok(fs::write(work.join(EXAMPLE_INDEX), index.to_string())?)
        }
        Step::Pack => {
            let file = work.join(ENCODER);
            let onnx =
                files::read_bytes(&file, model_file::MAX_UNPACKED_BYTES).with_context(|| file.display().to_string())?;
            let encoder = (onnx, vocabulary, read_json(&work.join(EXAMPLE_INDEX))?);
            let bytes = pack_large(models::ANAPHORA, encoder, &held_out, &|line| errln!("{line}"))?;
            super::write_model(&work.join(MODEL), &bytes)
        }
    }
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    corpus::read_file(file, |text| Ok(serde_json::from_str(text)?))
}

//! `kosoado train encoder`: the steps in Rust that come before and after fine-tuning. The PyTorch program runs them.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use kosoado::anaphora::train::{AnnotatedDocument, hold_out, lexicon_of, pack_large, write_examples};
use serde::de::DeserializeOwned;

use super::corpora::Corpora;
use crate::{corpus, models};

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

pub fn run(Args { step, corpora, work }: Args) -> Result<()> {
    let documents = corpora.documents()?;
    let [training, held_out] = hold_out(&documents, corpora.held_out())?;
    let vocabulary = read_json(&work.join("vocabulary.json"))?;
    match step {
        Step::Examples => {
            let probe = corpus::read_file(&work.join("probe.knp"), |file| Ok(AnnotatedDocument::from_knp("", file)?))?;
            let (lexicon, parsed) = (lexicon_of(models::ANAPHORA)?, corpora.parsed_trees(&documents)?);
            let mut numbers = BufWriter::new(File::create(work.join("examples.bin"))?);
            let documents = [training, held_out, vec![&probe]];
            let index = write_examples(documents, &parsed, (&lexicon, &vocabulary), corpora.seed, &mut numbers)?;
            numbers.flush()?;
            Ok(fs::write(work.join("examples.json"), index.to_string())?)
        }
        Step::Pack => {
            let onnx = models::read(&work.join("encoder.onnx"), |bytes| Ok(bytes.to_vec()))?;
            let encoder = (onnx, vocabulary, read_json(&work.join("examples.json"))?);
            let bytes = pack_large(models::ANAPHORA, encoder, &held_out, &|line| eprintln!("{line}"))?;
            super::write_model(&work.join("anaphora-large.bin"), &bytes)
        }
    }
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    corpus::read_file(file, |text| Ok(serde_json::from_str(text)?))
}

//! `kosoado train encoder`: the steps in Rust that come before and after fine-tuning. The PyTorch program runs them.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use kosoado::anaphora::train::{AnnotatedDocument, Start, hold_out, pack_large, word_table_of, write_examples};
use serde::de::DeserializeOwned;

use super::corpora::Corpora;
use crate::{corpus, models, overwrite};

const VOCABULARY: &str = "vocabulary.json";
const PROBE: &str = "probe.knp";
const EXAMPLES: &str = "examples.bin";
const EXAMPLE_INDEX: &str = "examples.json";
const START: &str = "start.onnx";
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
    /// A large model to train further. `examples` writes its weights to start.onnx
    #[arg(long, value_name = "MODEL")]
    start: Option<PathBuf>,
    /// The default model that `pack` puts beside the encoder, instead of the built-in one
    #[arg(long, value_name = "MODEL")]
    default: Option<PathBuf>,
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
            Self::Examples => (paths(&[VOCABULARY, PROBE]), paths(&[EXAMPLES, EXAMPLE_INDEX, START])),
            Self::Pack => (paths(&[VOCABULARY, ENCODER, EXAMPLE_INDEX]), paths(&[MODEL])),
        }
    }
}

pub fn run(Args { step, corpora, work, start, default }: Args) -> Result<()> {
    let (read, written) = step.files(&work);
    let written: Vec<_> = written.iter().map(PathBuf::as_path).collect();
    overwrite::check(&[corpora.files()?, read, start.iter().chain(&default).cloned().collect()].concat(), &written)?;
    let mut documents = corpora.documents()?;
    let annotated = documents.len();
    documents.extend(corpora.labelled()?);
    if matches!(step, Step::Examples) {
        documents.extend(corpora.taught()?);
    }
    let [training, held_out] = hold_out(&documents, corpora.held_out())?;
    let vocabulary = read_json(&work.join(VOCABULARY))?;
    match step {
        Step::Examples => {
            let probe = corpus::read_file(&work.join(PROBE), |file| Ok(AnnotatedDocument::from_knp("", file)?))?;
            let (word_table, parsed) =
                (word_table_of(models::ANAPHORA)?, corpora.parsed_trees(&documents[..annotated])?);
            let start = start.map(|file| models::read(&file, Start::from_bytes)).transpose()?;
            if let Some(start) = &start {
                fs::write(work.join(START), &start.onnx)?;
            }
            let mut numbers = BufWriter::new(File::create(work.join(EXAMPLES))?);
            let documents = [training, held_out, vec![&probe]];
            let tables = (&word_table, &vocabulary, start.as_ref());
            let index = write_examples(documents, &parsed, tables, corpora.seed, &mut numbers)?;
            numbers.flush()?;
            Ok(fs::write(work.join(EXAMPLE_INDEX), index.to_string())?)
        }
        Step::Pack => {
            let encoder = (read_bytes(&work.join(ENCODER))?, vocabulary, read_json(&work.join(EXAMPLE_INDEX))?);
            let default = default.map_or(Ok(models::ANAPHORA.to_vec()), |file| read_bytes(&file))?;
            let bytes = pack_large(&default, encoder, &held_out, &|line| errln!("{line}"))?;
            super::write_model(&work.join(MODEL), &bytes)
        }
    }
}

fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    models::read(file, |bytes| Ok(bytes.to_vec()))
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    corpus::read_file(file, |text| Ok(serde_json::from_str(text)?))
}

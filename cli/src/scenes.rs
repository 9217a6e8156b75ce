//! Reads scenes, and reference models.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kosoado::files::{read_bytes, read_text};
use kosoado::model_file::MAX_UNPACKED_BYTES;
use kosoado::reference::{Meanings, ReferenceModel};
use kosoado::scene::Scene;
use kosoado::understand::Actions;

use crate::{input, models};

/// The scenes of these files: one a line, or spread over lines as an editor saves one.
pub fn read_scenes(files: &[PathBuf]) -> Result<Vec<Scene>> {
    let mut scenes = Vec::new();
    for file in files {
        let mut read = || {
            let mut reader = input::open(file)?;
            let is_array = reader.fill_buf()?.trim_ascii_start().starts_with(b"[");
            ensure!(!is_array, "it is a JSON array; write one scene a line, as `jq -c '.[]'` does");
            for scene in serde_json::Deserializer::from_reader(reader).into_iter() {
                scenes.push(scene?);
            }
            anyhow::Ok(())
        };
        read().with_context(|| input::name_of(file))?;
    }
    Ok(scenes)
}

/// The options that choose a model.
#[derive(clap::Args)]
pub struct ModelArgs {
    /// A model from `kosoado train reference`, instead of the built-in one
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// A lexicon file with further words and concepts, or actions. It can be given several times
    #[arg(long, value_name = "FILE")]
    lexicon: Vec<PathBuf>,
    /// Lets words find labels by synonyms, kinds, readings and translations: the built-in ones, or those of a file from
    /// `kosoado train meanings`
    #[arg(long, value_name = "MODEL", num_args = 0..=1, require_equals = true)]
    meanings: Option<Option<PathBuf>>,
}

impl ModelArgs {
    /// What `load` and `meanings` read.
    pub fn files(&self) -> Vec<PathBuf> {
        self.model.iter().chain(&self.lexicon).chain(self.meanings.iter().flatten()).cloned().collect()
    }

    pub fn meanings(&self) -> Result<Option<Meanings>> {
        self.meanings.as_ref().map(|file| models::meanings(file.as_deref())).transpose()
    }

    pub fn load(&self) -> Result<ReferenceModel> {
        let trained = |file: &Path| {
            read_bytes(file, MAX_UNPACKED_BYTES)
                .and_then(|bytes| ReferenceModel::from_bytes(&bytes))
                .with_context(|| file.display().to_string())
        };
        let model = self.model.as_deref().map(trained).transpose()?.unwrap_or_default();
        self.add_lexicons(model, ReferenceModel::with_lexicon)
    }

    pub fn actions(&self) -> Result<Actions> {
        self.add_lexicons(Actions::default(), Actions::with_lexicon)
    }

    fn add_lexicons<T>(&self, first: T, with_lexicon: fn(&T, &str) -> kosoado::Result<T>) -> Result<T> {
        self.lexicon.iter().try_fold(first, |so_far, file| {
            read_text(file).and_then(|text| with_lexicon(&so_far, &text)).with_context(|| file.display().to_string())
        })
    }
}

//! Reads scenes, and reference models.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kosoado::reference::{ReferenceModel, Scene};

use crate::corpus::read_file;

/// The scenes of these files: one a line, or spread over lines as an editor saves one.
pub fn read_scenes(files: &[PathBuf]) -> Result<Vec<Scene>> {
    let parse = |text: &str| {
        let scenes = serde_json::Deserializer::from_str(text.trim_start_matches('\u{FEFF}')).into_iter();
        Ok(scenes.collect::<Result<Vec<Scene>, _>>()?)
    };
    Ok(files.iter().map(|file| read_file(file, parse)).collect::<Result<Vec<_>>>()?.concat())
}

/// The options that choose a model.
#[derive(clap::Args)]
pub struct ModelArgs {
    /// A model from `kosoado train reference`, instead of the built-in one
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// A lexicon file with further words and concepts. It can be given several times
    #[arg(long, value_name = "FILE")]
    lexicon: Vec<PathBuf>,
}

impl ModelArgs {
    pub fn load(&self) -> Result<ReferenceModel> {
        let trained = |file: &Path| {
            let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
            ReferenceModel::from_bytes(&bytes).with_context(|| file.display().to_string())
        };
        let model = self.model.as_deref().map(trained).transpose()?.unwrap_or_default();
        self.lexicon.iter().try_fold(model, |model, file| read_file(file, |text| Ok(model.with_lexicon(text)?)))
    }
}

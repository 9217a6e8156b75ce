//! The models that are built into the program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kosoado::anaphora::AnaphoraModel;
use kosoado::reference::Meanings;
use kosoado::syntax::Parser;
use kosoado::{files, model_file};

pub static ANAPHORA: &[u8] = include_bytes!("../../models/anaphora.bin");
pub static PARSER: &[u8] = include_bytes!("../../models/parser.bin");
static LARGE: &[u8] = include_bytes!("../../models/anaphora-large.bin");

/// The built-in anaphora model of this name, or else the one in this file.
pub fn anaphora(name: &Path) -> Result<AnaphoraModel> {
    match built_in_anaphora(name) {
        Some(bytes) => Ok(AnaphoraModel::from_bytes(bytes)?),
        None => read(name, AnaphoraModel::from_bytes),
    }
}

/// The file that [`anaphora`] reads for this name, if any.
pub fn anaphora_file(name: &Path) -> Option<PathBuf> {
    built_in_anaphora(name).is_none().then(|| name.to_owned())
}

fn built_in_anaphora(name: &Path) -> Option<&'static [u8]> {
    match name.to_str()? {
        "anaphora" => Some(ANAPHORA),
        "anaphora-large" => Some(LARGE),
        "anaphora-paper" => Some(include_bytes!("../../models/anaphora-paper.bin")),
        _ => None,
    }
}

/// The parser in `file`, or else the built-in one.
pub fn parser(file: Option<&Path>) -> Result<Parser> {
    match file {
        Some(file) => read(file, Parser::from_bytes),
        None => Ok(Parser::from_bytes(PARSER)?),
    }
}

/// The meanings in `file`, or else the built-in ones.
pub fn meanings(file: Option<&Path>) -> Result<Meanings> {
    match file {
        Some(file) => read(file, Meanings::from_bytes),
        None => Ok(Meanings::from_bytes(include_bytes!("../../models/meanings.bin"))?),
    }
}

/// What `from_bytes` makes of a model file. A failure names the file.
pub fn read<T>(file: &Path, from_bytes: fn(&[u8]) -> kosoado::Result<T>) -> Result<T> {
    let bytes = files::read_bytes(file, model_file::MAX_UNPACKED_BYTES);
    bytes.and_then(|bytes| from_bytes(&bytes)).with_context(|| file.display().to_string())
}

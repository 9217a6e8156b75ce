//! The models that are built into the program.

use std::path::Path;

use anyhow::{Context, Result};
use kosoado::anaphora::AnaphoraModel;
use kosoado::syntax::Parser;
use kosoado::{files, model_file};

pub static ANAPHORA: &[u8] = include_bytes!("../../models/anaphora.bin");
static LARGE: &[u8] = include_bytes!("../../models/anaphora-large.bin");

/// The built-in anaphora model of this name, or else the one in this file.
pub fn anaphora(name: &Path) -> Result<AnaphoraModel> {
    match name.to_str() {
        Some("anaphora") => Ok(AnaphoraModel::from_bytes(ANAPHORA)?),
        Some("anaphora-large") => Ok(AnaphoraModel::from_bytes(LARGE)?),
        Some("anaphora-paper") => Ok(AnaphoraModel::from_bytes(include_bytes!("../../models/anaphora-paper.bin"))?),
        _ => read(name, AnaphoraModel::from_bytes),
    }
}

/// The parser in `file`, or else the built-in one.
pub fn parser(file: Option<&Path>) -> Result<Parser> {
    match file {
        Some(file) => read(file, Parser::from_bytes),
        None => Ok(Parser::from_bytes(include_bytes!("../../models/parser.bin"))?),
    }
}

/// What `from_bytes` makes of a model file. A failure names the file.
pub fn read<T>(file: &Path, from_bytes: fn(&[u8]) -> kosoado::Result<T>) -> Result<T> {
    let bytes = files::read_bytes(file, model_file::MAX_UNPACKED_BYTES);
    bytes.and_then(|bytes| from_bytes(&bytes)).with_context(|| file.display().to_string())
}

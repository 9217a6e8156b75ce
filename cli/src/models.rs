//! The models that are built into the program.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use kosoado::syntax::Parser;

/// The parser in `file`, or else the built-in one.
pub fn parser(file: Option<&Path>) -> Result<Parser> {
    match file {
        Some(file) => read(file, Parser::from_bytes),
        None => Ok(Parser::from_bytes(include_bytes!("../../models/parser.bin"))?),
    }
}

fn read<T>(file: &Path, from_bytes: fn(&[u8]) -> kosoado::Result<T>) -> Result<T> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    from_bytes(&bytes).with_context(|| file.display().to_string())
}

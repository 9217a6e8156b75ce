//! What an import is told, and what it reports.

use std::path::PathBuf;

use super::draft::Revised;
use crate::record::Role;

/// How to take the files.
#[derive(Debug, Clone, Default)]
pub struct ImportOptions {
    /// Whose labels these are, in place of what each ELAN file says.
    pub annotator: Option<String>,
    /// The dialogue's number, in place of what each file says.
    pub dialogue: Option<i64>,
    /// Whose speech a recogniser's file holds, in place of what its name says.
    pub speaker: Option<Role>,
    /// A file replaces even what has been changed elsewhere, and labels whose words are gone are dropped.
    pub overwrite: bool,
}

/// What one file did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Imported {
    /// The file.
    pub file: PathBuf,
    /// Whose labels it holds, if it is an ELAN file.
    pub annotator: String,
    /// The expressions that are new or different.
    pub changed: usize,
    /// The expressions that it no longer has.
    pub removed: usize,
    /// The expressions that it left alone, and that stay as they were changed elsewhere.
    pub kept: usize,
    /// What it did to the transcript.
    pub transcript: Revised,
}

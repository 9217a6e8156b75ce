//! Annotated corpora: folders with one KNP file for each document.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kosoado::syntax::{Tree, TreeFormat, read_tree};

/// The files in a folder that have this extension, in the order of their names.
pub fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)));
    ensure!(!files.is_empty(), "{} has no .{extension} files", folder.display());
    files.sort();
    Ok(files)
}

/// The name and the tree of each document in a folder.
pub fn read_trees(folder: &Path) -> Result<Vec<(String, Tree)>> {
    let read = |file: &Path| -> Result<_> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok((name, read_tree(&fs::read_to_string(file)?, TreeFormat::Knp)?))
    };
    files_in(folder, "knp")?.iter().map(|file| read(file).with_context(|| file.display().to_string())).collect()
}

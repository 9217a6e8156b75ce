//! Annotated corpora: folders with one KNP file for each document.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kosoado::anaphora::train::AnnotatedDocument;
use kosoado::files;
use kosoado::syntax::Tree;
use kosoado::syntax::read::knp;

/// The parsed trees of a whole corpus are one file.
const MAX_FILE_BYTES: usize = 1 << 30;

/// The files in a folder, in the order of their names. Hidden ones are left out: macOS puts a `._NAME` beside each file
/// on a foreign disk.
pub fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| !file.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    files.sort();
    Ok(files)
}

/// Those that have this extension.
pub fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = visible_files(folder)?;
    files.retain(|file| file.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)));
    ensure!(!files.is_empty(), "{} has no .{extension} files", folder.display());
    Ok(files)
}

/// The file of each document in these folders.
pub fn document_files(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in folders {
        files.extend(files_in(folder, "knp")?);
    }
    Ok(files)
}

/// The name and the tree of each document in a folder.
pub fn read_trees(folder: &Path) -> Result<Vec<(String, Tree)>> {
    read_documents(folder, |name, file| Ok((name.to_owned(), knp::read(file)?.tree)))
}

/// Each document in a folder, with the arguments of its predicates.
pub fn read_annotated(folder: &Path) -> Result<Vec<AnnotatedDocument>> {
    read_documents(folder, AnnotatedDocument::from_knp)
}

/// What `parse` makes of a text file. A failure names the file.
pub fn read_file<T>(file: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = files::read_encoded(file, encoding_rs::UTF_8, MAX_FILE_BYTES);
    text.map_err(Into::into).and_then(|text| parse(&text)).with_context(|| file.display().to_string())
}

fn read_documents<T>(folder: &Path, parse: fn(&str, &str) -> kosoado::Result<T>) -> Result<Vec<T>> {
    let read = |file: &PathBuf| {
        read_file(file, |text| Ok(parse(&file.file_stem().unwrap_or_default().to_string_lossy(), text)?))
    };
    files_in(folder, "knp")?.iter().map(read).collect()
}

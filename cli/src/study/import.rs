//! `kosoado study import`

use std::path::PathBuf;

use anyhow::Result;
use kosoado_study::corpus::{self, ImportOptions, Imported};

use super::Folder;
use crate::corpus::files_in;

#[derive(clap::Args)]
pub struct Args {
    /// ELAN files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    folder: Folder,
    /// Whose labels these are [default: the name in each file, or else "elan"]
    #[arg(long, value_name = "NAME")]
    annotator: Option<String>,
    /// The dialogue's number, for a file that `study export` did not write
    #[arg(long, value_name = "N")]
    dialogue: Option<i64>,
}

pub fn run(Args { paths, folder, annotator, dialogue }: Args) -> Result<()> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { files_in(&path, "eaf")? } else { vec![path] });
    }
    let mut imported = corpus::import(&folder.data, &files, &ImportOptions { annotator, dialogue })?;
    imported.retain(|file| file.changed + file.removed > 0);
    for Imported { file, annotator, changed, removed } in &imported {
        println!("{}: {changed} new or changed, {removed} removed, as {annotator}", file.display());
    }
    println!("{} of {} files changed something", imported.len(), files.len());
    Ok(())
}

//! `kosoado study import`

use std::path::PathBuf;

use anyhow::Result;
use kosoado_study::corpus::{self, ImportOptions, Imported};

use super::Folder;
use crate::corpus::files_in;
use crate::overwrite;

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
    /// Let each edited file replace its annotator's labels, even those that were changed elsewhere
    #[arg(long)]
    overwrite: bool,
}

pub fn run(Args { paths, folder, annotator, dialogue, overwrite }: Args) -> Result<()> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { files_in(&path, "eaf")? } else { vec![path] });
    }
    overwrite::check(&files, &[])?;
    let imported = corpus::import(&folder.data, &files, &ImportOptions { annotator, dialogue, overwrite })?;
    let mut changed_files = 0;
    for Imported { file, annotator, changed, removed, kept } in imported {
        let file = file.display();
        if changed + removed > 0 {
            changed_files += 1;
            outln!("{file}: {changed} new or changed, {removed} removed, as {annotator}");
        }
        if kept > 0 {
            errln!(
                "{file}: {kept} labels of {annotator} stay as they were changed elsewhere; --overwrite takes the file's"
            );
        }
    }
    outln!("{changed_files} of {} files changed something", files.len());
    Ok(())
}

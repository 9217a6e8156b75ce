//! `kosoado study import`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use kosoado_study::corpus::{self, ImportOptions, Imported, Revised};
use kosoado_study::record::Role;

use super::Folder;
use crate::corpus::visible_files;
use crate::overwrite;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Speaker {
    Solver,
    Operator,
}

#[derive(clap::Args)]
pub struct Args {
    /// ELAN files, transcripts (.json, .vtt or .srt, named like D0001.solver.json), or folders of them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    folder: Folder,
    /// Whose labels an ELAN file holds [default: the name in each file, or else "elan"]
    #[arg(long, value_name = "NAME")]
    annotator: Option<String>,
    /// The dialogue's number, for a file that does not say it
    #[arg(long, value_name = "N")]
    dialogue: Option<i64>,
    /// Whose speech a transcript holds, if its name does not say
    #[arg(long, value_enum, ignore_case = true)]
    speaker: Option<Speaker>,
    /// Let each file replace even what was changed elsewhere, and drop the labels whose words it removes
    #[arg(long)]
    overwrite: bool,
}

pub fn run(Args { paths, folder, annotator, dialogue, speaker, overwrite }: Args) -> Result<()> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { importable_in(&path)? } else { vec![path] });
    }
    overwrite::check(&files, &[])?;
    let speaker = speaker.map(|speaker| match speaker {
        Speaker::Solver => Role::Solver,
        Speaker::Operator => Role::Operator,
    });
    let imported = corpus::import(&folder.data, &files, &ImportOptions { annotator, dialogue, speaker, overwrite })?;
    let mut changed_files = 0;
    for Imported { file, annotator, changed, removed, kept, transcript } in imported {
        changed_files += usize::from(changed + removed + transcript.added + transcript.removed > 0);
        report_transcript(&file, &transcript);
        let file = file.display();
        if changed + removed > 0 {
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

fn importable_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = corpus::importable(&visible_files(folder)?);
    let folder = folder.display();
    ensure!(!files.is_empty(), "{folder} has no .eaf files, and no transcripts named like D0001.solver.json");
    Ok(files)
}

fn report_transcript(file: &Path, Revised { added, removed, reworded, lost }: &Revised) {
    let file = file.display();
    if added + removed > 0 {
        outln!("{file}: {added} lines in place of {removed}");
    }
    for label in reworded.iter().chain(lost) {
        match &label.new_words {
            Some(words) => outln!("{file}: {label} is now on {words:?}"),
            None => errln!("{file}: {label} has lost its words, and was dropped"),
        }
    }
}

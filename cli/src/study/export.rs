//! `kosoado study export`

use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use kosoado_study::corpus::{self, ExportOptions};

use super::Folder;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// scenes.jsonl, for `kosoado train reference` and `kosoado eval reference`
    Jsonl,
    /// Tables for Excel, R or pandas
    Csv,
    /// An ELAN file for each dialogue and annotator
    #[value(alias = "elan")]
    Eaf,
    /// A WAV file for each spoken dialogue and speaker. No other format holds a voice
    #[value(alias = "wav")]
    Audio,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    #[arg(long, value_enum, ignore_case = true, default_value = "jsonl")]
    format: Format,
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Take this annotator's labels, rather than those that most annotators agree on
    #[arg(long, value_name = "NAME")]
    annotator: Option<String>,
    /// Take rehearsals too, in a study that also has people
    #[arg(long)]
    synthetic: bool,
}

pub fn run(Args { folder, format, out, annotator, synthetic }: Args) -> Result<()> {
    let format = match format {
        Format::Jsonl => corpus::Format::Jsonl,
        Format::Csv => corpus::Format::Csv,
        Format::Eaf => corpus::Format::Eaf,
        Format::Audio => corpus::Format::Audio,
    };
    let bar = ProgressBar::no_length();
    let report = corpus::export(&folder.data, format, &out, &ExportOptions { annotator, synthetic }, |done, count| {
        bar.set_length(count as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    outln!("Exported to {}\n{}", out.display(), report?.to_string().trim_end());
    Ok(())
}

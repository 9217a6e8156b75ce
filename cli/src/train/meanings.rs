//! `kosoado train meanings`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::EUC_JP;
use kosoado::files::{MAX_TEXT_FILE_BYTES, read_encoded, read_text};
use kosoado::words::meanings::build::{PARTS_OF_SPEECH, Sources, build};

use crate::overwrite;

const BUILT_IN_WORDS: &str = include_str!("../../../lexicons/meanings.txt");
const NO_WORDNET: &str = "cannot read WordNet; install Debian's wordnet-base, or name its folder with --wordnet";
const NO_EDICT: &str = "cannot read EDICT; install Debian's edict, or name its file with --edict";

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the meanings
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// The folder of WordNet 3.0's database
    #[arg(long, value_name = "FOLDER", default_value = "/usr/share/wordnet")]
    wordnet: PathBuf,
    /// EDICT, in EUC-JP
    #[arg(long, value_name = "FILE", default_value = "/usr/share/edict/edict")]
    edict: PathBuf,
    /// A word file of further senses, in the format of lexicons/meanings.txt. It can be given several times
    #[arg(long, value_name = "FILE")]
    words: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let mut sources = Sources::default();
    let wordnet = &mut sources.wordnet;
    let mut wordnet_files = vec![(args.wordnet.join("cntlist.rev"), &mut wordnet.counts)];
    for (pattern, texts) in
        [("data.*", &mut wordnet.data), ("index.*", &mut wordnet.indexes), ("*.exc", &mut wordnet.exceptions)]
    {
        let files = PARTS_OF_SPEECH.map(|part| args.wordnet.join(pattern.replace('*', part)));
        wordnet_files.extend(files.into_iter().zip(texts));
    }
    let inputs = wordnet_files.iter().map(|(file, _)| file).chain([&args.edict]).chain(&args.words);
    overwrite::check(&inputs.cloned().collect::<Vec<_>>(), &[&args.out])?;

    let name = |file: &Path| file.display().to_string();
    for (file, text) in wordnet_files {
        *text = read_text(&file).with_context(|| name(&file)).context(NO_WORDNET)?;
    }
    let edict = read_encoded(&args.edict, EUC_JP, MAX_TEXT_FILE_BYTES);
    sources.edict = edict.with_context(|| name(&args.edict)).context(NO_EDICT)?;
    sources.word_files.push(("lexicons/meanings.txt".into(), BUILT_IN_WORDS.into()));
    for file in &args.words {
        sources.word_files.push((name(file), read_text(file).with_context(|| name(file))?));
    }
    super::write_model(&args.out, &build(&sources)?)
}

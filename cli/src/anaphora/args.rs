//! The options of `kosoado anaphora`.

use std::num::NonZero;
use std::path::PathBuf;

use clap::ValueEnum;
use encoding_rs::Encoding;
use kosoado::syntax::TreeFormat;

use super::fill_args::FillArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Text, turns as JSON, KNP, CaboCha or CoNLL-U. With none, or with -, standard input
    pub files: Vec<PathBuf>,
    /// The input's format. The default is what each file's first lines show
    #[arg(long, value_enum, ignore_case = true)]
    pub from: Option<Input>,
    /// The output's format
    #[arg(long, value_enum, ignore_case = true, default_value = "jsonl")]
    pub to: Output,
    /// The input's encoding, such as euc-jp or shift_jis. The output is always UTF-8
    #[arg(long, default_value = "utf-8", value_parser = crate::input::encoding)]
    pub encoding: &'static Encoding,
    /// What one document of plain text is. Antecedents are looked for within a document
    #[arg(long, value_enum, ignore_case = true, default_value = "file")]
    pub document: Unit,
    /// anaphora, anaphora-large, anaphora-paper or a model file
    #[arg(long, default_value = "anaphora")]
    pub model: PathBuf,
    /// A model file instead of the built-in parser
    #[arg(long, value_name = "MODEL")]
    pub parser: Option<PathBuf>,
    /// Adds the patterns for and against each answer to JSON Lines
    #[arg(long)]
    pub explain: bool,
    /// The default is one for each core
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZero<u8>>,
    #[command(flatten)]
    pub fill: FillArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Input {
    /// Plain text, a transcript, Markdown, SRT or WebVTT
    Text,
    /// JSON or JSON Lines of {"speaker", "text"}
    Turns,
    Knp,
    Cabocha,
    Conllu,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    /// A JSON object for each sentence, with its predicates
    Jsonl,
    /// KNP with <rel> tags
    Knp,
    /// The text with what it omits in square brackets
    Text,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Unit {
    File,
    /// Up to a blank line
    Paragraph,
    Line,
}

impl Input {
    /// `None` for what is to be parsed.
    pub fn tree_format(self) -> Option<TreeFormat> {
        match self {
            Self::Text | Self::Turns => None,
            Self::Knp => Some(TreeFormat::Knp),
            Self::Cabocha => Some(TreeFormat::Cabocha),
            Self::Conllu => Some(TreeFormat::Conllu),
        }
    }
}

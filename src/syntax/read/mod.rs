//! Readers for the files of other parsers.

mod cabocha;
mod conllu;
mod convert;
pub mod knp;
mod partial;

use std::str::FromStr;

use self::partial::dependency;
use super::{Tree, base_phrases};
use crate::lines::numbered_lines;
use crate::{Error, ErrorCode, Result};

/// The largest file of trees: about what the longest text of a tree takes in CoNLL-U.
pub const MAX_FILE_BYTES: usize = 128 << 20;

/// A format that [`read_tree`] reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeFormat {
    /// KNP's `-tab` output, KWJA's output and the Kyoto corpora.
    Knp,
    /// CaboCha's `-f1` output, with the tags of IPADIC, UniDic or JumanDIC, and NINJAL's extension of it.
    Cabocha,
    /// CoNLL-U from GiNZA or a UD Japanese treebank.
    Conllu,
}

impl TreeFormat {
    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        ["knp", "cabocha", "conllu"][self as usize]
    }

    /// The format of a file, from its first line that [is telling](Self::is_telling). `None` for plain text.
    pub fn detect(file: &str) -> Option<Self> {
        let (_, line) = numbered_lines(file).find(|(_, line)| Self::is_telling(line))?;
        let field = |index: usize| line.split(' ').nth(index).unwrap_or_default();
        match line.as_bytes() {
            [b'*', b' ', b'0', b' ', ..] if cabocha::link(field(2)).is_some() => Some(Self::Cabocha),
            // Only tags may follow, or it is an item of a list: * 3D プリンター.
            [b'*', b' ', ..] if dependency(field(1)).is_some() && field(2).chars().take(1).all(|c| c == '<') => {
                Some(Self::Knp)
            }
            [b'0'..=b'9', ..] if line.matches('\t').count() == 9 => Some(Self::Conllu),
            _ => None,
        }
    }

    /// The format that a caller has named, or else the one that the file shows.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for an unknown name. `InvalidTree` if there is no name and the file is plain text.
    pub fn named_or_detected(name: Option<&str>, file: &str) -> Result<Self> {
        let unknown = "text: it does not begin like KNP, CaboCha or CoNLL-U; for plain text, use parse";
        match name {
            Some(name) => name.parse(),
            None => Self::detect(file).ok_or_else(|| ErrorCode::InvalidTree.because(unknown)),
        }
    }

    /// Whether a line is more than a comment, a blank or an empty sentence.
    pub fn is_telling(line: &str) -> bool {
        let line = line.trim_start_matches('\u{feff}').trim_end();
        !(line.is_empty() || line == "EOS" || line.starts_with('#'))
    }
}

impl FromStr for TreeFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = [Self::Knp, Self::Cabocha, Self::Conllu]
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(&name.replace('-', "")));
        found.ok_or_else(|| {
            ErrorCode::InvalidArgument.because(format!("format: \"{name}\" is not knp, cabocha or conllu"))
        })
    }
}

/// Reads all the sentences of a file as one document.
///
/// # Errors
///
/// `InvalidTree`, with the line, if the file breaks its format or its heads form a cycle. `LimitExceeded` if the file,
/// its text or a sentence is too long.
pub fn read_tree(file: &str, format: TreeFormat) -> Result<Tree> {
    Error::check_limit("bytes of a file of trees", file.len(), MAX_FILE_BYTES)?;
    match format {
        TreeFormat::Knp => {
            let mut tree = knp::read(file)?.tree;
            tree.sentences.iter_mut().for_each(base_phrases::make_heads_agree);
            Ok(tree)
        }
        TreeFormat::Cabocha => cabocha::read(file),
        TreeFormat::Conllu => conllu::read(file),
    }
}

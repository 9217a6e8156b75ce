//! Readers for the files of other parsers.

pub mod knp;

use std::str::FromStr;

use super::tree::{check_heads, check_word_count, heads_of, invalid};
use super::{Phrase, Relation, Sentence, Tree};
use crate::{Error, ErrorCode, Result};

/// A format that [`read_tree`] reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeFormat {
    /// KNP's `-tab` output, KWJA's output and the Kyoto corpora.
    Knp,
}

impl FromStr for TreeFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "knp" => Ok(Self::Knp),
            _ => Err(ErrorCode::InvalidArgument.because(format!("format: \"{name}\" is not knp"))),
        }
    }
}

/// Reads all the sentences of a file as one document. A refusal names the line.
pub fn read_tree(file: &str, format: TreeFormat) -> Result<Tree> {
    match format {
        TreeFormat::Knp => Ok(knp::read(file)?.tree),
    }
}

/// Each line with its number from 1. Byte order marks also turn up inside files that were joined with `cat`.
fn numbered_lines(file: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(file.lines().map(|line| line.trim_start_matches('\u{feff}').trim_end_matches('\r')))
}

fn line_name(number: usize) -> String {
    format!("line {number}")
}

/// Reads `12D` or `-1D`.
fn dependency(field: &str) -> Option<(Option<usize>, Relation)> {
    let relation = Relation::ALL.into_iter().find(|relation| field.ends_with(relation.letter()))?;
    match &field[..field.len() - 1] {
        "-1" => Some((None, relation)),
        head => Some((Some(head.parse().ok()?), relation)),
    }
}

/// The phrases of the sentence being read, each with the line that opened it.
#[derive(Default)]
struct OpenPhrases {
    phrases: Vec<Phrase>,
    lines: Vec<usize>,
}

impl OpenPhrases {
    /// Begins a phrase after the sentence's words so far.
    fn open(&mut self, sentence: &Sentence, (head, relation): (Option<usize>, Relation), line: usize) {
        let start = sentence.words.len();
        self.phrases.push(Phrase { words: start..start, head, relation });
        self.lines.push(line);
    }

    /// Gives the sentence's newest word to the newest phrase. False if there is no phrase.
    fn extend(&mut self, sentence: &Sentence) -> Result<bool> {
        check_word_count(sentence.words.len())?;
        Ok(self.phrases.last_mut().map(|phrase| phrase.words.end = sentence.words.len()).is_some())
    }

    fn close(&mut self) -> Result<Vec<Phrase>> {
        let Self { phrases, lines } = std::mem::take(self);
        if let Some(empty) = phrases.iter().position(|phrase| phrase.words.is_empty()) {
            return Err(invalid("the phrase has no words").at(line_name(lines[empty])));
        }
        check_heads(&heads_of(&phrases), |index| line_name(lines[index]))?;
        Ok(phrases)
    }
}

//! Readers for the files of other parsers.

mod cabocha;
mod conllu;
mod convert;
pub mod knp;

use std::str::FromStr;

use super::tree::{check_heads, check_text_length, check_word_count, heads_of, invalid};
use super::{MAX_SENTENCE_WORDS, Phrase, Relation, Sentence, Tree};
use crate::lines::numbered_lines;
use crate::{Error, ErrorCode, Result};

/// The largest file of trees: about what the longest text of a tree takes in CoNLL-U.
pub const MAX_FILE_BYTES: usize = 128 << 20;

/// A format that [`read_tree`] reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeFormat {
    /// KNP's `-tab` output, KWJA's output and the Kyoto corpora.
    Knp,
    /// CaboCha's `-f1` output, with the tags of IPADIC, UniDic or JumanDIC.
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
        let is_link = |field: usize| line.split(' ').nth(field).and_then(dependency).is_some();
        match line.as_bytes() {
            [b'*', b' ', b'0', b' ', ..] if is_link(2) => Some(Self::Cabocha),
            [b'*', b' ', ..] if is_link(1) => Some(Self::Knp),
            [b'0'..=b'9', ..] if line.matches('\t').count() == 9 => Some(Self::Conllu),
            _ => None,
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

/// Reads all the sentences of a file as one document. A refusal names the line.
pub fn read_tree(file: &str, format: TreeFormat) -> Result<Tree> {
    Error::check_limit("bytes of a file of trees", file.len(), MAX_FILE_BYTES)?;
    match format {
        TreeFormat::Knp => Ok(knp::read(file)?.tree),
        TreeFormat::Cabocha => cabocha::read(file),
        TreeFormat::Conllu => conllu::read(file),
    }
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

/// The sentences so far. Too long a text is refused at its limit, because words take far more room than their lines.
#[derive(Default)]
struct Sentences {
    list: Vec<Sentence>,
    length: usize,
}

impl Sentences {
    fn push(&mut self, sentence: Sentence) -> Result<()> {
        self.length += sentence.words.iter().map(|word| word.text.encode_utf16().count()).sum::<usize>();
        self.list.push(sentence);
        check_text_length(self.length)
    }
}

/// The phrases of the sentence being read, each with the line that opened it.
#[derive(Default)]
struct OpenPhrases {
    phrases: Vec<Phrase>,
    lines: Vec<usize>,
}

impl OpenPhrases {
    /// Begins a phrase at the word with the index `start`.
    fn open(&mut self, start: usize, (head, relation): (Option<usize>, Relation), line: usize) -> Result<()> {
        self.phrases.push(Phrase { words: start..start, head, relation });
        self.lines.push(line);
        Error::check_limit("phrases in a sentence", self.phrases.len(), MAX_SENTENCE_WORDS)
    }

    /// Gives the sentence's newest word to the newest phrase. False if there is no phrase.
    fn extend(&mut self, word_count: usize) -> Result<bool> {
        check_word_count(word_count)?;
        Ok(self.phrases.last_mut().map(|phrase| phrase.words.end = word_count).is_some())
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

//! What the readers share: the sentences and phrases of a tree that is partly read.

use crate::syntax::tree::{check_heads, check_text_length, check_word_count, heads_of, invalid};
use crate::syntax::{MAX_SENTENCE_WORDS, Phrase, Relation, Sentence};
use crate::{Error, Result};

pub fn line_name(number: usize) -> String {
    format!("line {number}")
}

/// Reads `12D` or `-1D`.
pub fn dependency(field: &str) -> Option<(Option<usize>, Relation)> {
    let relation = Relation::ALL.into_iter().find(|relation| field.ends_with(relation.letter()))?;
    Some((head(&field[..field.len() - 1])?, relation))
}

/// Reads `12`, or `-1` for a root.
pub fn head(number: &str) -> Option<Option<usize>> {
    if number == "-1" { Some(None) } else { number.parse().ok().map(Some) }
}

/// The sentences so far. Too long a text is refused at its limit, because words take far more room than their lines.
#[derive(Default)]
pub struct Sentences {
    pub list: Vec<Sentence>,
    length: usize,
}

impl Sentences {
    pub fn push(&mut self, sentence: Sentence) -> Result<()> {
        self.length += sentence.words.iter().map(|word| word.text.encode_utf16().count()).sum::<usize>();
        self.list.push(sentence);
        check_text_length(self.length)
    }
}

/// The phrases of the sentence being read, each with the line that opened it.
#[derive(Default)]
pub struct OpenPhrases {
    pub phrases: Vec<Phrase>,
    lines: Vec<usize>,
}

impl OpenPhrases {
    /// Begins a phrase at the word with the index `start`.
    pub fn open(&mut self, start: usize, (head, relation): (Option<usize>, Relation), line: usize) -> Result<()> {
        self.phrases.push(Phrase { words: start..start, head, relation });
        self.lines.push(line);
        Error::check_limit("phrases in a sentence", self.phrases.len(), MAX_SENTENCE_WORDS)
    }

    /// Gives the sentence's newest word to the newest phrase. False if there is no phrase.
    pub fn extend(&mut self, word_count: usize) -> Result<bool> {
        check_word_count(word_count)?;
        Ok(self.phrases.last_mut().map(|phrase| phrase.words.end = word_count).is_some())
    }

    pub fn close(&mut self) -> Result<Vec<Phrase>> {
        let Self { phrases, lines } = std::mem::take(self);
        if let Some(empty) = phrases.iter().position(|phrase| phrase.words.is_empty()) {
            return Err(invalid("the phrase has no words").at(line_name(lines[empty])));
        }
        check_heads(&heads_of(&phrases), |index| line_name(lines[index]))?;
        Ok(phrases)
    }
}

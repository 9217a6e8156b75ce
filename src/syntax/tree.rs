//! The tree that everything else works on. Words, tags and phrases follow Juman and the Kyoto corpora.

use std::borrow::Cow;
use std::ops::Range;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode, Result};

/// The longest text of one tree, in UTF-16 units: a few novels.
pub const MAX_TEXT_LENGTH: usize = 1_000_000;

/// The most words in one sentence of a tree. The parser divides longer runs of text.
pub const MAX_SENTENCE_WORDS: usize = 2_000;

/// Juman's parts of speech, in the order of their numbers from 1.
pub const PARTS_OF_SPEECH: [&str; 15] = [
    "特殊",
    "動詞",
    "形容詞",
    "判定詞",
    "助動詞",
    "名詞",
    "指示詞",
    "副詞",
    "助詞",
    "接続詞",
    "連体詞",
    "感動詞",
    "接頭辞",
    "接尾辞",
    "未定義語",
];

/// A parsed document. It is serialised as [`TreeJson`](super::TreeJson).
///
/// In a tree from this crate, phrases and bunsetsu each cover their sentence's words in order, none is empty, and
/// heads form no cycle. A head may lie to the left, and a sentence may have several roots.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tree {
    /// What the offsets point into.
    pub text: String,
    /// A parenthesis is a sentence of its own after its host, so offsets increase only within a sentence.
    pub sentences: Vec<Sentence>,
}

/// One sentence, with at least one word.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// Its name in a file of trees: KNP's `S-ID` or CoNLL-U's `sent_id`.
    pub id: Option<String>,
    /// Who said it, in a dialogue.
    pub speaker: Option<String>,
    /// In the order of the text.
    pub words: Vec<Word>,
    /// Base phrases (基本句): one content word each, with its prefixes, suffixes and particles.
    pub phrases: Vec<Phrase>,
    /// Bunsetsu (文節): one or more base phrases each.
    pub bunsetsu: Vec<Phrase>,
}

/// A base phrase or a bunsetsu.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Phrase {
    /// Indices into [`Sentence::words`].
    pub words: Range<usize>,
    /// What it depends on, as an index into the same list. `None` for a root.
    pub head: Option<usize>,
    /// How it depends on its head.
    pub relation: Relation,
}

/// The kind of a dependency, by KNP's letter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Relation {
    /// An ordinary dependency.
    #[default]
    D,
    /// Coordination.
    P,
    /// Apposition.
    A,
    /// Part of an incomplete coordination.
    I,
}

/// A word. A tag that does not apply is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Word {
    /// As it stands in the text, but without markup: 齧った for 齧《かじ》った.
    pub text: CompactString,
    /// The dictionary form.
    pub lemma: CompactString,
    /// One of [`PARTS_OF_SPEECH`].
    pub pos: CompactString,
    /// Such as 格助詞 or サ変名詞.
    pub subpos: CompactString,
    /// The conjugation type, such as 母音動詞.
    pub conjugation: CompactString,
    /// The conjugated form, such as タ系連用テ形.
    pub form: CompactString,
    /// Where it begins in [`Tree::text`], in UTF-16 units.
    pub start: usize,
    /// Where it ends, in UTF-16 units.
    pub end: usize,
    /// Where it begins, in bytes.
    pub start_byte: usize,
    /// How many bytes between its start and its end are markup, and so are not in `text`.
    pub markup_bytes: usize,
}

impl Relation {
    /// Every relation.
    pub const ALL: [Self; 4] = [Self::D, Self::P, Self::A, Self::I];

    /// KNP's letter.
    pub fn letter(self) -> char {
        ['D', 'P', 'A', 'I'][self as usize]
    }
}

impl Word {
    /// Where it ends in [`Tree::text`], in bytes.
    pub fn end_byte(&self) -> usize {
        self.start_byte + self.text.len() + self.markup_bytes
    }
}

impl Tree {
    /// The text from `first` to `last`, which are words of one of this tree's sentences, with any markup in it.
    pub fn slice(&self, first: &Word, last: &Word) -> &str {
        &self.text[first.start_byte..last.end_byte()]
    }

    /// How a run of one sentence's words reads: with the spaces between them, but without markup, line breaks and
    /// parentheses.
    pub fn spelling(&self, words: &[Word]) -> Cow<'_, str> {
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return Cow::Borrowed("") };
        let written = self.slice(first, last);
        if written.len() == words.iter().map(|word| word.text.len()).sum::<usize>() {
            return Cow::Borrowed(written);
        }
        let mut spelling = first.text.to_string();
        for (before, word) in words.iter().zip(&words[1..]) {
            spelling.push_str(space_in(&self.text[before.end_byte()..word.start_byte]));
            spelling.push_str(&word.text);
        }
        Cow::Owned(spelling)
    }

    /// The tree whose text is these sentences' words joined. It sets their offsets.
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if the text is longer than [`MAX_TEXT_LENGTH`].
    pub fn join(mut sentences: Vec<Sentence>) -> Result<Self> {
        let mut text = String::new();
        let mut length = 0;
        for word in sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
            (word.start, word.start_byte, word.markup_bytes) = (length, text.len(), 0);
            text.push_str(&word.text);
            length += word.text.encode_utf16().count();
            word.end = length;
        }
        check_text_length(length)?;
        Ok(Self { text, sentences })
    }

    /// The same words with their offsets in `text`, which has them in order. This puts back the white space that a
    /// file of trees leaves out.
    ///
    /// # Errors
    ///
    /// `InvalidTree` if `text` lacks a word. `LimitExceeded` if it is longer than [`MAX_TEXT_LENGTH`].
    pub fn with_text(mut self, text: String) -> Result<Self> {
        check_text_length(text.encode_utf16().count())?;
        let mut characters = text.char_indices().scan(0, |units, (byte, character)| {
            let start = *units;
            *units += character.len_utf16();
            Some((character, start, byte))
        });
        for word in self.sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
            for (index, wanted) in word.text.char_indices() {
                let Some((_, start, byte)) = characters.find(|(character, ..)| *character == wanted) else {
                    return Err(invalid(format!("\"{}\" is not in the text after the word before", word.text)));
                };
                if index == 0 {
                    (word.start, word.start_byte) = (start, byte);
                }
                (word.end, word.markup_bytes) = (start + wanted.len_utf16(), byte - word.start_byte - index);
            }
        }
        Ok(Self { text, ..self })
    }
}

impl Sentence {
    /// The words of one of this sentence's phrases or bunsetsu.
    pub fn words_of(&self, phrase: &Phrase) -> &[Word] {
        &self.words[phrase.words.clone()]
    }

    /// The words that lie within a range of UTF-16 units.
    pub fn words_within(&self, range: Range<usize>) -> &[Word] {
        let rest = &self.words[self.words.partition_point(|word| word.start < range.start)..];
        &rest[..rest.partition_point(|word| word.end <= range.end)]
    }

    /// The index of the bunsetsu that holds the base phrase with this index.
    pub fn bunsetsu_of(&self, phrase: usize) -> usize {
        holder(&self.bunsetsu, self.phrases[phrase].words.start)
    }
}

/// The space that a reader sees in the gap between two words. Spaces inside markup, as in `[注 1]`, are not seen.
fn space_in(gap: &str) -> &str {
    if gap.contains(['\n', '\r']) {
        return "";
    }
    let (leading, trailing) = (&gap[..gap.len() - gap.trim_start().len()], &gap[gap.trim_end().len()..]);
    if leading.is_empty() { trailing } else { leading }
}

/// The index of the phrase that holds a word.
pub(super) fn holder(phrases: &[Phrase], word: usize) -> usize {
    phrases.partition_point(|phrase| phrase.words.end <= word)
}

pub(super) fn check_text_length(length: usize) -> Result<()> {
    Error::check_limit("characters of text", length, MAX_TEXT_LENGTH)
}

pub(super) fn check_word_count(count: usize) -> Result<()> {
    Error::check_limit("words in a sentence", count, MAX_SENTENCE_WORDS)
}

pub(super) fn invalid(message: impl Into<String>) -> Error {
    ErrorCode::InvalidTree.because(message)
}

/// Refuses heads that are out of range or circular. `place` names the phrase with a given index.
pub(super) fn check_heads(heads: &[Option<usize>], place: impl Fn(usize) -> String) -> Result<()> {
    let mut reached_from = vec![usize::MAX; heads.len()];
    for start in 0..heads.len() {
        let mut at = start;
        while reached_from[at] == usize::MAX {
            reached_from[at] = start;
            let Some(head) = heads[at] else { break };
            if head >= heads.len() {
                return Err(invalid("the head is past the end of the sentence").at(place(at)));
            }
            if reached_from[head] == start {
                return Err(invalid("the heads form a cycle").at(place(at)));
            }
            at = head;
        }
    }
    Ok(())
}

pub(super) fn heads_of(phrases: &[Phrase]) -> Vec<Option<usize>> {
    phrases.iter().map(|phrase| phrase.head).collect()
}

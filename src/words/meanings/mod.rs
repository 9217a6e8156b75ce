//! Synonyms, kinds, readings and translations: how well a word that someone said fits a label.
//!
//! Words and senses are the nodes of one `graph`. A word's meaning is the nodes that it reaches, and two meanings fit
//! where they meet. docs/meanings.md has the sources and the measurements.

#[cfg(feature = "train")]
pub mod build;
mod graph;
mod inflections;
mod label;
mod reach;

use std::fmt;
use std::sync::Arc;

use self::graph::Graph;
use self::reach::{Reach, Side};
use super::fold::{Letter, Script, fold};
use crate::Result;

/// What the words of Japanese and English mean, for the option `meanings`. Cloning is cheap.
#[derive(Clone)]
pub struct Meanings(Arc<Graph>);

/// What a word that someone said can mean.
#[derive(Debug, Clone)]
pub(crate) struct WordMeaning(Reach);

/// What a label and its parts can mean.
#[derive(Debug, Clone)]
pub(crate) struct LabelMeaning(Reach);

impl Meanings {
    /// The meanings in a file such as `models/meanings.bin`.
    ///
    /// # Errors
    ///
    /// [`InvalidModel`](crate::ErrorCode::InvalidModel) if the bytes are damaged, or are not meanings of a version that
    /// this release reads. [`LimitExceeded`](crate::ErrorCode::LimitExceeded) if they unpack to too much.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Arc::new(Graph::from_bytes(bytes)?)))
    }

    /// How well a word fits a label: 0 if they are unrelated or the word is unknown, and 1 for a synonym or a
    /// translation of the whole label. A rare sense, a kind, or a part of the label gets less.
    pub fn word_fit(&self, word: &str, label: &str) -> f64 {
        self.of_word(&fold(word)).map_or(0.0, |said| self.fit(&said, &self.of_label(&fold(label))))
    }

    /// Whether the two are clones of one file's meanings.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The lengths of the known words and compounds that `letters` begin with, shortest first.
    pub(crate) fn word_lengths(&self, letters: &[Letter]) -> impl Iterator<Item = usize> {
        let found = inflections::words_at(&self.0, letters).into_iter();
        let is_word = |&(length, word): &(usize, u32)| {
            // One hiragana is nearly always a particle or an ending.
            let is_lone_kana = length == 1 && letters[0].script == Script::Hiragana;
            !is_lone_kana && self.0.role(word).can_be_said()
        };
        found.filter(is_word).map(|(length, _)| length).collect::<Vec<_>>().into_iter()
    }

    /// What a word or compound means, in any inflection.
    pub(crate) fn of_word(&self, folded: &str) -> Option<WordMeaning> {
        let words = inflections::lemmas(&self.0, folded);
        (!words.is_empty()).then(|| WordMeaning(Reach::of(&self.0, &words, Side::Said)))
    }

    /// What a label of one or many words means.
    pub(crate) fn of_label(&self, folded: &str) -> LabelMeaning {
        LabelMeaning(Reach::of(&self.0, &label::weighted_words(&self.0, folded), Side::Label))
    }

    /// As [`Meanings::word_fit`], for meanings that have been looked up.
    pub(crate) fn fit(&self, said: &WordMeaning, label: &LabelMeaning) -> f64 {
        f64::from(said.0.meeting(&label.0))
    }
}

impl fmt::Debug for Meanings {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Meanings({} words)", self.0.word_count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::fold::letters;

    #[test]
    fn finds_the_words_that_a_text_begins_with() {
        let meanings = Meanings::from_bytes(include_bytes!("../../../models/meanings.bin")).unwrap();
        for (text, longest) in [
            ("coffee tables here", Some("coffee tables")),
            ("sign in now", Some("sign in")),
            ("add to cart", Some("add")),
            ("catx", None),
            ("お皿を取って", Some("お皿")),
            ("消してください", Some("消して")),
            ("ソファーの上", Some("ソファー")),
            ("とソファ", None),
            ("2024", None),
            ("", None),
        ] {
            let letters = letters(text);
            let found = meanings.word_lengths(&letters).last().map(|length| &text[..letters[length - 1].bytes.end]);
            assert_eq!(found, longest, "{text}");
        }
    }
}

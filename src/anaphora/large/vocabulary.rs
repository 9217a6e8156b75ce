//! Cuts text into the subwords that the encoder was pretrained on, by SentencePiece's unigram method.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The numbers of the subwords that stand for no text. They come first in every vocabulary.
pub const OPENING: u16 = 0;
pub const CLOSING: u16 = 2;
const UNKNOWN: u16 = 3;
/// Below that of any subword.
const UNKNOWN_SCORE: f32 = -30.0;
/// In characters. SentencePiece makes none longer.
const LONGEST: usize = 16;

/// Each subword with the log of its probability, in the order of the embedding table.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<(String, f32)>", into = "Vec<(String, f32)>")]
pub struct Vocabulary(FxHashMap<String, (u16, f32)>);

/// A subword of a phrase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Subword {
    pub number: u16,
    /// The words that its first and last characters belong to.
    pub words: [usize; 2],
}

impl Vocabulary {
    /// How many rows its numbers need in a table.
    pub(in crate::anaphora) fn extent(&self) -> usize {
        usize::from(self.0.values().fold(UNKNOWN, |highest, &(number, _)| highest.max(number))) + 1
    }

    /// The likeliest subwords. One may span words. White space is left out.
    pub(in crate::anaphora) fn cut<'a>(&self, words: impl Iterator<Item = &'a str>) -> Vec<Subword> {
        let (mut text, mut starts, mut owners) = (String::new(), Vec::new(), Vec::new());
        for (owner, word) in words.enumerate() {
            for character in word.nfkc().filter(|character| !character.is_whitespace()) {
                starts.push(text.len());
                owners.push(owner);
                text.push(character);
            }
        }
        starts.push(text.len());
        // For each place: the best score of the text up to it, and the start and the number of its last subword.
        let mut best = vec![(0.0, 0, UNKNOWN)];
        for end in 1..starts.len() {
            let known = (end.saturating_sub(LONGEST)..end).filter_map(|start| {
                let &(number, score) = self.0.get(&text[starts[start]..starts[end]])?;
                (number > UNKNOWN).then(|| (best[start].0 + score, start, number))
            });
            let unknown = (best[end - 1].0 + UNKNOWN_SCORE, end - 1, UNKNOWN);
            best.push(known.fold(unknown, |kept, other| if other.0 > kept.0 { other } else { kept }));
        }
        let (mut subwords, mut end) = (Vec::new(), owners.len());
        while end > 0 {
            let (_, start, number) = best[end];
            subwords.push(Subword { number, words: [owners[start], owners[end - 1]] });
            end = start;
        }
        subwords.reverse();
        subwords
    }
}

impl From<Vec<(String, f32)>> for Vocabulary {
    fn from(subwords: Vec<(String, f32)>) -> Self {
        Self(subwords.into_iter().zip(0..=u16::MAX).map(|((text, score), number)| (text, (number, score))).collect())
    }
}

impl From<Vocabulary> for Vec<(String, f32)> {
    fn from(vocabulary: Vocabulary) -> Self {
        let mut subwords: Vec<_> = vocabulary.0.into_iter().collect();
        subwords.sort_unstable_by_key(|&(_, (number, _))| number);
        subwords.into_iter().map(|(text, (_, score))| (text, score)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(words: &[&str]) -> Vec<(u16, [usize; 2])> {
        let subwords = ["<s>", "<pad>", "</s>", "<unk>", "東", "京", "都", "東京", "京都", "都は", "は", "A"];
        let scores = [0.0, 0.0, 0.0, 0.0, -6.0, -6.0, -6.0, -5.0, -4.0, -7.0, -3.0, -5.0];
        let vocabulary = Vocabulary::from(Vec::from_iter(subwords.map(str::to_owned).into_iter().zip(scores)));
        vocabulary.cut(words.iter().copied()).into_iter().map(|subword| (subword.number, subword.words)).collect()
    }

    #[test]
    fn takes_the_likeliest_subwords_even_across_words() {
        assert_eq!(cut(&["東京", "都"]), [(4, [0, 0]), (8, [0, 1])]);
        assert_eq!(cut(&["東京", "都", "は"]), [(7, [0, 0]), (9, [1, 2])]);
    }

    #[test]
    fn folds_widths_skips_spaces_and_takes_no_text_for_a_marker() {
        assert_eq!(cut(&["Ａ", "　", "𠮷"]), [(11, [0, 0]), (UNKNOWN, [2, 2])]);
        assert_eq!(cut(&["<s>"]), [(UNKNOWN, [0, 0]); 3]);
        assert_eq!(cut(&[" "]), []);
    }
}

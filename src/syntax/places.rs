//! From offsets back to phrases.

use super::Tree;

/// The base phrases of a tree by where they lie in its text.
pub struct Places {
    /// In the order of the text.
    words: Vec<Place>,
}

/// A word's offsets, and the indices of its sentence and base phrase.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    start: usize,
    end: usize,
    sentence: usize,
    phrase: usize,
}

impl Tree {
    /// An index of the base phrases by offset.
    pub fn places(&self) -> Places {
        let mut words = Vec::new();
        for (number, sentence) in self.sentences.iter().enumerate() {
            for (index, phrase) in sentence.phrases.iter().enumerate() {
                for word in sentence.words_of(phrase) {
                    words.push(Place { start: word.start, end: word.end, sentence: number, phrase: index });
                }
            }
        }
        words.sort_unstable();
        Places { words }
    }
}

impl Places {
    /// The sentence and the base phrase that hold the last character of a span which ends at `end`.
    pub fn phrase_ending(&self, end: usize) -> Option<(usize, usize)> {
        let before = self.words.partition_point(|word| word.start < end);
        let word = &self.words[before.checked_sub(1)?];
        (end <= word.end).then_some((word.sentence, word.phrase))
    }
}

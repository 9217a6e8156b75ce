//! From offsets back to phrases.

use super::Tree;

/// The base phrases of a tree by where they lie in its text.
pub struct Places {
    /// The start and end of each word with its sentence and phrase, sorted.
    words: Vec<[usize; 4]>,
}

impl Tree {
    /// An index of the base phrases by offset.
    pub fn places(&self) -> Places {
        let mut words = Vec::new();
        for (number, sentence) in self.sentences.iter().enumerate() {
            for (index, phrase) in sentence.phrases.iter().enumerate() {
                words.extend(sentence.words_of(phrase).iter().map(|word| [word.start, word.end, number, index]));
            }
        }
        words.sort_unstable();
        Places { words }
    }
}

impl Places {
    /// The sentence and the base phrase that hold the last character of a span which ends at `end`.
    pub fn phrase_ending(&self, end: usize) -> Option<(usize, usize)> {
        let before = self.words.partition_point(|&[start, ..]| start < end);
        let [_, word_end, sentence, phrase] = self.words[before.checked_sub(1)?];
        (end <= word_end).then_some((sentence, phrase))
    }
}

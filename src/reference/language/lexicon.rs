//! The concept dictionary (the paper's Table 2), and the phrases that `describe` speaks with.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::fold::Letter;
use super::lexicon_file;
use super::senses::Sense;
use crate::Result;

/// What a word means.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// In order: 右端 is `MOST RIGHT`.
    pub senses: Vec<Sense>,
    /// Whether, in the word's language, a landmark comes before its relation.
    pub head_final: bool,
    /// The paper's N.
    pub wordings: u32,
}

/// Folded words, searched by prefix.
#[derive(Debug, Clone, Default)]
pub struct Dictionary<T> {
    /// For each word and each beginning of one, keyed by the beginning before it and its last letter.
    steps: FxHashMap<(u32, char), u32>,
    values: FxHashMap<u32, T>,
}

impl<T> Dictionary<T> {
    pub fn new() -> Self {
        Self { steps: FxHashMap::default(), values: FxHashMap::default() }
    }

    /// Adds a word, and returns what it meant before.
    pub fn insert(&mut self, folded: &str, value: T) -> Option<T> {
        let end = folded.chars().fold(0, |state, letter| {
            let fresh = self.steps.len() as u32 + 1;
            *self.steps.entry((state, letter)).or_insert(fresh)
        });
        self.values.insert(end, value)
    }

    pub fn get(&self, folded: &str) -> Option<&T> {
        self.values.get(&folded.chars().try_fold(0, |state, letter| self.steps.get(&(state, letter)).copied())?)
    }

    /// Every word that `letters` begin with, and its length.
    pub fn prefixes<'a>(&'a self, letters: &[Letter]) -> impl Iterator<Item = (usize, &'a T)> {
        let states = letters.iter().scan(0, |state, letter| {
            *state = *self.steps.get(&(*state, letter.folded))?;
            Some(*state)
        });
        states.enumerate().filter_map(|(index, state)| Some((index + 1, self.values.get(&state)?)))
    }
}

/// The words of all languages together, so that an expression needs no language tag.
#[derive(Debug, Clone)]
pub struct Lexicon {
    pub words: Dictionary<Arc<Entry>>,
    /// By language, then by name. In each, `{}` stands for the noun phrase so far.
    pub phrases: FxHashMap<String, FxHashMap<String, String>>,
}

const BUILT_IN_FILES: [&str; 2] = [include_str!("../../../lexicons/ja.txt"), include_str!("../../../lexicons/en.txt")];

static BUILT_IN: LazyLock<Arc<Lexicon>> = LazyLock::new(|| {
    let mut lexicon = Lexicon { words: Dictionary::new(), phrases: FxHashMap::default() };
    for file in BUILT_IN_FILES {
        lexicon.extend(file).expect("a test reads the built-in lexicons");
    }
    Arc::new(lexicon)
});

impl Lexicon {
    pub fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    /// Adds the words of a lexicon file. A word that is there already takes its new meaning.
    pub fn extend(&mut self, file: &str) -> Result<()> {
        let contents = lexicon_file::read(file)?;
        for (folded, entry) in contents.words {
            self.words.insert(&folded, entry);
        }
        self.phrases.entry(contents.language).or_default().extend(contents.phrases);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_built_in_word_hides_another() {
        let mut seen = Dictionary::new();
        let words = BUILT_IN_FILES.iter().flat_map(|file| lexicon_file::read(file).unwrap().words);
        let hides = |(word, entry): &(String, Arc<Entry>)| {
            seen.insert(word, entry.clone()).is_some_and(|old| old.senses != entry.senses)
        };
        assert_eq!(words.filter(hides).map(|(word, _)| word).collect::<Vec<_>>(), [""; 0]);
    }
}

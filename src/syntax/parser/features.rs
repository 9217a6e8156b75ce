//! Hashed features and the weights of linear models. A change here needs a new version of the model file.

use serde::{Deserialize, Serialize};
use vaporetto::CharacterType;

use super::damage::inconsistent;
use super::keys::Key;
use super::lemma_table::LemmaTable;
use crate::Result;
use crate::learning::hash::FeatureHash;
use crate::syntax::Word;

/// Digit, Latin, hiragana, katakana, kanji or other.
pub fn script(c: char) -> u8 {
    CharacterType::get_type(c) as u8
}

/// The place of a feature's weight in a table whose length is a power of two. Features may share a place.
pub fn slot(key: Key, length: usize) -> usize {
    key as usize & (length - 1)
}

/// The weights of a linear model, by the [`slot`] of each feature.
#[derive(Clone, Serialize, Deserialize)]
pub struct WeightTable(pub Vec<i8>);

impl WeightTable {
    pub fn checked(self) -> Result<Self> {
        if self.0.len().is_power_of_two() { Ok(self) } else { Err(inconsistent("weight table")) }
    }

    pub fn sum(&self, keys: &[Key]) -> i32 {
        keys.iter().map(|&key| i32::from(self.0[slot(key, self.0.len())])).sum()
    }
}

/// What the chunker and the dependency model know about a word.
#[derive(Clone, Copy, Default)]
pub struct WordKeys {
    pub lemma: Key,
    /// Part of speech and its subdivision.
    pub class: Key,
    pub form: Key,
    /// The dictionary's semantic category.
    pub category: u8,
    pub last_character: char,
    pub script: u8,
    pub length: u8,
}

impl WordKeys {
    pub fn of(words: &[Word], lemma_table: &LemmaTable) -> Vec<Self> {
        let keys = |word: &Word| {
            let lemma = Key::of(&word.lemma);
            Self {
                lemma,
                class: Key::of(&word.pos).then_chars(word.subpos.chars()),
                form: Key::of(&word.form),
                category: lemma_table.category(lemma, !word.conjugation.is_empty()),
                last_character: word.lemma.chars().next_back().unwrap_or_default(),
                script: word.lemma.chars().next().map_or(0, script),
                length: word.lemma.chars().take(4).count() as u8,
            }
        };
        words.iter().map(keys).collect()
    }
}

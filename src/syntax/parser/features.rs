//! Hashed features and the weights of linear models. A change here needs a new version of the model file.

use serde::{Deserialize, Serialize};
use vaporetto::CharacterType;

use super::inconsistent;
use super::lexicon::Lexicon;
use crate::Result;
use crate::syntax::Word;

/// A hashed string or conjunction, the same on every platform.
pub type Key = u64;

pub fn mix(key: Key, value: Key) -> Key {
    let product = (key.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 32)
}

/// The key of a string that begins with the one that `key` stands for.
pub fn extend(key: Key, characters: impl IntoIterator<Item = char>) -> Key {
    characters.into_iter().fold(key, |key, c| mix(key, c.into()))
}

pub fn key_of(text: &str) -> Key {
    extend(0, text.chars())
}

/// The key of a conjunction. Its first part numbers the template.
macro_rules! key {
    ($($part:expr),+) => {{
        let key = 0;
        $(let key = $crate::syntax::parser::features::mix(key, $part as u64);)+
        key
    }};
}
pub(super) use key;

/// Digit, Latin, hiragana, katakana, kanji or other.
pub fn script(c: char) -> u8 {
    CharacterType::get_type(c) as u8
}

/// A table of weights whose length is a power of two.
#[derive(Clone, Serialize, Deserialize)]
pub struct Weights(pub Vec<i8>);

impl Weights {
    pub fn checked(self) -> Result<Self> {
        if self.0.len().is_power_of_two() { Ok(self) } else { Err(inconsistent("weight table")) }
    }

    pub fn slot(&self, key: Key) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: Key) -> i32 {
        self.0[self.slot(key)].into()
    }

    pub fn sum(&self, keys: &[Key]) -> i32 {
        keys.iter().map(|&key| self.get(key)).sum()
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
    pub fn of(words: &[Word], lexicon: &Lexicon) -> Vec<Self> {
        let keys = |word: &Word| {
            let lemma = key_of(&word.lemma);
            Self {
                lemma,
                class: extend(key_of(&word.pos), word.subpos.chars()),
                form: key_of(&word.form),
                category: lexicon.category(lemma, !word.conjugation.is_empty()),
                last_character: word.lemma.chars().next_back().unwrap_or_default(),
                script: word.lemma.chars().next().map_or(0, script),
                length: word.lemma.chars().take(4).count() as u8,
            }
        };
        words.iter().map(keys).collect()
    }
}

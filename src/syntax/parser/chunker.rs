//! Base phrases and bunsetsu: a linear model decides, from left to right, what each word begins.

use super::features::{WeightTable, WordKeys};
use super::keys::{Key, key};
use crate::syntax::Phrase;

pub type Features = [Key; 28];

/// What a word begins. A word that begins a bunsetsu also begins a base phrase.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChunkTag {
    Nothing,
    BasePhrase,
    Bunsetsu,
}

impl ChunkTag {
    pub const ALL: [Self; 3] = [Self::Nothing, Self::BasePhrase, Self::Bunsetsu];

    /// The features, joined with this tag. The three weights of a feature lie side by side.
    pub fn keys(self, features: &Features) -> Features {
        features.map(|feature| feature.wrapping_add(self as Key))
    }
}

/// The base phrases and the bunsetsu of a sentence's words, without heads.
pub fn chunk(words: &[WordKeys], weights: &WeightTable) -> (Vec<Phrase>, Vec<Phrase>) {
    let mut tags = vec![ChunkTag::Bunsetsu];
    while tags.len() < words.len() {
        let features = features(words, &tags);
        tags.extend(ChunkTag::ALL.into_iter().max_by_key(|tag| weights.sum(&tag.keys(&features))));
    }
    let phrases = |least: ChunkTag| {
        let mut start = 0;
        let phrase = |run: &[ChunkTag]| {
            start += run.len();
            Phrase { words: start - run.len()..start, ..Phrase::default() }
        };
        tags.chunk_by(|_, &next| next < least).map(phrase).collect()
    };
    (phrases(ChunkTag::BasePhrase), phrases(ChunkTag::Bunsetsu))
}

/// The features of the word after those whose tags are `decided`.
pub fn features(words: &[WordKeys], decided: &[ChunkTag]) -> Features {
    let at = |offset: isize| words.get(decided.len().wrapping_add_signed(offset)).copied().unwrap_or_default();
    let (earlier, before, word, after, later) = (at(-2), at(-1), at(0), at(1), at(2));
    let last = decided[decided.len() - 1] as u8;
    let classes = key!(before.class, word.class);
    [
        key!(1, word.class),
        key!(2, word.lemma, word.class),
        key!(3, before.class, before.form),
        key!(4, before.lemma, before.class),
        key!(5, classes),
        key!(6, classes, before.form),
        key!(7, classes, word.form),
        key!(8, classes, before.lemma),
        key!(9, classes, word.lemma, before.form),
        key!(10, before.lemma, word.lemma),
        key!(11, classes, after.class),
        key!(12, classes, earlier.class),
        key!(13, classes, after.lemma),
        key!(14, classes, earlier.lemma),
        key!(15, word.lemma, after.lemma),
        key!(16, earlier.lemma, before.lemma, word.class),
        key!(17, before.lemma, word.lemma, after.lemma),
        key!(18, earlier.class, before.lemma, word.lemma),
        key!(19, classes, last),
        key!(20, classes, last, earlier.class, after.class),
        key!(21, classes, after.class, later.class),
        key!(22, classes, before.script, before.length, word.script, word.length),
        key!(23, word.class, word.script, word.length),
        key!(24, before.class, before.script, before.length, last),
        key!(25, classes, before.category, word.category),
        key!(26, word.lemma, word.form, before.class),
        key!(27, word.class, before.last_character),
        key!(28, word.class, after.lemma, later.lemma),
    ]
}

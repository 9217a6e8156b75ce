//! What the encoder reads beside a passage: its tokens, and the relations of its rows.

use super::relations::{self, Relations};
use super::vocabulary::{CLOSING, OPENING, Subword, Vocabulary};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::joint::passage::{Extent, Passage};
use crate::anaphora::phrase::BasePhrase;
use crate::learning::Bags;

/// Few enough phrases that each can keep three of [`MAX_TOKENS`].
pub const EXTENT: Extent = Extent { body: 96, context: 32 };
/// The encoder has no position past this.
pub const MAX_TOKENS: usize = 512;
/// A longer phrase keeps only its end, which has its head word and its particles.
const MAX_PHRASE_TOKENS: usize = 24;

// What a token's feature begins with, so that equal values of different kinds differ. Model files depend on these.
const FIRST_WORD: Symbol = Symbol(300);
const LAST_WORD: Symbol = Symbol(301);
const PLACE: Symbol = Symbol(302);

// The bits of a token's place.
const OPENS_PHRASE: u32 = 1;
/// It begins no later than the head word.
const IS_CONTENT: u32 = 1 << 1;
const PHRASE_ENDS_BUNSETSU: u32 = 1 << 2;

pub struct Inputs {
    /// The number of each token's subword.
    pub tokens: Vec<u16>,
    /// The row of each token. Those that open and close the passage have the first.
    pub token_rows: Vec<usize>,
    pub token_features: Bags,
    /// For each row, the tokens that end its head word and itself.
    pub row_tokens: Vec<[usize; 2]>,
    pub relations: Relations,
}

impl Inputs {
    /// `number` looks up a feature.
    pub fn new(
        text: &Described,
        passage: &Passage,
        vocabulary: &Vocabulary,
        number: &mut impl FnMut(Symbol) -> Option<u16>,
    ) -> Self {
        let phrases = passage.rows.iter().map(|filler| filler.phrase().map(|index| &text.document.phrases[index]));
        let phrases: Vec<_> = phrases.map(|phrase| phrase.map(|phrase| (phrase, cut(phrase, vocabulary)))).collect();
        let total = |cap: usize| phrases.iter().flatten().map(|(_, subwords)| subwords.len().min(cap)).sum::<usize>();
        let room = MAX_TOKENS - [OPENING, CLOSING].len();
        let cap = (1..=MAX_PHRASE_TOKENS).rfind(|&cap| total(cap) <= room).unwrap_or(1);

        let mut inputs = Self {
            tokens: Vec::new(),
            token_rows: Vec::new(),
            token_features: Bags::default(),
            row_tokens: vec![[0; 2]; phrases.len()],
            relations: relations::of_rows(text, passage),
        };
        inputs.add_token(OPENING, 0, []);
        for (row, phrase) in phrases.iter().enumerate() {
            let Some((phrase, subwords)) = phrase else { continue };
            let head = phrase.words.len() - phrase.tail().len() - 1;
            for (at, subword) in subwords[subwords.len().saturating_sub(cap)..].iter().enumerate() {
                let (is_first, is_content) = (at == 0, subword.words[0] <= head);
                let [head_word_end, phrase_end] = &mut inputs.row_tokens[row];
                *phrase_end = inputs.tokens.len();
                if is_first || is_content {
                    *head_word_end = *phrase_end;
                }
                let features = token_features(phrase, subword, is_first, is_content);
                inputs.add_token(subword.number, row, features.into_iter().filter_map(&mut *number));
            }
        }
        inputs.add_token(CLOSING, 0, []);
        inputs
    }

    fn add_token(&mut self, subword: u16, row: usize, features: impl IntoIterator<Item = u16>) {
        self.tokens.push(subword);
        self.token_rows.push(row);
        self.token_features.push(features);
    }
}

fn cut(phrase: &BasePhrase, vocabulary: &Vocabulary) -> Vec<Subword> {
    // Only the end of a very long word is kept anyway, and a remembered one is cut again for every passage.
    let ending = |text: &str| text.char_indices().nth_back(100).map_or(0, |(at, _)| at);
    vocabulary.cut(phrase.words.iter().map(|word| &word.text[ending(&word.text)..]))
}

fn token_features(phrase: &BasePhrase, subword: &Subword, is_first: bool, is_content: bool) -> [Symbol; 3] {
    let [first, last] = subword.words.map(|word| &phrase.words[word]);
    let bit = |bit: u32, is_set: bool| if is_set { bit } else { 0 };
    let place =
        bit(OPENS_PHRASE, is_first) | bit(IS_CONTENT, is_content) | bit(PHRASE_ENDS_BUNSETSU, phrase.ends_bunsetsu);
    [
        FIRST_WORD.then(Symbol::of(&first.pos)).then(Symbol::of(&first.subpos)),
        LAST_WORD.then(Symbol::of(&last.pos)).then(Symbol::of(&last.form)),
        PLACE.then(Symbol(place)),
    ]
}

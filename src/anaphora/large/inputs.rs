//! A passage as the tensors that the encoder takes. Training reads the same tensors from a file.

use super::relations;
use super::vocabulary::{CLOSING, OPENING, Subword, Vocabulary};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::word_table::VECTOR_WIDTH;
use crate::anaphora::joint::passage::{Extent, Passage};
use crate::anaphora::phrase::BasePhrase;

/// Few enough phrases that each can keep three of [`MAX_TOKENS`].
pub const EXTENT: Extent = Extent { body: 96, context: 32 };
/// The encoder has no position past this.
const MAX_TOKENS: usize = 512;
/// How many features a token, a row and a pair have room for.
const TOKEN_FEATURES: usize = 3;
const ROW_FEATURES: usize = 40;
const PAIR_FEATURES: usize = 12;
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

/// Whole numbers, stored row by row. Features count from 1, and 0 is padding.
pub struct Tensor {
    pub name: &'static str,
    pub shape: Vec<usize>,
    pub values: Vec<i32>,
}

impl Tensor {
    pub fn new(name: &'static str, shape: &[usize], values: Vec<i32>) -> Self {
        Self { name, shape: shape.to_vec(), values }
    }

    /// With a cell for each site and row, which holds the values of their pair or else zeros.
    pub fn of_pairs<V: IntoIterator<Item = i32>>(
        name: &'static str,
        passage: &Passage,
        width: usize,
        pairs: impl IntoIterator<Item = V>,
    ) -> Self {
        let shape = [passage.sites.len(), passage.rows.len(), width];
        let mut values = vec![0; shape.iter().product()];
        for (&(site, row), pair) in passage.pairs.iter().zip(pairs) {
            let cell = &mut values[(site * shape[1] + row) * width..][..width];
            for (place, value) in cell.iter_mut().zip(pair) {
                *place = value;
            }
        }
        Self::new(name, &shape, values)
    }
}

/// The tensors of a passage whose features were numbered by `number`.
pub fn encode(
    text: &Described,
    passage: &Passage,
    vocabulary: &Vocabulary,
    number: &mut impl FnMut(Symbol) -> Option<u16>,
) -> Vec<Tensor> {
    let (rows, sites) = (passage.rows.len(), passage.sites.len());
    let from_one = |feature: &u16| i32::from(*feature) + 1;
    let row_features = passage
        .row_features
        .iter()
        .flat_map(|bag| bag.iter().map(from_one).chain([0; ROW_FEATURES]).take(ROW_FEATURES));
    let pair_features = passage.pair_features.iter().map(|bag| bag.iter().map(from_one));
    let mut tensors = token_tensors(text, passage, vocabulary, number);
    tensors.extend([
        Tensor::new("row_features", &[rows, ROW_FEATURES], row_features.collect()),
        Tensor::new("vectors", &[rows, VECTOR_WIDTH], passage.vectors.iter().map(|&value| value.into()).collect()),
        Tensor::new("relations", &[rows, rows], relations::of_rows(text, passage)),
        Tensor::new("sites", &[sites], passage.sites.iter().map(|site| site.row as i32).collect()),
        Tensor::of_pairs("reaches", passage, 1, passage.reaches.iter().map(|&reach| [reach as i32 + 1])),
        Tensor::of_pairs("pair_features", passage, PAIR_FEATURES, pair_features),
    ]);
    tensors
}

/// Each token's subword, row and features, and for each row the tokens that end its head word and itself.
fn token_tensors(
    text: &Described,
    passage: &Passage,
    vocabulary: &Vocabulary,
    number: &mut impl FnMut(Symbol) -> Option<u16>,
) -> Vec<Tensor> {
    let phrases = passage.rows.iter().map(|filler| filler.phrase().map(|index| &text.document.phrases[index]));
    let phrases: Vec<_> = phrases.map(|phrase| phrase.map(|phrase| (phrase, cut(phrase, vocabulary)))).collect();
    let total = |cap: usize| phrases.iter().flatten().map(|(_, subwords)| subwords.len().min(cap)).sum::<usize>();
    let room = MAX_TOKENS - [OPENING, CLOSING].len();
    let cap = (1..=MAX_PHRASE_TOKENS).rfind(|&cap| total(cap) <= room).unwrap_or(1);

    let (mut tokens, mut token_rows, mut features) = (vec![OPENING.into()], vec![0], vec![0; TOKEN_FEATURES]);
    let mut row_tokens = Vec::new();
    for (row, phrase) in phrases.iter().enumerate() {
        let (mut head_word_end, mut phrase_end) = (0, 0);
        if let Some((phrase, subwords)) = phrase {
            let head = phrase.words.len() - phrase.tail().len() - 1;
            for (at, subword) in subwords[subwords.len().saturating_sub(cap)..].iter().enumerate() {
                let (is_first, is_content) = (at == 0, subword.words[0] <= head);
                phrase_end = tokens.len() as i32;
                if is_first || is_content {
                    head_word_end = phrase_end;
                }
                tokens.push(subword.number.into());
                token_rows.push(row as i32);
                let own = token_features(phrase, subword, is_first, is_content);
                features.extend(own.map(|feature| number(feature).map_or(0, |number| i32::from(number) + 1)));
            }
        }
        row_tokens.extend([head_word_end, phrase_end]);
    }
    tokens.push(CLOSING.into());
    token_rows.push(0);
    features.extend([0; TOKEN_FEATURES]);
    let count = tokens.len();
    vec![
        Tensor::new("tokens", &[count], tokens),
        Tensor::new("token_rows", &[count], token_rows),
        Tensor::new("token_features", &[count, TOKEN_FEATURES], features),
        Tensor::new("row_tokens", &[phrases.len(), 2], row_tokens),
    ]
}

fn cut(phrase: &BasePhrase, vocabulary: &Vocabulary) -> Vec<Subword> {
    // Only the end of a very long word is kept anyway, and a remembered one is cut again for every passage.
    let ending = |text: &str| text.char_indices().nth_back(100).map_or(0, |(at, _)| at);
    vocabulary.cut(phrase.words.iter().map(|word| &word.text[ending(&word.text)..]))
}

fn token_features(
    phrase: &BasePhrase,
    subword: &Subword,
    is_first: bool,
    is_content: bool,
) -> [Symbol; TOKEN_FEATURES] {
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

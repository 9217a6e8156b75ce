//! A passage as the tensors that the encoder takes. Training reads the same tensors from a file.

use std::ops::Range;

use super::relations;
use super::vocabulary::{CLOSING, OPENING, Subword, Vocabulary};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::word_table::VECTOR_WIDTH;
use crate::anaphora::joint::passage::{Extent, Passage};
use crate::anaphora::phrase::Phrase;

/// Few enough phrases that each can keep three of [`MAX_TOKENS`].
pub const EXTENT: Extent = Extent { body: 96, context: 32 };
/// The encoder has no position past this.
const MAX_TOKENS: usize = 512;
/// How many features a token, a row and a pair have room for.
const TOKEN_FEATURES: usize = 3;
const ROW_FEATURES: usize = 40;
const PAIR_FEATURES: usize = 12;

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
            cell.iter_mut().zip(pair).for_each(|(cell, value)| *cell = value);
        }
        Self::new(name, &shape, values)
    }
}

/// The passage of `body`, and its tensors. `number` looks up a feature.
pub fn encode(
    text: &Described,
    body: Range<usize>,
    remembered: &[usize],
    vocabulary: &Vocabulary,
    number: &mut impl FnMut(Symbol) -> Option<u16>,
) -> (Passage, Vec<Tensor>) {
    let passage = Passage::new(text, body, EXTENT, remembered, number);
    let (rows, sites) = (passage.rows.len(), passage.sites.len());
    let from_one = |feature: &u16| i32::from(*feature) + 1;
    let row_features = passage
        .row_features
        .iter()
        .flat_map(|bag| bag.iter().map(from_one).chain([0; ROW_FEATURES]).take(ROW_FEATURES));
    let pair_features = passage.pair_features.iter().map(|bag| bag.iter().map(from_one));
    let mut tensors = token_tensors(text, &passage, vocabulary, number);
    tensors.extend([
        Tensor::new("row_features", &[rows, ROW_FEATURES], row_features.collect()),
        Tensor::new("vectors", &[rows, VECTOR_WIDTH], passage.vectors.iter().map(|&value| value.into()).collect()),
        Tensor::new("relations", &[rows, rows], relations::of_rows(text, &passage)),
        Tensor::new("sites", &[sites], passage.sites.iter().map(|site| site.row as i32).collect()),
        Tensor::of_pairs("reaches", &passage, 1, passage.reaches.iter().map(|&reach| [reach as i32 + 1])),
        Tensor::of_pairs("pair_features", &passage, PAIR_FEATURES, pair_features),
    ]);
    (passage, tensors)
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
    let cap = (1..=24).rfind(|&cap| total(cap) + 2 <= MAX_TOKENS).unwrap_or(1);

    let (mut tokens, mut token_rows, mut features) = (vec![OPENING.into()], vec![0], vec![0; TOKEN_FEATURES]);
    let mut row_tokens = Vec::new();
    for (row, phrase) in phrases.iter().enumerate() {
        let mut ends = [0; 2];
        if let Some((phrase, subwords)) = phrase {
            let head = phrase.words.len() - phrase.tail().len() - 1;
            // The end of a phrase has its head and its particles.
            for (at, subword) in subwords[subwords.len().saturating_sub(cap)..].iter().enumerate() {
                let token = tokens.len() as i32;
                ends = [if at == 0 || subword.words[0] <= head { token } else { ends[0] }, token];
                tokens.push(subword.number.into());
                token_rows.push(row as i32);
                let own = token_features(phrase, subword, at == 0, subword.words[0] <= head);
                features.extend(own.map(|feature| number(feature).map_or(0, |number| i32::from(number) + 1)));
            }
        }
        row_tokens.extend(ends);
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

fn cut(phrase: &Phrase, vocabulary: &Vocabulary) -> Vec<Subword> {
    // Only the end of a very long word is kept anyway, and a remembered one is cut again for every passage.
    let ending = |text: &str| text.char_indices().nth_back(100).map_or(0, |(at, _)| at);
    vocabulary.cut(phrase.words.iter().map(|word| &word.text[ending(&word.text)..]))
}

fn token_features(phrase: &Phrase, subword: &Subword, is_first: bool, is_content: bool) -> [Symbol; TOKEN_FEATURES] {
    let [first, last] = subword.words.map(|word| &phrase.words[word]);
    let place = u32::from(is_first) + 2 * u32::from(is_content) + 4 * u32::from(phrase.ends_bunsetsu);
    [
        Symbol(300).then(Symbol::of(&first.pos)).then(Symbol::of(&first.subpos)),
        Symbol(301).then(Symbol::of(&last.pos)).then(Symbol::of(&last.form)),
        Symbol(302).then(Symbol(place)),
    ]
}

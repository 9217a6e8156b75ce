//! The features of a passage's rows and pairs, as symbols. Each network numbers them by a table of its own.

use crate::anaphora::features::described::Described;
use crate::anaphora::features::pairs::Pair;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::templates;
use crate::anaphora::features::traits::Trait;

// What a row's feature begins with, so that equal values of different kinds differ. Model files depend on these.
/// The traits count up from this.
const FIRST_TRAIT: u32 = 1;
const FUNCTION_WORD: Symbol = Symbol(100);
const FORM: Symbol = Symbol(101);
const DICTIONARY_TAG: Symbol = Symbol(102);
const OUTSIDE_ROW: Symbol = Symbol(200);

#[derive(Default)]
pub struct PassageFeatures {
    pub rows: SymbolBags,
    pub pairs: SymbolBags,
}

impl PassageFeatures {
    /// Adds the row of an exophor or of nothing, which is known only by its number.
    pub fn add_outside_row(&mut self, row: usize) {
        self.rows.push([OUTSIDE_ROW.then(Symbol(row as u32))]);
    }

    pub fn add_phrase_row(&mut self, text: &Described, index: usize) {
        let phrase = &text.document.phrases[index];
        let [_, head_word_entry] = &text.entries[index];
        let traits = (text.traits[index].0.into_iter().enumerate())
            .filter(|&(number, value)| number < Trait::FIRST_OPTIONAL || value != Symbol::EMPTY)
            .map(|(number, value)| Symbol(FIRST_TRAIT + number as u32).then(value));
        let function_words = phrase.function_words().map(|word| FUNCTION_WORD.then(Symbol::of(&word.lemma)));
        let form = FORM.then(Symbol::of(phrase.form()));
        let tags = head_word_entry.tags.iter().map(|tag| DICTIONARY_TAG.then(Symbol::of(tag)));
        self.rows.push(traits.chain(function_words).chain([form]).chain(tags));
    }

    pub fn add_pair(&mut self, pair: &Pair) {
        self.pairs.push(templates::NETWORK.features(pair).map(|(_, feature)| feature));
    }
}

/// Lists of symbols, one after another in one buffer.
#[derive(Default)]
pub struct SymbolBags {
    symbols: Vec<Symbol>,
    ends: Vec<usize>,
}

impl SymbolBags {
    fn push(&mut self, bag: impl IntoIterator<Item = Symbol>) {
        self.symbols.extend(bag);
        self.ends.push(self.symbols.len());
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Symbol]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.symbols[start..end])
    }
}

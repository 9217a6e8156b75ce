//! Features are hashes. Their names are kept only when someone asks for an explanation.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const UNSTORED_BITS: u32 = 4;

/// The hash of a word, a number or a sequence of symbols. Model files depend on it, so it is the same on every platform.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The empty word and the empty sequence.
    pub const EMPTY: Self = Self(0);

    pub fn of(word: &str) -> Self {
        word.chars().fold(Self::EMPTY, |hash, character| hash.then(Self(character.into())))
    }

    pub fn then(self, next: Self) -> Self {
        let mixed = (self.0.rotate_left(5).wrapping_mul(0x85eb_ca6b) ^ next.0).wrapping_mul(0x9e37_79b1);
        Self(mixed ^ (mixed >> 15))
    }

    /// The part that a [`SymbolIndex`] stores. Fewer bits make a smaller file; these make one false match in a thousand.
    pub fn key(self) -> u32 {
        self.0 >> UNSTORED_BITS
    }
}

/// Makes symbols, and may remember their names.
#[derive(Default)]
pub struct Symbols {
    names: Option<RefCell<FxHashMap<Symbol, String>>>,
}

impl Symbols {
    pub fn new(keeps_names: bool) -> Self {
        Self { names: keeps_names.then(RefCell::default) }
    }

    pub fn word(&self, word: &str) -> Symbol {
        self.named(Symbol::of(word), || word.to_owned())
    }

    pub fn number(&self, number: usize) -> Symbol {
        self.named(Symbol(1).then(Symbol(number as u32)), || number.to_string())
    }

    /// The two in a row. An empty one adds nothing.
    pub fn join(&self, first: Symbol, second: Symbol) -> Symbol {
        match (first, second) {
            (Symbol::EMPTY, only) | (only, Symbol::EMPTY) => only,
            _ => self.named(first.then(second), || format!("{} {}", self.name(first), self.name(second))),
        }
    }

    pub fn sequence(&self, symbols: impl IntoIterator<Item = Symbol>) -> Symbol {
        symbols.into_iter().fold(Symbol::EMPTY, |sequence, next| self.join(sequence, next))
    }

    pub fn words<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Symbol {
        self.sequence(words.into_iter().map(|word| self.word(word)))
    }

    /// A value with the name of what has it, such as `left.particle=は`.
    pub fn feature(&self, owner: &str, name: &str, value: Symbol) -> Symbol {
        let dot = if owner.is_empty() || name.is_empty() { "" } else { "." };
        self.named(Symbol::of(owner).then(Symbol::of(name)).then(value), || {
            format!("{owner}{dot}{name}={}", self.name(value))
        })
    }

    #[cfg(feature = "train")]
    pub fn into_names(self) -> FxHashMap<Symbol, String> {
        self.names.map(RefCell::into_inner).unwrap_or_default()
    }

    pub fn name(&self, symbol: Symbol) -> String {
        self.names.as_ref().and_then(|names| names.borrow().get(&symbol).cloned()).unwrap_or_default()
    }

    fn named(&self, symbol: Symbol, name: impl FnOnce() -> String) -> Symbol {
        if let Some(names) = &self.names
            && !names.borrow().contains_key(&symbol)
        {
            let name = name();
            names.borrow_mut().insert(symbol, name);
        }
        symbol
    }
}

/// Numbers a set of symbols in the order of their keys. It is stored as the gaps between keys, which compress well.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<u32>", into = "Vec<u32>")]
pub struct SymbolIndex(FxHashMap<u32, u32>);

impl SymbolIndex {
    #[cfg(feature = "train")]
    pub fn new(symbols: impl IntoIterator<Item = Symbol>) -> Self {
        let keys: std::collections::BTreeSet<u32> = symbols.into_iter().map(Symbol::key).collect();
        Self(keys.into_iter().zip(0..).collect())
    }

    /// Only the symbols with these numbers, numbered anew in the same order.
    #[cfg(feature = "train")]
    pub fn filter(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        Self::new(
            self.0
                .iter()
                .filter(|&(_, &number)| is_kept(number as usize))
                .map(|(&key, _)| Symbol(key << UNSTORED_BITS)),
        )
    }

    /// A number below [`Self::len`].
    pub fn get(&self, symbol: Symbol) -> Option<usize> {
        self.0.get(&symbol.key()).map(|&number| number as usize)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl From<Vec<u32>> for SymbolIndex {
    fn from(gaps: Vec<u32>) -> Self {
        let mut numbers = FxHashMap::with_capacity_and_hasher(gaps.len(), Default::default());
        let mut key = 0u32;
        for gap in gaps {
            key = key.wrapping_add(gap);
            let next = numbers.len() as u32;
            numbers.entry(key).or_insert(next);
        }
        Self(numbers)
    }
}

impl From<SymbolIndex> for Vec<u32> {
    fn from(index: SymbolIndex) -> Self {
        let mut keys: Self = index.0.into_keys().collect();
        keys.sort_unstable();
        let mut previous = 0;
        keys.into_iter().map(|key| key - std::mem::replace(&mut previous, key)).collect()
    }
}

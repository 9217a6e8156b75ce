//! Features are hashes. Their names are kept only when someone asks for an explanation.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::learning::hash::FeatureHash;

/// The hash of a word, a number or a sequence of symbols.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The empty word and the empty sequence.
    pub const EMPTY: Self = Self(0);

    pub fn of(word: &str) -> Self {
        Self(u32::of(word))
    }

    pub fn then(self, next: Self) -> Self {
        Self(self.0.then(next.0))
    }
}

/// Makes symbols, and may remember their names.
#[derive(Default)]
pub struct Symbols {
    names: Option<Mutex<FxHashMap<Symbol, String>>>,
}

impl Symbols {
    /// For features that are never explained.
    pub const fn nameless() -> Self {
        Self { names: None }
    }

    pub fn new(keeps_names: bool) -> Self {
        Self { names: keeps_names.then(Mutex::default) }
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
        self.names().map(|mut names| std::mem::take(&mut *names)).unwrap_or_default()
    }

    pub fn name(&self, symbol: Symbol) -> String {
        self.names().and_then(|names| names.get(&symbol).cloned()).unwrap_or_default()
    }

    fn named(&self, symbol: Symbol, name: impl FnOnce() -> String) -> Symbol {
        if self.names().is_some_and(|names| !names.contains_key(&symbol)) {
            // Making a name may look others up, so the lock is not held meanwhile.
            let name = name();
            self.names().map(|mut names| names.insert(symbol, name));
        }
        symbol
    }

    #[inline]
    fn names(&self) -> Option<MutexGuard<'_, FxHashMap<Symbol, String>>> {
        self.names.as_ref().map(|names| names.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

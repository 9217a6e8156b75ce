//! Numbers a set of symbols. Most of a model's look-ups miss the processor's cache, so this is a sorted list: half
//! the size of a hash table, searched without a branch, and ready as soon as it is read.

use serde::{Deserialize, Serialize};

use super::symbols::Symbol;

/// Of a symbol, that are kept. Fewer make a smaller file; these make one false match in a thousand.
const KEY_BITS: u32 = 28;
/// How many keys are compared at once.
const WINDOW: usize = 8;

/// It is stored as the gaps between its keys, which compress well.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<u32>", into = "Vec<u32>")]
pub struct SymbolIndex {
    /// Sorted, then a window of padding that is above any key.
    keys: Vec<u32>,
    /// For each value of a key's top bits, where such keys begin. Keys are hashes, so each has about four.
    starts: Vec<u32>,
    shift: u32,
}

fn key(symbol: Symbol) -> u32 {
    symbol.0 >> (u32::BITS - KEY_BITS)
}

impl SymbolIndex {
    #[cfg(feature = "train")]
    pub fn new(symbols: impl IntoIterator<Item = Symbol>) -> Self {
        Self::from_keys(symbols.into_iter().map(key).collect::<std::collections::BTreeSet<_>>().into_iter().collect())
    }

    /// Symbols that give the same index again.
    #[cfg(feature = "train")]
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.keys[..self.len()].iter().map(|key| Symbol(key << (u32::BITS - KEY_BITS)))
    }

    fn from_keys(mut keys: Vec<u32>) -> Self {
        let shift = KEY_BITS.saturating_sub((keys.len() / 2).max(1).ilog2());
        keys.extend([u32::MAX; WINDOW]);
        let mut start = 0;
        let starts = (0..1 << (KEY_BITS - shift)).map(|top: u32| {
            start += keys[start..].iter().take_while(|&&key| key < top << shift).count();
            start as u32
        });
        Self { starts: starts.collect(), keys, shift }
    }

    /// A number below [`Self::len`].
    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<usize> {
        self.search(key(symbol), self.starts[(key(symbol) >> self.shift) as usize] as usize)
    }

    /// [`Self::get`], for a table of embeddings.
    pub fn lookup(&self) -> impl Fn(Symbol) -> Option<u16> {
        |symbol| self.get(symbol).map(|number| number as u16)
    }

    /// The numbers of those symbols that have one. In short loops, the processor waits for many reads at once.
    pub fn get_each(&self, symbols: impl Iterator<Item = Symbol>) -> Vec<usize> {
        let keys: Vec<u32> = symbols.map(key).collect();
        let mut found: Vec<_> = keys.iter().map(|key| self.starts[(key >> self.shift) as usize] as usize).collect();
        for (at, key) in found.iter_mut().zip(keys) {
            *at = self.search(key, *at).unwrap_or(usize::MAX);
        }
        found.retain(|&at| at != usize::MAX);
        found
    }

    #[inline]
    fn search(&self, key: u32, mut at: usize) -> Option<usize> {
        loop {
            let below: u32 = self.keys[at..at + WINDOW].iter().map(|&other| u32::from(other < key)).sum();
            at += below as usize;
            if below < WINDOW as u32 {
                return (self.keys[at] == key).then_some(at);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.keys.len() - WINDOW
    }
}

impl Default for SymbolIndex {
    fn default() -> Self {
        Self::from_keys(Vec::new())
    }
}

impl From<Vec<u32>> for SymbolIndex {
    fn from(mut gaps: Vec<u32>) -> Self {
        let mut key = 0u32;
        for gap in &mut gaps {
            key = key.saturating_add(*gap);
            *gap = key;
        }
        Self::from_keys(gaps)
    }
}

impl From<SymbolIndex> for Vec<u32> {
    fn from(index: SymbolIndex) -> Self {
        let keys = &index.keys[..index.len()];
        keys.iter().zip([0].iter().chain(keys)).map(|(key, previous)| key - previous).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_of_its_symbols_and_no_other_even_where_they_crowd() {
        for (count, gap) in [(0, 2), (1, 2), (50, 2), (5000, 50_000)] {
            let index = SymbolIndex::from(vec![gap; count]);
            for number in 0..count + 2 {
                let symbol = Symbol(((number as u32 + 1) * gap) << (u32::BITS - KEY_BITS));
                assert_eq!(index.get(symbol), (number < count).then_some(number));
                assert_eq!(index.get(Symbol(symbol.0 - 1)), None);
            }
            assert_eq!(Vec::from(index), vec![gap; count]);
        }
    }
}

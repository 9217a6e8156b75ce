//! The lemma table's hash table. Fetching from memory is most of a look-up's time, so a whole entry lies in its slot.

use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::keys::Key;

/// Where an entry comes from, in the high five bits, and how frequent it is in the corpus, in the low three.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Provenance(pub u8);

impl Provenance {
    /// Of a word that has no entry.
    pub const UNKNOWN: Self = Self(0);

    /// `documents` is how many documents of the corpus have the word.
    #[cfg(feature = "train")]
    pub fn new(source: u8, documents: u32) -> Self {
        Self(source << 3 | Self::frequency_of(documents))
    }

    pub fn source(self) -> u8 {
        self.0 >> 3
    }

    /// Whether it is in fewer than 2 documents. The tagger then judges it by its spelling too.
    pub fn is_rare(self) -> bool {
        self.frequency() < Self::frequency_of(2)
    }

    /// Whether it is in 8 documents or more. The tagger then learns which words stand next to it.
    pub fn is_frequent(self) -> bool {
        self.frequency() >= Self::frequency_of(8)
    }

    fn frequency(self) -> u8 {
        self.0 & 0b111
    }

    /// The number of binary digits, up to 7.
    fn frequency_of(documents: u32) -> u8 {
        (u32::BITS - documents.leading_zeros()).min(7) as u8
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub class: u8,
    pub provenance: Provenance,
    pub category: u8,
}

pub struct Entries {
    /// Open addressing. A slot has the half of the lemma's key that did not choose it, and a lemma may have several.
    slots: Vec<Option<(NonZero<u32>, Entry)>>,
    /// A Bloom filter, small enough to stay in the cache, that turns away most strings that are not words.
    filter: Vec<u64>,
}

impl Entries {
    pub fn with_room(count: usize) -> Self {
        let length = (count * 3 / 2 + 16).next_power_of_two();
        Self { slots: vec![None; length], filter: vec![0; length / 16] }
    }

    pub fn insert(&mut self, lemma: Key, entry: Entry) {
        let (index, bits) = self.filter_bits(lemma);
        self.filter[index] |= bits;
        if let Some(slot) = self.probe(lemma).find(|&slot| self.slots[slot].is_none()) {
            self.slots[slot] = Some((fingerprint(lemma), entry));
        }
    }

    pub fn get(&self, lemma: Key) -> impl Iterator<Item = Entry> {
        let (index, bits) = self.filter_bits(lemma);
        let may_have = self.filter[index] & bits == bits;
        let run = self.probe(lemma).map_while(move |slot| may_have.then(|| self.slots[slot])?);
        run.filter(move |&(found, _)| found == fingerprint(lemma)).map(|(_, entry)| entry)
    }

    fn probe(&self, lemma: Key) -> impl Iterator<Item = usize> + use<> {
        let length = self.slots.len();
        (0..length).map(move |step| (lemma as usize).wrapping_add(step) & (length - 1))
    }

    fn filter_bits(&self, lemma: Key) -> (usize, u64) {
        (lemma as usize & (self.filter.len() - 1), 1 << (lemma >> 58) | 1 << (lemma >> 52 & 63))
    }
}

fn fingerprint(lemma: Key) -> NonZero<u32> {
    NonZero::<u32>::MIN | (lemma >> 32) as u32
}

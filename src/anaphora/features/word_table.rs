//! What is known about words before training: chiVe's vectors and JumanDIC's tags.

use serde::{Deserialize, Serialize};

use super::index::SymbolIndex;
use super::symbols::Symbol;

/// The numbers in a word's vector.
pub const VECTOR_WIDTH: usize = 128;

/// Of every vector, as the table scales them.
const SQUARED_LENGTH: f32 = 630.0;

/// Tags that name a semantic category begin with this.
const CATEGORY: &str = "分類:";

/// The word table that a model is trained with, and keeps.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct WordTable {
    lemmas: SymbolIndex,
    /// For each lemma. Past the last vector if it has none.
    vector_numbers: Vec<u16>,
    /// For each lemma.
    tag_set_numbers: Vec<u16>,
    tag_sets: Vec<Vec<String>>,
    vectors: Vec<i8>,
    /// For each vector, a small and a large group of similar ones.
    clusters: Vec<(u16, u16)>,
}

/// What the word table says about one lemma.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::anaphora) struct Entry<'a> {
    /// Empty if there is none.
    pub vector: &'a [i8],
    pub clusters: Option<(u16, u16)>,
    pub tags: &'a [String],
}

impl WordTable {
    /// An unknown word is taken for its last two characters, or its last, since Japanese compounds end in their head.
    pub(in crate::anaphora) fn look_up(&self, lemma: &str) -> Entry<'_> {
        let ending = |length: usize| lemma.char_indices().nth_back(length - 1).map(|(at, _)| &lemma[at..]);
        let is_kanji = |ending: &&str| ending.starts_with(|first| ('一'..='鿿').contains(&first));
        let spellings = [Some(lemma), lemma.strip_suffix('だ'), ending(2).filter(is_kanji), ending(1).filter(is_kanji)];
        let Some(number) = spellings.into_iter().flatten().find_map(|lemma| self.lemmas.get(fold(lemma))) else {
            return Entry::default();
        };
        let vector = usize::from(self.vector_numbers[number]);
        Entry {
            vector: self.vectors.get(vector * VECTOR_WIDTH..(vector + 1) * VECTOR_WIDTH).unwrap_or_default(),
            clusters: self.clusters.get(vector).copied(),
            tags: &self.tag_sets[usize::from(self.tag_set_numbers[number])],
        }
    }

    pub(in crate::anaphora) fn is_sound(&self) -> bool {
        self.vector_numbers.len() == self.lemmas.len()
            && self.tag_set_numbers.len() == self.lemmas.len()
            && self.tag_set_numbers.iter().all(|&number| usize::from(number) < self.tag_sets.len())
    }
}

impl<'a> Entry<'a> {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// `None` unless both have a vector.
    pub fn cosine(&self, other: &Self) -> Option<f32> {
        let (own, other) = (self.vector.first_chunk::<VECTOR_WIDTH>()?, other.vector.first_chunk::<VECTOR_WIDTH>()?);
        let product: i32 = own.iter().zip(other).map(|(&a, &b)| i32::from(i16::from(a) * i16::from(b))).sum();
        Some(product as f32 / SQUARED_LENGTH)
    }

    pub fn categories(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tags.iter().filter_map(|tag| tag.strip_prefix(CATEGORY))
    }

    /// Transitivity, honorific kind and the like.
    pub fn grammar(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tags.iter().map(String::as_str).filter(|tag| !tag.starts_with(CATEGORY))
    }
}

/// The hash of a lemma in half-width lower case, as the table spells Latin letters and digits.
fn fold(lemma: &str) -> Symbol {
    lemma.chars().fold(Symbol::EMPTY, |hash, character| {
        hash.then(Symbol(crate::words::width::narrow(character).to_ascii_lowercase().into()))
    })
}

#[cfg(feature = "train")]
impl WordTable {
    /// Reads the table that `scripts/anaphora-words.py` prints.
    ///
    /// # Errors
    ///
    /// `InvalidCorpus`, with the line, if a line is neither a word nor a vector.
    pub fn from_table(table: &str) -> crate::Result<Self> {
        let mut word_table = Self::default();
        let mut words = Vec::new();
        let lines = table.trim_start_matches('\u{feff}').lines().enumerate();
        for (index, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
            let expected = format!("expected a word, or a vector of {VECTOR_WIDTH} integers, in four fields");
            let refusal = || crate::ErrorCode::InvalidCorpus.because(expected).at(format!("line {}", index + 1));
            word_table.read_line(line, &mut words).ok_or_else(refusal)?;
        }
        word_table.lemmas = SymbolIndex::new(words.iter().map(|&(lemma, ..)| lemma));
        word_table.vector_numbers = vec![0; word_table.lemmas.len()];
        word_table.tag_set_numbers = vec![0; word_table.lemmas.len()];
        let mut numbers = rustc_hash::FxHashMap::default();
        for (lemma, vector, tags) in words {
            let tag_set = *numbers.entry(tags).or_insert_with(|| {
                word_table.tag_sets.push(tags.split_whitespace().map(str::to_owned).collect());
                (word_table.tag_sets.len() - 1) as u16
            });
            if let Some(number) = word_table.lemmas.get(lemma) {
                (word_table.vector_numbers[number], word_table.tag_set_numbers[number]) = (vector, tag_set);
            }
        }
        Ok(word_table)
    }

    fn read_line<'a>(&mut self, line: &'a str, words: &mut Vec<(Symbol, u16, &'a str)>) -> Option<()> {
        match line.split('\t').collect::<Vec<_>>()[..] {
            ["vector", cluster, family, integers] => {
                let vector: Vec<i8> = integers.split(' ').map(|integer| integer.parse().ok()).collect::<Option<_>>()?;
                self.vectors.extend(<[i8; VECTOR_WIDTH]>::try_from(vector).ok()?);
                self.clusters.push((cluster.parse().ok()?, family.parse().ok()?));
            }
            ["word", lemma, "", tags] => words.push((fold(lemma), u16::MAX, tags)),
            ["word", lemma, vector, tags] => words.push((fold(lemma), vector.parse().ok()?, tags)),
            _ => return None,
        }
        Some(())
    }
}

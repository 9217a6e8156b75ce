//! The concept dictionary (the paper's Table 2), and the phrases that `describe` speaks with.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::senses::{Mark, Sense};
use crate::words::file::{self, Definition};
use crate::words::trie::Trie;
use crate::{ErrorCode, Result};

/// What a word means.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// In order: 右端 is `MOST RIGHT`.
    pub senses: Vec<Sense>,
    /// Whether, in the word's language, a landmark comes before its relation.
    pub head_final: bool,
    /// The paper's N.
    pub wordings: u32,
}

impl Entry {
    pub fn is(&self, mark: Mark) -> bool {
        self.senses[0] == Sense::Mark(mark)
    }

    /// A line about actions has no senses.
    fn of(definition: Definition) -> Result<Arc<Self>> {
        let Definition { names, head_final, wordings } = definition;
        let names = if definition.is_about_actions() { &[] } else { names };
        let unknown = |name| ErrorCode::InvalidLexicon.because(format!("unknown concept {name}"));
        let senses = names.iter().map(|name| Sense::parse(name).ok_or_else(|| unknown(name))).collect::<Result<_>>()?;
        Ok(Arc::new(Self { senses, head_final, wordings }))
    }
}

/// The words of all languages together, so that an expression needs no language tag.
#[derive(Debug, Clone)]
pub struct ConceptDictionary {
    pub words: Trie<Arc<Entry>>,
    /// By language, then by name. In each, `{}` stands for the noun phrase so far.
    pub phrases: FxHashMap<String, FxHashMap<String, String>>,
    with_depth: OnceLock<Arc<Self>>,
}

const BUILT_IN_FILES: [&str; 3] = [
    include_str!("../../../lexicons/ja.txt"),
    include_str!("../../../lexicons/en.txt"),
    include_str!("../../../lexicons/pages.txt"),
];
const DEPTH_FILE: &str = include_str!("../../../lexicons/depth.txt");

impl ConceptDictionary {
    pub fn built_in() -> Self {
        let mut dictionary = Self { words: Trie::new(), phrases: FxHashMap::default(), with_depth: OnceLock::new() };
        for text in BUILT_IN_FILES {
            dictionary.extend(text).expect("a test reads the built-in lexicons");
        }
        dictionary
    }

    /// Adds the words of a lexicon file. A word that is there already takes its new meaning.
    pub fn extend(&mut self, text: &str) -> Result<()> {
        let contents = file::read(text, Entry::of)?;
        for (folded, entry) in contents.words {
            if !entry.senses.is_empty() {
                self.words.insert(&folded, entry);
            }
        }
        self.phrases.entry(contents.language).or_default().extend(contents.phrases);
        self.with_depth.take();
        Ok(())
    }

    /// The words of a scene with depth, where 手前 is no longer down. Words that a user has defined stay as they are.
    pub fn with_depth(&self) -> &Self {
        self.with_depth.get_or_init(|| {
            let (built_in, mut deep) = (Self::built_in(), self.clone());
            for (folded, entry) in file::read(DEPTH_FILE, Entry::of).expect("a test reads the built-in lexicons").words
            {
                if self.words.get(&folded) == built_in.words.get(&folded) {
                    deep.words.insert(&folded, entry);
                }
            }
            Arc::new(deep)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_built_in_word_hides_another() {
        let mut seen = Trie::new();
        let words = BUILT_IN_FILES.iter().flat_map(|text| file::read(text, Entry::of).unwrap().words);
        let hides = |(word, entry): &(String, Arc<Entry>)| {
            seen.insert(word, entry.clone()).is_some_and(|old| old.senses != entry.senses)
        };
        assert_eq!(words.filter(hides).map(|(word, _)| word).collect::<Vec<_>>(), [""; 0]);
    }
}

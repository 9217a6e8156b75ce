//! Every word of instructions in each of its forms, by its spelling.

use std::collections::BTreeSet;
use std::sync::Arc;

use compact_str::CompactString;

use super::inflect::{Form, forms};
use super::kind::Kind;
use super::meaning::{Line, Meaning};
use crate::words::trie::Trie;

/// A word is given this many second halves at most, so that looking for them takes bounded time.
const MOST_HALVES: usize = 64;

#[derive(Debug, Clone)]
pub struct Entry {
    pub meaning: Arc<Meaning>,
    pub form: Form,
    /// It is the resolver's, and so gives way to a form of a verb.
    pub is_borrowed: bool,
}

/// All by folded spelling.
#[derive(Debug, Clone)]
pub struct Vocabulary {
    pub words: Trie<Entry>,
    /// The forms of verbs that no line lists.
    pub inflected: Trie<Entry>,
    /// They count only after a verb or one another.
    pub endings: Trie<Entry>,
    /// From the first half of a word such as `turn * over` to each second half.
    pub split: Trie<Vec<(String, Entry)>>,
    /// The roles that some word gives a value.
    pub own_roles: BTreeSet<CompactString>,
}

impl Vocabulary {
    pub fn new() -> Self {
        let (words, inflected, endings) = (Trie::new(), Trie::new(), Trie::new());
        Self { words, inflected, endings, split: Trie::new(), own_roles: BTreeSet::new() }
    }

    pub fn extend(&mut self, words: &[(String, Line)]) {
        for (word, Line { meaning, is_borrowed, .. }) in words {
            let entry = |form| Entry { meaning: meaning.clone(), form, is_borrowed: *is_borrowed };
            self.own_roles.extend(meaning.slots.values.iter().map(|(role, _)| role.clone()));
            // The resolver's をした and "switch it" would hide an object, or its particle.
            let hides_object = word.starts_with('を') || word.split(' ').skip(1).any(|part| part == "it");
            if *is_borrowed && matches!(meaning.kind, Kind::Filler | Kind::Verb) && hides_object {
                continue;
            }
            if meaning.kind == Kind::Ending {
                self.endings.insert(word, entry(Form::Free));
                continue;
            }
            let whole = self.note_halves(word, &entry(Form::Free));
            self.words.insert(&whole, entry(Form::Free));
            if meaning.kind == Kind::Verb && !is_borrowed {
                for (spelling, form) in forms(word) {
                    let whole = self.note_halves(&spelling, &entry(form));
                    self.inflected.insert(&whole, entry(form));
                }
            }
        }
    }

    /// Keeps the halves of a word that has a `*`, and returns its spelling with nothing between them.
    fn note_halves(&mut self, word: &str, entry: &Entry) -> String {
        let Some((first, second)) = word.split_once('*').filter(|(a, b)| !a.is_empty() && !b.is_empty()) else {
            return word.into();
        };
        let mut halves = self.split.insert(first, Vec::new()).unwrap_or_default();
        halves.retain(|(known, _)| known != second);
        halves.truncate(MOST_HALVES - 1);
        halves.insert(0, (second.into(), entry.clone()));
        self.split.insert(first, halves);
        [first, second].join(if word.is_ascii() { " " } else { "" })
    }
}

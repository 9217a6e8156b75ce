//! Matches words to labels: the texts that a scene gives its objects.

use std::sync::Arc;

use super::trie::Trie;

/// The labels of a scene, which an expression can use without any lexicon.
#[derive(Debug, Clone)]
pub struct Labels {
    pub words: Trie<Arc<str>>,
    /// All of them, a line each.
    text: String,
}

impl Labels {
    /// Indexes labels that have been folded.
    pub fn new<'a>(folded: impl Iterator<Item = &'a String>) -> Self {
        let mut labels = Self { words: Trie::new(), text: String::new() };
        for label in folded.filter(|label| !label.is_empty()) {
            if labels.words.insert(label, label.as_str().into()).is_none() {
                labels.text.extend([label, "\n"]);
            }
        }
        labels
    }

    /// Whether `folded` is a part of some label, as 保存 is of 名前を付けて保存.
    pub fn have_part(&self, folded: &str) -> bool {
        folded.chars().nth(1).is_some() && has_part(&self.text, folded)
    }
}

/// Whether `part` occurs in `label` other than within an alphabetic word or a number.
pub fn has_part(label: &str, part: &str) -> bool {
    let joins = |a: Option<char>, b: Option<char>| [a, b].iter().all(|c| c.is_some_and(|c| c.is_ascii_alphanumeric()));
    label.match_indices(part).any(|(at, _)| {
        !joins(label[..at].chars().last(), part.chars().next())
            && !joins(part.chars().last(), label[at + part.len()..].chars().next())
    })
}

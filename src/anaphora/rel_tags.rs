//! Results as KNP's `<rel>` tags, as in the Kyoto corpora.

use std::collections::BTreeMap;

use super::answers::{Exophor, Link, Predicate};
use crate::syntax::read::knp::{Annotations, Rel};
use crate::syntax::write::knp;
use crate::syntax::{Case, Places, Span, Tree};

/// Writes the sentences of a tree in KNP's format, with a `<rel>` tag for each argument and each link.
pub struct KnpWriter<'a> {
    tree: &'a Tree,
    sentence_ids: &'a [String],
    places: Places,
    /// By the sentence and the base phrase of the predicate or the mention.
    tags: BTreeMap<(usize, usize), String>,
    has_coreference: bool,
}

impl<'a> KnpWriter<'a> {
    /// `predicates` were found in `tree`, and `sentence_ids` has the `S-ID` of each of its sentences.
    ///
    /// # Panics
    ///
    /// If there are not as many ids as sentences.
    pub fn new(tree: &'a Tree, sentence_ids: &'a [String], predicates: &[Predicate]) -> Self {
        assert_eq!(sentence_ids.len(), tree.sentences.len(), "each sentence needs an id");
        let mut writer =
            Self { tree, sentence_ids, places: tree.places(), tags: BTreeMap::new(), has_coreference: false };
        for Predicate { predicate, arguments, .. } in predicates {
            for argument in arguments {
                writer.add(predicate, argument.case.name(), argument.antecedent.as_ref(), argument.exophor);
            }
        }
        writer
    }

    /// Also writes these links of coreference, as tags of the type `=`, in the place of the original's.
    #[must_use]
    pub fn with_links(mut self, links: &[Link]) -> Self {
        self.has_coreference = true;
        for link in links {
            self.add(&link.mention, "=", link.antecedent.as_ref(), link.exophor);
        }
        self
    }

    /// The sentence with this index. If it was read from KNP, every line and tag of the `original` is kept, except
    /// earlier answers: the arguments in the four cases, KNP's own case analysis, and coreference if there are links.
    ///
    /// # Panics
    ///
    /// If the tree has no such sentence.
    pub fn sentence(&self, index: usize, original: Option<&Annotations>) -> String {
        let sentence = &self.tree.sentences[index];
        let original = original.cloned().unwrap_or_default();
        let mut phrase_tags = Vec::new();
        for phrase in 0..sentence.phrases.len() {
            let mut tags = self.tags.get(&(index, phrase)).cloned().unwrap_or_default();
            let old_tags = split_tags(original.phrase_tags.get(phrase).unwrap_or(&""));
            tags.extend(old_tags.into_iter().filter(|tag| !self.is_replaced(tag)));
            phrase_tags.push(tags);
        }
        let new_comment = knp::comment(&self.sentence_ids[index]);
        let comment = if original.id().is_some() { original.comment } else { &new_comment };
        let phrase_tags = phrase_tags.iter().map(String::as_str).collect();
        knp::sentence(sentence, &Annotations { comment, phrase_tags, ..original })
    }

    fn add(&mut self, from: &Span, kind: &str, antecedent: Option<&Span>, exophor: Option<Exophor>) {
        if let Some((place, tag)) = self.places.phrase_ending(from.end).zip(self.tag(kind, antecedent, exophor)) {
            self.tags.entry(place).or_default().push_str(&tag);
        }
    }

    fn tag(&self, kind: &str, antecedent: Option<&Span>, exophor: Option<Exophor>) -> Option<String> {
        let rel = |target: &str, place| Rel { kind, mode: "", target, place }.to_string();
        let Some(span) = antecedent else { return Some(rel(exophor?.knp_name(), None)) };
        let (number, phrase) = self.places.phrase_ending(span.end)?;
        let sentence = &self.tree.sentences[number];
        // A compound may begin in an earlier base phrase, but a target names only words of its own.
        let words = sentence.words_of(&sentence.phrases[phrase]).iter();
        let named = words.filter(|word| word.start >= span.start && word.end <= span.end);
        let target: String = named.map(|word| word.text.as_str()).collect();
        Some(rel(&target, Some((self.sentence_ids[number].as_str(), phrase))))
    }

    /// Whether a reader such as rhoknp would mix an original's tag with the new answers.
    fn is_replaced(&self, tag: &str) -> bool {
        let tag = tag.trim_start();
        let Some(kind) = tag.strip_prefix("<rel type=\"").and_then(|rest| rest.split(['"', '≒']).next()) else {
            return matches!(tag.split([':', '>']).next(), Some("<格解析結果" | "<述語項構造"));
        };
        Case::ALL.iter().any(|case| case.name() == kind) || self.has_coreference && kind.starts_with('=')
    }
}

/// KNP copies words into its tags, so a `>` ends a tag only where the next one begins.
fn split_tags(tags: &str) -> Vec<&str> {
    let mut split = Vec::new();
    let mut start = 0;
    for (at, _) in tags.match_indices('>') {
        if tags[at + 1..].trim_start().starts_with('<') {
            split.push(&tags[start..=at]);
            start = at + 1;
        }
    }
    split.push(&tags[start..]);
    split
}

//! Results as KNP's `<rel>` tags, as in the Kyoto corpora.

use std::collections::BTreeMap;

use super::answers::{Argument, Case, Predicate};
use crate::syntax::read::knp::{Annotations, Rel};
use crate::syntax::write::knp;
use crate::syntax::{Places, Tree};

/// Writes the sentences of a tree in KNP's format, with a `<rel>` tag for each argument.
pub struct KnpWriter<'a> {
    tree: &'a Tree,
    sentence_ids: &'a [String],
    /// By the sentence and the base phrase of the predicate.
    tags: BTreeMap<(usize, usize), String>,
}

impl<'a> KnpWriter<'a> {
    /// `predicates` were found in `tree`, and `sentence_ids` has the `S-ID` of each of its sentences.
    ///
    /// # Panics
    ///
    /// If there are not as many ids as sentences.
    pub fn new(tree: &'a Tree, sentence_ids: &'a [String], predicates: &[Predicate]) -> Self {
        assert_eq!(sentence_ids.len(), tree.sentences.len(), "each sentence needs an id");
        let places = tree.places();
        let mut writer = Self { tree, sentence_ids, tags: BTreeMap::new() };
        for predicate in predicates {
            let Some(place) = places.phrase_ending(predicate.predicate.end) else { continue };
            let tags: String = predicate.arguments.iter().filter_map(|one| writer.tag(one, &places)).collect();
            writer.tags.entry(place).or_default().push_str(&tags);
        }
        writer
    }

    /// The sentence with this index. If it was read from KNP, every line and tag of the `original` is kept, except the
    /// arguments in the four cases.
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
            let old_tags = original.phrase_tags.get(phrase).unwrap_or(&"").split_inclusive('>');
            tags.extend(old_tags.filter(|tag| !is_argument(tag)));
            phrase_tags.push(tags);
        }
        let new_comment = knp::comment(&self.sentence_ids[index]);
        let comment = if original.id().is_some() { original.comment } else { &new_comment };
        let phrase_tags = phrase_tags.iter().map(String::as_str).collect();
        knp::sentence(sentence, &Annotations { comment, phrase_tags, ..original })
    }

    fn tag(&self, argument: &Argument, places: &Places) -> Option<String> {
        let rel = |target: &str, place| Rel { kind: argument.case.name(), mode: "", target, place }.to_string();
        let Some(span) = &argument.antecedent else { return Some(rel(argument.exophor?.knp_name(), None)) };
        let (number, phrase) = places.phrase_ending(span.end)?;
        let sentence = &self.tree.sentences[number];
        // A compound may begin in an earlier base phrase, but a target names only words of its own.
        let words = sentence.words_of(&sentence.phrases[phrase]).iter();
        let named = words.filter(|word| word.start >= span.start && word.end <= span.end);
        let target: String = named.map(|word| word.text.as_str()).collect();
        Some(rel(&target, Some((self.sentence_ids[number].as_str(), phrase))))
    }
}

fn is_argument(tag: &str) -> bool {
    let kind = tag.trim_start().strip_prefix("<rel type=\"").and_then(|rest| rest.split(['"', '≒']).next());
    Case::ALL.iter().any(|case| Some(case.name()) == kind)
}

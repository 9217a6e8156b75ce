//! A tree, with what filling needs to look up in it.

use std::ops::Range;

use super::brackets::Brackets;
use crate::anaphora::{BasePhrase, Document, Span};
use crate::syntax::{Places, Tree, Word};

pub struct Passage<'a> {
    pub document: Document<'a>,
    pub brackets: Brackets,
    places: Places,
}

impl<'a> Passage<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let document = Document::new(tree);
        Self { brackets: Brackets::new(&document), document, places: tree.places() }
    }

    pub fn phrase(&self, index: usize) -> &BasePhrase<'a> {
        &self.document.phrases[index]
    }

    /// The phrase that holds the span's last character.
    pub fn phrase_of(&self, span: &Span) -> Option<usize> {
        let (sentence, phrase) = self.places.phrase_ending(span.end)?;
        Some(self.document.sentences[sentence].start + phrase)
    }

    /// Whether the character that ends at this offset is part of a word, and not markup or a space.
    pub fn is_in_word(&self, end: usize) -> bool {
        self.places.phrase_ending(end).is_some()
    }

    /// The phrases of the sentence that holds this one.
    pub fn sentence_around(&self, index: usize) -> Range<usize> {
        self.document.sentences[self.phrase(index).sentence].clone()
    }

    /// Whether the phrase's sentence is a remark in round brackets.
    pub fn is_parenthesis(&self, index: usize) -> bool {
        let first = self.phrase(self.sentence_around(index).start).first_word();
        self.document.tree.text[..first.start_byte].ends_with(['(', '（'])
    }

    /// The phrase before this one in its sentence.
    pub fn previous(&self, index: usize) -> Option<usize> {
        index.checked_sub(1).filter(|before| self.sentence_around(index).contains(before))
    }

    /// The first phrase of the bunsetsu that holds this one.
    pub fn bunsetsu_start(&self, index: usize) -> usize {
        let sentence = &self.document.tree.sentences[self.phrase(index).sentence];
        let first = self.sentence_around(index).start;
        let word = sentence.bunsetsu[sentence.bunsetsu_of(index - first)].words.start;
        first + sentence.phrases.partition_point(|phrase| phrase.words.start < word)
    }

    pub fn dependents(&self, index: usize) -> impl Iterator<Item = &BasePhrase<'a>> {
        self.document.children(index).iter().map(|&child| self.phrase(child))
    }

    /// The words from the phrase `first` to the phrase `last`.
    pub fn words(&self, first: usize, last: usize) -> impl Iterator<Item = &'a Word> {
        self.document.phrases[first..=last].iter().flat_map(|phrase| phrase.words)
    }
}

pub fn is_punctuation(word: &Word) -> bool {
    word.pos == "特殊"
}

pub fn has_comma(phrase: &BasePhrase) -> bool {
    phrase.tail().iter().any(|word| word.subpos == "読点")
}

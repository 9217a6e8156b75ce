//! Agreement with gold trees. Sentences are given, and white space counts nowhere.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::example::Example;
use crate::syntax::parser::features::WordKeys;
use crate::syntax::parser::{Parser, dependencies};
use crate::syntax::{Phrase, Sentence, Tree};

/// Counts of items.
#[derive(Debug, Clone, Copy, Default)]
pub struct Agreement {
    /// In both trees.
    pub shared: usize,
    /// In the gold tree.
    pub gold: usize,
    /// In the parser's tree.
    pub predicted: usize,
}

impl Agreement {
    /// F1 in percent. With the phrases given, it is the accuracy.
    pub fn f1(self) -> f64 {
        200.0 * self.shared as f64 / (self.gold + self.predicted).max(1) as f64
    }

    fn add<T: Eq + Hash>(&mut self, gold: &Sentence, predicted: &Sentence, items: impl Fn(&Sentence) -> Vec<T>) {
        let (gold, predicted): (FxHashSet<T>, _) = (items(gold).into_iter().collect(), items(predicted));
        self.shared += predicted.iter().filter(|item| gold.contains(item)).count();
        self.gold += gold.len();
        self.predicted += predicted.len();
    }
}

/// How far a parser agrees with a corpus. A dependency is right when both its phrases have the right extent.
#[derive(Debug, Clone, Copy, Default)]
pub struct Evaluation {
    /// Word boundaries.
    pub words: Agreement,
    /// Words with their part of speech.
    pub parts_of_speech: Agreement,
    /// Words with their lemma and all their tags.
    pub full_tags: Agreement,
    /// Base phrases.
    pub phrases: Agreement,
    /// Bunsetsu.
    pub bunsetsu: Agreement,
    /// Dependencies between bunsetsu, from text.
    pub heads_from_text: Agreement,
    /// The same from gold words and tags.
    pub heads_from_words: Agreement,
    /// The same from gold words, tags and phrases.
    pub heads_from_phrases: Agreement,
}

/// Parses the documents again and compares.
pub fn evaluate(parser: &Parser, corpus: &[&Tree]) -> Evaluation {
    let mut sum = Evaluation::default();
    for tree in corpus {
        for (gold, parsed) in tree.sentences.iter().zip(&parser.reparse(tree).sentences) {
            let Some(Example { sentence: gold, .. }) = &Example::new(gold, 0) else { continue };
            sum.words.add(gold, parsed, |s| s.words.iter().map(|w| (w.start, w.end)).collect());
            sum.parts_of_speech
                .add(gold, parsed, |s| s.words.iter().map(|w| (w.start, w.end, w.pos.clone())).collect());
            sum.full_tags.add(gold, parsed, |s| {
                s.words
                    .iter()
                    .map(|w| (w.start, w.end, [&w.lemma, &w.pos, &w.subpos, &w.form].map(Clone::clone)))
                    .collect()
            });
            sum.phrases.add(gold, parsed, |s| s.phrases.iter().map(|phrase| extent(s, phrase)).collect());
            sum.bunsetsu.add(gold, parsed, |s| s.bunsetsu.iter().map(|bunsetsu| extent(s, bunsetsu)).collect());
            sum.heads_from_text.add(gold, parsed, links);
            sum.heads_from_words.add(gold, &parser.parse_words(gold.words.clone()), links);
            let mut attached = gold.clone();
            dependencies::attach(&mut attached, &WordKeys::of(&gold.words, &parser.lemma_table), &parser.network);
            sum.heads_from_phrases.add(gold, &attached, links);
        }
    }
    sum
}

fn extent(sentence: &Sentence, phrase: &Phrase) -> (usize, usize) {
    (sentence.words[phrase.words.start].start, sentence.words[phrase.words.end - 1].end)
}

fn links(sentence: &Sentence) -> Vec<[(usize, usize); 2]> {
    let link =
        |bunsetsu: &Phrase| Some([extent(sentence, bunsetsu), extent(sentence, &sentence.bunsetsu[bunsetsu.head?])]);
    sentence.bunsetsu.iter().filter_map(link).collect()
}

//! A gold sentence as the parser would have written it: without white space, and with folded lemmas.

use std::ops::Range;

use crate::syntax::parser::letters::{self, Letter, fold_word};
use crate::syntax::parser::tagger::spell_lemma;
use crate::syntax::{Phrase, Sentence, Word};

pub struct Example {
    pub document: usize,
    pub sentence: Sentence,
    pub letters: Vec<Letter>,
    /// The letters of each word.
    pub spans: Vec<Range<usize>>,
    /// The lemma of each word as the lemma table has it.
    pub folded_lemmas: Vec<String>,
}

pub fn visible_letters(text: &str) -> Vec<Letter> {
    letters::read(text).into_iter().filter(|letter| !letter.folded.is_whitespace()).collect()
}

impl Example {
    /// `None` if a phrase is all white space.
    pub fn new(gold: &Sentence, document: usize) -> Option<Self> {
        let letters = visible_letters(&gold.words.iter().map(|word| word.text.as_str()).collect::<String>());
        let (mut words, mut spans, mut folded_lemmas) = (Vec::new(), Vec::<Range<usize>>::new(), Vec::new());
        let mut kept_before = vec![0];
        let mut end_byte = 0;
        for word in &gold.words {
            end_byte += word.text.len() as u32;
            let span =
                spans.last().map_or(0, |span| span.end)..letters.partition_point(|letter| letter.start_byte < end_byte);
            if !span.is_empty() {
                let surface = || letters[span.clone()].iter().map(|letter| letter.folded).collect();
                let lemma: String = if word.conjugation.is_empty() { surface() } else { fold_word(&word.lemma) };
                words.push(Word { lemma: spell_lemma(lemma.chars()), ..word.clone() });
                folded_lemmas.push(lemma);
                spans.push(span);
            }
            kept_before.push(words.len());
        }
        let renumber = |phrases: &[Phrase]| {
            let renumber = |phrase: &Phrase| {
                let words = kept_before[phrase.words.start]..kept_before[phrase.words.end];
                (!words.is_empty()).then_some(Phrase { words, ..*phrase })
            };
            phrases.iter().map(renumber).collect::<Option<Vec<_>>>()
        };
        let sentence = Sentence {
            words,
            phrases: renumber(&gold.phrases)?,
            bunsetsu: renumber(&gold.bunsetsu)?,
            ..Sentence::default()
        };
        Some(Self { document, sentence, letters, spans, folded_lemmas })
    }

    pub fn drop_full_stop(&mut self) {
        let Sentence { words, phrases, bunsetsu, .. } = &mut self.sentence;
        let (Some(phrase), Some(bunsetsu)) = (phrases.last_mut(), bunsetsu.last_mut()) else { return };
        if words.pop_if(|word| word.subpos == "句点" && phrase.words.len() > 1).is_some() {
            (phrase.words.end, bunsetsu.words.end) = (words.len(), words.len());
            self.letters.truncate(self.spans[words.len()].start);
            self.spans.pop();
            self.folded_lemmas.pop();
        }
    }

    /// The folded text of a word.
    pub fn surface(&self, word: usize) -> String {
        self.letters[self.spans[word].clone()].iter().map(|letter| letter.folded).collect()
    }
}

//! What stands in quotation marks: a title or a term, which is one name, or else speech.

use crate::anaphora::{BasePhrase, Document};
use crate::syntax::Word;

pub const OPENINGS: [char; 6] = ['「', '｢', '『', '“', '【', '〈'];
const CLOSINGS: [char; 6] = ['」', '｣', '』', '”', '】', '〉'];

/// A pair of quotation marks.
pub struct Bracket {
    /// The phrase with the opening mark.
    pub first: usize,
    /// The phrase with the closing mark.
    pub last: usize,
    /// Where the opening mark begins, in UTF-16 units.
    pub start: usize,
    /// Where the closing mark ends.
    pub end: usize,
    pub is_title: bool,
}

pub struct Brackets {
    all: Vec<Bracket>,
    /// For each phrase, the innermost pair around it.
    innermost: Vec<Option<usize>>,
    /// For each phrase, whether any pair around it is a title.
    is_in_title: Vec<bool>,
}

impl Brackets {
    pub fn new(document: &Document) -> Self {
        let count = document.phrases.len();
        let mut brackets = Self { all: Vec::new(), innermost: vec![None; count], is_in_title: vec![false; count] };
        for sentence in &document.sentences {
            let mut openings: Vec<(usize, &Word)> = Vec::new();
            for last in sentence.clone() {
                let phrase = &document.phrases[last];
                for word in phrase.words {
                    if word.text.starts_with(OPENINGS) {
                        openings.push((last, word));
                    } else if word.text.starts_with(CLOSINGS)
                        && let Some((first, opening)) = openings.pop()
                    {
                        let is_title = !is_speech(opening, phrase, word);
                        brackets.add(Bracket { first, last, start: opening.start, end: word.end, is_title });
                    }
                }
            }
        }
        brackets
    }

    /// Inner pairs come first.
    fn add(&mut self, bracket: Bracket) {
        for phrase in bracket.first..=bracket.last {
            self.innermost[phrase].get_or_insert(self.all.len());
            self.is_in_title[phrase] |= bracket.is_title;
        }
        self.all.push(bracket);
    }

    pub fn around(&self, phrase: usize) -> Option<&Bracket> {
        self.innermost[phrase].map(|index| &self.all[index])
    }

    pub fn is_in_title(&self, phrase: usize) -> bool {
        self.is_in_title[phrase]
    }

    /// Equal for phrases of one sentence that are said in one voice: the narrator's, or that of one quotation.
    pub fn voice(&self, phrase: usize) -> Option<usize> {
        self.innermost[phrase]
    }
}

/// `last` is the phrase that has the `closing` mark.
fn is_speech(opening: &Word, last: &BasePhrase, closing: &Word) -> bool {
    let (inside, after) = last.words.split_at(last.words.partition_point(|word| word.start < closing.start));
    let next = after.iter().find(|word| word.pos != "特殊");
    let is_quoted = next.is_some_and(|word| matches!(word.text.as_str(), "と" | "って" | "など"));
    let stands_alone = next.is_none() && last.ends_bunsetsu;
    let ends_speech =
        |word: &Word| word.subpos == "終助詞" || word.text.ends_with(['。', '、', '！', '？', '!', '?', '…']);
    let is_ended = inside.last().is_some_and(ends_speech);
    let has_predicate = inside.iter().any(|word| !word.form.is_empty());
    if opening.text.starts_with(['「', '｢', '“']) {
        is_ended || has_predicate && (is_quoted || stands_alone)
    } else {
        is_ended && stands_alone || is_quoted && (is_ended || has_predicate)
    }
}

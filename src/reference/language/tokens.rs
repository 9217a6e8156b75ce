//! Cuts text into the words of the lexicon and of the scene, leaving as little unknown as it can.

use std::ops::Range;
use std::sync::Arc;

use super::dictionary::{ConceptDictionary, Entry};
use super::senses::{Mark, Sense};
use crate::reference::graph::Concept;
use crate::scene::colour::{Colour, Hue};
use crate::words::fold::{Letter, Script, letters, spell};
use crate::words::labels::Labels;

/// One sense of one word. A word with several senses gives several tokens, the later ones without bytes.
#[derive(Debug, Clone)]
pub struct Token {
    /// `None` for an unknown word.
    pub sense: Option<Sense>,
    pub bytes: Range<usize>,
    pub head_final: bool,
    pub wordings: u32,
}

impl Token {
    pub fn is(&self, mark: Mark) -> bool {
        self.sense == Some(Sense::Mark(mark))
    }

    pub fn concept(&self) -> Option<&Concept> {
        self.sense.as_ref()?.concept()
    }
}

/// The words of `text` that have no sense.
pub fn unknown_words(text: &str, tokens: &[Token]) -> Vec<String> {
    tokens.iter().filter(|token| token.sense.is_none()).map(|token| text[token.bytes.clone()].to_owned()).collect()
}

/// Everything that can be a word in one scene.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub dictionary: &'a ConceptDictionary,
    pub labels: &'a Labels,
}

#[derive(Clone)]
enum Match<'a> {
    Entry(&'a Entry),
    /// A noun with a plural suffix.
    Plural(Box<Match<'a>>),
    Label(&'a Arc<str>),
    Sense(Sense),
    Skip,
    Unknown,
}

/// Text is cut into the words whose costs add up to the least.
const WORD_COST: u32 = 10;
/// Added for a word in which katakana follows hiragana.
const STRADDLING_COST: u32 = 5;
const UNKNOWN_LETTER_COST: u32 = 16;

impl<'a> Vocabulary<'a> {
    pub fn tokens(self, text: &str) -> Vec<Token> {
        let letters = letters(text);
        let mut words = self.cheapest_words(text, &letters);
        doubt_fragments(&mut words, &letters);
        let mut tokens = Vec::with_capacity(words.len() + 2);
        let is_unknown = |(_, found): &(_, Match)| matches!(found, Match::Unknown);
        for run in words.chunk_by(|a, b| is_unknown(a) && is_unknown(b)) {
            let letters = &letters[run[0].0.start..run[run.len() - 1].0.end];
            self.emit(&run[0].1, letters, &mut tokens);
        }
        // The の of 赤いのを links nothing: it is the noun.
        for at in 1..tokens.len().saturating_sub(1) {
            let ends_phrase = [Mark::Link, Mark::And, Mark::Accusative, Mark::Dative, Mark::Particle]
                .map(|mark| tokens[at + 1].is(mark));
            if tokens[at].is(Mark::Link)
                && text[tokens[at].bytes.clone()].chars().count() == 1
                && ends_phrase.contains(&true)
            {
                tokens[at].sense = Some(Concept::Object.into());
            }
        }
        tokens
    }

    fn cheapest_words(self, text: &str, letters: &[Letter]) -> Vec<(Range<usize>, Match<'a>)> {
        // From the end backwards: the cost of the rest, and the length and meaning of the word that starts it.
        let mut best = vec![(0, 0, Match::Skip); letters.len() + 1];
        for start in (0..letters.len()).rev() {
            best[start].0 = u32::MAX;
            if start > 0 && joined(&letters[start - 1], &letters[start]) {
                continue;
            }
            self.words_at(text, &letters[start..], &mut |length, cost, found| {
                let total = best[start + length].0.saturating_add(cost);
                if total < best[start].0 || (total == best[start].0 && length > best[start].1) {
                    best[start] = (total, length, found);
                }
            });
        }
        let (mut words, mut start) = (Vec::new(), 0);
        while start < letters.len() {
            let (_, length, found) = std::mem::replace(&mut best[start], (0, 0, Match::Skip));
            words.push((start..start + length, found));
            start += length;
        }
        words
    }

    /// Offers each word that `letters` can begin with. Of two with one length and cost, the earlier offer wins.
    fn words_at(self, text: &str, letters: &[Letter], offer: &mut dyn FnMut(usize, u32, Match<'a>)) {
        let run_end = |from: usize| {
            (from..letters.len()).find(|&at| !joined(&letters[at - 1], &letters[at])).unwrap_or(letters.len())
        };
        let mut offer_word = |length: usize, is_noun: bool, found: Match<'a>| {
            let end = run_end(length);
            let suffix = || self.dictionary.words.get(&spell(&letters[length..end])).map(|entry| &entry.senses[..]);
            if end == length {
                // Katakana after hiragana begins a word: のミニ is not のみ + に.
                let straddles = letters[..length]
                    .windows(2)
                    .any(|pair| (pair[0].script, pair[1].script) == (Script::Hiragana, Script::Katakana));
                offer(length, WORD_COST + STRADDLING_COST * u32::from(straddles), found);
            } else if is_noun && length > 2 && suffix() == Some(&[Sense::Mark(Mark::Suffix)]) {
                offer(end, WORD_COST + 1, Match::Plural(Box::new(found)));
            }
        };
        let written = |length: usize| &text[letters[0].bytes.start..letters[length - 1].bytes.end];
        for (length, label) in self.labels.words.prefixes(letters) {
            // The label "A" must not swallow the article.
            if length > 1
                || self.dictionary.words.get(label).is_none()
                || !written(1).starts_with(|c: char| c.is_lowercase() || letters[0].script == Script::Hiragana)
            {
                offer_word(length, true, Match::Label(label));
            }
        }
        for (length, entry) in self.dictionary.words.prefixes(letters) {
            offer_word(
                length,
                entry.senses.iter().filter_map(Sense::concept).any(Concept::is_head),
                Match::Entry(entry),
            );
        }
        if let Some((length, colour)) = css_colour(letters, written) {
            offer(length, WORD_COST, Match::Sense(Concept::Colour(Hue::Near(colour)).into()));
        }
        let length = run_end(1);
        match (letters[0].script, letters[0].folded) {
            (Script::Digit, _) => {
                offer(
                    length,
                    WORD_COST,
                    spell(&letters[..length]).parse().map_or(Match::Unknown, |n| Match::Sense(Sense::Number(n))),
                );
            }
            (_, ',' | ';' | '…' | '—') => offer(1, 0, Match::Sense(Sense::Mark(Mark::Pause))),
            (_, '.' | '。' | '!' | '?') => offer(1, 0, Match::Sense(Sense::Mark(Mark::Stop))),
            (Script::Other, _) => offer(1, WORD_COST * u32::from(letters[0].folded != ' ') + 1, Match::Skip),
            _ => offer(length, UNKNOWN_LETTER_COST * length as u32, Match::Unknown),
        }
    }

    fn emit(self, found: &Match, letters: &[Letter], tokens: &mut Vec<Token>) {
        let (start, end) = (letters[0].bytes.start, letters[letters.len() - 1].bytes.end);
        let plain =
            |sense| Token { sense, bytes: start..end, head_final: letters[0].script != Script::Alphabet, wordings: 1 };
        match found {
            Match::Entry(entry) => tokens.extend(entry.senses.iter().enumerate().map(|(index, sense)| Token {
                sense: Some(sense.clone()),
                bytes: if index == 0 { start..end } else { end..end },
                head_final: entry.head_final,
                wordings: entry.wordings,
            })),
            Match::Plural(noun) => {
                self.emit(noun, letters, tokens);
                tokens.push(Token { bytes: end..end, ..plain(Some(Concept::Plural.into())) });
            }
            Match::Label(label) => {
                // A label that is also a word of the lexicon can mean either.
                let senses = self.dictionary.words.get(label).map(|entry| &entry.senses[..]);
                let mut concepts = vec![Concept::Label(Arc::clone(label))];
                if let Some([Sense::Concepts(others)]) = senses {
                    concepts.extend(
                        others.iter().filter(|other| !matches!(other, Concept::Label(same) if same == *label)).cloned(),
                    );
                }
                tokens.push(plain(Some(Sense::Concepts(concepts.into()))));
            }
            Match::Sense(sense) => tokens.push(plain(Some(sense.clone()))),
            Match::Skip => {}
            Match::Unknown => {
                let folded = spell(letters);
                tokens.push(plain(self.labels.have_part(&folded).then(|| Concept::Label(folded.into()).into())));
            }
        }
    }
}

/// Whether two letters are within one alphabetic word or one number.
fn joined(a: &Letter, b: &Letter) -> bool {
    a.script == b.script && matches!(a.script, Script::Alphabet | Script::Digit)
}

/// A CSS colour at the start: `#e02b20`, `rgb(0, 0, 255)` or `teal`.
fn css_colour<'t>(letters: &[Letter], written: impl Fn(usize) -> &'t str) -> Option<(usize, Colour)> {
    let is_hex = letters[0].folded == '#';
    // No name of a colour is this long.
    let name = letters
        .iter()
        .skip(usize::from(is_hex))
        .take(24)
        .take_while(|letter| letter.folded.is_ascii_alphanumeric())
        .count();
    let mut length = name + usize::from(is_hex);
    if name < 3 {
        return None;
    }
    if letters.get(length).is_some_and(|letter| letter.folded == '(') {
        length += letters[length..].iter().take(40).position(|letter| letter.folded == ')')? + 1;
    }
    Some((length, Colour::parse(&written(length).chars().map(crate::words::fold::usual_width).collect::<String>())?))
}

/// A short match beside unknown letters is more likely a piece of the unknown word: the 上 of 上手, the した of 倒した.
fn doubt_fragments(words: &mut [(Range<usize>, Match)], letters: &[Letter]) {
    let unknown_script = |word: Option<&(Range<usize>, Match)>, at: usize| {
        word.filter(|(_, found)| matches!(found, Match::Unknown)).map(|_| letters[at].script)
    };
    let doubted: Vec<usize> = (0..words.len())
        .filter(|&index| {
            let (range, Match::Entry(entry)) = &words[index] else { return false };
            let before = index.checked_sub(1).and_then(|previous| unknown_script(words.get(previous), range.start - 1));
            let after = unknown_script(words.get(index + 1), range.end);
            let script = letters[range.start].script;
            let continues = before == Some(script) || after == Some(letters[range.end - 1].script);
            let is_grammatical = match &entry.senses[0] {
                Sense::Mark(mark) => !matches!(mark, Mark::And | Mark::Or | Mark::Repair | Mark::Ignore),
                sense => matches!(sense.concept(), Some(Concept::Demonstrative(_) | Concept::Object)),
            };
            match script {
                Script::Kanji => range.len() == 1 && continues,
                Script::Katakana => {
                    continues
                        && range.len() <= if entry.senses[0].concept().is_some_and(Concept::is_head) { 2 } else { 3 }
                }
                Script::Hiragana if is_grammatical => false,
                Script::Hiragana if matches!(entry.senses[0], Sense::Mark(Mark::And | Mark::Or)) => {
                    range.len() == 1 && continues
                }
                Script::Hiragana => range.len() <= 2 && (continues || before.is_some()),
                _ => false,
            }
        })
        .collect();
    for index in doubted {
        words[index].1 = Match::Unknown;
    }
}

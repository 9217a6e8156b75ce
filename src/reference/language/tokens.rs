//! Cuts text into the words of the lexicon and of the scene, leaving as little unknown as it can.

use std::ops::Range;
use std::sync::Arc;

use super::comparisons::read_comparisons;
use super::dictionary::{ConceptDictionary, Entry};
use super::names::{CLOSE_MEANING, NameFinder};
use super::open_words::{OpenWords, Unmatched};
use super::senses::{Mark, Sense};
use super::token::{Source, Token};
use crate::reference::graph::{Concept, Emphasis, Hit};
use crate::scene::colour::{Colour, Hue};
use crate::words::fold::{Letter, Script, letters, spell};
use crate::words::labels::{Labels, Role};
use crate::words::likeness::{Likeness, corrections};

/// The words of `text` that mean nothing here. Those that follow each other without a space are one.
pub fn unknown_words(text: &str, tokens: &[Token]) -> Vec<String> {
    let runs = tokens.chunk_by(|a, b| a.is_unknown() && b.is_unknown() && a.bytes.end == b.bytes.start);
    let unknown = runs.filter(|run| run[0].is_unknown());
    unknown.map(|run| text[run[0].bytes.start..run[run.len() - 1].bytes.end].to_owned()).collect()
}

/// A folded word that the caller has scored, and its fit to each object.
pub type ScoredWord = (String, Arc<[f64]>);

/// Everything that can be a word in one scene.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub dictionary: &'a ConceptDictionary,
    pub labels: &'a Labels,
    pub finder: NameFinder<'a>,
    pub unmatched: Unmatched,
    pub scored: &'a [ScoredWord],
}

#[derive(Clone)]
enum Match<'a> {
    Entry(&'a Entry),
    /// A noun with a plural suffix.
    Plural(Box<Match<'a>>),
    /// A label, or a part of one.
    Label(Role),
    Sense(Sense),
    Skip,
    Unknown,
}

/// Text is cut into the words whose costs add up to the least.
const WORD_COST: u32 = 10;
/// Added for a word in which katakana follows hiragana.
const STRADDLING_COST: u32 = 5;
/// A part of a label gives way to a word of the lexicon.
const PART_COST: u32 = 12;
const UNKNOWN_LETTER_COST: u32 = 16;
/// No slip is looked for in a longer word.
const LONGEST_CORRECTED: usize = 20;

impl<'a> Vocabulary<'a> {
    pub fn tokens(self, text: &str) -> Vec<Token> {
        let letters = letters(text);
        let mut words = self.cheapest_words(text, &letters);
        doubt_fragments(&mut words, &letters);
        let mut tokens = Vec::with_capacity(words.len() + 2);
        let unknown_script = |(range, found): &(Range<usize>, Match)| {
            matches!(found, Match::Unknown).then(|| letters[range.start].script)
        };
        for run in words.chunk_by(|a, b| unknown_script(a).is_some() && unknown_script(a) == unknown_script(b)) {
            let letters = &letters[run[0].0.start..run[run.len() - 1].0.end];
            self.emit(&run[0].1, letters, &mut tokens);
        }
        let (Self { finder, unmatched, .. }, has_labels) = (self, !self.labels.is_empty());
        OpenWords { text, finder, unmatched, has_labels }.name(&mut tokens);
        let mut tokens = read_comparisons(text, &tokens, finder.entities);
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
                offer(length, WORD_COST + STRADDLING_COST * u32::from(straddles(&letters[..length])), found);
            } else if is_noun && length > 2 && suffix() == Some(&[Sense::Mark(Mark::Suffix)]) {
                offer(end, WORD_COST + 1, Match::Plural(Box::new(found)));
            }
        };
        let written = |length: usize| &text[letters[0].bytes.start..letters[length - 1].bytes.end];
        for (word, fits) in self.scored {
            let length = word.chars().count();
            if letters.iter().map(|letter| letter.folded).take(length).eq(word.chars()) {
                offer_word(length, true, Match::Sense(Concept::Scored(fits.clone()).into()));
            }
        }
        for (length, &role) in self.labels.words.prefixes(letters) {
            if self.can_be_one_word(&letters[..length], role) {
                offer_word(length, true, Match::Label(role));
            }
        }
        for (length, entry) in self.dictionary.words.prefixes(letters) {
            // The カ and ト of カート are no particles.
            if length == 1 && letters[0].script == Script::Katakana && !entry.is(Mark::Counter) {
                continue;
            }
            offer_word(
                length,
                entry.senses.iter().filter_map(Sense::concept).any(Concept::is_head),
                Match::Entry(entry),
            );
        }
        for length in [self.labels.part_at(letters), self.misspelt_label_at(letters)].into_iter().flatten() {
            offer(length, PART_COST, Match::Label(Role::Detail));
        }
        for length in self.lengths_by_meaning(letters) {
            // Two hiragana are more often particles or an ending.
            let is_short_kana = length <= 2 && letters[0].script == Script::Hiragana;
            offer(length, if is_short_kana { 2 * WORD_COST + 1 } else { PART_COST }, Match::Label(Role::Detail));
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

    /// The length of the kanji and katakana at the start of `letters`, if they are a label with one slip: 電気ケルト.
    fn misspelt_label_at(self, letters: &[Letter]) -> Option<usize> {
        let is_content = |letter: &&Letter| matches!(letter.script, Script::Kanji | Script::Katakana);
        let length = letters.iter().take(LONGEST_CORRECTED).take_while(is_content).count();
        if length < 2 || !self.labels.has_start_of(letters) {
            return None;
        }
        let name = self.finder.find(&spell(&letters[..length]), Emphasis::Plain);
        name.hits.iter().any(|hit| hit.likeness == Likeness::Misspelt).then_some(length)
    }

    /// The words and compounds at the start of `letters` that fit some label by their meaning: かばん, "coffee table".
    fn lengths_by_meaning(self, letters: &[Letter]) -> Vec<usize> {
        let Some(meanings) = self.finder.meanings.filter(|_| !self.labels.is_empty()) else { return Vec::new() };
        let is_worth_a_cut = |&length: &usize| {
            let word = spell(&letters[..length]);
            // A single English word is cut by its spaces anyway.
            let is_plain = letters[0].script == Script::Alphabet && !word.contains(' ');
            let is_close = |hit: &Hit| !matches!(hit.likeness, Likeness::Meaning(degree) if degree < CLOSE_MEANING);
            !is_plain
                && !straddles(&letters[..length])
                && letters.get(length).is_none_or(|next| !joined(&letters[length - 1], next))
                && self.dictionary.words.get(&word).is_none()
                && self.finder.find(&word, Emphasis::Plain).hits.iter().any(is_close)
                && !self.is_of_places(&letters[..length])
        };
        meanings.word_lengths(letters).filter(is_worth_a_cut).collect()
    }

    /// Whether the letters are nothing but sides, as 右上 and "top right" are.
    fn is_of_places(self, letters: &[Letter]) -> bool {
        let letters = if letters[0].folded == ' ' { &letters[1..] } else { letters };
        self.dictionary.words.prefixes(letters).any(|(length, entry)| {
            matches!(entry.senses[..], [Sense::Direction(_)])
                && (length == letters.len() || self.is_of_places(&letters[length..]))
        })
    }

    /// A programmer's name such as "left button" must not take those words from the grammar, nor "2" from "2nd".
    fn can_be_one_word(self, letters: &[Letter], role: Role) -> bool {
        let spelt = spell(letters);
        let is_number = letters.iter().all(|letter| letter.script == Script::Digit);
        let is_grammar = || spelt.split(' ').all(|word| self.dictionary.words.get(word).is_some());
        !is_number && self.dictionary.words.get(&spelt).is_none() && (role <= Role::Kind || !is_grammar())
    }

    fn emit(self, found: &Match, letters: &[Letter], tokens: &mut Vec<Token>) {
        let (start, end, script) = (letters[0].bytes.start, letters[letters.len() - 1].bytes.end, letters[0].script);
        let as_label = || self.labels.words.prefixes(letters).find(|(length, _)| *length == letters.len());
        let source = match found {
            Match::Label(role) => Source::Label(*role),
            Match::Unknown => Source::Unknown,
            _ => as_label().map_or(Source::Lexicon, |(_, role)| Source::Label(*role)),
        };
        let head_final = script != Script::Alphabet;
        let plain = |sense| Token { sense, bytes: start..end, head_final, wordings: 1, script, source, hint: None };
        match found {
            Match::Entry(entry) => tokens.extend(entry.senses.iter().enumerate().map(|(index, sense)| Token {
                bytes: if index == 0 { start..end } else { end..end },
                head_final: entry.head_final,
                wordings: entry.wordings,
                ..plain(Some(sense.clone()))
            })),
            // Whether a name is plural depends on what it fits.
            Match::Plural(noun) if matches!(**noun, Match::Label(_)) => self.emit(noun, letters, tokens),
            Match::Plural(noun) => {
                self.emit(noun, letters, tokens);
                tokens.push(Token { bytes: end..end, ..plain(Some(Concept::Plural.into())) });
            }
            Match::Sense(sense) => tokens.push(plain(Some(sense.clone()))),
            Match::Skip => {}
            Match::Label(_) => tokens.push(plain(None)),
            Match::Unknown => match self.correction(letters) {
                Some(entry) => self.emit(&Match::Entry(entry), letters, tokens),
                None => tokens.push(plain(None)),
            },
        }
    }

    /// The word of the lexicon that an unknown one is a slip for, unless it fits a label as it is.
    fn correction(self, letters: &[Letter]) -> Option<&'a Entry> {
        let typed = spell(letters);
        let is_misspelt = self.unmatched != Unmatched::Ignored && letters.len() <= LONGEST_CORRECTED;
        let spellings = if is_misspelt { corrections(&typed) } else { Vec::new() };
        let entry = spellings.iter().find_map(|spelling| self.dictionary.words.get(spelling))?;
        let is_a_word = self.finder.meanings.is_some_and(|meanings| meanings.of_word(&typed).is_some());
        (!is_a_word && !self.finder.find(&typed, Emphasis::Plain).is_written).then_some(entry)
    }
}

/// Katakana after hiragana begins a word: のミニ is not のみ + に.
fn straddles(letters: &[Letter]) -> bool {
    letters.windows(2).any(|pair| (pair[0].script, pair[1].script) == (Script::Hiragana, Script::Katakana))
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
            let (range, found) = &words[index];
            let before = index.checked_sub(1).and_then(|previous| unknown_script(words.get(previous), range.start - 1));
            let after = unknown_script(words.get(index + 1), range.end);
            let script = letters[range.start].script;
            let continues = before == Some(script) || after == Some(letters[range.end - 1].script);
            let entry = match found {
                Match::Entry(entry) => entry,
                // The ビン of リビング.
                Match::Label(_) if script == Script::Katakana => return range.len() <= 2 && continues,
                // The 木 of 鈴木さん.
                Match::Label(_) => {
                    let is_honoured =
                        matches!(words.get(index + 1), Some((_, Match::Entry(next))) if next.is(Mark::Honorific));
                    return script == Script::Kanji && range.len() == 1 && continues && is_honoured;
                }
                _ => return false,
            };
            let is_grammatical = match &entry.senses[0] {
                Sense::Mark(mark) => !matches!(mark, Mark::And | Mark::Or | Mark::Repair | Mark::Ignore),
                sense => matches!(sense.concept(), Some(Concept::Demonstrative(_) | Concept::Object)),
            };
            match script {
                _ if entry.is(Mark::Honorific) => after == Some(script) && range.len() == 1,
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

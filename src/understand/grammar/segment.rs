//! Cuts an utterance into the words whose costs add up to the least.

use std::ops::Range;

use super::token::Token;
use crate::understand::lexicon::inflect::Form;
use crate::understand::lexicon::kind::{Class, Force, Kind};
use crate::understand::lexicon::meaning::Meaning;
use crate::understand::lexicon::vocabulary::{Entry, Vocabulary};
use crate::understand::slots::Verb;
use crate::words::fold::{Letter, Script, usual_width};
use crate::words::numerals;

const WORD_COST: u32 = 10;
/// So that a word which says something is preferred.
const FILLER_COST: u32 = 12;
const ENDING_COST: u32 = 4;
/// An ending after an unknown stem gives way to a particle or a filler of the same spelling.
const GUESSED_ENDING_COST: u32 = 13;
/// A verb that only the resolver knows gives way to a declared one with its endings.
const UNDECLARED_VERB_COST: u32 = 30;
/// So does the resolver's 回した.
const DEED_COST: u32 = 15;
const OPEN_LETTER_COST: u32 = 18;
/// No number is read further than this many letters.
const LONGEST_NUMBER: usize = 24;

/// What the last word allows next.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Word,
    Verb,
    BoundStem,
    OpenLetters,
    Number,
}

const STATES: [After; 5] = [After::Word, After::Verb, After::BoundStem, After::OpenLetters, After::Number];

#[derive(Clone, Copy)]
enum Match<'a> {
    Entry(&'a Entry),
    Number(f64),
    Mark(Kind),
}

#[derive(Clone, Copy)]
struct Step<'a> {
    /// Of the rest of the text.
    cost: u32,
    length: usize,
    found: Match<'a>,
    next: After,
}

/// The words of `text`, each verb together with its endings.
pub fn segment(text: &str, letters: &[Letter], vocabulary: &Vocabulary) -> Vec<Token> {
    let dead_end = Step { cost: u32::MAX, length: 0, found: Match::Mark(Kind::Open), next: After::Word };
    let mut best = vec![[dead_end; STATES.len()]; letters.len() + 1];
    for state in STATES.into_iter().filter(|state| *state != After::BoundStem) {
        best[letters.len()][state as usize].cost = 0;
    }
    for start in (0..letters.len()).rev().filter(|&start| start == 0 || !is_joined(letters, start)) {
        words_at(text, letters, start, vocabulary, &mut |length, found, next| {
            for state in STATES {
                let Some(own) = cost(found, state, &letters[start..start + length]) else { continue };
                let (total, old) =
                    (best[start + length][next as usize].cost.saturating_add(own), best[start][state as usize]);
                if total < old.cost || (total == old.cost && length > old.length) {
                    best[start][state as usize] = Step { cost: total, length, found, next };
                }
            }
        });
    }
    let (mut tokens, mut start, mut state) = (Vec::new(), 0, After::Word);
    while start < letters.len() {
        let Step { length, found, next, .. } = best[start][state as usize];
        emit(&mut tokens, found, letters[start].bytes.start..letters[start + length - 1].bytes.end, state);
        (start, state) = (start + length, next);
    }
    tokens
}

/// Whether the letter at `at` goes on with an alphabetic word, a number or a word in katakana.
fn is_joined(letters: &[Letter], at: usize) -> bool {
    let (before, letter) = (&letters[at - 1], &letters[at]);
    let is_unbroken = matches!(letter.script, Script::Alphabet | Script::Digit | Script::Katakana);
    is_unbroken && before.script == letter.script && before.bytes.end == letter.bytes.start
}

/// Offers each word that begins at `start`. Of two with one length and cost, the earlier offer wins.
fn words_at<'a>(
    text: &str,
    letters: &[Letter],
    start: usize,
    vocabulary: &'a Vocabulary,
    offer: &mut dyn FnMut(usize, Match<'a>, After),
) {
    let rest = &letters[start..];
    let listed =
        |is_borrowed| vocabulary.words.prefixes(rest).filter(move |(_, entry)| entry.is_borrowed == is_borrowed);
    let entries = vocabulary.endings.prefixes(rest).chain(listed(false)).chain(vocabulary.inflected.prefixes(rest));
    for (length, entry) in entries.chain(listed(true)) {
        let next = match (entry.meaning.kind, entry.form) {
            (_, Form::Bound) => After::BoundStem,
            (Kind::Verb | Kind::Ending, _) => After::Verb,
            (Kind::Number, _) => After::Number,
            _ => After::Word,
        };
        offer(length, Match::Entry(entry), next);
    }
    if let Some((length, value)) = number_at(text, rest) {
        offer(length, Match::Number(value), After::Number);
    }
    let run = (start + 1..letters.len()).take_while(|&at| is_joined(letters, at)).count() + 1;
    let (kind, next) = match (rest[0].script, rest[0].folded) {
        (_, ',' | ':' | '…' | '—' | '–') => (Kind::Pause, After::Word),
        (_, '.' | '。' | '!' | '?' | ';') => (Kind::Break, After::Word),
        (Script::Other, _) => (Kind::Filler, After::Word),
        _ => (Kind::Open, After::OpenLetters),
    };
    if rest[0].folded == ' ' && start > 0 && letters[start - 1].script == Script::Digit {
        offer(1, Match::Mark(kind), After::Number);
    }
    offer(run, Match::Mark(kind), next);
}

/// The length and the value of the numeral that `letters` begin with.
fn number_at(text: &str, letters: &[Letter]) -> Option<(usize, f64)> {
    let letters = &letters[..letters.len().min(LONGEST_NUMBER)];
    let (start, end) = (letters[0].bytes.start, letters[letters.len() - 1].bytes.end);
    let (amount, after) = numerals::amount(&text[start..end]).filter(|(amount, _)| !amount.is_money)?;
    let length = letters.iter().take_while(|letter| letter.bytes.start < end - after.len()).count();
    // Folding takes a hyphen for a space, so the sign is looked for in the text.
    let mut before = text[..start].chars().rev().map(usual_width);
    let is_negative =
        matches!(before.next(), Some('-' | '−')) && !before.next().is_some_and(|c| c.is_ascii_alphanumeric());
    Some((length, if is_negative { -amount.value } else { amount.value }))
}

/// `None` if the word cannot follow in this state.
fn cost(found: Match, state: After, letters: &[Letter]) -> Option<u32> {
    let is_ending = matches!(found, Match::Entry(entry) if entry.meaning.kind == Kind::Ending);
    match state {
        After::Verb | After::BoundStem if is_ending => return Some(ENDING_COST),
        After::OpenLetters if is_ending => return Some(GUESSED_ENDING_COST),
        _ if is_ending || state == After::BoundStem => return None,
        _ => {}
    }
    let has_number = |meaning: &Meaning| state == After::Number || meaning.slots.amount.number.is_some();
    Some(match found {
        Match::Entry(Entry { meaning, .. }) => match meaning.kind {
            // Without a number, 度 and つ are parts of other words.
            Kind::Unit | Kind::Counter | Kind::Nth if !has_number(meaning) && letters[0].script != Script::Alphabet => {
                return None;
            }
            _ if meaning.class == Class::Deed => DEED_COST,
            Kind::Filler => FILLER_COST,
            _ if meaning.slots.verb == Some(Verb::Undeclared) => UNDECLARED_VERB_COST,
            _ => WORD_COST,
        },
        Match::Mark(Kind::Open) => OPEN_LETTER_COST * letters.len() as u32,
        Match::Mark(Kind::Filler) if letters[0].folded == ' ' => 1,
        Match::Mark(_) | Match::Number(_) => WORD_COST + 1,
    })
}

fn emit(tokens: &mut Vec<Token>, found: Match, bytes: Range<usize>, state: After) {
    let token = match found {
        Match::Entry(entry) => {
            let mut token = Token::of_entry(entry, bytes);
            if token.kind == Kind::Verb && token.class == Class::Plain && entry.form.may_be_noun() {
                token.class = Class::Bare;
            }
            token
        }
        Match::Number(value) => {
            let mut meaning = Meaning::of(Kind::Number);
            meaning.slots.amount.number = Some(value);
            Token::new(&meaning, bytes)
        }
        Match::Mark(kind) => Token::plain(kind, bytes),
    };
    match tokens.last_mut() {
        Some(verb) if token.kind == Kind::Ending => add_ending(verb, &token),
        Some(open) if token.kind == Kind::Open && state == After::OpenLetters => open.bytes.end = token.bytes.end,
        _ => tokens.push(token),
    }
}

fn add_ending(verb: &mut Token, ending: &Token) {
    if verb.kind == Kind::Open {
        (verb.kind, verb.slots.verb) = (Kind::Verb, Some(Verb::Undeclared));
    }
    verb.slots.add(&ending.slots);
    verb.bytes.end = ending.bytes.end;
    // 「消すんだ」 may explain, but 「消したいんだ」 is still a wish.
    if ending.force != Force::Unmarked && (verb.force, ending.force) != (Force::Wish, Force::Tentative) {
        verb.force = ending.force;
    }
    if verb.class != Class::Becoming || ending.class != Class::Plain {
        verb.class = ending.class;
    }
}

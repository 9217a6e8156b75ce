//! Splits a label into words, and weighs each by how much of the label it stands for.

use super::graph::{Graph, Role};
use super::inflections::{lemmas, words_at};
use crate::words::fold::{Letter, Script, letters, spell};

/// The rest of a long text does not name its object.
const MAX_LABEL_CHARS: usize = 120;

/// The only word besides fillers: "search" in "search button".
const SOLE_WORD: f32 = 0.95;
/// "Couch" in "two seat couch", and 保存 in 名前を付けて保存.
const HEAD: f32 = 0.8;
/// The verb that begins a command: "delete" in "delete photo".
const COMMAND: f32 = 0.8;
const MODIFIER: f32 = 0.5;
const FILLER: f32 = 0.3;
/// What brackets add: "food" in "toast (food)".
const REMARK: f32 = 0.3;
/// The shares of a known compound's weight that its last word and its others get. A trash can is hardly a can.
const COMPOUND_HEAD: f32 = 0.5;
const COMPOUND_MODIFIER: f32 = 0.25;
/// In a label of more words than this, each counts for less.
const SHORT_LABEL_WORDS: f32 = 3.0;

/// A word or compound of a label.
struct Term<'a> {
    letters: &'a [Letter],
    role: Role,
}

impl Term<'_> {
    fn has_content(&self) -> bool {
        !matches!(self.role, Role::Filler | Role::Preposition)
    }
}

/// The words of the graph that a label has, each with its weight.
pub fn weighted_words(graph: &Graph, folded: &str) -> Vec<(u32, f32)> {
    let end = folded.char_indices().nth(MAX_LABEL_CHARS).map_or(folded.len(), |(at, _)| at);
    let letters = letters(&folded[..end]);
    let bracket = letters.iter().skip(1).position(|letter| letter.folded == '(');
    let (name, remark) = letters.split_at(bracket.map_or(letters.len(), |at| at + 1));
    let name = terms(graph, name, usize::MAX);
    let remark = terms(graph, remark, usize::MAX);
    let remarked = remark.iter().filter(|term| term.has_content()).map(|term| (term, REMARK));

    let mut words = Vec::new();
    let mut add = |term: &Term, weight: f32| {
        words.extend(lemmas(graph, &spell(term.letters)).into_iter().map(|(word, share)| (word, share * weight)));
    };
    for (term, weight) in name.iter().zip(term_weights(&name)).chain(remarked) {
        add(term, weight);
        let parts = compound_parts(graph, term.letters);
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.has_content()) {
            let share = match (term.role, index + 1 == parts.len()) {
                (Role::Phrase, true) => HEAD,
                (Role::Phrase, false) => MODIFIER,
                (_, true) => COMPOUND_HEAD,
                (_, false) => COMPOUND_MODIFIER,
            };
            add(part, weight * share);
        }
    }
    words
}

/// Splits at the longest known words of up to `max_letters`. What is unknown stays together, and signs are dropped.
fn terms<'a>(graph: &Graph, mut letters: &'a [Letter], max_letters: usize) -> Vec<Term<'a>> {
    let mut terms = Vec::new();
    while let Some(first) = letters.first() {
        let known = words_at(graph, letters).into_iter().rfind(|&(length, _)| length <= max_letters);
        let (length, role) = match (known, first.script) {
            (Some((length, word)), _) if length > 1 || first.script != Script::Hiragana => (length, graph.role(word)),
            (_, Script::Alphabet) => (run_length(letters), Role::Plain),
            (_, Script::Digit) => (run_length(letters), Role::Filler),
            (_, Script::Kanji) => (1, Role::Plain),
            _ => {
                letters = &letters[1..];
                continue;
            }
        };
        let (term, rest) = letters.split_at(length);
        terms.push(Term { letters: term, role });
        letters = rest;
    }
    terms
}

/// How many letters have the script of the first.
fn run_length(letters: &[Letter]) -> usize {
    letters.iter().take_while(|letter| letter.script == letters[0].script).count()
}

/// The words of a compound, as of "coffee table" or 設定画面. Kana are not split, as any part of them spells some word.
fn compound_parts<'a>(graph: &Graph, letters: &'a [Letter]) -> Vec<Term<'a>> {
    let has_spaces = letters.iter().any(|letter| letter.folded == ' ');
    let has_kanji = letters.iter().any(|letter| letter.script == Script::Kanji);
    if has_spaces || (has_kanji && letters.len() > 2) { terms(graph, letters, letters.len() - 1) } else { Vec::new() }
}

fn term_weights(terms: &[Term]) -> Vec<f32> {
    let content: Vec<usize> = (0..terms.len()).filter(|&index| terms[index].has_content()).collect();
    let first = content.first().copied();
    let preposition = (first.unwrap_or(0)..terms.len()).find(|&index| terms[index].role == Role::Preposition);
    let head = content.iter().copied().rfind(|&index| preposition.is_none_or(|preposition| index < preposition));
    let dilution = (SHORT_LABEL_WORDS / content.len() as f32).sqrt().min(1.0);
    let weight = |(index, term): (usize, &Term)| match content.len() {
        _ if terms.len() == 1 => 1.0,
        0 => MODIFIER,
        _ if !term.has_content() => FILLER * dilution,
        1 => SOLE_WORD,
        _ if Some(index) == head => HEAD * dilution,
        _ if Some(index) == first && term.role == Role::Verb => COMMAND * dilution,
        _ => MODIFIER * dilution,
    };
    terms.iter().enumerate().map(weight).collect()
}

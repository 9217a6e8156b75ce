//! Splits a label into words, and weighs each by how much of the label it stands for.

use super::graph::{Graph, Role};
use super::inflections::{lemmas, words_at};
use crate::words::fold::{Letter, Script, letters, spell};

/// The rest of a long text does not name its object.
const MAX_LABEL_CHARS: usize = 120;

/// The only word of content: "search" in "search button".
const SOLE_WORD: f32 = 0.95;
/// "Couch" in "two seat couch", and 保存 in 名前を付けて保存.
const HEAD: f32 = 0.8;
/// The verb that begins a command: "delete" in "delete photo".
const COMMAND: f32 = 0.8;
/// What a particle or a preposition ties to the head: "cart" in "add to cart", and カート in カートに入れる.
const ARGUMENT: f32 = 0.7;
/// "Orange" in "orange juice".
const MODIFIER: f32 = 0.5;
/// "Button" in "search button".
const GENERIC: f32 = 0.3;
/// What brackets add: "food" in "toast (food)".
const REMARK: f32 = 0.3;
/// The shares of a known compound's weight that its last word and its others get. A trash can is hardly a can.
const COMPOUND_HEAD: f32 = 0.45;
const COMPOUND_MODIFIER: f32 = 0.25;
/// The share that kana keep next to kana that spell nothing. Such a word is mostly an accident, as ない is in ナイキ.
const BESIDE_UNKNOWN_KANA: f32 = 0.3;
/// The share that the words of a label such as "don't save" keep.
const NEGATED: f32 = 0.4;
/// In a label of more words than this, each counts for less.
const SHORT_LABEL_WORDS: f32 = 3.0;

/// A word or compound of a label.
struct Term<'a> {
    letters: &'a [Letter],
    /// None for a kana that is part of no known word.
    role: Option<Role>,
}

impl Term<'_> {
    fn has_content(&self) -> bool {
        matches!(self.role, Some(Role::Plain | Role::Verb | Role::Phrase))
    }

    fn is_kana(&self) -> bool {
        self.letters.iter().all(|letter| letter.script == Script::Hiragana)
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
                (Some(Role::Phrase), true) => HEAD,
                (Some(Role::Phrase), false) => MODIFIER,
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
        let (length, role) = match (known.map(|(length, word)| (length, graph.role(word))), first.script) {
            // A whole label of one kana is a word with a long vowel, such as キー.
            (Some((1, role)), Script::Hiragana) if role != Role::Filler && (!terms.is_empty() || letters.len() > 1) => {
                (1, None)
            }
            (Some((length, role)), _) => (length, Some(role)),
            (None, Script::Hiragana) => (1, None),
            (None, Script::Alphabet) => (run_length(letters), Some(Role::Plain)),
            (None, Script::Digit) => (run_length(letters), Some(Role::Filler)),
            (None, Script::Kanji) => (1, Some(Role::Plain)),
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
    let preposition = (first.unwrap_or(0)..terms.len()).find(|&index| terms[index].role == Some(Role::Preposition));
    let head = content.iter().copied().rfind(|&index| preposition.is_none_or(|preposition| index < preposition));
    let mut share = (SHORT_LABEL_WORDS / content.len() as f32).sqrt().min(1.0);
    if terms.iter().any(|term| term.role == Some(Role::Negation)) {
        share *= NEGATED;
    }

    let mut weights = Vec::with_capacity(terms.len());
    for (index, term) in terms.iter().enumerate() {
        let weight = match term.role {
            _ if terms.len() == 1 => 1.0,
            None | Some(Role::Filler | Role::Preposition | Role::Negation) => 0.0,
            Some(Role::Generic) if content.is_empty() => HEAD,
            Some(Role::Generic) => GENERIC,
            _ if content.len() == 1 => SOLE_WORD,
            _ if Some(index) == head => HEAD,
            Some(Role::Verb) if Some(index) == first => COMMAND,
            _ if terms.get(index + 1).is_some_and(Term::has_content) => MODIFIER,
            _ => ARGUMENT,
        };
        let neighbours = &terms[index.saturating_sub(1)..terms.len().min(index + 2)];
        let is_doubtful = term.is_kana() && neighbours.iter().any(|neighbour| neighbour.role.is_none());
        weights.push(weight * share * if is_doubtful { BESIDE_UNKNOWN_KANA } else { 1.0 });
    }
    weights
}

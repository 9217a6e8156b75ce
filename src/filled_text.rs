//! Text with its zero pronouns written out: 首相は訪米して、[首相が]方針を明らかにした。

use serde::Serialize;

use crate::anaphora::{Argument, Case, Exophor, Predicate, PredicateKind};
use crate::syntax::{Phrase, Sentence, Tree, Word};
use crate::{ErrorCode, Result};

/// The order of arguments that go in at one place.
const WORD_ORDER: [Case; 4] = [Case::Ga2, Case::Ga, Case::Ni, Case::Wo];

/// A text with what it omits put back.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FilledText {
    /// The tree's text, with each insertion in square brackets.
    pub text: String,
    /// In the order of the text.
    pub insertions: Vec<Insertion>,
}

/// One omitted argument of a verbal predicate.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Insertion {
    /// Where it goes, in UTF-16 units of the tree's text.
    pub at: usize,
    /// The antecedent with its particle, such as 首相が. An exophor is 私, あなた, 誰か or 何か, or a speaker's name.
    pub text: String,
    /// Its case.
    pub case: Case,
    /// The index of its predicate.
    pub predicate: usize,
}

impl Insertion {
    /// As it stands in the filled text.
    pub fn bracketed(&self) -> String {
        format!("[{}]", self.text)
    }
}

/// Writes out the omitted arguments of `predicates`, which were found in `tree`.
///
/// # Errors
///
/// `InvalidArgument` if a predicate's span does not end in a word of `tree`.
pub fn fill_omissions(tree: &Tree, predicates: &[Predicate]) -> Result<FilledText> {
    let places = tree.places();
    let mut insertions = Vec::new();
    for (index, predicate) in predicates.iter().enumerate() {
        let elsewhere = || ErrorCode::InvalidArgument.because(format!("predicates[{index}]: it is not in this tree"));
        let (sentence, phrase) = places.phrase_ending(predicate.predicate.end).ok_or_else(elsewhere)?;
        let sentence = &tree.sentences[sentence];
        let omitted =
            predicate.arguments.iter().filter(|argument| argument.omitted && predicate.kind == PredicateKind::Verbal);
        for (argument, noun) in omitted.filter_map(|argument| Some((argument, noun(argument)?))) {
            let word = next_word(sentence, sentence.bunsetsu_of(phrase), argument.case);
            let text = noun.replace(['\r', '\n'], "") + particle(argument.case);
            insertions
                .push((word.start_byte, Insertion { at: word.start, text, case: argument.case, predicate: index }));
        }
    }
    let rank = |case: Case| WORD_ORDER.iter().position(|&other| other == case);
    insertions.sort_by_key(|(byte, insertion)| (*byte, rank(insertion.case)));

    let mut text = String::new();
    let mut copied = 0;
    for (byte, insertion) in &insertions {
        text.extend([&tree.text[copied..*byte], &insertion.bracketed()]);
        copied = *byte;
    }
    text.push_str(&tree.text[copied..]);
    Ok(FilledText { text, insertions: insertions.into_iter().map(|(_, insertion)| insertion).collect() })
}

/// The word that an omitted argument goes before: a subject before its clause, an object before its verb.
fn next_word(sentence: &Sentence, predicate: usize, case: Case) -> &Word {
    let bunsetsu = match case {
        Case::Ga | Case::Ga2 => clause_start(sentence, predicate),
        Case::Wo | Case::Ni => predicate,
    };
    let words = sentence.words_of(&sentence.bunsetsu[bunsetsu]);
    if bunsetsu != predicate {
        return &words[0];
    }
    // It belongs inside a bracket that opens right at its verb.
    words.iter().find(|word| word.subpos != "括弧始").unwrap_or(&words[0])
}

fn particle(case: Case) -> &'static str {
    match case {
        Case::Ga => "が",
        Case::Wo => "を",
        Case::Ni => "に",
        Case::Ga2 => "は",
    }
}

fn noun(argument: &Argument) -> Option<&str> {
    let pronoun = argument.exophor.map(|exophor| match exophor {
        Exophor::Writer => "私",
        Exophor::Reader => "あなた",
        Exophor::Person => "誰か",
        Exophor::Thing => "何か",
    });
    argument.antecedent.as_ref().map(|span| span.text.as_str()).or(argument.speaker.as_deref()).or(pronoun)
}

/// The first bunsetsu of a predicate's own clause: its dependents back to a comma, a topic or another clause.
fn clause_start(sentence: &Sentence, predicate: usize) -> usize {
    let mut start = predicate;
    for index in (0..predicate).rev() {
        let bunsetsu = &sentence.bunsetsu[index];
        let is_inside = bunsetsu.head.is_some_and(|head| (start..=predicate).contains(&head));
        if !is_inside || bunsetsu.head == Some(predicate) && stands_apart(sentence, bunsetsu) {
            break;
        }
        start = index;
    }
    start
}

fn stands_apart(sentence: &Sentence, dependent: &Phrase) -> bool {
    let words = sentence.words_of(dependent);
    let last = &words[words.len() - 1];
    let is_clause = words.len() > 1 && words.iter().any(|word| matches!(word.pos.as_str(), "動詞" | "判定詞"))
        || last.pos == "動詞";
    is_clause || last.subpos == "読点" || last.pos == "接続詞" || last.lemma == "は"
}

//! Direct quotations and who speaks them.

use std::ops::Range;

use super::children::Children;
use super::phrase::{BasePhrase, ancestors};

/// Words between 「 and 」 that say something, unlike a title or a term.
pub struct Quotation {
    /// The phrase that names the speaker, if the sentence does.
    pub speaker: Option<usize>,
}

/// An opening bracket that is not closed within this many phrases was a stray one.
const MAX_LENGTH: usize = 600;

/// The first and last phrase of each quotation that ends in a sentence, inner ones first. `openings` keeps the brackets
/// that are still open, since a quotation may run over several lines.
pub fn find(phrases: &[BasePhrase], sentence: Range<usize>, openings: &mut Vec<usize>) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for last in sentence.clone() {
        let says_something = |first: usize| {
            let is_whole_line = (first, last + 1) == (sentence.start, sentence.end);
            phrases[last].inflects || phrases[last].ends_utterance() || first < sentence.start || is_whole_line
        };
        for word in phrases[last].words {
            match word.lemma.as_str() {
                "「" | "『" | "“" => openings.push(last),
                "」" | "』" | "”" => {
                    let opening = openings.pop().filter(|&first| last - first <= MAX_LENGTH || first >= sentence.start);
                    found.extend(opening.filter(|&first| says_something(first)).map(|first| (first, last)));
                }
                _ => {}
            }
        }
    }
    found
}

/// Parsers let a phrase depend on one beyond a full stop inside a quotation. This makes each quoted sentence whole,
/// and hangs it on the quotation's end. Every head of the sentence must lie to the right, or a cycle could form.
pub fn separate_sentences(phrases: &mut [BasePhrase], (first, last): (usize, usize)) {
    let mut end = last;
    for index in (first..last).rev() {
        let phrase = &mut phrases[index];
        if phrase.inflects && phrase.tail().last().is_some_and(|word| word.lemma == "。") {
            (phrase.head, end) = (Some(last), index);
        } else if end < last {
            phrase.head = phrase.head.map(|head| head.min(end));
        }
    }
}

/// Tells each phrase which of the `found` quotations holds it, and gives each quotation its speaker.
pub fn mark(phrases: &mut [BasePhrase], children: &Children, found: &[(usize, usize)]) -> Vec<Quotation> {
    let mut quotations = Vec::new();
    for (number, &(first, last)) in found.iter().enumerate() {
        quotations.push(Quotation { speaker: find_speaker(phrases, children, first, last) });
        for phrase in &mut phrases[first..=last] {
            phrase.quotation.get_or_insert(number);
        }
    }
    quotations
}

/// The subject of the verb of saying or, where newspapers drop that verb, the noun that ends the sentence: 「…」と監督。
fn find_speaker(phrases: &[BasePhrase], children: &Children, first: usize, last: usize) -> Option<usize> {
    if !phrases[last].has_function_word(&["と", "って"]) {
        return None;
    }
    let governor = ancestors(phrases, last).find(|&index| phrases[index].ends_bunsetsu)?;
    let phrase = &phrases[governor];
    if !phrase.inflects && phrase.head.is_none() && phrase.stem().subpos != "サ変名詞" {
        return Some(governor);
    }
    let is_subject = |&index: &usize| {
        let phrase = &phrases[index];
        !(first..=last).contains(&index) && phrase.is_noun() && matches!(phrase.particle, "は" | "が" | "も")
    };
    let mut clauses = std::iter::once(governor).chain(ancestors(phrases, governor));
    clauses.find_map(|clause| children[clause].iter().rev().copied().find(is_subject))
}

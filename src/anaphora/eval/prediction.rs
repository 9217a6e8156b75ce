//! A model's answers, moved onto the base phrases of the gold tree.

use std::collections::BTreeMap;

use crate::anaphora::Predicate;
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::report::ArgumentStructure;
use crate::syntax::{Span, Tree};

/// What a model says about one predicate.
#[derive(Debug, Clone, Default)]
pub struct Prediction {
    /// For each case, the answer and its probability.
    pub(in crate::anaphora) arguments: [Option<(Filler, f64)>; 4],
    /// The best subject within the sentence, and whether it was accepted.
    pub(in crate::anaphora) subject_in_sentence: Option<(usize, bool)>,
}

/// By the predicate's base phrase.
pub type Predictions = BTreeMap<usize, Prediction>;

impl From<&ArgumentStructure> for Prediction {
    fn from(structure: &ArgumentStructure) -> Self {
        let mut arguments = [None; 4];
        for choice in &structure.choices {
            arguments[choice.case as usize] = Some((choice.filler, choice.probability.into()));
        }
        let subject_in_sentence = structure.subject_in_sentence.map(|best| (best.phrase, best.is_accepted));
        Self { arguments, subject_in_sentence }
    }
}

/// Moves `predicates`, found in `tree`, onto `gold`. A span goes to the phrase that holds its last character. Parsers
/// differ in the white space that they keep, so only the other characters are counted.
pub fn align(gold: &Tree, tree: &Tree, predicates: &[Predicate]) -> Predictions {
    let (from, to) = (visible_offsets(&tree.text), visible_offsets(&gold.text));
    let starts: Vec<_> = Document::new(gold).phrases.iter().map(|phrase| phrase.words[0].start).collect();
    let phrase_of = |span: &Span| {
        let last = from.partition_point(|&offset| offset < span.end).checked_sub(1);
        let offset = last.and_then(|last| to.get(last)).copied().unwrap_or(0);
        starts.partition_point(|&start| start <= offset).saturating_sub(1)
    };
    let predictions = predicates.iter().map(|predicate| {
        let mut arguments = [None; 4];
        for argument in &predicate.arguments {
            let antecedent = argument.antecedent.as_ref().map(|span| Filler::Phrase(phrase_of(span)));
            let filler = antecedent.or(argument.exophor.map(Filler::Exophor));
            arguments[argument.case as usize] = filler.map(|filler| (filler, argument.probability));
        }
        let subject = predicate.subject_in_sentence.as_ref();
        let subject_in_sentence = subject.map(|subject| (phrase_of(&subject.antecedent), subject.accepted));
        (phrase_of(&predicate.predicate), Prediction { arguments, subject_in_sentence })
    });
    predictions.collect()
}

/// Where each character that is not white space begins, in UTF-16 units.
fn visible_offsets(text: &str) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut offset = 0;
    for character in text.chars() {
        if !character.is_whitespace() {
            offsets.push(offset);
        }
        offset += character.len_utf16();
    }
    offsets
}

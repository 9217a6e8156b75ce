//! The omitted arguments of verbal predicates, each with its place in the text.

use super::passage::Passage;
use super::placement;
use crate::anaphora::{Argument, Case, Exophor, Person, Predicate, PredicateKind};
use crate::{ErrorCode, Result};

pub struct Gap<'a> {
    /// An index into the caller's predicates.
    pub predicate: usize,
    /// The predicate's base phrase.
    pub phrase: usize,
    pub argument: &'a Argument,
    /// Where it would be written, in UTF-16 units.
    pub at: usize,
}

impl Gap<'_> {
    /// Answers that were stored without a `person` have only their exophor to tell.
    pub fn person(&self) -> Person {
        match (self.argument.person, self.argument.exophor) {
            (1, _) | (_, Some(Exophor::Writer)) => Person::Speaker,
            (2, _) | (_, Some(Exophor::Reader)) => Person::Hearer,
            _ => Person::Other,
        }
    }
}

/// In the order of `predicates`.
pub fn find<'a>(passage: &Passage, predicates: &'a [Predicate]) -> Result<Vec<Gap<'a>>> {
    let mut gaps = Vec::new();
    for (index, predicate) in predicates.iter().enumerate() {
        let elsewhere = || ErrorCode::InvalidArgument.because(format!("predicates[{index}]: it is not in this tree"));
        let phrase = passage.phrase_of(&predicate.predicate).ok_or_else(elsewhere)?;
        if predicate.kind != PredicateKind::Verbal {
            continue;
        }
        for argument in predicate.arguments.iter().filter(|argument| argument.omitted) {
            let at = placement::place(passage, phrase, argument.case);
            gaps.push(Gap { predicate: index, phrase, argument, at });
        }
    }
    Ok(gaps)
}

/// The rank of a case among arguments that go in at one place.
pub fn word_order(case: Case) -> u8 {
    match case {
        Case::Ga2 => 0,
        Case::Ga => 1,
        Case::Ni => 2,
        Case::Wo => 3,
    }
}

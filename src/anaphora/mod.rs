//! Zero anaphora: finds the predicates of a Japanese text and their arguments, spoken or not.

mod answers;

pub use answers::{
    AnaphoraOptions, Argument, Case, Exophor, Pattern, Predicate, PredicateKind, RunnerUp, Span, SubjectInSentence,
};

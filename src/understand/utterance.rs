//! The clauses of one utterance.

use super::{Actions, Argument, Case, Clause, Options, Query, Resolver, Span};
use crate::Result;
use crate::words::fold::letters;

/// The clauses of `text`. So far it reads one: an action's word, and then its object.
///
/// # Errors
///
/// Those of the resolver.
pub fn understand(text: &str, actions: &Actions, resolver: &dyn Resolver, options: &Options) -> Result<Vec<Clause>> {
    let letters = letters(text);
    let Some((length, action)) = actions.words.prefixes(&letters).last() else { return Ok(Vec::new()) };
    let (verb, rest) = text.split_at(letters[length - 1].bytes.end);
    let found = resolver.resolve(rest, &Query { now: options.now, ..Query::default() })?;
    let (ids, probability) = (found.candidates[0].ids.clone(), found.candidates[0].probability);
    let (role, case, candidates) = ("object".into(), Some(Case::Wo), found.candidates);
    let object = Argument { role, case, ids, probability, candidates, ..Argument::default() };
    let predicate = Span { text: verb.into(), start: 0, end: verb.encode_utf16().count() };
    let (action, unknown_words) = (Some(action.clone()), found.unknown_words);
    Ok(vec![Clause { predicate, action, forbidden: None, arguments: vec![object], unknown_words }])
}

//! Clauses for the Japanese verbs that no lexicon declares.
//!
//! The text `models` read the utterance after the dialogue's latest ones, as a `transcript`. A spoken argument is resolved
//! as an expression. For an omitted one, each of the scene's `referents` competes with "no object" on its `evidence`,
//! which is a list of weighted `cues`.

mod clauses;
mod cues;
mod evidence;
mod models;
mod posterior;
mod reading;
mod referents;
mod transcript;
mod words;

pub use models::{Answer, FoundArgument, FoundPredicate, TextModels};
#[cfg(not(target_arch = "wasm32"))]
pub use {cues::Cue, evidence::Omission};

use super::speech::Speech;
use super::{Actions, Clause, Options, Resolver, Span, understand};
use crate::Result;
use crate::words::fold::{Script, letters};

/// [`understand`], with a clause for each Japanese verb that is no declared action. Such a clause has no `action`, and
/// its roles are `subject`, `object` and `target`.
///
/// # Errors
///
/// Those of [`understand`] and of the models. `LimitExceeded` for very many verbs in a very large scene.
pub fn understand_with_models(
    text: &str,
    actions: &Actions,
    resolver: &dyn Resolver,
    models: &dyn TextModels,
    options: &Options,
) -> Result<Vec<Clause>> {
    let clauses = understand(text, actions, resolver, options)?;
    let is_japanese = letters(text).iter().any(|letter| matches!(letter.script, Script::Hiragana | Script::Kanji));
    let is_all_read = !clauses.is_empty() && clauses.iter().all(|one| is_declared(one) && one.unknown_words.is_empty());
    if !is_japanese || is_all_read {
        return Ok(clauses);
    }
    let is_new = |verb: &Span| !clauses.iter().any(|clause| is_declared(clause) && covers(clause, verb));
    let speech = Speech::new(text, actions, resolver, options)?;
    let reading::Reading { verbs, salience } = reading::read(&speech, models, &is_new)?;
    let (mut main, mut within_names) = (Vec::new(), Vec::new());
    for verb in verbs {
        let list = if verb.is_part_of_name { &mut within_names } else { &mut main };
        list.push(clauses::clause(verb, salience.as_deref()));
    }

    // 「さっき回したやつ」 stays a name, unless it is an argument of one of the verbs.
    let is_taken = |span: &Span| main.iter().any(|clause| covers(clause, span));
    let stays = |clause: &Clause| is_declared(clause) || (only_names(clause) && !spans_of(clause).any(is_taken));
    let mut merged: Vec<Clause> = clauses.iter().filter(|clause| stays(clause)).cloned().collect();
    within_names.retain(|verb| !merged.iter().any(|clause| covers(clause, &verb.predicate)));
    if main.is_empty() && within_names.is_empty() {
        return Ok(clauses);
    }
    merged.extend(main.into_iter().chain(within_names));
    merged.sort_by_key(|clause| clause.predicate.start);
    Ok(merged)
}

/// The omitted arguments of an utterance, each with its predicate, for fitting the cues' weights.
///
/// # Errors
///
/// Those of [`understand_with_models`].
#[cfg(not(target_arch = "wasm32"))]
pub fn omissions(
    text: &str,
    resolver: &dyn Resolver,
    models: &dyn TextModels,
    options: &Options,
) -> Result<Vec<(Span, Omission)>> {
    let (actions, mut all) = (Actions::default(), Vec::new());
    for verb in reading::read(&Speech::new(text, &actions, resolver, options)?, models, &|_| true)?.verbs {
        all.extend(verb.omitted.into_iter().map(|(omission, _)| (verb.predicate.clone(), omission)));
    }
    Ok(all)
}

fn is_declared(clause: &Clause) -> bool {
    clause.action.is_some() || clause.forbidden.is_some()
}

fn only_names(clause: &Clause) -> bool {
    clause.predicate.text.is_empty() && clause.unknown_words.is_empty()
}

fn covers(clause: &Clause, span: &Span) -> bool {
    spans_of(clause).any(|own| own.start < span.end && span.start < own.end)
}

fn spans_of(clause: &Clause) -> impl Iterator<Item = &Span> {
    clause.arguments.iter().filter_map(|argument| argument.span.as_ref()).chain([&clause.predicate])
}

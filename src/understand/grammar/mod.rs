//! From text to frames: words, then the rules of its language, then fragments, then clauses.

mod clauses;
mod english;
mod fragments;
mod halves;
mod japanese;
mod moods;
mod repairs;
mod rule;
mod segment;
#[cfg(all(test, feature = "scene"))]
mod tests;
mod token;
mod words;

use self::rule::Rule;
use self::token::Token;
use super::frame::Frame;
use super::lexicon::kind::Kind;
use super::speech::Speech;
use crate::Result;

/// What an utterance says, before any object is looked for.
pub fn read(speech: &Speech) -> Result<Vec<Frame>> {
    read_observed(speech, &mut |_, _| {})
}

fn read_observed(speech: &Speech, observe: &mut dyn FnMut(&Rule, &[Token])) -> Result<Vec<Frame>> {
    let words::Words { mut tokens, is_japanese, unknown } = words::words(speech)?;
    let tentative_stretches = if is_japanese { japanese::tentative_stretches } else { english::tentative_stretches };
    let tentative = tentative_stretches(speech.text, &tokens);
    tokens.retain(|token| token.kind != Kind::Filler);
    for rules in if is_japanese { japanese::PASSES } else { english::PASSES } {
        tokens = rule::apply(rules, tokens, speech.actions, observe);
    }
    let fragments = fragments::fragments(&tokens, &unknown, &tentative, speech, is_japanese);
    Ok(clauses::clauses(fragments, speech.actions, is_japanese))
}

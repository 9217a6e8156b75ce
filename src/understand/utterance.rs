//! The clauses of one utterance.

use super::clause::Clause;
use super::frame::Frame;
use super::grammar::read;
use super::ground::{Focus, ground};
use super::lexicon::Actions;
use super::options::Options;
use super::past::Past;
use super::plan::plan;
use super::report;
use super::resolver::Resolver;
use super::slots::Mood;
use super::speech::Speech;
use crate::Result;

/// What `text` asks for. "Again" and 「青も」 are completed from the dialogue's last utterances.
///
/// # Errors
///
/// [`ErrorCode::LimitExceeded`](crate::ErrorCode::LimitExceeded) if the text is too long, or a time is too far back.
/// [`ErrorCode::InvalidArgument`](crate::ErrorCode::InvalidArgument) if one of the option `words` is not in the text.
/// Unknown words are not errors.
pub fn understand(text: &str, actions: &Actions, resolver: &dyn Resolver, options: &Options) -> Result<Vec<Clause>> {
    let speech = Speech::new(text, actions, resolver, options)?;
    let frames = read(&speech)?;
    let looks_back = |frame: &Frame| {
        let slots = &frame.slots;
        slots.repeat.is_some() || slots.against.is_some() || (slots.has_amount() && !slots.has_full_verb())
    };
    let past = if frames.iter().any(looks_back) { past_of(&speech)? } else { Past::default() };
    let mut frames = plan(frames, &past, actions);
    frames.retain(is_clause);
    // Only a conversation can ask whether it was meant.
    for frame in frames.iter_mut().filter(|frame| frame.is_tentative && frame.is_order()) {
        frame.slots.mood = Mood::Report;
    }
    ground(&mut frames, &speech, Focus::default())?;
    Ok(frames.iter().map(|frame| report::clause(frame, actions)).collect())
}

/// Whether it is more than "no", or the "not red" of a correction.
fn is_clause(frame: &Frame) -> bool {
    let is_aside = frame.slots.mood == Mood::Denied && frame.wording.verb.is_none();
    let says_something = frame.slots.verb.is_some() || frame.object.is_some() || frame.has_details();
    !frame.unknown_words.is_empty() || (frame.remark.is_none() && !is_aside && says_something)
}

/// What the dialogue's last utterances asked for.
fn past_of(speech: &Speech) -> Result<Past> {
    let mut utterances = speech.resolver.moment(speech.options.now)?.utterances;
    // A caller may or may not have pushed this utterance already.
    if utterances.first().is_some_and(|latest| latest == speech.text) {
        utterances.remove(0);
    }
    let options = speech.options.without_words();
    let mut past = Past::default();
    for text in utterances.iter().rev() {
        let frames = plan(read(&Speech::new(text, speech.actions, speech.resolver, &options)?)?, &past, speech.actions);
        past.record(&frames, speech.actions);
        let is_doubtful = |frame: &Frame| frame.is_tentative || !frame.unknown_words.is_empty();
        if frames.iter().any(|frame| is_doubtful(frame) && frame.slots.has_full_verb()) {
            // It may have been an order, and "again" must not reach past it.
            past = Past::default();
        }
    }
    Ok(past)
}

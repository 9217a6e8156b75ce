//! 「違う」: takes back the last turn, and does it again as it was meant.

use super::obstacle::{Obstacle, Party};
use super::said::Said;
use super::state::{Open, State, Turn};
use crate::Result;
use crate::scene::Candidate;
use crate::understand::continuation::further;
use crate::understand::frame::{Frame, Name, Remark};
use crate::understand::lexicon::Actions;
use crate::understand::past::Past;
use crate::understand::plan::plan;
use crate::understand::reply::{Reply, ReplyKind};
use crate::understand::slots::{Against, Mood, Repeat};
use crate::understand::speech::Speech;

/// A bare "no" moves on to another object only if the words would mean it with this probability.
const LEAST_RUNNER_UP: f64 = 0.6;

/// Whether the utterance says that the last turn was wrong.
pub fn is_rejection(state: &State, said: &Said, speech: &Speech) -> Result<bool> {
    let Some(deed) = state.done.frames.last().filter(|_| state.done.can_take_back) else { return Ok(false) };
    if let Some(first) = said.orders().next() {
        let slots = &first.slots;
        // "No, a bit more" and "no, too far" go on from where it is, and an undo takes it back by itself.
        let goes_on = slots.repeat.is_some_and(|repeat| repeat != Repeat::Also)
            || matches!(slots.against, Some(Against::Back | Against::TooMuch));
        let is_aside = slots.action().is_some() && !speech.actions.needs_object(first);
        if goes_on || is_aside {
            return Ok(false);
        }
        if slots.against == Some(Against::Reverse) && slots.verb.is_none() && !first.has_details() {
            return Ok(true);
        }
    }
    if said.has(Remark::No) {
        return Ok(true);
    }
    for denied in said.denied() {
        if denies(denied, deed, speech)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether it is "not that one" or 「右じゃなくて」, said of what was just done.
fn denies(denied: &Frame, deed: &Frame, speech: &Speech) -> Result<bool> {
    let (said, done) = (&denied.slots, &deed.slots);
    if denied.has_details() {
        let is_same_way = (said.way.side.is_some() && said.way.side == done.way.side)
            || (said.way.place.is_some() && said.way.place == done.way.place)
            || (said.way.spin.is_some() && speech.actions.of(done).is_some_and(|action| action.turns()));
        return Ok(is_same_way || (said.has_amount() && said.amount.number == done.amount.number));
    }
    let Some(name) = &denied.object else { return Ok(true) };
    let found = speech.candidates(&name.text, name.time)?;
    let was_taken =
        |party: Party| party.of(deed).is_some_and(|taken| found.first().is_some_and(|best| best.ids == taken.ids()));
    Ok(name.looks_back || was_taken(Party::Object) || was_taken(Party::Landmark))
}

pub fn correct(state: &mut State, said: &Said, speech: &Speech) -> Result<Reply> {
    let mut frames = state.done.frames.clone();
    if said.orders().next().is_none() && said.frames.iter().any(|frame| frame.slots.mood == Mood::Forbidden) {
        // "No, don't turn it" wants nothing in its place.
        state.done.can_take_back = false;
        return Ok(Reply { kind: ReplyKind::Declined, takes_back: true, ..Reply::default() });
    }
    let mut orders = said.orders().cloned();
    let Some(mut first) = orders.next() else { return retry(state, frames, speech) };
    let index = corrected_index(&frames, &first, speech.actions);
    let deed = frames[index].clone();
    if first.only_names() && names_landmark(said, &deed, speech)? {
        first.landmark = first.object.take();
    }
    first.object.take_if(|name| name.looks_back);
    if let Some(name) = &mut first.object {
        name.rejected = deed.object.as_ref().map(|taken| taken.ids().to_vec()).unwrap_or_default();
    }
    let mut corrected = match speech.actions.of(&deed.slots) {
        Some(action) if first.slots.against.is_some() && first.object.is_none() => further(first, &deed, action),
        Some(action) if !first.slots.has_full_verb() && !action.takes(&first) => first,
        _ => deed.clone().amended(&first),
    };
    corrected.object = corrected.object.take().or(deed.object);
    frames
        .splice(index..=index, plan([corrected].into_iter().chain(orders).collect(), &Past::default(), speech.actions));
    state.attempt(Turn { frames, takes_back: true }, speech, None)
}

/// The frame that a correction is about: the one that named the object, or the last that has a use for it.
fn corrected_index(frames: &[Frame], correction: &Frame, actions: &Actions) -> usize {
    let is_about = |frame: &Frame| match correction.only_names() {
        true => frame.said_object().is_some_and(|name| !name.looks_back),
        false => actions.of(&frame.slots).is_some_and(|action| action.takes(correction)),
    };
    let first_of_all = correction.only_names().then_some(0);
    frames.iter().rposition(is_about).or(first_of_all).unwrap_or(frames.len() - 1)
}

/// Whether the utterance denies the landmark, as 「青じゃなくて緑」 does after 「赤を青の上に」.
fn names_landmark(said: &Said, deed: &Frame, speech: &Speech) -> Result<bool> {
    let denied = said.denied().find_map(|frame| frame.object.as_ref());
    let Some((denied, landmark)) = denied.zip(deed.landmark.as_ref()) else { return Ok(false) };
    let found = speech.candidates(&denied.text, denied.time)?;
    Ok(found.first().is_some_and(|best| best.ids == landmark.ids()))
}

/// After a bare "no", the likeliest other candidate of any name. Without one, it asks.
fn retry(state: &mut State, mut frames: Vec<Frame>, speech: &Speech) -> Result<Reply> {
    let mut best: Option<(f64, usize, Party, Vec<String>)> = None;
    for (index, frame) in frames.iter().enumerate() {
        for (party, other) in [(Party::Object, Party::Landmark), (Party::Landmark, Party::Object)] {
            let taken = other.of(frame).map_or(&[][..], Name::ids);
            let Some(name) = party.of(frame) else { continue };
            let Some((share, ids)) = runner_up(name, taken, speech)? else { continue };
            if best.as_ref().is_none_or(|(highest, ..)| share > *highest) {
                best = Some((share, index, party, ids));
            }
        }
    }
    let Some((_, index, party, ids)) = best else {
        let index =
            corrected_index(&frames, &Frame { object: Some(Name::default()), ..Frame::default() }, speech.actions);
        let obstacle = Obstacle::Which(Party::Object, Vec::new());
        state.done.can_take_back = false;
        let open = state.open.insert(Open { turn: Turn { frames, takes_back: false }, index, obstacle });
        return Ok(Reply { takes_back: true, ..open.question(speech.actions) });
    };
    if let Some(name) = party.slot(&mut frames[index]) {
        let wrong = name.ids().to_vec();
        name.rejected.extend(wrong);
        name.settle(&ids);
    }
    state.attempt(Turn { frames, takes_back: true }, speech, None)
}

/// What the name means without the objects that it was taken for, and that answer's share of the first one's probability.
fn runner_up(name: &Name, taken: &[String], speech: &Speech) -> Result<Option<(f64, Vec<String>)>> {
    let (Some(resolved), [_]) = (&name.resolved, name.ids()) else { return Ok(None) };
    let is_spent = |id: &String| name.ids().contains(id) || name.rejected.contains(id) || taken.contains(id);
    // Without the one on the right, "the big triangle on the right" is the other big one.
    let candidates = speech.resolve_among(name.expression(), |id| !is_spent(id))?;
    // A pronoun could have meant anything, but words that fit nothing else must not be stretched.
    let is_plausible = |next: &Candidate| name.text.is_empty() || name.is_pronoun || next.probability > LEAST_RUNNER_UP;
    Ok(candidates.into_iter().next().filter(|next| next.ids.len() == 1 && is_plausible(next)).map(|next| {
        let probability = resolved.iter().find(|first| first.ids == next.ids).map_or(0.0, |first| first.probability);
        (probability / resolved.first().map_or(1.0, |best| best.probability), next.ids)
    }))
}

//! Takes an utterance as the answer to the open question, if it is one.

use super::obstacle::{Obstacle, Party};
use super::said::Said;
use super::state::{Open, State, Turn, reply};
use crate::Result;
use crate::scene::Candidate;
use crate::understand::frame::{Frame, Name, Remark};
use crate::understand::lexicon::action::PLACE;
use crate::understand::past::Past;
use crate::understand::plan::plan;
use crate::understand::reply::{Reply, ReplyKind};
use crate::understand::slots::{Against, CENTER, Mood, Repeat, Verb, Way};
use crate::understand::speech::Speech;

/// `None` if the utterance is about something else.
pub fn answer(state: &mut State, open: &Open, said: &Said, speech: &Speech) -> Result<Option<Reply>> {
    let Some(asked) = open.turn.frames.get(open.index) else { return Ok(None) };
    let is_question = open.obstacle != Obstacle::Stalled;
    let is_waiting = asked.is_order() && asked.slots.action().is_some();
    let orders: Vec<&Frame> = said.orders().collect();
    let is_new_order = orders.iter().any(|frame| frame.slots.action().is_some() && frame.object.is_some());
    if said.has_unknown_words() && is_question && !is_new_order {
        state.open = Some(open.clone());
        return Ok(Some(Reply { clauses: Vec::new(), ..reply(ReplyKind::Unknown, &said.frames, speech.actions) }));
    }
    match orders[..] {
        [] => without_order(state, open, said, speech),
        [only]
            if only.is_undo() && (is_question || (is_waiting && only.slots.against == Some(Against::Withdrawal))) =>
        {
            Ok(Some(Reply { kind: ReplyKind::Declined, ..Reply::default() }))
        }
        [only] if open.obstacle.party().is_some() && names_objects(only, &open.obstacle) => {
            choose_by_name(state, open, only, speech).map(Some)
        }
        [first, ..] if is_waiting => {
            let Some(amended) = amended(asked, first, &open.obstacle, said.has(Remark::No), speech) else {
                return Ok(None);
            };
            let mut turn = open.turn.clone();
            let added = [amended].into_iter().chain(orders[1..].iter().map(|&frame| frame.clone()));
            turn.frames.splice(open.index..=open.index, plan(added.collect(), &Past::default(), speech.actions));
            state.attempt(turn, speech, None).map(Some)
        }
        _ => Ok(None),
    }
}

/// "Yes", "no", "either" or "not the red one".
fn without_order(state: &mut State, open: &Open, said: &Said, speech: &Speech) -> Result<Option<Reply>> {
    let options = open.obstacle.options();
    if let Some((party, first)) = open.obstacle.party().zip(options.first()) {
        if said.has(Remark::Any) {
            return choose(state, open, party, &first.ids, speech).map(Some);
        }
        if let Some(denied) = said.denied().find_map(|frame| frame.object.as_ref()) {
            let wrong = among(&denied.text, options, speech)?;
            let mut rest = options.iter().filter(|option| wrong.first().is_none_or(|wrong| wrong.ids != option.ids));
            if let (Some(only), None) = (rest.next(), rest.next()) {
                return choose(state, open, party, &only.ids, speech).map(Some);
            }
        }
    }
    if said.has(Remark::No) || said.frames.iter().any(|frame| frame.slots.mood == Mood::Forbidden) {
        // The talk is still about the same object.
        state.open = Some(Open { obstacle: Obstacle::Stalled, ..open.clone() });
        return Ok(Some(Reply { kind: ReplyKind::Declined, ..Reply::default() }));
    }
    if open.obstacle == Obstacle::Offered && said.has(Remark::Yes) && said.frames.is_empty() {
        return state.attempt(accepted(open.turn.clone()), speech, None).map(Some);
    }
    state.open = Some(open.clone());
    Ok((open.obstacle != Obstacle::Stalled).then(|| open.question(speech.actions)))
}

/// What `text` means if it is about the options.
fn among(text: &str, options: &[Candidate], speech: &Speech) -> Result<Vec<Candidate>> {
    speech.resolve_among(text, |id| options.iter().any(|option| option.ids.contains(id)))
}

fn accepted(mut turn: Turn) -> Turn {
    for frame in &mut turn.frames {
        frame.accept();
    }
    turn
}

/// Among options, a bare 「右」 or "next to the square" names an object too.
fn names_objects(frame: &Frame, obstacle: &Obstacle) -> bool {
    let slots = &frame.slots;
    let is_idle = !slots.has_full_verb() && !slots.has_amount() && slots.against.is_none() && slots.implied.is_none();
    let is_location = slots.way.spin.is_none() && slots.way.place.as_ref().is_none_or(|place| place == CENTER);
    let picks_by_place = !obstacle.options().is_empty() && slots.repeat.is_none() && is_location;
    // "Which is the red one?" asks back.
    let is_idle = is_idle && slots.verb != Some(Verb::Attend);
    is_idle && if frame.object.is_some() { !frame.has_details() } else { picks_by_place }
}

fn choose_by_name(state: &mut State, open: &Open, frame: &Frame, speech: &Speech) -> Result<Reply> {
    let party = open.obstacle.party().unwrap_or(Party::Object);
    let text = frame.object.as_ref().map_or(speech.text, |name| &name.text);
    let mut candidates = among(text, open.obstacle.options(), speech)?;
    if candidates.is_empty() {
        let time = frame.object.as_ref().and_then(|name| name.time);
        candidates = speech.candidates(text, time)?;
    }
    let is_found = candidates.first().is_some_and(|best| !best.ids.is_empty());
    if !is_found && !open.obstacle.options().is_empty() {
        return Ok(state.open.insert(open.clone()).question(speech.actions));
    }
    let mut turn = open.turn.clone();
    let name = party.slot(&mut turn.frames[open.index]).get_or_insert_default();
    if !is_found || name.span.is_none() {
        (name.text, name.span) = (text.into(), frame.object.as_ref().and_then(|name| name.span.clone()));
    }
    *name = Name { text: name.text.clone(), span: name.span.clone(), resolved: Some(candidates), ..Name::default() };
    state.attempt(turn, speech, None)
}

/// Goes on with `ids` as that name of the open frame.
pub fn choose(state: &mut State, open: &Open, party: Party, ids: &[String], speech: &Speech) -> Result<Reply> {
    let mut turn = open.turn.clone();
    if let Some(frame) = turn.frames.get_mut(open.index) {
        party.slot(frame).get_or_insert_with(Name::default).settle(ids);
    }
    state.attempt(turn, speech, None)
}

/// The waiting frame as `said` completes or corrects it. `None` if that is an order of its own.
fn amended(asked: &Frame, said: &Frame, obstacle: &Obstacle, is_correction: bool, speech: &Speech) -> Option<Frame> {
    let action = speech.actions.of(&asked.slots)?;
    let (mut asked, mut said) = (asked.clone(), said.clone());
    asked.accept();
    let is_missing = matches!(obstacle, Obstacle::Missing(_));
    if said.only_names() && *obstacle == Obstacle::Missing(PLACE.into()) && !is_correction {
        said.landmark = said.object.take();
        // "Between the green one" waits for a second.
        if let (Some(first), Some(second)) = (&asked.landmark, &mut said.landmark) {
            second.text = format!("{} & {}", first.text, second.text);
        }
    }
    let has_own_object = said.object.as_ref().is_some_and(|name| !name.looks_back);
    let is_other_action = said.slots.has_full_verb() && said.slots.verb != asked.slots.verb;
    let is_relative = said.slots.repeat >= Some(Repeat::Again) || said.slots.against.is_some();
    if is_other_action || is_relative || (has_own_object && !(said.only_names() && is_correction)) {
        return None;
    }
    // After a turn was refused, 「もう少し右」 is a move.
    let stands_alone = speech.actions.inferred(&said).is_some_and(|own| own.name != action.name && action.turns());
    let replaces =
        !stands_alone && ((said.slots.has_amount() && asked.slots.has_amount()) || (said.has_way() && asked.has_way()));
    if !(is_missing || is_correction || replaces || said.slots.has_full_verb()) || !action.takes(&said) {
        return None;
    }
    if is_missing && said.has_way() && asked.slots.way.place.is_some() {
        asked.slots.way = Way::default();
    }
    said.object.take_if(|name| name.looks_back);
    Some(asked.amended(&said))
}

//! Gives each frame its action: the verb's, the one before it, or the one that its other words call for.

use super::clause::Amount;
use super::continuation::{continued, reverse};
use super::frame::{Frame, Name};
use super::lexicon::Actions;
use super::lexicon::action::{Action, DIRECTION, OBJECT, PLACE, ROTATION};
use super::past::Past;
use super::slots::{Verb, Way};

/// `past` is what "again" and 「青も」 take up, unless an earlier frame has done something.
pub fn plan(frames: Vec<Frame>, past: &Past, actions: &Actions) -> Vec<Frame> {
    let mut planned: Vec<Frame> = Vec::new();
    for mut frame in frames {
        if let Some(means) = planned.pop_if(|last| is_means(last, &frame, actions)) {
            frame.object = means.object;
            frame.unknown_words.extend(means.unknown_words);
            frame.is_tentative |= means.is_tentative;
        }
        let own = planned.last().filter(|last| last.is_order() && actions.needs_object(last));
        let before = own.map_or_else(|| past.taken_up_by(&frame), std::slice::from_ref);
        let completed = if frame.remark.is_some() { vec![frame] } else { continued(frame, before, actions) };
        for frame in completed {
            assign(frame, actions, &mut planned);
        }
    }
    planned
}

/// In 「動かして青にくっつけて」 and 「回して逆さにして」, the first verb only says how the second is done.
fn is_means(first: &Frame, second: &Frame, actions: &Actions) -> bool {
    let Some(action) = actions.of(&first.slots).filter(|_| first.is_order() && !first.has_details()) else {
        return false;
    };
    let has_same_object = second.object.as_ref().is_none_or(|name| name.looks_back);
    let is_result = match action.turns() {
        true => second.slots.implied.is_some() && !second.slots.has_full_verb(),
        false => {
            action.requires(PLACE) && second.has_way() && actions.of(&second.slots).is_none_or(|own| own.has(PLACE))
        }
    };
    has_same_object && second.is_order() && is_result
}

/// Adds the frame with its action, or as two if it asks for two things: "put it upside down on the square".
fn assign(mut frame: Frame, actions: &Actions, planned: &mut Vec<Frame>) {
    let (has_destination, way) = (frame.has_destination(), &mut frame.slots.way);
    // 「右に寄せて」 goes toward nothing but the right.
    if way.is_gradual() && way.side.is_some() && !has_destination {
        way.is_extreme &= way.is_relation_weak;
        (way.relation, way.is_relation_weak) = (None, false);
    }
    let verb = actions.of(&frame.slots);
    if frame.remark.is_some() || frame.slots.verb == Some(Verb::Undeclared) {
        return planned.push(frame);
    }
    if let Some(action) = sole_action(&frame, verb, actions) {
        frame.set_action(&action.name);
        if frame.slots.against.is_some() && action.has(ROTATION) && !frame.has_way() {
            reverse(&mut frame.slots.way, action);
        }
        return planned.push(without_unused_parts(frame, action));
    }
    if let Some((first, second)) = split(&frame, verb, actions) {
        planned.extend([first, second]);
        return;
    }
    planned.push(match verb {
        Some(action) => without_unused_parts(frame, action),
        None => frame,
    });
}

/// The one action that does all that the frame says.
fn sole_action<'a>(frame: &Frame, verb: Option<&'a Action>, actions: &'a Actions) -> Option<&'a Action> {
    let Some(verb) = verb else { return actions.inferred(frame) };
    let other = actions.inferred(frame).filter(|_| verb.has_details());
    if frame.slots.implied.is_none() {
        // "Move it clockwise" is a turn.
        let is_turn = frame.slots.way.spin.is_some() || (frame.slots.has_angle() && !frame.has_way());
        return Some(verb).filter(|verb| verb.takes(frame)).or(other.filter(|_| is_turn));
    }
    // "Flip it vertically" is a flip, but "turn it sideways" and "put the long side down" only say how it is to lie.
    let has_place = frame.has_destination() || frame.slots.way.relation.is_some();
    let has_use = !frame.slots.values.is_empty() && (has_place || !verb.has(PLACE));
    let own = Some(verb).filter(|verb| verb.takes(frame));
    // 「くるっと裏返して」 and "move it horizontally" only say how the verb is done.
    let is_manner = !frame.has_way() && (frame.slots.values.is_empty() || verb.has(PLACE) && verb.has(DIRECTION));
    match (has_use, is_manner) {
        (true, _) => own.or(other.filter(|_| !verb.has(PLACE))),
        (_, true) => own.or(other),
        _ => other.or(own),
    }
}

/// The frame as a change of how the object lies, and then of where it is.
fn split(frame: &Frame, verb: Option<&Action>, actions: &Actions) -> Option<(Frame, Frame)> {
    let (mut turning, mut moving) = (frame.clone(), frame.clone());
    let spin = moving.slots.way.spin.take();
    (turning.slots.way, turning.landmark) = (Way { spin, ..Way::default() }, None);
    (moving.slots.values, moving.slots.implied) = (Vec::new(), None);
    moving.unknown_words.clear();
    if frame.slots.has_angle() || verb.is_some_and(Action::turns) {
        moving.slots.amount = Amount::default();
    } else {
        turning.slots.amount = Amount::default();
    }
    moving.object = frame.object.as_ref().map(|_| Name::default());
    let verb_moves = verb.is_some_and(|verb| verb.has(PLACE));
    if verb.is_some_and(|verb| !verb.has_details()) || !moving.has_way() {
        return None;
    }
    let first = sole_action(&turning, verb.filter(|_| !verb_moves), actions)?;
    let second = sole_action(&moving, verb.filter(|_| verb_moves), actions)?;
    turning.set_action(&first.name);
    moving.set_action(&second.name);
    Some((turning, moving))
}

/// Words that the action has no role for count as unknown, since they may have changed what was meant.
fn without_unused_parts(mut frame: Frame, action: &Action) -> Frame {
    let mut unused = Vec::new();
    if frame.object.is_none() && action.has(OBJECT) && !action.takes_landmark() && frame.slots.way == Way::default() {
        frame.object = frame.landmark.take();
    }
    if !action.takes_way(&frame) {
        unused.extend([frame.landmark.take().and_then(|name| name.span), frame.wording.way.take()]);
        frame.slots.way = Way::default();
    }
    if !action.takes_amount(&frame) {
        unused.push(frame.wording.amount.take());
        frame.slots.amount = Amount::default();
    }
    if !action.takes_values(&frame) {
        unused.push(frame.wording.value.take());
        frame.slots.values.retain(|(role, _)| action.has(role));
    }
    if !action.has(OBJECT) {
        unused.push(frame.object.take().filter(|name| !name.is_pronoun).and_then(|name| name.span));
    }
    frame.unknown_words.extend(unused.into_iter().flatten().map(|span| span.text));
    frame
}

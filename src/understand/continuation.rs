//! Completes a frame from what was done before it.

use super::clause::{Amount, Relation, Size, Spin};
use super::frame::{Frame, Wording};
use super::lexicon::Actions;
use super::lexicon::action::{AMOUNT, Action, DIRECTION, PLACE, ROTATION};
use super::slots::{Against, Repeat, Slots, UNDO, Way, opposite};

/// Completes 「もう少し」, "again", "the other way" or 「青も」 from what was done before.
pub fn continued(mut frame: Frame, before: &[Frame], actions: &Actions) -> Vec<Frame> {
    let slots = &mut frame.slots;
    if slots.against == Some(Against::TooMuch) {
        slots.amount.size = slots.amount.size.or(Some(Size::Little));
        slots.way.side = slots.way.side.map(opposite);
        slots.against = slots.way.side.is_none().then_some(Against::Back);
    }
    let own_action = actions.of(&frame.slots);
    let is_bare_back = frame.slots.against == Some(Against::Back) && !frame.has_details();
    if let Some(undo) = actions.get(UNDO).filter(|_| is_bare_back && !own_action.is_some_and(Action::turns)) {
        frame.slots.against = None;
        frame.set_action(&undo.name);
        return vec![frame];
    }
    let Some((last, action)) = before.last().and_then(|last| Some((last, actions.of(&last.slots)?))) else {
        return vec![frame];
    };
    let slots = &frame.slots;
    let is_verbless = !slots.has_full_verb() && slots.implied.is_none();
    if slots.repeat >= Some(Repeat::Again) && is_verbless && slots.against.is_none() && !frame.has_details() {
        return repeated(frame, before);
    }
    if slots.way == (Way { is_edge: true, ..Way::default() }) && frame.landmark.is_none() && !action.turns() {
        // "All the way" goes on to the same side.
        frame.slots.way.side = last.slots.way.side;
        return vec![frame];
    }
    if frame.has_way() || !slots.values.is_empty() || slots.implied.is_some() {
        // 「青も左に」 or 「左に2回」 after a turn to the left is a turn too.
        let is_more_turns = action.turns() && slots.amount.unit.as_deref() == Some("time");
        let is_parallel =
            (is_more_turns || (slots.repeat == Some(Repeat::Also) && last.has_way())) && action.takes(&frame);
        if is_verbless && is_parallel {
            frame.set_action(&action.name);
        }
        return vec![frame];
    }
    let goes_on = slots.repeat.is_some() || slots.against.is_some() || (is_verbless && slots.has_amount());
    let is_same_kind = own_action.map_or(is_verbless, |own| {
        own.name == action.name || (own.requires(DIRECTION) && own.has(PLACE) && action.has(PLACE) && last.has_way())
    });
    vec![if goes_on && is_same_kind { further(frame, last, action) } else { frame }]
}

/// All of `before` once more. The frame's object, if it has one, is that of each.
fn repeated(frame: Frame, before: &[Frame]) -> Vec<Frame> {
    let wording = Wording { gap: frame.wording.gap, ..Wording::default() };
    let mut frames: Vec<Frame> = before.iter().map(|deed| Frame { wording: wording.clone(), ..deed.lent() }).collect();
    frames[0].add(frame);
    frames
}

/// More or less of what `last` did, or the frame as it is if that action has no more or less.
pub fn further(frame: Frame, last: &Frame, action: &Action) -> Frame {
    let Slots { repeat, against, .. } = frame.slots;
    let is_graded = action.has(AMOUNT) || action.turns();
    let is_whole = repeat >= Some(Repeat::Again) && against.is_none();
    let can_reverse = action.turns() || last.has_way();
    if !action.takes_amount(&frame)
        || !(is_graded || is_whole || against.is_some())
        || (against.is_some() && !can_reverse)
    {
        return frame;
    }
    let mut basis = last.lent();
    if last.is_placing() && !is_whole && against != Some(Against::Reverse) {
        // After it was put somewhere, more of that is a move to the same side.
        let way = Way { side: last.slots.way.side, ..Way::default() };
        let verb = last.slots.verb.clone().filter(|_| way.side.is_none() || action.has(DIRECTION));
        basis = Frame { slots: Slots { verb, way, ..Slots::default() }, ..Frame::default() };
    }
    basis.slots.verb = frame.slots.verb.clone().filter(|_| frame.slots.has_full_verb()).or(basis.slots.verb);
    if frame.slots.has_amount() {
        basis.slots.amount = Amount::default();
    }
    basis.wording.gap = frame.wording.gap;
    basis.add(frame);
    if basis.slots.against.take().is_some() {
        reverse(&mut basis.slots.way, action);
    }
    basis
}

/// A turn with no way was clockwise.
pub fn reverse(way: &mut Way, action: &Action) {
    if action.has(ROTATION) || way.spin.is_some() {
        let was_clockwise = way.spin.map_or(way.side.is_none_or(|[x, _]| x >= 0), |spin| spin == Spin::Clockwise);
        (way.side, way.spin) = (None, Some(if was_clockwise { Spin::Anticlockwise } else { Spin::Clockwise }));
        return;
    }
    (way.side, way.is_edge) = (way.side.map(opposite), way.is_edge && way.side.is_some());
    way.relation = match way.relation {
        Some(Relation::Toward) => Some(Relation::Away),
        Some(Relation::Away) => Some(Relation::Toward),
        other => other,
    };
}

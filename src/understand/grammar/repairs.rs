//! A speaker's own corrections within an utterance: 「赤を右じゃなくて左に」, "left, no, right", "delete it, no, wait".

use crate::understand::frame::{Frame, Name, Remark};
use crate::understand::slots::{Against, Mood, opposite};

pub fn repaired(frames: Vec<Frame>) -> Vec<Frame> {
    let mut all: Vec<Frame> = Vec::new();
    for frame in frames {
        add(&mut all, frame);
    }
    match &mut all[..] {
        // 「赤は違う」
        [.., named, last] if named.is_bare_name() && is_no(last) => named.slots.mood = Mood::Denied,
        [earlier @ .., last] if earlier.last().is_some_and(is_request) && (is_no(last) || is_withdrawal(last)) => {
            // It cannot be told how far back "never mind" reaches.
            for frame in earlier.iter_mut().filter(|frame| is_request(frame)) {
                frame.slots.mood = Mood::Forbidden;
            }
            all.pop();
        }
        _ => {}
    }
    all
}

fn add(all: &mut Vec<Frame>, mut frame: Frame) {
    match &mut all[..] {
        [.., last] if is_no(last) && is_no(&frame) => return,
        // "Delete it. No, don't."
        [.., earlier, last] if is_no(last) && earlier.is_order() && frame.slots.mood == Mood::Forbidden => {
            earlier.slots.mood = Mood::Forbidden;
            all.pop();
            if is_withdrawal(&frame) {
                return;
            }
        }
        [.., earlier, last] if is_no(last) && is_request(earlier) && frame.is_undo() => return,
        _ if !frame.is_order() => {}
        [.., earlier, last] if is_no(last) && earlier.is_order() => {
            frame = std::mem::take(earlier).amended(&frame);
            all.truncate(all.len() - 2);
        }
        // 「左に、あ、右に動かして」
        [.., last] if is_contrary(last, &frame) => {
            frame = std::mem::take(last).amended(&frame);
            all.pop();
        }
        // 「回しすぎた、少し戻して」 asks only once.
        [.., last] if is_complaint(last, &frame) => {
            frame.object = last.object.take().filter(|_| !frame.is_undo()).or(frame.object);
            frame.unknown_words.append(&mut last.unknown_words);
            all.pop();
        }
        // What comes in place of the denied words keeps the others.
        [.., last] if last.slots.mood == Mood::Denied && !last.only_names() => {
            frame.object = frame.object.take().or_else(|| last.object.as_ref().map(Name::inherited));
            if last.slots.verb.is_none() && frame.slots.way.side.is_some() && frame.landmark.is_none() {
                frame.landmark.clone_from(&last.landmark);
            }
        }
        _ => {}
    }
    all.push(frame);
}

/// Whether `earlier` only says what is wrong, and `later` what to do about it.
fn is_complaint(earlier: &Frame, later: &Frame) -> bool {
    let is_wrong_way = earlier.slots.against == Some(Against::Reverse) && earlier.slots.verb.is_none();
    let is_wrong = earlier.slots.against == Some(Against::TooMuch)
        || (is_wrong_way && earlier.object.is_some() && later.slots.has_full_verb());
    is_wrong && later.object.as_ref().is_none_or(|name| name.looks_back)
}

fn is_no(frame: &Frame) -> bool {
    frame.remark == Some(Remark::No)
}

/// Whether it asks for something new to be done.
fn is_request(frame: &Frame) -> bool {
    frame.is_order()
        && (frame.slots.has_full_verb() || frame.has_details())
        && !frame.is_undo()
        && frame.slots.against.is_none()
}

/// Whether it is a bare "don't" or "never mind".
fn is_withdrawal(frame: &Frame) -> bool {
    let is_negation = frame.slots.mood == Mood::Forbidden && frame.slots.verb.is_none();
    (is_negation && frame.object.is_none() && !frame.has_details()) || frame.is_undo()
}

/// Whether `later` turns round the side of an order that has not got to its verb.
fn is_contrary(earlier: &Frame, later: &Frame) -> bool {
    let is_opposite = earlier.slots.way.side.is_some_and(|side| later.slots.way.side == Some(opposite(side)));
    let is_measured = earlier.slots.has_amount() && later.slots.has_amount();
    let is_unfinished = earlier.is_order() && earlier.slots.verb.is_none() && earlier.slots.against.is_none();
    is_opposite && is_unfinished && later.object.is_none() && !is_measured
}

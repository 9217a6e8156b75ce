//! Puts fragments together as clauses: one for each thing to do.

use super::fragments::{Fragment, agree};
use crate::understand::frame::{Frame, Name, Remark};
use crate::understand::lexicon::Actions;
use crate::understand::lexicon::action::{DIRECTION, PLACE};
use crate::understand::lexicon::meaning::Kind;
use crate::understand::slots::{Against, Mood, Repeat, Verb};

pub fn clauses(mut fragments: Vec<Fragment>, actions: &Actions, is_japanese: bool) -> Vec<Frame> {
    let mut frames = Vec::new();
    if !is_japanese {
        spread_negation(&mut fragments);
    }
    let mut rest = fragments.into_iter().peekable();
    while let Some(first) = rest.next() {
        let mut sentence = vec![first];
        while let Some(next) = rest.next_if(|next| next.joint != Some(Kind::Break)) {
            join(&mut sentence, next, actions);
        }
        let mut sentence: Vec<Frame> = sentence.into_iter().map(|fragment| fragment.frame).collect();
        share_verbs(&mut sentence, is_japanese);
        frames.append(&mut sentence);
    }
    // "Turn the red one, then the blue one" ends without its verb.
    if let [.., before, last] = &mut frames[..]
        && last.only_names()
        && last.slots.verb.is_none()
        && before.slots.action().is_some()
        && before.object.is_some()
        && before.is_order()
    {
        last.slots.repeat = Some(Repeat::Also);
    }
    repaired(frames)
}

/// "Don't turn or move it" forbids both, and so does "don't, er, move it". "Don't turn it, move it" does not.
fn spread_negation(fragments: &mut [Fragment]) {
    for at in 1..fragments.len() {
        let (last, next) = (&fragments[at - 1], &fragments[at]);
        let is_complete = last.frame.slots.has_full_verb() && (last.frame.object.is_some() || last.frame.has_details());
        let is_listed = || fragments.get(at + 1).is_some_and(|later| later.joint == Some(Kind::Or));
        let reaches = match next.joint {
            Some(Kind::Break) => false,
            Some(Kind::Pause) => !is_complete || is_listed(),
            _ => true,
        };
        if last.has_dont && reaches && next.frame.remark.is_none() {
            (fragments[at].frame.slots.mood, fragments[at].has_dont) = (Mood::Forbidden, true);
        }
    }
}

/// Adds a fragment to the clause that it completes, as in 「回して、90度」 and "the square, up a bit", or else begins one.
fn join(sentence: &mut Vec<Fragment>, next: Fragment, actions: &Actions) {
    // "Move it not left but right" goes on past what it denies.
    let is_aside =
        |fragment: &Fragment| fragment.frame.slots.mood == Mood::Denied && fragment.frame.slots.verb.is_none();
    let skipped = usize::from(sentence.last().is_some_and(is_aside) && !is_aside(&next));
    let last = sentence.len().checked_sub(1 + skipped).map(|at| &mut sentence[at]);
    let is_stray =
        next.joint.is_none() && next.frame.only_names() && next.frame.slots.verb.is_none() && next.frame.is_order();
    match last {
        Some(last) if completes(last, &next, actions) => last.frame.add(next.frame),
        // A further name with no word to join it, as in "turn it so it's a square", is no second object.
        Some(last) if is_stray && last.frame.is_order() && !last.frame.only_names() => {
            last.frame.unknown_words.extend(next.frame.object.map(|name| name.text));
        }
        _ => sentence.push(next),
    }
}

fn completes(earlier: &Fragment, later: &Fragment, actions: &Actions) -> bool {
    let (first, second) = (&earlier.frame, &later.frame);
    if !agree(first, second) {
        return false;
    }
    if first.slots.mood != second.slots.mood {
        // 「赤は、消さないで」
        return first.only_names() && first.is_order() && second.slots.mood != Mood::Denied;
    }
    if first.has_way() && second.has_way() {
        // "Next to the square, on its right" is one place.
        let is_side_alone = second.slots.verb.is_none() && second.object.is_none() && !second.has_destination();
        let is_same_place = first.landmark.is_some() && first.slots.way.side.is_none() && later.is_side_marked;
        return is_side_alone && is_same_place && later.joint == Some(Kind::Pause);
    }
    if first.slots.amount.size.is_some() && second.slots.amount.size.is_some() {
        return false;
    }
    let mut whole = first.clone();
    whole.add(second.clone());
    let Some(action) = actions.of(&whole.slots).or_else(|| actions.inferred(&whole)) else {
        return whole.slots.verb != Some(Verb::Attend) || !whole.has_details();
    };
    // In 「回して、少し左」 the side is that of a move, and in 「左に、回して」 that of the turn.
    let is_move = |frame: &Frame| {
        frame.slots.way.side.is_some()
            && frame.slots.verb.is_none()
            && frame.slots.implied.is_none()
            && !frame.slots.has_angle()
    };
    let has_own_move = is_move(second) || (is_move(first) && !earlier.is_side_marked && second.slots.verb.is_some());
    let goes_somewhere = action.requires(DIRECTION) || action.requires(PLACE);
    action.takes(&whole) && (goes_somewhere || !has_own_move)
}

/// "Turn the red one left and the blue one right" has one verb for two clauses.
fn share_verbs(sentence: &mut [Frame], is_japanese: bool) {
    let mut lender: Option<Frame> = None;
    let count = sentence.len();
    for step in 0..count {
        let frame = &mut sentence[if is_japanese { count - 1 - step } else { step }];
        if frame.slots.has_full_verb() {
            lender = Some(frame.lent()).filter(|_| frame.object.is_some() && frame.slots.mood != Mood::Denied);
        }
        let is_borrower = frame.slots.verb.is_none() && frame.object.is_some() && frame.is_order();
        let Some(lender) = lender.as_ref().filter(|_| is_borrower) else { continue };
        if !frame.has_details() && frame.slots.against.is_none() && (is_japanese || lender.is_order()) {
            let own = std::mem::replace(frame, lender.clone());
            frame.wording.gap = own.wording.gap;
            frame.add(own);
        } else if frame.has_way() == lender.has_way() && lender.is_order() && frame.slots.implied.is_none() {
            frame.slots.verb.clone_from(&lender.slots.verb);
        }
    }
}

/// Takes in a speaker's own corrections: 「赤を右じゃなくて左に」, "left, no, right", "delete it, no, wait".
fn repaired(frames: Vec<Frame>) -> Vec<Frame> {
    let is_no = |frame: &Frame| frame.remark == Some(Remark::No);
    let mut all: Vec<Frame> = Vec::new();
    for mut frame in frames {
        match &all[..] {
            [.., last] if is_no(last) && is_no(&frame) => continue,
            _ if !frame.is_order() => {}
            [.., earlier, last] if is_no(last) && earlier.is_order() => {
                frame = earlier.amended(&frame);
                all.truncate(all.len() - 2);
            }
            // 「回しすぎた、少し戻して」 asks only once.
            [.., last] if last.slots.against == Some(Against::TooMuch) && frame.object.is_none() => {
                frame.object.clone_from(&last.object);
                all.pop();
            }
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
    if let [.., withdrawn, last] = &mut all[..]
        && withdrawn.is_order()
        && !withdrawn.only_names()
        && (is_no(last)
            || (last.slots.mood == Mood::Forbidden
                && last.slots.verb.is_none()
                && last.object.is_none()
                && !last.has_details()))
    {
        withdrawn.slots.mood = Mood::Forbidden;
        all.pop();
    }
    all
}

//! Puts fragments together as clauses: one for each thing to do.

use super::fragments::{Fragment, agree};
use super::repairs::repaired;
use crate::understand::frame::Frame;
use crate::understand::lexicon::Actions;
use crate::understand::lexicon::action::{DIRECTION, PLACE};
use crate::understand::lexicon::kind::Kind;
use crate::understand::slots::{Against, Mood, Repeat, Verb};

pub fn clauses(mut fragments: Vec<Fragment>, actions: &Actions, is_japanese: bool) -> Vec<Frame> {
    let mut frames = Vec::new();
    if !is_japanese {
        spread_negation(&mut fragments);
    }
    let ends_with_step = fragments.last().is_some_and(|last| last.is_next_step);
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
        && ends_with_step
        && last.is_bare_name()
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
fn join(sentence: &mut Vec<Fragment>, mut next: Fragment, actions: &Actions) {
    // "Move it not left but right" goes on past what it denies.
    let is_aside =
        |fragment: &Fragment| fragment.frame.slots.mood == Mood::Denied && fragment.frame.slots.verb.is_none();
    let skipped = usize::from(sentence.last().is_some_and(is_aside) && !is_aside(&next));
    let last = sentence.len().checked_sub(1 + skipped).map(|at| &mut sentence[at]);
    // "Thanks" and "hint" take no more words.
    let is_whole = |frame: &Frame| actions.of(&frame.slots).is_some_and(|action| action.roles.is_empty());
    let last = last.filter(|last| next.joint.is_none() || !(is_whole(&last.frame) || is_whole(&next.frame)));
    let is_afterthought = next.frame.is_bare_name() && !next.is_next_step && next.joint != Some(Kind::Or);
    match last {
        Some(last) if completes(last, &next, actions) => last.frame.add(next.frame),
        Some(last) if is_afterthought && last.frame.is_order() && last.frame.slots.has_full_verb() => {
            add_afterthought(&mut last.frame, next);
        }
        // 「赤を残った穴に」 has one object, so the rules have missed what the second name is.
        Some(last) if next.is_forced && next.frame.is_order() && last.frame.is_bare_name() => {
            next.frame.unknown_words.extend(next.frame.object.take().map(|name| name.text));
            last.frame.add(next.frame);
        }
        Some(last) if is_left_over(&last.frame, &next) => {
            let Frame { wording, landmark, unknown_words, .. } = &mut next.frame;
            let words = [&wording.way, &wording.amount].into_iter().flatten().map(|span| span.text.clone());
            unknown_words.extend(words.chain(landmark.as_ref().map(|name| name.text.clone())));
            sentence.push(next);
        }
        Some(last) if next.joint.is_none() => {
            share_doubt(&mut last.frame, &next.frame);
            share_doubt(&mut next.frame, &last.frame);
            sentence.push(next);
        }
        _ => sentence.push(next),
    }
}

/// An unknown word that runs straight on from a clause, or into one, may turn it round: "nobody should delete it".
fn share_doubt(frame: &mut Frame, neighbour: &Frame) {
    if frame.slots.action().is_some() && neighbour.slots.verb == Some(Verb::Undeclared) && neighbour.object.is_none() {
        frame.unknown_words.extend_from_slice(&neighbour.unknown_words);
    }
}

/// Whether `next` was parted from `last` only because it says a second place or amount. That is more often one phrase
/// which the rules have missed than two things to do.
fn is_left_over(last: &Frame, next: &Fragment) -> bool {
    let frame = &next.frame;
    let is_parallel = [last, frame].iter().all(|frame| frame.slots.amount.number.is_some() && frame.has_way());
    let is_plain = frame.object.is_none() && frame.slots.implied.is_none() && frame.is_order() && last.is_order();
    next.is_forced && is_plain && !is_parallel
}

/// A further name is no second object. After a pause it says more of the first: "delete the mug, the blue one".
/// Otherwise it has not been understood: "turn it so it's a square".
fn add_afterthought(frame: &mut Frame, afterthought: Fragment) {
    let Frame { object: Some(name), unknown_words, .. } = afterthought.frame else { return };
    frame.unknown_words.extend(unknown_words);
    match frame.object.as_mut().filter(|_| afterthought.joint.is_some() && frame.landmark.is_none()) {
        Some(first) if first.looks_back => *first = name,
        Some(first) => first.text = format!("{} {}", name.text, first.text),
        // An unknown word before it is the cause.
        None if !frame.unknown_words.is_empty() => {}
        None => frame.unknown_words.push(name.text),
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
    // 「戻して、青を回して」 and "too far, left" each begin with a whole clause.
    let has_gone_back = first.slots.against == Some(Against::Back) && second.slots.has_full_verb();
    if first.is_bare_name() || has_gone_back || first.slots.against == Some(Against::TooMuch) {
        return first.is_bare_name();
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
    let mut whole = first.lent();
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
            frame.is_tentative |= lender.is_tentative;
        }
    }
}

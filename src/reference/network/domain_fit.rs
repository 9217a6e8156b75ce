//! Concepts whose fit depends on the domain, on the dialogue, or on a referent as a whole.

use super::prepared::Prepared;
use super::salience::{Cue, Cues};
use super::situation::Situation;
use super::view::View;
use super::{axis_fit, number_fit};
use crate::reference::graph::{Concept, Deixis, Number};
use crate::reference::world::{Members, has};
use crate::scene::geometry::{length, minus};

/// The fit to each referent of the domain.
pub fn in_domain(prepared: &Prepared, concept: &Concept, view: &View) -> Vec<f64> {
    let situation = prepared.situation;
    match concept {
        Concept::Demonstrative(deixis) => {
            let least = if view.is_pointed_out() { situation.coefficients.demonstrative.within_set } else { 0.0 };
            view.by_degree(&|members, cues| {
                demonstrative(*deixis, members, cues, view.space.is_pronoun, situation).max(least)
            })
        }
        Concept::Toward(axis) | Concept::Most(axis) | Concept::Nth(axis, _) => {
            axis_fit::along(prepared, concept, axis, view)
        }
        Concept::Another => another(prepared, view),
        Concept::Rest => rest(prepared, view),
        Concept::Both | Concept::Count(_) => number_fit::count(prepared, view),
        Concept::Singular => number_fit::exactly(Number::Singular, view),
        Concept::Given(number) => number_fit::exactly(*number, view),
        Concept::Plural | Concept::All => number_fit::plural(prepared, concept, view),
        Concept::Unmarked => number_fit::unmarked(prepared, view),
        Concept::Figure => number_fit::figure(prepared, view),
        Concept::Union(_) => view.by_degree(&|members, _| {
            prepared.unions.iter().find(|(union, _)| **union == *members).map_or(0.0, |(_, fit)| *fit)
        }),
        _ => view.each(|_, _| 1.0),
    }
}

/// もう1つの: what is not in focus.
fn another(prepared: &Prepared, view: &View) -> Vec<f64> {
    let (entities, fits) = (&prepared.situation.board.entities, &prepared.situation.coefficients.other);
    let mut focus = match view.domain.focus {
        Some(focus) if !view.is_base() && has(&view.contrast, focus) => Members::from([focus]),
        _ => prepared.focus_among(&view.contrast),
    };
    if focus.is_empty() {
        focus = prepared.focus_among(&prepared.fitting);
    }
    // A name fits best what was just called so, and then that is all there is to tell apart.
    if focus.is_empty() && prepared.focus_among(&prepared.situation.board.everything) == prepared.fitting {
        focus = prepared.fitting.clone();
    }
    let remaining = view.contrast.len().saturating_sub(focus.len());
    // "The other one" is what is most like the one in focus: of its kind, then with its name, then its twin in looks.
    let kinship = |object: usize| match *focus {
        [known] if known != object => {
            let (known, entity) = (&entities[known], &entities[object]);
            [known.kind() == entity.kind(), known.name() == entity.name(), known.is_like(entity)]
        }
        _ => [false; 3],
    };
    let closest = view.contrast.iter().map(|&object| kinship(object)).max().unwrap_or_default();
    let likeness = |object: usize| match kinship(object) {
        own if own >= closest => 1.0,
        [is_of_kind, ..] if is_of_kind == closest[0] => fits.not_twin,
        _ => fits.other_kind,
    };
    view.by_degree(&|members, _| match members {
        _ if members.iter().any(|&member| has(&focus, member)) => 0.0,
        // What is other than a set is more often all the rest than one of them.
        [object] if focus.len() > 1 && remaining > 1 => fits.one_of_rest * likeness(*object),
        [object] => likeness(*object),
        _ if members.len() == remaining => 1.0,
        _ => fits.part_of_rest,
    })
}

/// 残り: the half of a pair domain that is not in focus, or else what the dialogue has left alone.
fn rest(prepared: &Prepared, view: &View) -> Vec<f64> {
    let fits = &prepared.situation.coefficients.other;
    match &view.domain.halves {
        Some([_, unfocused]) => {
            let rest = prepared.fitting_among(unfocused);
            view.by_degree(&|members, _| f64::from(*members == *rest))
        }
        None if view.is_base() => {
            let (untouched, others) = (prepared.untouched(), prepared.others());
            view.by_degree(&|members, _| {
                fits.rest_untouched * f64::from(*members == *untouched)
                    + fits.rest_unfocused * f64::from(*members == *others)
            })
        }
        None => view.by_degree(&|_, _| 0.0),
    }
}

/// こ is what the hand is at, そ what the talk or the other's hand is at, and あ what is away from both.
fn demonstrative(deixis: Deixis, members: &[usize], cues: Cues, is_pronoun: bool, situation: &Situation) -> f64 {
    let fits = &situation.coefficients.demonstrative;
    // A set is at hand only as a whole.
    let is_single = members.len() == 1;
    let is_held = cues.has(Cue::Circled) || (is_single && cues.has(Cue::OperationNow));
    let is_pointed = is_single && cues.has(Cue::HoverNow);
    let is_topic = cues.has(Cue::MentionLatest) && (is_single || cues.has(Cue::GroupMentioned));
    let is_fresh = cues.has(Cue::Freshest);
    let is_near = is_held || is_pointed || (is_topic && cues.has(Cue::MentionWithin10s));
    match deixis {
        Deixis::This if is_held || is_pointed => 1.0,
        Deixis::This if is_topic || is_fresh => fits.this_recent,
        Deixis::That | Deixis::It if is_held || is_topic => 1.0,
        Deixis::That if is_pointed || is_fresh => fits.that_pointed,
        Deixis::It if is_pointed || is_fresh => fits.it_pointed,
        Deixis::Yon if is_near && is_pronoun => fits.yon_near_pronoun,
        Deixis::Yon if is_near => fits.yon_near,
        Deixis::Yon if is_single && !cues.has(Cue::MentionNever) => 1.0,
        Deixis::Yon => {
            let board = situation.board;
            let cursor = situation.history.hands.iter().find_map(|hand| hand.point);
            let distance = cursor.map_or(0.0, |cursor| length(minus(board.center_of(members), cursor)) / board.unit);
            fits.yon_new + fits.yon_far_gain * distance / (distance + fits.yon_half_distance)
        }
        _ => fits.unattended,
    }
}

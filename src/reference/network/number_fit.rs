//! Concepts that say how many objects a referent has, or how they hang together.

use super::prepared::Prepared;
use super::proposals::chosen;
use super::salience::{Cue, Cues};
use super::view::View;
use crate::reference::graph::{Concept, Number};

/// Whether a set has just been mentioned or circled.
fn is_highlighted(cues: Cues) -> bool {
    cues.has(Cue::GroupMentioned) || cues.has(Cue::Circled)
}

/// A singular, or a number that the caller gave. Neither says anything against "nothing".
pub fn exactly(number: Number, view: &View) -> Vec<f64> {
    view.each(|members, _| match number {
        Number::Singular => f64::from(members.len() <= 1),
        Number::Plural => f64::from(members.len() != 1),
    })
}

/// 両方 and 3つ.
pub fn count(prepared: &Prepared, view: &View) -> Vec<f64> {
    let count = prepared.node.count().unwrap_or(2);
    let recent = prepared.lately_mentioned(count);
    view.by_degree(&|members, cues| {
        if members.len() != count {
            return 0.0;
        }
        let is_set_apart =
            count == 1 || *members == *view.contrast || recent.as_deref() == Some(members) || is_highlighted(cues);
        if is_set_apart { 1.0 } else { prepared.situation.coefficients.number.arbitrary_count }
    })
}

/// A plural, or "all".
pub fn plural(prepared: &Prepared, concept: &Concept, view: &View) -> Vec<f64> {
    let fits = &prepared.situation.coefficients.number;
    let (chosen, recent) = (chosen(prepared, &view.contrast), prepared.lately_mentioned(2));
    let is_pointed = prepared.node.has(|concept| matches!(concept, Concept::Demonstrative(_)));
    let other_word_picks_set = prepared.node.has(|concept| {
        use Concept::*;
        matches!(concept, Both | Count(_) | Rest | Another | Figure | Union(_))
    });
    // 全部 is the whole scene unless a demonstrative says which whole.
    let whole = if view.is_base() || is_pointed { 1.0 } else { fits.all_of_domain };
    view.by_degree(&|members, cues| match members.len() {
        1 if *concept != Concept::All => 0.0,
        1 if other_word_picks_set => fits.all_of_one,
        _ if other_word_picks_set || (is_pointed && is_highlighted(cues)) => 1.0,
        _ if *members == *view.contrast && is_pointed && view.is_base() => fits.those_everything,
        _ if *members == *view.contrast || chosen.iter().any(|set| **set == *members) => whole,
        1 => 0.0,
        _ if is_pointed && recent.as_deref() == Some(members) => 1.0,
        _ if is_pointed => fits.arbitrary_those,
        _ => fits.arbitrary_plural,
    })
}

/// Japanese leaves number unsaid: それ and その三角 can be the set just pointed out.
pub fn unmarked(prepared: &Prepared, view: &View) -> Vec<f64> {
    let is_pointed = prepared.node.has(|concept| matches!(concept, Concept::Demonstrative(_) | Concept::Pointed));
    let of_set = prepared.situation.coefficients.number.unmarked_set;
    view.each(|members, cues| if members.len() <= 1 || (is_pointed && is_highlighted(cues)) { 1.0 } else { of_set })
}

/// 図形: objects that touch, or one object where none do.
pub fn figure(prepared: &Prepared, view: &View) -> Vec<f64> {
    let (board, fits) = (prepared.situation.board, &prepared.situation.coefficients.figure);
    let any_touch = prepared.fitting.iter().any(|&object| !board.touching(object).is_empty());
    let (single, everything) = if any_touch { (fits.single, fits.everything) } else { (1.0, 1.0) };
    view.by_degree(&|members, cues| match members {
        [_] => single,
        // "every shape"
        _ if prepared.node.is_plural() && *members == *prepared.fitting => everything,
        [first, ..] if *board.group_around(*first, &prepared.fitting) == *members => 1.0,
        _ if is_highlighted(cues) => fits.highlighted,
        _ => fits.scattered,
    })
}

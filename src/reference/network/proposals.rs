//! Sets that the words could name though no domain holds them: a few for each domain, never all subsets.

use super::axis::{LEVEL, axis_value};
use super::cuts::{are_tied, by_place};
use super::prepared::Prepared;
use crate::reference::graph::Concept;
use crate::reference::order::highest_first;
use crate::reference::world::{Members, set_of};

/// Where the words do not say which so many, this many choices keep the answer from looking certain.
const ARBITRARY_CHOICES: usize = 12;
/// Of the ways to break a tie for the last places in "the two on the right", no more are proposed.
const TIED_CHOICES: usize = 36;

pub fn proposals(prepared: &Prepared) -> Vec<Members> {
    let Prepared { situation, node, fitting, .. } = prepared;
    let says = |wanted: Concept| node.has(|concept| *concept == wanted);
    let mut sets: Vec<Members> = prepared.unions.iter().map(|(union, _)| union.clone()).collect();
    if says(Concept::Figure) {
        sets.extend(situation.board.groups_within(fitting));
    }
    if node.is_plural() || says(Concept::Rest) {
        for domain in situation.domains.iter().filter(|domain| domain.halves.is_none()) {
            let contrast = prepared.fitting_among(&domain.members);
            sets.extend(chosen(prepared, &contrast));
            sets.push(contrast);
        }
        if let Some(count) = node.count().filter(|&count| count > 0) {
            let placed = by_place(situation.board, fitting);
            sets.extend(placed.windows(count).take(ARBITRARY_CHOICES).map(|window| set_of(window.iter().copied())));
        }
        let count = node.count().unwrap_or(2);
        sets.extend(prepared.lately_mentioned(count));
        sets.extend(lately_handled(prepared, count));
        if node.count().is_some() {
            sets.extend(situation.board.groups_within(fitting));
        }
    }
    if says(Concept::Rest) || (node.is_plural() && says(Concept::Another)) {
        sets.extend([prepared.untouched(), prepared.others()]);
    }
    sets.retain(|set| !set.is_empty());
    sets
}

/// The `count` fitting objects that were handled last.
fn lately_handled(prepared: &Prepared, count: usize) -> Option<Members> {
    let operated = |&object: &usize| prepared.situation.history.traces[object].operated();
    let handled = prepared.fitting.iter().copied().filter(|object| operated(object).is_finite());
    let ranked = highest_first(handled, operated);
    let (latest, earlier) = ranked.split_at_checked(count)?;
    let is_tied = latest.last().map(operated) == earlier.first().map(operated);
    (!is_tied).then(|| set_of(latest.iter().copied()))
}

/// The members of `contrast` that a plural picks out: the best so many, or those on the side named. Where objects tie
/// for the last places there are several such sets.
pub fn chosen(prepared: &Prepared, contrast: &[usize]) -> Vec<Members> {
    let Prepared { situation, node, .. } = prepared;
    let ordering = node.concepts().find(|concept| matches!(concept, Concept::Toward(_) | Concept::Most(_)));
    let axis = ordering.and_then(Concept::axis);
    if axis.is_none() && node.count().is_none() {
        return Vec::new();
    }
    let along_axis = axis.as_ref().map(|axis| axis_value(situation, axis, contrast));
    let value = |&object: &usize| match &along_axis {
        Some(value) => value(object),
        None => prepared.fit_of(object),
    };
    let ranked = highest_first(contrast.iter().copied(), value);
    let (Some(best), Some(worst)) = (ranked.first().map(value), ranked.last().map(value)) else { return Vec::new() };

    let Some(count) = node.count() else {
        let reaches = &situation.coefficients.number;
        let is_superlative = node.has(|concept| matches!(concept, Concept::Most(_)));
        let reach = if is_superlative { reaches.end_reach } else { reaches.side_reach };
        return vec![set_of(ranked.into_iter().filter(|object| value(object) >= best - reach * (best - worst)))];
    };
    let Some(last) = ranked.get(count.wrapping_sub(1)).map(value) else { return Vec::new() };
    let is_tied = |object: &usize| {
        if axis.is_some() { (value(object) - last).abs() < LEVEL } else { are_tied(value(object), last) }
    };
    let sure = &ranked[..ranked.iter().take_while(|object| !is_tied(object)).count()];
    let tied: Vec<usize> = ranked.iter().copied().filter(is_tied).collect();
    let most = if axis.is_some() { TIED_CHOICES } else { ARBITRARY_CHOICES };
    let choices = combinations(&by_place(situation.board, &tied), count - sure.len(), most);
    choices.iter().map(|choice| set_of(sure.iter().chain(choice).copied())).collect()
}

/// The first `most` ways to take `count` of `objects`.
fn combinations(objects: &[usize], count: usize, most: usize) -> Vec<Vec<usize>> {
    let mut places: Vec<usize> = (0..count).collect();
    let mut found = Vec::new();
    while found.len() < most {
        found.push(places.iter().map(|&place| objects[place]).collect());
        let Some(movable) = (0..count).rfind(|&at| places[at] < objects.len() - count + at) else { break };
        let next = places[movable] + 1;
        for (step, place) in places[movable..].iter_mut().enumerate() {
            *place = next + step;
        }
    }
    found
}

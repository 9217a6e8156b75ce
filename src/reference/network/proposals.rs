//! Sets that the words could name though no domain holds them: a few for each domain, never all subsets.

use super::prepared::Prepared;
use crate::reference::graph::Concept;
use crate::reference::order::highest_first;
use crate::reference::world::{Members, set_of};

/// Where the words do not say which so many, this many choices keep the answer from looking certain.
const ARBITRARY_CHOICES: usize = 12;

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
            sets.extend(prepared.chosen(&contrast));
            sets.push(contrast);
        }
        if let Some(count) = node.count().filter(|&count| count > 0) {
            sets.extend(fitting.windows(count).take(ARBITRARY_CHOICES).map(Members::from));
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
    Some(set_of(highest_first(handled, operated).get(..count)?.iter().copied()))
}

//! What a list of noun phrases can refer to: "the square and a triangle".

use rustc_hash::FxHashMap;

use super::cuts::likeliest;
use super::normalise;
use super::situation::Situation;
use super::subnetworks::Subnetworks;
use crate::reference::graph::Node;
use crate::reference::order::highest_first;
use crate::reference::world::{Members, has, set_of};

/// Only the likeliest so many unions are kept.
const MOST_UNIONS: usize = 12;
/// With those that tie, a part has at most this many referents, and the whole list this many.
const MOST_TIED_REFERENTS: usize = 32;
const MOST_TIED_UNIONS: usize = 512;

/// The likeliest ways to give each part a referent of its own, as fits relative to the best way.
pub fn unions(parts: &[Node], inner: &dyn Subnetworks, situation: &Situation) -> Vec<(Members, f64)> {
    let (board, coefficients) = (situation.board, situation.coefficients);
    let mut unions = vec![(Members::default(), 1.0)];
    // The probability that every part refers to something.
    let mut presence = 1.0;
    for part in parts {
        let referents = inner.referents(part);
        presence *= referents.iter().map(|(_, probability)| probability).sum::<f64>();
        // Each earlier part may have taken one of the referents.
        let referents = likeliest(board, referents, MOST_UNIONS + parts.len(), MOST_TIED_REFERENTS + parts.len());
        unions = extended(&likeliest(board, unions, MOST_UNIONS, MOST_TIED_REFERENTS), &referents);
    }
    unions = likeliest(board, unions, MOST_UNIONS, MOST_TIED_UNIONS);
    // If the parts can be told apart only by straining them, as in "the square and the square", nothing is meant.
    let mut shares: Vec<f64> = unions.iter().map(|(_, probability)| *probability).collect();
    let chance_of_each = shares.iter().sum::<f64>().powf(1.0 / parts.len() as f64);
    let distinctness = (chance_of_each / coefficients.number.distinct_parts).min(1.0).powi(parts.len() as i32);
    normalise(&mut shares);
    let best = shares.first().copied().unwrap_or(1.0);
    for ((_, fit), share) in unions.iter_mut().zip(shares) {
        *fit = presence * distinctness * share / best;
    }
    unions
}

/// Each union with each of `referents` that it does not overlap, the likeliest first.
fn extended(unions: &[(Members, f64)], referents: &[(Members, f64)]) -> Vec<(Members, f64)> {
    let mut grown: Vec<(Members, f64)> = Vec::new();
    let mut places: FxHashMap<Members, usize> = FxHashMap::default();
    for (union, so_far) in unions {
        let disjoint = referents.iter().filter(|(members, _)| !members.iter().any(|&member| has(union, member)));
        for (members, probability) in disjoint {
            let joined = set_of(union.iter().chain(members.iter()).copied());
            let place = *places.entry(joined.clone()).or_insert_with(|| {
                grown.push((joined, 0.0));
                grown.len() - 1
            });
            grown[place].1 += so_far * probability;
        }
    }
    highest_first(grown, |&(_, probability)| probability)
}

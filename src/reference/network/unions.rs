//! What a list of noun phrases can refer to: "the square and a triangle".

use super::normalise;
use super::subnetworks::Subnetworks;
use crate::reference::coefficients::Coefficients;
use crate::reference::graph::Node;
use crate::reference::order::highest_first;
use crate::reference::world::{Members, has, set_of};

/// Only the likeliest so many unions are kept.
const MOST_UNIONS: usize = 12;

/// The likeliest ways to give each part a referent of its own, as fits relative to the best way.
pub fn unions(parts: &[Node], inner: &dyn Subnetworks, coefficients: &Coefficients) -> Vec<(Members, f64)> {
    let mut unions = vec![(Members::default(), 1.0)];
    // The probability that every part refers to something.
    let mut presence = 1.0;
    for part in parts {
        let referents = inner.referents(part);
        presence *= referents.iter().map(|(_, probability)| probability).sum::<f64>();
        unions = extended(&unions, &referents);
    }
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

/// Each union with each of `referents` that it does not overlap.
fn extended(unions: &[(Members, f64)], referents: &[(Members, f64)]) -> Vec<(Members, f64)> {
    let mut grown: Vec<(Members, f64)> = Vec::new();
    for (union, so_far) in unions {
        let disjoint = referents.iter().filter(|(members, _)| !members.iter().any(|&member| has(union, member)));
        for (members, probability) in disjoint.take(MOST_UNIONS) {
            let joined = set_of(union.iter().chain(members.iter()).copied());
            match grown.iter_mut().find(|(known, _)| *known == joined) {
                Some((_, total)) => *total += so_far * probability,
                None => grown.push((joined, so_far * probability)),
            }
        }
    }
    let mut likeliest = highest_first(grown, |&(_, probability)| probability);
    likeliest.truncate(MOST_UNIONS);
    likeliest
}

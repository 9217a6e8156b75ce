//! P(D) and P(X | D): what is likely to be meant before any word is heard.

use std::ops::Range;

use super::configuration::DomainPrior;
use super::normalise;
use super::situation::Situation;
use super::space::Space;
use super::weights::{DOMAIN_FEATURES, domain_strength};
use crate::reference::world::domains::{Domain, Origin};

/// The places of a domain's features that follow those of its origin.
const BELOW_TOP: usize = 6;
const IS_STALE: usize = 7;
/// Domains further below the top than this much salience are alike.
const FURTHEST_BELOW_TOP: f64 = 4.0;
/// A domain is stale when its salience has not risen for this many milliseconds.
const STALE_AFTER: f64 = 30_000.0;

pub fn domain_features(domain: &Domain, situation: &Situation) -> [f64; DOMAIN_FEATURES] {
    let mut features = [0.0; DOMAIN_FEATURES];
    features[domain.origin as usize] = 1.0;
    if domain.origin != Origin::Base {
        features[BELOW_TOP] = (situation.domains[0].salience - domain.salience).min(FURTHEST_BELOW_TOP);
        features[IS_STALE] = f64::from(situation.now - domain.time > STALE_AFTER);
    }
    features
}

/// P(D), by domain (section 5.6.3).
pub fn of_domains(situation: &Situation, space: &Space) -> Vec<f64> {
    let top = space.domains.iter().map(|listed| listed.domain.salience).fold(0.0, f64::max);
    let weight = |domain: &Domain| match situation.configuration.domain_prior {
        DomainPrior::Single | DomainPrior::Uniform => 1.0,
        DomainPrior::Linear => domain.salience,
        DomainPrior::Exponential => (domain.salience - top).exp(),
        DomainPrior::Weighted => domain_strength(&domain_features(domain, situation), situation.weights),
    };
    let mut prior: Vec<f64> = space.domains.iter().map(|listed| weight(&listed.domain)).collect();
    normalise(&mut prior);
    prior
}

/// P(X | D), by cell.
pub fn of_referents(situation: &Situation, space: &Space) -> Vec<f64> {
    let domains = space.domains.iter().map(|listed| listed.cells.clone());
    situation.weights.referent_prior(&space.cues, space.is_pronoun, space.cells.iter().copied(), domains)
}

/// P(D, X | words) by cell, for the resolver and the trainer alike. `written` and `learned` are ln P(words | x, d) for
/// the two kinds of word, and either is empty if there are none. `domains` has each domain's cells and its prior.
/// No logarithm counts as further below the highest than `floor`.
pub fn joint(
    written: impl IntoIterator<Item = f64>,
    learned: &[f64],
    domains: impl Iterator<Item = (Range<usize>, f64)>,
    referent_prior: &[f64],
    floor: f64,
) -> Vec<f64> {
    let mut cells = learned.to_vec();
    cells.resize(referent_prior.len(), 0.0);
    for (cell, written) in cells.iter_mut().zip(written) {
        *cell += written;
    }
    let highest = cells.iter().copied().fold(f64::MIN, f64::max);
    for (range, prior) in domains {
        for cell in range {
            let likelihood = (cells[cell] - highest).max(floor).exp();
            cells[cell] = prior * referent_prior[cell] * likelihood;
        }
    }
    normalise(&mut cells);
    cells
}

//! P(D) and P(X | D): what is likely to be meant before any word is heard.

use std::ops::Range;

use super::normalise;
use super::situation::Situation;
use super::space::Space;
use super::weights::{DOMAIN_FEATURES, domain_strength};
use crate::reference::world::domains::Domain;
use crate::reference::{DomainPrior, Origin};

pub fn domain_features(domain: &Domain, situation: &Situation) -> [f64; DOMAIN_FEATURES] {
    let mut features = [0.0; DOMAIN_FEATURES];
    features[domain.origin as usize] = 1.0;
    if domain.origin != Origin::Base {
        features[6] = (situation.domains[0].salience - domain.salience).min(4.0);
        features[7] = f64::from(situation.now - domain.time > 30_000.0);
    }
    features
}

/// P(D), by domain (section 5.6.3).
pub fn of_domains(situation: &Situation, space: &Space) -> Vec<f64> {
    let top = space.domains.iter().map(|listed| listed.domain.salience).fold(0.0, f64::max);
    let weight = |domain: &Domain| match situation.domain_prior {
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

/// Turns ln P(words | x, d) into P(D, X | words), by cell. `domains` has each domain's cells and its prior.
/// No logarithm counts as further below the highest than `floor`.
pub fn apply_priors(
    cells: &mut [f64],
    domains: impl Iterator<Item = (Range<usize>, f64)>,
    referent_prior: &[f64],
    floor: f64,
) {
    let highest = cells.iter().copied().fold(f64::MIN, f64::max);
    for (range, prior) in domains {
        range.for_each(|cell| cells[cell] = prior * referent_prior[cell] * (cells[cell] - highest).max(floor).exp());
    }
    normalise(cells);
}

//! Everything but the words, at the moment of one expression.

use super::configuration::{Configuration, DomainPrior, Ranker, Referents};
use super::salience::{self, Cues};
use super::weights::Weights;
use crate::reference::coefficients::Coefficients;
use crate::reference::graph::Particle;
use crate::reference::world::Members;
use crate::reference::world::board::Board;
use crate::reference::world::domains::{Domain, Origin};
use crate::reference::world::history::History;
use crate::reference::world::record::Record;

/// The weighted prior gives almost nothing to domains below this rank, so they are left out.
const WEIGHTED_DOMAINS: usize = 6;
/// A scene in which this share of the objects has no name is as rough as any.
const ROUGH: f64 = 0.3;

pub struct Situation<'a> {
    pub board: &'a Board,
    pub history: &'a History,
    pub now: f64,
    pub configuration: Configuration,
    pub weights: &'a Weights,
    pub coefficients: &'a Coefficients,
    /// The domain list after the update that precedes a reference.
    pub domains: Vec<Domain>,
    pub circled: Option<Members>,
    /// By object.
    pub cues: Vec<Cues>,
    pub record: Record,
}

impl<'a> Situation<'a> {
    pub fn new(
        board: &'a Board,
        history: &'a History,
        now: f64,
        configuration: Configuration,
        weights: &'a Weights,
        coefficients: &'a Coefficients,
        particle: Option<Particle>,
    ) -> Self {
        let circled = match configuration.referents {
            Referents::Listed => None,
            Referents::Open => history.circled(board, now),
        };
        let kept = if configuration.domain_prior == DomainPrior::Weighted { WEIGHTED_DOMAINS } else { usize::MAX };
        let mut list = history.domains.top(kept);
        if let Some((group, operated)) = history.contact_group(board) {
            list.introduce(&group, Some(operated), Origin::Contact, now);
        }
        if let Some(circled) = circled.as_ref().filter(|circled| circled.len() > 1) {
            list.introduce(circled, None, Origin::Gesture, now);
        }
        let cues = salience::of_objects(history, now, particle);
        let record = Record::of(board, history);
        Self { board, history, now, configuration, weights, coefficients, domains: list.domains, circled, cues, record }
    }

    /// From 0 for a scene that names every object, to 1 for a screen of unnamed icons or a camera's view.
    pub fn roughness(&self) -> f64 {
        if self.record.filmed_since.is_some() { 1.0 } else { (self.record.unnamed_share / ROUGH).min(1.0) }
    }

    /// How much of its usual chance a word keeps to be untrue of what is meant. The better the record, the less.
    pub fn leeway(&self) -> f64 {
        self.coefficients.page.leeway_if_named.powf(1.0 - self.roughness())
    }

    /// The features of a referent that `ranker` sees.
    pub fn cues_of(&self, members: &[usize], ranker: Ranker) -> Cues {
        match ranker {
            Ranker::Paper => salience::for_paper(members, &self.cues, self.history, self.now),
            Ranker::Extended => salience::extended(members, &self.cues, self.history, self.circled.as_deref()),
        }
    }
}

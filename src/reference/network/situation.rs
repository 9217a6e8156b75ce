//! Everything but the words, at the moment of one expression.

use super::salience::{self, Cues};
use super::weights::Weights;
use crate::reference::language::senses::Mark;
use crate::reference::world::Members;
use crate::reference::world::board::Board;
use crate::reference::world::domains::Domain;
use crate::reference::world::history::History;
use crate::reference::{DomainPrior, Options, Origin};

/// The weighted prior gives almost nothing to domains below this rank, so they are left out.
const WEIGHTED_DOMAINS: usize = 6;

pub struct Situation<'a> {
    pub board: &'a Board,
    pub history: &'a History,
    pub weights: &'a Weights,
    pub now: f64,
    pub paper: bool,
    pub domain_prior: DomainPrior,
    pub pronoun_rule: bool,
    /// The domain list after the update that precedes a reference.
    pub domains: Vec<Domain>,
    pub circled: Option<Members>,
    /// By object.
    pub cues: Vec<Cues>,
}

impl<'a> Situation<'a> {
    /// `particle` is the を or に that follows the expression.
    pub fn new(
        board: &'a Board,
        history: &'a History,
        weights: &'a Weights,
        now: f64,
        options: &Options,
        particle: Option<Mark>,
    ) -> Self {
        let paper = options.paper.unwrap_or(false);
        let domain_prior = options.domains.unwrap_or(if paper { DomainPrior::Linear } else { DomainPrior::Weighted });
        let circled = history.circled(board, now).filter(|_| !paper);

        let mut list =
            history.domains.top(if domain_prior == DomainPrior::Weighted { WEIGHTED_DOMAINS } else { usize::MAX });
        if let Some((group, operated)) = history.contact_group(board) {
            list.introduce(&group, Some(operated), Origin::Contact, now);
        }
        if let Some(circled) = circled.as_ref().filter(|circled| circled.len() > 1) {
            list.introduce(circled, None, Origin::Gesture, now);
        }
        let cues = salience::of_objects(history, now, particle);
        let pronoun_rule = options.pronoun_rule.unwrap_or(true);
        Self { board, history, weights, now, paper, domain_prior, pronoun_rule, domains: list.domains, circled, cues }
    }
}

//! One domain, as one node's words see it.

use super::prepared::Prepared;
use super::salience::Cues;
use super::space::{Listed, Space};
use crate::reference::coefficients::Coefficients;
use crate::reference::world::Members;
use crate::reference::world::domains::{Domain, Origin};

pub struct View<'a> {
    pub domain: &'a Domain,
    pub space: &'a Space,
    pub referents: &'a [usize],
    /// The members that the words fit: those that the referent must be told from.
    pub contrast: Members,
    nothing_fit: f64,
}

impl<'a> View<'a> {
    pub fn new(prepared: &Prepared, space: &'a Space, listed: &'a Listed) -> Self {
        let contrast = match listed.domain.origin {
            Origin::Base | Origin::Pair => prepared.fitting.clone(),
            _ => prepared.fitting_among(&listed.domain.members),
        };
        let Coefficients { page, word, .. } = prepared.situation.coefficients;
        let nothing_fit = if prepared.situation.record.has_labels { page.nothing_degree } else { word.nothing };
        Self { domain: &listed.domain, space, referents: &space.cells[listed.cells.clone()], contrast, nothing_fit }
    }

    pub fn is_base(&self) -> bool {
        self.domain.origin == Origin::Base
    }

    /// Whether the domain is a set that was mentioned or circled.
    pub fn is_pointed_out(&self) -> bool {
        matches!(self.domain.origin, Origin::Mention | Origin::Gesture)
    }

    /// `fit` of each of the domain's referents, from its members and its features. "Nothing" has no members.
    pub fn each(&self, fit: impl Fn(&[usize], Cues) -> f64) -> Vec<f64> {
        self.referents.iter().map(|&referent| fit(self.space.members(referent), self.space.cues[referent])).collect()
    }

    /// The same for a matter of degree, which always fits "nothing" a little.
    pub fn by_degree(&self, fit: &dyn Fn(&[usize], Cues) -> f64) -> Vec<f64> {
        self.each(|members, cues| if members.is_empty() { self.nothing_fit } else { fit(members, cues) })
    }
}

//! The list of reference domains, with salience and focus (the paper's section 5.6.1).

use serde::{Deserialize, Serialize};

use super::{Members, has, remaining, renumbered};

/// The least salient domains are forgotten past this many. Seven pieces have 120 sets.
const CAPACITY: usize = 256;

/// What made a reference domain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The whole scene.
    Base,
    /// Objects that touch.
    Contact,
    /// A set that was referred to.
    Mention,
    /// Objects that the cursor circled.
    Gesture,
    /// Everything outside another domain.
    Complement,
    /// A domain and its complement, as two elements.
    Pair,
    /// The objects that the words fit.
    Words,
}

/// A set within which a referent is told apart.
#[derive(Debug, Clone)]
pub struct Domain {
    pub members: Members,
    /// A pair domain's elements are these two groups rather than its members. The first is in focus.
    pub halves: Option<[Members; 2]>,
    pub focus: Option<usize>,
    pub origin: Origin,
    pub salience: f64,
    /// When its salience last rose.
    pub time: f64,
}

impl Domain {
    /// The paper's @0.
    pub fn base(everything: &Members) -> Self {
        Self { members: everything.clone(), halves: None, focus: None, origin: Origin::Base, salience: 1.0, time: 0.0 }
    }
}

/// Domains, the most salient first. The base domain is always among them.
#[derive(Debug, Clone)]
pub struct DomainList {
    pub domains: Vec<Domain>,
    everything: Members,
}

impl DomainList {
    pub fn new(everything: &Members) -> Self {
        Self { domains: vec![Domain::base(everything)], everything: everything.clone() }
    }

    /// A copy with the base domain and the `count` most salient others.
    pub fn top(&self, count: usize) -> Self {
        let kept =
            self.domains.iter().enumerate().filter(|(rank, domain)| *rank < count || domain.origin == Origin::Base);
        Self { domains: kept.map(|(_, domain)| domain.clone()).collect(), everything: self.everything.clone() }
    }

    /// Section 5.6.1.3: a known set moves to the front; a new one comes with its complement and the pair of the two.
    pub fn introduce(&mut self, members: &Members, focus: Option<usize>, origin: Origin, time: f64) {
        if let Some(rank) = self.rank_of(members) {
            self.raise(rank, focus, time);
            let raised = &mut self.domains[0];
            if raised.origin == Origin::Complement || (origin == Origin::Gesture && raised.origin != Origin::Base) {
                raised.origin = origin;
            }
            return;
        }
        let top = self.domains[0].salience;
        let domain = |members: &Members, origin, above_top: f64| Domain {
            members: members.clone(),
            halves: None,
            focus: None,
            origin,
            salience: top + above_top,
            time,
        };
        let rest: Members = self.everything.iter().copied().filter(|&object| !has(members, object)).collect();
        let added = [
            Domain { focus, ..domain(members, origin, 1.0) },
            domain(&rest, Origin::Complement, 0.5),
            Domain { halves: Some([members.clone(), rest.clone()]), ..domain(&self.everything, Origin::Pair, 0.5) },
        ];
        if let Some(rank) = self.rank_of(&rest) {
            self.domains.remove(rank);
        }
        self.domains.splice(0..0, added);
        if self.domains.len() > CAPACITY {
            *self = self.top(CAPACITY);
        }
    }

    /// Section 5.6.1.2, for a single referent: its most salient domain moves to the front, with the focus on it.
    pub fn focus_on(&mut self, object: usize, time: f64) {
        if let Some(rank) =
            self.domains.iter().position(|domain| domain.halves.is_none() && has(&domain.members, object))
        {
            self.raise(rank, Some(object), time);
        }
    }

    /// Takes in the last object of `everything`, which is new. It is outside every group that has been singled out.
    pub fn add_object(&mut self, everything: &Members) {
        let with_it = |members: &[usize]| members.iter().chain(everything.last()).copied().collect();
        for domain in &mut self.domains {
            match domain.origin {
                Origin::Base | Origin::Pair => domain.members = everything.clone(),
                Origin::Complement => domain.members = with_it(&domain.members),
                _ => {}
            }
            if let Some([_, rest]) = &mut domain.halves {
                *rest = with_it(rest);
            }
        }
        self.everything = everything.clone();
    }

    /// Takes `removed` out of every domain. Empty ones go, and of two that have become equal the more salient stays.
    pub fn remove_object(&mut self, removed: usize, everything: &Members) {
        for old in std::mem::take(&mut self.domains) {
            let domain = Domain {
                members: remaining(&old.members, removed),
                halves: old.halves.map(|halves| halves.map(|half| remaining(&half, removed))),
                focus: old.focus.and_then(|focus| renumbered(focus, removed)),
                ..old
            };
            let is_base = domain.origin == Origin::Base;
            let is_empty = domain.members.is_empty() || domain.halves.iter().flatten().any(|half| half.is_empty());
            let is_equal = |kept: &&mut Domain| kept.members == domain.members && kept.halves == domain.halves;
            match self.domains.iter_mut().find(is_equal) {
                Some(kept) if is_base => kept.origin = Origin::Base,
                None if is_base || !is_empty => self.domains.push(domain),
                _ => {}
            }
        }
        self.everything = everything.clone();
    }

    fn rank_of(&self, members: &[usize]) -> Option<usize> {
        self.domains.iter().position(|domain| domain.halves.is_none() && *domain.members == *members)
    }

    fn raise(&mut self, rank: usize, focus: Option<usize>, time: f64) {
        if rank > 0 {
            self.domains[rank].salience = self.domains[0].salience + 1.0;
            self.domains[..=rank].rotate_right(1);
        }
        (self.domains[0].focus, self.domains[0].time) = (focus, time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::world::set_of;

    fn summary(list: &DomainList) -> Vec<(Origin, Vec<usize>, f64)> {
        list.domains.iter().map(|domain| (domain.origin, domain.members.to_vec(), domain.salience)).collect()
    }

    #[test]
    fn follows_the_papers_updates() {
        let mut list = DomainList::new(&set_of(0..4));
        list.introduce(&set_of([0, 1]), Some(1), Origin::Contact, 0.0);
        // The same group again is at the front already, so its salience stays.
        list.introduce(&set_of([0, 1]), Some(0), Origin::Contact, 0.0);
        let (group, rest, all) = (vec![0, 1], vec![2, 3], vec![0, 1, 2, 3]);
        assert_eq!(
            summary(&list),
            [
                (Origin::Contact, group.clone(), 2.0),
                (Origin::Complement, rest.clone(), 1.5),
                (Origin::Pair, all.clone(), 1.5),
                (Origin::Base, all, 1.0)
            ]
        );
        list.focus_on(3, 0.0);
        assert_eq!(summary(&list)[..2], [(Origin::Complement, rest, 3.0), (Origin::Contact, group, 2.0)]);
        assert_eq!((list.domains[0].focus, list.domains[1].focus), (Some(3), Some(0)));
    }
}

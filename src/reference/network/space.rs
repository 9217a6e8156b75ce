//! The values of X and D for one expression, and the cells (d, x) where P(x | d) is not 0.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::configuration::{DomainPrior, Ranker, Referents};
use super::salience::Cues;
use super::situation::Situation;
use crate::reference::world::domains::{Domain, Origin};
use crate::reference::world::{Members, has};

/// A value of D, and its stretch of the cells.
pub struct Listed {
    pub domain: Domain,
    pub cells: Range<usize>,
}

/// Referents are numbered: each object, then "nothing", then the sets.
pub struct Space {
    pub domains: Vec<Listed>,
    /// The referent of each cell.
    pub cells: Vec<usize>,
    /// By referent.
    pub cues: Vec<Cues>,
    /// Whether the expression is a pronoun, and pronouns have a ranker of their own.
    pub is_pronoun: bool,
    objects: Members,
    sets: Vec<Members>,
    numbers: FxHashMap<Members, usize>,
}

impl Space {
    pub fn new(situation: &Situation, proposals: &[Members], is_pronoun: bool) -> Self {
        let configuration = situation.configuration;
        let is_single = configuration.domain_prior == DomainPrior::Single;
        // The paper's @0′: one domain whose elements are all the referents.
        let is_merged = configuration.pronoun_rule && (is_pronoun || is_single);
        let is_open = configuration.referents == Referents::Open;
        let is_pronoun = is_pronoun && configuration.ranker == Ranker::Extended;

        let objects = situation.board.everything.clone();
        let (domains, cells, cues, sets, numbers) = Default::default();
        let mut space = Self { domains, cells, cues, is_pronoun, objects, sets, numbers };

        let listed = situation.domains.iter().filter(|domain| match domain.origin {
            Origin::Base => true,
            Origin::Complement | Origin::Pair => !is_single,
            _ => !is_single || is_merged,
        });
        let own: Vec<(&Domain, usize)> = listed.map(|domain| (domain, space.number(&domain.members))).collect();
        let mut proposed: Vec<usize> = proposals.iter().map(|set| space.number(set)).collect();
        proposed.sort_unstable();
        proposed.dedup();

        for &(domain, itself) in own.iter().filter(|(domain, _)| domain.origin == Origin::Base || !is_merged) {
            let halves = domain.halves.iter().flatten().map(|half| space.number(half)).collect::<Vec<_>>();
            let within = |whole: &Members| {
                let is_inside = |set: &&usize| space.members(**set).iter().all(|&member| has(whole, member));
                proposed.iter().filter(is_inside).copied().collect::<Vec<_>>()
            };
            let mut elements = match &domain.halves {
                Some([_, rest]) => [halves, within(rest)].concat(),
                None if domain.origin == Origin::Base => domain.members.to_vec(),
                None => [&domain.members[..], &within(&domain.members)].concat(),
            };
            // Every domain refers to itself as well (section 5.7.5).
            elements.push(itself);
            if domain.origin == Origin::Base && (is_merged || is_open) {
                elements.extend(own.iter().map(|&(_, set)| set).chain(proposed.iter().copied()));
                elements.extend(is_open.then_some(space.nothing()));
            }
            elements.sort_unstable();
            elements.dedup();
            let start = space.cells.len();
            space.cells.extend(elements);
            space.domains.push(Listed { domain: domain.clone(), cells: start..space.cells.len() });
        }
        space.cues = (0..space.referent_count())
            .map(|referent| situation.cues_of(space.members(referent), configuration.ranker))
            .collect();
        space
    }

    pub fn referent_count(&self) -> usize {
        self.objects.len() + 1 + self.sets.len()
    }

    pub fn sets(&self) -> &[Members] {
        &self.sets
    }

    pub fn nothing(&self) -> usize {
        self.objects.len()
    }

    pub fn members(&self, referent: usize) -> &[usize] {
        match referent.checked_sub(self.objects.len()) {
            None => &self.objects[referent..=referent],
            Some(0) => &[],
            Some(set) => &self.sets[set - 1],
        }
    }

    /// The number of this referent, which is added if it is new.
    fn number(&mut self, members: &Members) -> usize {
        match **members {
            [] => self.nothing(),
            [object] => object,
            _ => *self.numbers.entry(members.clone()).or_insert_with(|| {
                self.sets.push(members.clone());
                self.objects.len() + self.sets.len()
            }),
        }
    }
}

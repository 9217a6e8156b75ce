//! One node's words, with what can be worked out before the domains are: their fit to each object, and the sets they suggest.

use super::axis_fit::axis_value;
use super::domain_fit::{self, View};
use super::situation::Situation;
use super::space::Space;
use super::{Emission, message, normalise, object_fit, paper_fit, relations};
use crate::reference::Number;
use crate::reference::graph::{Concept, Node, Relation, Word};
use crate::reference::order::highest_first;
use crate::reference::world::{Members, has, set_of};

/// An object is among those that a word fits if its fit is at least this share of the best.
pub const FITS: f64 = 0.3;
/// The likeliest unions of a conjunction's parts that are kept.
const UNIONS: usize = 12;

pub struct Prepared<'a> {
    pub situation: &'a Situation<'a>,
    /// With a word for the number added.
    pub node: Node,
    /// For each word and each of its concepts, the fit to each object, where that is the same in every domain.
    pub tables: Vec<Vec<Option<Vec<f64>>>>,
    /// The objects that all those words fit: what "the right one" is chosen among.
    pub fitting: Members,
    /// What a conjunction can refer to, with its fit.
    pub unions: Vec<(Members, f64)>,
}

/// Size is relative to the objects of the kind named, and "nearest" to those that the other words leave.
fn stage(concept: &Concept) -> u8 {
    match concept {
        Concept::Related(Relation::Among, _) => 0,
        Concept::Size(_) | Concept::Not(_) => 1,
        Concept::Related(..) => 2,
        _ => 0,
    }
}

impl<'a> Prepared<'a> {
    pub fn new(situation: &'a Situation<'a>, node: &Node, given: Option<Number>) -> Self {
        let mut node = node.clone();
        if !situation.paper && !node.words.is_empty() && !node.has(Concept::is_number) {
            node.words
                .push(Word::new("", if given == Some(Number::Plural) { Concept::Plural } else { Concept::Unmarked }));
        }
        node.words.extend(given.map(|number| Word::new("", Concept::Given(number))));
        let mut tables = vec![Vec::new(); node.words.len()];
        let mut fitting = situation.board.everything.clone();
        for current in 0..3 {
            for (word, tables) in
                node.words.iter().zip(&mut tables).filter(|(word, _)| stage(word.concept()) == current)
            {
                let table = |concept: &Concept| match concept {
                    Concept::Related(relation, landmark) => {
                        Some(relations::table(situation, relation, landmark, &fitting, node.is_plural()))
                    }
                    _ => object_fit::table(situation, concept, &fitting),
                };
                *tables = word.concepts.iter().map(table).collect();
                if tables.iter().all(Option::is_some) {
                    let fit = |object: usize| tables.iter().flatten().map(|table| table[object]).fold(0.0, f64::max);
                    let least = (FITS * fitting.iter().map(|&object| fit(object)).fold(0.0, f64::max)).max(1e-3);
                    fitting = fitting.iter().copied().filter(|&object| fit(object) >= least).collect();
                }
            }
        }
        let unions = node.concepts().find_map(|concept| {
            if let Concept::Union(parts) = concept { Some(unions(situation, parts)) } else { None }
        });
        Self { situation, node, tables, fitting, unions: unions.unwrap_or_default() }
    }

    /// Sets that the words could name though no domain holds them: a few for each domain, never all subsets.
    pub fn proposals(&self) -> Vec<Members> {
        let situation = self.situation;
        if situation.paper {
            return Vec::new();
        }
        let fitting_of = |members: &[usize]| -> Members {
            members.iter().copied().filter(|&object| has(&self.fitting, object)).collect()
        };
        let mut sets: Vec<Members> = self.unions.iter().map(|(union, _)| union.clone()).collect();
        if self.node.has(|concept| *concept == Concept::Figure) {
            sets.extend(situation.board.groups_within(&self.fitting));
        }
        let wants_rest = self.node.has(|concept| *concept == Concept::Rest);
        if self.node.is_plural() || wants_rest {
            for domain in situation.domains.iter().filter(|domain| domain.halves.is_none()) {
                let contrast = fitting_of(&domain.members);
                sets.extend(self.chosen(&contrast));
                sets.push(contrast);
            }
            // Where the words do not say which so many, a few other choices keep the answer from looking certain.
            if let Some(count) = self.node.count().filter(|&count| count > 0) {
                sets.extend(self.fitting.windows(count).take(UNIONS).map(Members::from));
            }
            sets.extend(self.recent(self.node.count().unwrap_or(2)));
            if self.node.count().is_some() {
                sets.extend(situation.board.groups_within(&self.fitting));
            }
        }
        if wants_rest || (self.node.is_plural() && self.node.has(|concept| *concept == Concept::Another)) {
            sets.extend([self.untouched(), self.others()]);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }

    /// The members of `contrast` that a plural picks out: the best so many, or those on the side named.
    pub fn chosen(&self, contrast: &[usize]) -> Option<Members> {
        let axis = self
            .node
            .concepts()
            .find(|concept| matches!(concept, Concept::Toward(_) | Concept::Most(_)))
            .and_then(Concept::axis);
        let fit = |object: usize| self.tables.iter().flatten().flatten().map(|table| table[object]).product();
        let value = axis.as_ref().map(|axis| axis_value(self.situation, axis, contrast));
        let valued = |&object: &usize| (value.as_ref().map_or_else(|| fit(object), |value| value(object)), object);
        let ranked = highest_first(contrast.iter().map(valued), |&(value, _)| value);
        let (best, worst) = (ranked.first()?.0, ranked.last()?.0);
        let reach = if self.node.has(|concept| matches!(concept, Concept::Most(_))) { 0.02 } else { 0.45 };
        let on_the_side = || ranked.iter().filter(|(value, _)| *value >= best - reach * (best - worst)).count();
        let count = self.node.count().or_else(|| axis.as_ref().map(|_| on_the_side()))?;
        Some(set_of(ranked.get(..count)?.iter().map(|&(_, object)| object)))
    }

    /// The fitting objects most recently mentioned, and those most recently handled, `count` of each.
    fn recent(&self, count: usize) -> Vec<Members> {
        let operated = |&object: &usize| self.situation.history.traces[object].operated();
        let handled =
            highest_first(self.fitting.iter().copied().filter(|object| operated(object).is_finite()), operated);
        self.lately_mentioned(count)
            .into_iter()
            .chain(handled.get(..count).map(|latest| set_of(latest.iter().copied())))
            .collect()
    }

    pub fn lately_mentioned(&self, count: usize) -> Option<Members> {
        let mut together = Members::default();
        for reference in self.situation.history.referents() {
            together = set_of(
                together.iter().chain(reference.members.iter().filter(|&&object| has(&self.fitting, object))).copied(),
            );
            if together.len() >= count {
                break;
            }
        }
        (together.len() == count).then_some(together)
    }

    /// The fitting objects that have been neither mentioned nor handled.
    pub fn untouched(&self) -> Members {
        let traces = &self.situation.history.traces;
        self.fitting
            .iter()
            .copied()
            .filter(|&object| !traces[object].mentioned().max(traces[object].operated()).is_finite())
            .collect()
    }

    /// The fitting objects but for those in focus.
    pub fn others(&self) -> Members {
        let focus = self.focus_among(&self.fitting);
        self.fitting.iter().copied().filter(|&object| !has(&focus, object)).collect()
    }

    /// The part of `contrast` that was last talked about, or else handled or pointed at.
    pub fn focus_among(&self, contrast: &[usize]) -> Members {
        let history = self.situation.history;
        let mentioned = history
            .referents()
            .filter(|reference| !reference.either)
            .map(|reference| (&reference.members[..], reference.time));
        let held = (&history.latest_operation.0[..], history.latest_operation.1);
        let part = |(members, time): (&[usize], f64)| {
            let part: Members = members.iter().copied().filter(|&object| has(contrast, object)).collect();
            (!part.is_empty() && part.len() < contrast.len()).then_some((part, time))
        };
        let attended =
            part(held).into_iter().chain(mentioned.filter_map(part).next()).max_by(|a, b| a.1.total_cmp(&b.1));
        let hovered = || {
            history
                .hands
                .iter()
                .map(|hand| (&hand.hovered[..], 0.0))
                .chain([(&history.latest_hover.0[..], 0.0)])
                .find_map(part)
        };
        attended.or_else(hovered).map(|(part, _)| part).unwrap_or_default()
    }

    /// The paper's P(C_c = true | x, d) for each concept of one word, over the cells of one domain.
    pub fn fits(&self, word: usize, view: &View) -> impl Iterator<Item = Vec<f64>> {
        self.node.words[word].concepts.iter().zip(&self.tables[word]).map(move |(concept, table)| match table {
            // A set fits as well as its worst member.
            Some(table) => view.each(|members, _| members.iter().map(|&member| table[member]).fold(1.0, f64::min)),
            None => self
                .situation
                .paper
                .then(|| paper_fit::in_domain(self.situation, concept, view))
                .flatten()
                .unwrap_or_else(|| domain_fit::in_domain(self, concept, view)),
        })
    }

    pub fn emission(&self, word: usize) -> Emission {
        Emission::of(&self.node.words[word], self.situation)
    }

    /// ln ∏ P(w | x, d), by cell.
    pub fn log_likelihood(&self, space: &Space) -> Vec<f64> {
        let mut total = vec![0.0; space.cells.len()];
        for listed in &space.domains {
            let view = View::new(self, space, listed);
            for (index, word) in self.node.words.iter().enumerate() {
                let add = |sum: Vec<f64>, fits: Vec<f64>| sum.iter().zip(fits).map(|(a, b)| a + b).collect();
                let (fits, emission) = (self.fits(index, &view).reduce(add).unwrap_or_default(), self.emission(index));
                let log = |fit| emission.likelihood(fit, word.concepts.len()).ln();
                // Most objects do not fit at all.
                let of_misfit = log(0.0);
                for (cell, fit) in total[listed.cells.clone()].iter_mut().zip(fits) {
                    *cell += if fit == 0.0 { of_misfit } else { log(fit) };
                }
            }
        }
        total
    }
}

/// The likeliest ways to give each part a referent of its own, as fits relative to the best way.
fn unions(situation: &Situation, parts: &[Node]) -> Vec<(Members, f64)> {
    let mut unions = vec![(Members::default(), 1.0)];
    let mut presence = 1.0;
    for part in parts {
        let referents = message(situation, part);
        presence *= referents.iter().map(|(_, probability)| probability).sum::<f64>();
        let mut grown: Vec<(Members, f64)> = Vec::new();
        for (union, so_far) in &unions {
            for (members, probability) in
                referents.iter().filter(|(members, _)| !members.iter().any(|&member| has(union, member))).take(UNIONS)
            {
                let joined = set_of(union.iter().chain(members.iter()).copied());
                match grown.iter_mut().find(|(known, _)| *known == joined) {
                    Some((_, total)) => *total += so_far * probability,
                    None => grown.push((joined, so_far * probability)),
                }
            }
        }
        unions = highest_first(grown, |&(_, probability)| probability);
        unions.truncate(UNIONS);
    }
    // If the parts can be told apart only by straining them, as in "the square and the square", nothing is meant.
    let mut shares: Vec<f64> = unions.iter().map(|(_, probability)| *probability).collect();
    let strain = (shares.iter().sum::<f64>().powf(1.0 / parts.len() as f64) * 50.0).min(1.0).powi(parts.len() as i32);
    normalise(&mut shares);
    let best = shares.first().copied().unwrap_or(1.0);
    unions.into_iter().zip(&shares).map(|((union, _), share)| (union, presence * strain * share / best)).collect()
}

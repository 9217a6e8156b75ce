//! Concepts whose fit depends on the domain, on the dialogue, or on a referent as a whole.

use super::axis_fit::along;
use super::prepared::Prepared;
use super::salience::Cues;
use super::situation::Situation;
use super::space::{Listed, Space};
use crate::reference::graph::{Concept, Deixis};
use crate::reference::world::domains::Domain;
use crate::reference::world::{Members, has};
use crate::reference::{Number, Origin};
use crate::scene::geometry::{length, minus};

/// The fit of a matter of degree to "nothing", so that a merely poor fit still beats it.
const SOFT: f64 = 0.05;

/// One domain, as one node's words see it.
pub struct View<'a> {
    pub domain: &'a Domain,
    pub space: &'a Space,
    pub referents: &'a [usize],
    /// The members that the words fit: those that the referent must be told from.
    pub contrast: Members,
}

impl<'a> View<'a> {
    pub fn new(prepared: &Prepared, space: &'a Space, listed: &'a Listed) -> Self {
        let contrast = match listed.domain.origin {
            Origin::Base | Origin::Pair => prepared.fitting.clone(),
            _ => listed.domain.members.iter().copied().filter(|&member| has(&prepared.fitting, member)).collect(),
        };
        Self { domain: &listed.domain, space, referents: &space.cells[listed.cells.clone()], contrast }
    }

    /// `fit` of each of the domain's referents.
    pub fn each(&self, fit: impl Fn(&[usize], Cues) -> f64) -> Vec<f64> {
        self.referents.iter().map(|&referent| fit(self.space.members(referent), self.space.cues[referent])).collect()
    }
}

/// The fit to each referent of the domain.
pub fn in_domain(prepared: &Prepared, concept: &Concept, view: &View) -> Vec<f64> {
    let (situation, is_base) = (prepared.situation, view.domain.origin == Origin::Base);
    let each = |nothing: f64, fit: &dyn Fn(&[usize], Cues) -> f64| {
        view.each(|members, cues| if members.is_empty() { nothing } else { fit(members, cues) })
    };
    let is_highlighted = |cues: Cues| cues.has(Cues::GROUP_MENTIONED) || cues.has(Cues::CIRCLED);
    match concept {
        Concept::Demonstrative(deixis) => {
            // その右の三角 after a set: the demonstrative is about the domain.
            let given = if matches!(view.domain.origin, Origin::Mention | Origin::Gesture) { 0.5 } else { 0.0 };
            each(SOFT, &|members, cues| {
                demonstrative(*deixis, members, cues, view.space.is_pronoun, situation).max(given)
            })
        }
        Concept::Toward(axis) | Concept::Most(axis) | Concept::Nth(axis, _) => {
            let fit = along(prepared, concept, axis, view);
            each(SOFT, &|members, _| fit(members))
        }
        Concept::Another => {
            let focus = match view.domain.focus.filter(|&focus| !is_base && has(&view.contrast, focus)) {
                Some(focus) => Members::from([focus]),
                None => prepared.focus_among(&view.contrast),
            };
            let focus = if focus.is_empty() { prepared.focus_among(&prepared.fitting) } else { focus };
            let is_other = |members: &[usize]| !members.iter().any(|&member| has(&focus, member));
            let whole = view.contrast.len().saturating_sub(focus.len());
            // "The other one" is the twin of the one in focus, if it has a twin.
            let entities = &situation.board.entities;
            let is_twin = |object: usize| matches!(*focus, [known] if known != object && entities[known].is_like(&entities[object]));
            let has_twin = view.contrast.iter().any(|&object| is_twin(object));
            let kinship = |object: usize| if has_twin && !is_twin(object) { 0.05 } else { 1.0 };
            each(SOFT, &|members, _| {
                f64::from(is_other(members))
                    * match members {
                        // What is other than a set is more often all the rest than one of them.
                        [object] if focus.len() > 1 && whole > 1 => 0.05 * kinship(*object),
                        [object] => kinship(*object),
                        _ if members.len() == whole => 1.0,
                        _ => 0.1,
                    }
            })
        }
        Concept::Rest => match &view.domain.halves {
            Some([_, rest]) => {
                let rest: Vec<usize> = rest.iter().copied().filter(|&member| has(&view.contrast, member)).collect();
                each(SOFT, &|members, _| f64::from(members == rest))
            }
            None if is_base => {
                let (untouched, others) = (prepared.untouched(), prepared.others());
                each(SOFT, &|members, _| 0.3 * f64::from(*members == *untouched) + 0.1 * f64::from(*members == *others))
            }
            None => each(SOFT, &|_, _| 0.0),
        },
        Concept::Both | Concept::Count(_) => {
            let count = prepared.node.count().unwrap_or(2);
            let recent = prepared.lately_mentioned(count);
            let is_set_apart = |members: &[usize], cues| {
                count == 1 || *members == *view.contrast || recent.as_deref() == Some(members) || is_highlighted(cues)
            };
            each(SOFT, &|members, cues| {
                f64::from(members.len() == count) * if is_set_apart(members, cues) { 1.0 } else { 0.05 }
            })
        }
        Concept::Singular | Concept::Given(Number::Singular) => each(1.0, &|members, _| f64::from(members.len() == 1)),
        Concept::Given(Number::Plural) => each(1.0, &|members, _| f64::from(members.len() > 1)),
        Concept::Plural | Concept::All => {
            let (chosen, recent) = (prepared.chosen(&view.contrast), prepared.lately_mentioned(2));
            let is_pointed = prepared.node.has(|concept| matches!(concept, Concept::Demonstrative(_)));
            let is_defined = prepared.node.has(|concept| {
                matches!(
                    concept,
                    Concept::Both
                        | Concept::Count(_)
                        | Concept::Rest
                        | Concept::Another
                        | Concept::Figure
                        | Concept::Union(_)
                )
            });
            // 全部 is the whole scene unless a demonstrative says which whole.
            let whole = if is_base || is_pointed { 1.0 } else { 0.03 };
            each(SOFT, &|members, cues| match members.len() {
                1 if *concept != Concept::All => 0.0,
                1 if is_defined => 0.01,
                _ if is_defined || (is_pointed && is_highlighted(cues)) => 1.0,
                _ if *members == *view.contrast && is_pointed && is_base => 0.2,
                _ if *members == *view.contrast || chosen.as_deref() == Some(members) => whole,
                1 => 0.0,
                _ if is_pointed && recent.as_deref() == Some(members) => 1.0,
                _ if is_pointed => 0.2,
                _ => 0.01,
            })
        }
        Concept::Unmarked => {
            // Japanese leaves number unsaid: それ and その三角 can be the set just pointed out.
            let is_pointed =
                prepared.node.has(|concept| matches!(concept, Concept::Demonstrative(_) | Concept::Pointed));
            each(1.0, &|members, cues| {
                if members.len() == 1 || (is_pointed && is_highlighted(cues)) { 1.0 } else { 0.01 }
            })
        }
        Concept::Figure => {
            let board = situation.board;
            let alone =
                if prepared.fitting.iter().any(|&object| !board.touching(object).is_empty()) { 0.01 } else { 1.0 };
            each(SOFT, &|members, cues| match members {
                [_] => alone,
                // "every shape"
                _ if prepared.node.is_plural() && *members == *prepared.fitting => alone.max(0.3),
                [first, ..] if *board.group_around(*first, &prepared.fitting) == *members => 1.0,
                _ if is_highlighted(cues) => 0.2,
                _ => 0.001,
            })
        }
        Concept::Union(_) => each(SOFT, &|members, _| {
            prepared.unions.iter().find(|(union, _)| **union == *members).map_or(0.0, |(_, fit)| *fit)
        }),
        _ => view.each(|_, _| 1.0),
    }
}

/// こ is what the hand is at, そ what the talk or the other's hand is at, and あ what is away from both.
fn demonstrative(deixis: Deixis, members: &[usize], cues: Cues, is_pronoun: bool, situation: &Situation) -> f64 {
    // A set is at hand only as a whole.
    let is_whole = members.len() == 1 || cues.has(Cues::GROUP_MENTIONED);
    let is_held = cues.has(Cues::CIRCLED) || (members.len() == 1 && cues.has(Cues::OPERATION_NOW));
    let is_pointed = cues.has(Cues::HOVER_NOW) && members.len() == 1;
    let is_topic = cues.has(Cues::MENTION_LATEST) && is_whole;
    let is_fresh = cues.has(Cues::FRESHEST);
    let is_near = is_held || is_pointed || (is_topic && cues.has(Cues::MENTION_RECENT));
    match deixis {
        Deixis::This if is_held || is_pointed => 1.0,
        Deixis::This if is_topic || is_fresh => 0.4,
        Deixis::That | Deixis::It if is_held || is_topic => 1.0,
        Deixis::That if is_pointed || is_fresh => 0.7,
        Deixis::It if is_pointed || is_fresh => 0.3,
        Deixis::Yon if is_near && is_pronoun => 0.001,
        Deixis::Yon if is_near => 0.1,
        Deixis::Yon if !cues.has(Cues::MENTION_NEVER) && members.len() == 1 => 1.0,
        Deixis::Yon => {
            let board = situation.board;
            let cursor = situation.history.hands.iter().find_map(|hand| hand.point);
            let distance = cursor.map_or(0.0, |cursor| length(minus(board.center_of(members), cursor)) / board.unit);
            0.1 + 0.2 * distance / (distance + 5.0)
        }
        _ => 0.1,
    }
}

//! What must be asked before frames can be carried out.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::scene::Candidate;
use crate::understand::clause::Relation;
use crate::understand::frame::{Frame, Name};
use crate::understand::ground::rivals;
use crate::understand::lexicon::Actions;
use crate::understand::lexicon::action::{OBJECT, PLACE, TARGET};
use crate::understand::reply::ReplyKind;
use crate::understand::slots::HERE;

/// One of the two names of a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Party {
    Object,
    Landmark,
}

impl Party {
    pub fn of(self, frame: &Frame) -> Option<&Name> {
        if self == Self::Object { frame.object.as_ref() } else { frame.landmark.as_ref() }
    }

    pub fn slot(self, frame: &mut Frame) -> &mut Option<Name> {
        if self == Self::Object { &mut frame.object } else { &mut frame.landmark }
    }

    fn role(self, frame: &Frame, actions: &Actions) -> &'static str {
        match self {
            Self::Object => OBJECT,
            Self::Landmark => actions.of(&frame.slots).and_then(|action| action.role_of_way(frame)).unwrap_or(PLACE),
        }
    }
}

/// Why a turn has not been carried out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    /// There are no options if any object could be the one.
    Which(Party, Vec<Candidate>),
    NotFound(Party),
    Itself(Party),
    Missing(CompactString),
    /// It waits for a yes.
    Offered,
    /// The application refused it, or it was not understood.
    Stalled,
}

impl Obstacle {
    /// The first thing in the way of a frame whose names have their candidates.
    pub fn of(frame: &Frame, actions: &Actions) -> Option<Self> {
        for party in [Party::Object, Party::Landmark] {
            let Some(name) = party.of(frame) else { continue };
            match rivals(&name.candidates) {
                [] if name.text.is_empty() => return Some(Self::Which(party, Vec::new())),
                [] => return Some(Self::Itself(party)),
                [best, ..] if best.ids.is_empty() => return Some(Self::NotFound(party)),
                [_] => {}
                several => {
                    let options = several.iter().filter(|option| !option.ids.is_empty());
                    return Some(Self::Which(party, options.cloned().collect()));
                }
            }
        }
        let (action, way) = (actions.of(&frame.slots)?, &frame.slots.way);
        let lacks_partner =
            way.relation == Some(Relation::Between) && frame.landmark.as_ref().is_none_or(|name| name.ids().len() < 2);
        let lacks_point = way.place.as_deref() == Some(HERE) && frame.point.is_none();
        let lacks_side = way.is_edge && way.side.is_none() && !frame.has_destination();
        let lacking = (lacks_partner || lacks_point || lacks_side).then(|| PLACE.into());
        action.missing_role(frame).cloned().or(lacking).map(Self::Missing)
    }

    /// The name that is asked for, if one is.
    pub fn party(&self) -> Option<Party> {
        match self {
            Self::Which(party, _) | Self::NotFound(party) | Self::Itself(party) => Some(*party),
            Self::Missing(role) if role == TARGET => Some(Party::Landmark),
            _ => None,
        }
    }

    pub fn options(&self) -> &[Candidate] {
        if let Self::Which(_, options) = self { options } else { &[] }
    }

    pub fn kind(&self) -> ReplyKind {
        match self {
            Self::Which(..) => ReplyKind::Which,
            Self::NotFound(_) => ReplyKind::NotFound,
            Self::Itself(_) => ReplyKind::Itself,
            Self::Missing(_) => ReplyKind::Missing,
            Self::Offered => ReplyKind::Confirm,
            Self::Stalled => ReplyKind::Unclear,
        }
    }

    pub fn role(&self, frame: &Frame, actions: &Actions) -> Option<String> {
        match self {
            Self::Missing(role) => Some(role.to_string()),
            _ => self.party().map(|party| party.role(frame, actions).into()),
        }
    }
}

//! What a conversation remembers, and how a turn's frames become a reply.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::obstacle::Obstacle;
use crate::Result;
use crate::understand::frame::{Frame, Name};
use crate::understand::ground::{Focus, ground, sure_ids};
use crate::understand::lexicon::Actions;
use crate::understand::past::Past;
use crate::understand::reply::{Reply, ReplyKind};
use crate::understand::report;
use crate::understand::speech::Speech;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub done: Done,
    pub open: Option<Open>,
    /// The last reply, if it was an `act`, and what had been done before it. The application may still refuse it.
    pub handed_over: Option<(Turn, Done)>,
}

/// The last turn that did something to objects.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Done {
    pub frames: Vec<Frame>,
    /// Nothing has been done since, so 「違う」 is about it.
    pub can_take_back: bool,
    /// With the turns before it.
    pub past: Past,
}

/// Things to do, each with its action.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub frames: Vec<Frame>,
    /// It is to be done in place of the last turn.
    pub takes_back: bool,
}

/// A turn that waits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Open {
    pub turn: Turn,
    /// The frame that the obstacle is in.
    pub index: usize,
    pub obstacle: Obstacle,
}

impl Open {
    /// What the waiting frame is about.
    pub fn object(&self) -> Option<&[String]> {
        sure_ids(self.turn.frames.get(self.index)?.object.as_ref()?)
    }

    /// The question, to be put for the first time or again.
    pub fn question(&self, actions: &Actions) -> Reply {
        let role = self.turn.frames.get(self.index).and_then(|frame| self.obstacle.role(frame, actions));
        let (clause, options) = (role.as_ref().map(|_| self.index), self.obstacle.options().to_vec());
        Reply { clause, role, options, ..reply(self.obstacle.kind(), &self.turn.frames, actions) }
    }
}

/// Each once, in order.
fn unknown_words(frames: &[Frame]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    frames.iter().flat_map(|frame| &frame.unknown_words).filter(|word| seen.insert(*word)).cloned().collect()
}

pub fn reply(kind: ReplyKind, frames: &[Frame], actions: &Actions) -> Reply {
    let unknown_words = unknown_words(frames);
    let orders = frames.iter().filter(|frame| frame.is_order());
    Reply {
        kind,
        clauses: orders.map(|frame| report::clause(frame, actions)).collect(),
        unknown_words,
        ..Reply::default()
    }
}

impl State {
    /// Hands the turn over to be done, or asks what must be known first. `pending` is what an unsaid object is.
    pub fn attempt(&mut self, mut turn: Turn, speech: &Speech, pending: Option<&[String]>) -> Result<Reply> {
        let actions = speech.actions;
        let latest = self.done.frames.last().and_then(|frame| sure_ids(frame.object.as_ref()?));
        ground(&mut turn.frames, speech, Focus { pending, latest })?;
        self.drop_removed(&mut turn, speech)?;
        let unknown_words = unknown_words(&turn.frames);
        let is_understood = |frame: &Frame| frame.slots.action().is_some() || frame.only_names();
        let kept = turn.frames.iter().rfind(|frame| frame.object.is_some() && !frame.is_order()).cloned();
        turn.frames.retain(Frame::is_order);
        // The first frame may have its objects from a negated one, or from an earlier turn. Neither is kept.
        for name in turn.frames.iter_mut().take(1).flat_map(|frame| [&mut frame.object, &mut frame.landmark]).flatten()
        {
            name.resolved = name.resolved.take().or_else(|| Some(name.candidates.clone()));
        }
        let blocked = turn.frames.iter().enumerate().find_map(|(index, frame)| match is_understood(frame) {
            true => Some((index, Obstacle::of(frame, actions)?)),
            false => Some((index, Obstacle::Stalled)),
        });
        let has_action = turn.frames.iter().any(|frame| frame.slots.action().is_some());
        let is_doubtful = !unknown_words.is_empty() || turn.frames.iter().any(|frame| frame.is_tentative);
        let last = turn.frames.len().saturating_sub(1);
        let (kind, index, obstacle) = match blocked {
            None if is_doubtful && has_action => (ReplyKind::Confirm, last, Obstacle::Offered),
            _ if !unknown_words.is_empty() => (ReplyKind::Unknown, last, Obstacle::Stalled),
            Some((index, obstacle)) => (obstacle.kind(), index, obstacle),
            None if turn.frames.is_empty() => {
                turn.frames.extend(kept);
                (ReplyKind::Declined, 0, Obstacle::Stalled)
            }
            None => return Ok(self.hand_over(turn, actions)),
        };
        // A question shows that the last turn was wrong, so it goes at once. An offer may be the wrong one itself.
        let takes_back = turn.takes_back && !matches!(obstacle, Obstacle::Offered | Obstacle::Stalled);
        turn.takes_back &= !takes_back;
        self.done.can_take_back &= !takes_back;
        let open = self.open.insert(Open { turn, index, obstacle });
        let mut question = Reply { kind, takes_back, unknown_words, ..open.question(actions) };
        if open.obstacle == Obstacle::Stalled {
            question.clauses.clear();
        }
        Ok(question)
    }

    /// What a name meant in an earlier turn is no object any more if it has left the scene since.
    fn drop_removed(&self, turn: &mut Turn, speech: &Speech) -> Result<()> {
        let objects = speech.resolver.context(speech.options.now)?.objects;
        let mut present: BTreeSet<&String> = objects.iter().map(|object| &object.id).collect();
        if turn.takes_back {
            // Taking back the last turn restores what it removed.
            present.extend(self.done.frames.iter().filter_map(|frame| frame.object.as_ref()).flat_map(Name::ids));
        }
        let names = turn.frames.iter_mut().flat_map(|frame| [&mut frame.object, &mut frame.landmark]).flatten();
        for candidate in names.flat_map(|name| &mut name.candidates) {
            if !candidate.ids.iter().all(|id| present.contains(id)) {
                candidate.ids.clear();
            }
        }
        Ok(())
    }

    fn hand_over(&mut self, turn: Turn, actions: &Actions) -> Reply {
        let before = self.done.clone();
        if turn.frames.iter().any(|frame| actions.needs_object(frame)) {
            (self.done.frames, self.done.can_take_back) = (turn.frames.clone(), true);
            self.done.past.record(&turn.frames, actions);
        } else if turn.takes_back || turn.frames.iter().any(|frame| frame.slots.action().is_some()) {
            self.done.can_take_back = false;
        }
        let act = Reply { takes_back: turn.takes_back, ..reply(ReplyKind::Act, &turn.frames, actions) };
        (self.open, self.handed_over) = (None, Some((turn, before)));
        act
    }
}

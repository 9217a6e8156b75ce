//! The turns around `understand`: questions, their answers, corrections, and what follows a refusal.

mod answer;
mod correction;
mod obstacle;
mod said;
mod state;

use serde::{Deserialize, Serialize};

use self::obstacle::{Obstacle, Party};
use self::said::Said;
use self::state::{Open, State, Turn};
use super::frame::{Frame, Remark};
use super::grammar::read;
use super::lexicon::Actions;
use super::lexicon::action::{DIRECTION, PLACE};
use super::options::Options;
use super::plan::plan;
use super::reply::{Reply, ReplyKind};
use super::resolver::Resolver;
use super::slots::{HERE, Mood, Way};
use super::speech::Speech;
use crate::scene::Point;
use crate::{ErrorCode, Result};

/// What was last done, and the question that is open. It holds no scene, so a copy is cheap and can be stored.
/// A call that fails leaves it unchanged.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Conversation(State);

impl Conversation {
    /// Takes an utterance as an order, an answer or a correction. The dialogue is not changed.
    ///
    /// # Errors
    ///
    /// Those of [`understand`](super::understand).
    pub fn hear(&mut self, text: &str, actions: &Actions, resolver: &dyn Resolver, options: &Options) -> Result<Reply> {
        let speech = Speech::new(text, actions, resolver, options)?;
        let mut state = State { handed_over: None, ..self.0.clone() };
        let reply = respond(&mut state, Said::new(read(&speech)?), &speech)?;
        self.0 = state;
        Ok(reply)
    }

    /// Takes objects that the user clicked or chose as the answer. `None` if no question asks for objects.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidArgument`] if `ids` is empty, and those of the resolver.
    pub fn choose(
        &mut self,
        ids: &[String],
        actions: &Actions,
        resolver: &dyn Resolver,
        options: &Options,
    ) -> Result<Option<Reply>> {
        if ids.is_empty() {
            return Err(ErrorCode::InvalidArgument.because("ids: expected at least one id"));
        }
        let options = options.without_words();
        let (speech, mut state) = (Speech::new("", actions, resolver, &options)?, self.0.clone());
        // Otherwise the user has turned to these objects, and the next order is not about those that waited.
        let open = state.open.take();
        let asked = open.as_ref().and_then(|open| Some((open, open.obstacle.party()?)));
        let reply = asked.map(|(open, party)| answer::choose(&mut state, open, party, ids, &speech)).transpose()?;
        self.0 = state;
        Ok(reply)
    }

    /// Takes a spot that the user clicked as the answer. `None` if no question asks for a place.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidArgument`] if the point is not finite, and those of the resolver.
    pub fn point(
        &mut self,
        point: Point,
        actions: &Actions,
        resolver: &dyn Resolver,
        options: &Options,
    ) -> Result<Option<Reply>> {
        if !point.iter().all(|number| number.is_finite()) {
            return Err(ErrorCode::InvalidArgument.because("point: its numbers must be finite"));
        }
        let asks_where =
            |open: &Open| matches!(&open.obstacle, Obstacle::Missing(role) if role == PLACE || role == DIRECTION);
        let mut state = self.0.clone();
        let Some(Open { mut turn, index, .. }) = state.open.take().filter(asks_where) else { return Ok(None) };
        let takes_place = |frame: &&mut Frame| actions.of(&frame.slots).is_some_and(|action| action.has(PLACE));
        let Some(frame) = turn.frames.get_mut(index).filter(takes_place) else { return Ok(None) };
        frame.slots.way = Way { place: Some(HERE.into()), ..Way::default() };
        (frame.point, *Party::Landmark.slot(frame)) = (Some(point), None);
        let options = options.without_words();
        let reply = state.attempt(turn, &Speech::new("", actions, resolver, &options)?, None)?;
        self.0 = state;
        Ok(Some(reply))
    }

    /// Says that the application did nothing of the last `act`, because of the clause at this index.
    /// The next turn can then amend that clause, and an object that it leaves unsaid is that clause's.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidArgument`] if the last reply was no `act`, or had no such clause.
    pub fn refuse(&mut self, clause: usize) -> Result<()> {
        self.reopen(Some(clause), Obstacle::Stalled)
    }

    /// Says that the application asks before it does the last `act`. A yes gives that `act` again.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidArgument`] if the last reply was no `act`.
    pub fn offer(&mut self) -> Result<()> {
        self.reopen(None, Obstacle::Offered)
    }

    /// Drops the open question, and what could be repeated or taken back.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    fn reopen(&mut self, clause: Option<usize>, obstacle: Obstacle) -> Result<()> {
        let refused = |cause: String| ErrorCode::InvalidArgument.because(cause);
        let (turn, done) = self.0.handed_over.clone().ok_or_else(|| refused("the last reply was no `act`".into()))?;
        let count = turn.frames.len();
        let index = clause.unwrap_or(count.saturating_sub(1));
        if index >= count {
            return Err(refused(format!("clause: {index} is no index of the last act's {count} clauses")));
        }
        self.0 = State { done, open: Some(Open { turn, index, obstacle }), handed_over: None };
        Ok(())
    }
}

fn respond(state: &mut State, said: Said, speech: &Speech) -> Result<Reply> {
    let open = state.open.take();
    if let Some(open) = &open
        && let Some(reply) = answer::answer(state, open, &said, speech)?
    {
        return Ok(reply);
    }
    // With a turn waiting, "no" is about that one and not about the last that was done.
    let is_waiting = open.as_ref().is_some_and(|open| !open.turn.takes_back);
    if !is_waiting && correction::is_rejection(state, &said, speech)? {
        return correction::correct(state, &said, speech);
    }
    let is_refusal = |frame: &Frame| frame.slots.mood >= Mood::Denied;
    if said.orders().next().is_none() && !said.has_unknown_words() && !said.frames.iter().any(is_refusal) {
        let kind = match (said.has(Remark::No), said.has(Remark::Yes) || said.has(Remark::Any)) {
            (true, _) => ReplyKind::Declined,
            (_, true) => ReplyKind::Acknowledged,
            _ => ReplyKind::Unclear,
        };
        state.open = open;
        return Ok(Reply { kind, ..Reply::default() });
    }
    // "Again" after a refusal is about what was refused.
    let mut past = state.done.past.clone();
    if let Some(open) = open.as_ref().filter(|open| open.object().is_some()) {
        past.record(&open.turn.frames[open.index..=open.index], speech.actions);
    }
    let turn = Turn { frames: plan(said.frames, &past, speech.actions), takes_back: false };
    let reply = state.attempt(turn, speech, open.as_ref().and_then(Open::object))?;
    if state.open.as_ref().is_some_and(|new| new.obstacle == Obstacle::Stalled && new.object().is_none()) {
        state.open = open;
    }
    Ok(reply)
}

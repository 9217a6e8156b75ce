//! The bot that moves the pieces. Its cursor never rests, so a rehearsal is the heaviest that play can be.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use kosoado::scene::{Action, Point, SceneEvent};
use kosoado::tangram::{Area, Piece, Pose};

use super::Company;
use super::client::Client;
use super::solver::MOVES;
use super::talk::Mind;
use crate::protocol::Act;
use crate::record::Record;

pub(super) struct Operator {
    company: Arc<Company>,
    began: Instant,
    samples: u32,
    /// Where the hand is. The cursor trembles around it.
    hand: Point,
    hovered: Option<String>,
    errand: Option<Errand>,
}

/// Going to a piece for the first half of the time, and dragging it for the second.
struct Errand {
    piece: Piece,
    origin: Point,
    from: Pose,
    to: Pose,
    began: Instant,
    is_holding: bool,
}

impl Operator {
    pub fn new(company: Arc<Company>) -> Self {
        Self { company, began: Instant::now(), samples: 0, hand: [20.0, 20.0], hovered: None, errand: None }
    }

    fn respond(&mut self, mind: &mut Mind, client: &mut Client) -> Result<()> {
        let Some(instruction) = mind.heard.take_if(|_| self.errand.is_none()) else { return Ok(()) };
        match mind.understand(&instruction, &self.company.actions)? {
            Some((piece, to)) => {
                let (from, to) = (mind.pose(piece)?, Area::default().keep_inside(piece, to));
                self.errand =
                    Some(Errand { piece, origin: self.hand, from, to, began: Instant::now(), is_holding: false });
            }
            None => mind.say_done(client),
        }
        Ok(())
    }

    /// Makes every sample that is due, stamped with when it was due: a late bot must not hide a late relay.
    pub fn move_on(&mut self, now: Instant, mind: &mut Mind, client: &mut Client) -> Result<()> {
        let interval = Duration::from_secs(1) / self.company.settings.puzzles.samples_per_second;
        while self.began + interval * self.samples <= now {
            self.sample(self.began + interval * self.samples, mind, client)?;
            self.samples += 1;
        }
        self.respond(mind, client)
    }

    fn sample(&mut self, moment: Instant, mind: &mut Mind, client: &mut Client) -> Result<()> {
        let pace = self.company.duration.as_secs_f64() / (MOVES * f64::from(self.company.settings.puzzles.per_pair));
        let mut acts = Vec::new();
        let mut is_done = false;
        if let Some(errand) = &mut self.errand {
            let progress = 2.0 * moment.saturating_duration_since(errand.began).as_secs_f64() / pace;
            self.hand = errand.advance(progress, &mut acts);
            is_done = progress >= 2.0;
        }
        let (sin, cos) = (f64::from(self.samples) / 8.0).sin_cos();
        let [x, y] = [self.hand[0] + 3.0 * cos, self.hand[1] + 3.0 * sin].map(|place| (place * 10.0).round() / 10.0);
        client.act(moment, &Act::Pointer { x, y });
        let held = self.errand.as_ref().filter(|errand| errand.is_holding).map(|errand| errand.piece.id().to_owned());
        let under = held.or_else(|| mind.piece_under([x, y]));
        if under != self.hovered {
            acts.insert(0, Act::Hover { ids: under.iter().cloned().collect() });
            self.hovered = under;
        }
        for act in acts {
            client.act(moment, &act);
            mind.notice(Record::Scene(match act {
                Act::Hover { ids } => SceneEvent::Hover { t: 0.0, ids, by: None },
                Act::Operation { ids, action } => SceneEvent::Operation { t: 0.0, ids, action, by: None },
                Act::Position { id, outline } => {
                    SceneEvent::Position { t: 0.0, id, outline: Some(outline), center: None }
                }
                _ => continue,
            }))?;
        }
        if is_done {
            // A reconnection on the way shows the same instruction again.
            (self.errand, mind.heard) = (None, None);
            mind.say_done(client);
        }
        Ok(())
    }
}

impl Errand {
    /// `progress` runs from 0 to 1 on the way to the piece, and to 2 during the drag. Returns where the hand is.
    fn advance(&mut self, progress: f64, acts: &mut Vec<Act>) -> Point {
        let (piece, from, to) = (self.piece, self.from, self.to);
        let between =
            |a: Point, b: Point, share: f64| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share.min(1.0));
        if progress < 1.0 {
            return between(self.origin, [from.x, from.y], progress);
        }
        let operation = |action| Act::Operation { ids: vec![piece.id().into()], action };
        if !std::mem::replace(&mut self.is_holding, true) {
            acts.extend((from.flipped != to.flipped).then(|| operation(Action::Flip)));
            acts.extend((from.turns != to.turns).then(|| operation(Action::Rotate)));
            acts.push(operation(Action::Move));
        }
        let [x, y] = between([from.x, from.y], [to.x, to.y], progress - 1.0);
        let outline = piece.outline(Area::default().keep_inside(piece, Pose { x, y, ..to }));
        acts.push(Act::Position { id: piece.id().into(), outline });
        acts.extend((progress >= 2.0).then(|| operation(Action::Release)));
        [x, y]
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        let mut counts = self.company.meter.counts();
        counts.samples += u64::from(self.samples);
        counts.operated += self.began.elapsed();
    }
}

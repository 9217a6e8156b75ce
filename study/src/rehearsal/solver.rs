//! The bot that sees the goal. It has one piece put in place at a time, and mends what is misunderstood.

use anyhow::{Context, Result};
use kosoado::scene::{Point, geometry};
use kosoado::tangram::{Area, Piece, Pose};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Company;
use super::client::Client;
use super::talk::Mind;

/// How often a piece is first moved and only then turned, which calls for a pronoun.
const SHARE_IN_TWO_STEPS: f64 = 0.3;
/// The instructions that a puzzle takes on average, with that share.
pub(super) const MOVES: f64 = 9.0;

pub(super) struct Solver {
    /// Where the pieces lie in one solution.
    slots: Vec<Vec<Point>>,
    /// The last instruction: its piece, where that should now be, and the slot.
    asked: Option<(Piece, Pose, usize)>,
}

impl Solver {
    /// Bots know the settings' goals, and recognise one by its outline.
    pub fn new(company: &Company, outline: &[Vec<Point>]) -> Result<Self> {
        let known = company.outlines.iter().position(|known| known == outline).context("an unknown goal")?;
        let slots = company.settings.goals[known].objects.iter().filter_map(|object| object.outline.clone()).collect();
        Ok(Self { slots, asked: None })
    }

    pub fn respond(&mut self, mind: &mut Mind, client: &mut Client, random: &mut StdRng) -> Result<()> {
        if mind.heard.take().is_none() {
            return Ok(());
        }
        let lies_at = |piece: Piece, outline: &[Point]| {
            let corners = mind.outline(piece);
            let is_there =
                |corner: &Point| outline.iter().any(|to| geometry::length(geometry::minus(*corner, *to)) < 1.0);
            corners.len() == outline.len() && corners.iter().all(is_there)
        };
        // Of two like pieces in one slot, the second is still loose.
        let filling: Vec<_> =
            self.slots.iter().map(|slot| Piece::ALL.into_iter().find(|piece| lies_at(*piece, slot))).collect();
        let is_open = |slot: &usize| filling[*slot].is_none();
        let was_followed = self.asked.is_none_or(|(piece, pose, ..)| lies_at(piece, &piece.outline(pose)));
        if self.asked.is_some() {
            let mut counts = client.company.meter.counts();
            counts.descriptions += 1;
            counts.understood += u64::from(was_followed);
        }

        // After a misunderstanding any slot may come next, since the same words would fail again.
        let unfinished =
            self.asked.filter(|(_, _, slot)| was_followed && is_open(slot)).map(|(piece, _, slot)| (piece, slot));
        let is_loose = |piece: &Piece| !filling.contains(&Some(*piece));
        let fitting = |slot: usize| {
            let fits = |piece: &Piece| piece.pose_of(&self.slots[slot]).is_ok();
            Piece::ALL.into_iter().filter(fits).find(is_loose).map(|piece| (piece, slot))
        };
        let open: Vec<_> = (0..self.slots.len()).filter(is_open).collect();
        let Some((piece, slot)) = unfinished.or_else(|| fitting(*open.choose(random)?)) else { return Ok(()) };
        let mut pose = piece.pose_of(&self.slots[slot])?;
        if unfinished.is_none() && random.random_bool(SHARE_IN_TWO_STEPS) {
            let unturned = Area::default().keep_inside(piece, Pose { x: pose.x, y: pose.y, ..mind.pose(piece)? });
            if !lies_at(piece, &piece.outline(unturned)) {
                pose = unturned;
            }
        }
        self.asked = Some((piece, pose, slot));
        mind.instruct(piece, pose, client)
    }
}

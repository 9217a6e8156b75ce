//! What the events so far amount to. Its size does not grow with their number.

use std::collections::VecDeque;

use super::board::Board;
use super::domains::{DomainList, Origin};
use super::gesture::Stroke;
use super::pointer::{STREAM_GAP, Samples};
use super::wordings::Wordings;
use super::{Members, has, remaining, set_of};
use crate::reference::limits::MAX_HANDS;
use crate::scene::geometry::contains;
use crate::scene::{Action, Point};
use crate::{Error, Result};

/// The time of what never happened.
pub const NEVER: f64 = f64::NEG_INFINITY;
/// A cursor that leaves an object within this many milliseconds was only passing over it.
const DWELL: f64 = 150.0;
/// A pointer that has streamed samples from one object for this many milliseconds is looking at it.
const LOOK: f64 = 1_000.0;
/// A loop counts as a gesture for this many milliseconds.
const GESTURE_LIFE: f64 = 20_000.0;
const REMEMBERED_MENTIONS: usize = 12;
const REMEMBERED_UTTERANCES: usize = 8;

/// Something done to an object that words can recall.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Deed {
    /// Any operation.
    Handled,
    Moved,
    Rotated,
    Flipped,
    Mentioned,
}

const DEEDS: usize = Deed::Mentioned as usize + 1;

/// When things last happened to one object.
#[derive(Debug, Clone, Copy)]
pub struct Trace {
    pub hovered: f64,
    /// Its latest `position` event.
    pub placed: f64,
    /// By [`Deed`].
    pub last_done: [f64; DEEDS],
    pub first_done: [f64; DEEDS],
    pub mention_count: u32,
}

impl Trace {
    const UNTOUCHED: Self = Self {
        hovered: NEVER,
        placed: NEVER,
        last_done: [NEVER; DEEDS],
        first_done: [f64::INFINITY; DEEDS],
        mention_count: 0,
    };

    pub fn mentioned(&self) -> f64 {
        self.last_done[Deed::Mentioned as usize]
    }

    pub fn operated(&self) -> f64 {
        self.last_done[Deed::Handled as usize]
    }

    fn record(&mut self, deed: Deed, time: f64) {
        let implied = if deed == Deed::Mentioned { deed } else { Deed::Handled };
        for index in [implied as usize, deed as usize] {
            self.last_done[index] = time;
            self.first_done[index] = self.first_done[index].min(time);
        }
    }
}

/// One cursor or hand.
#[derive(Debug, Clone, Default)]
pub struct Hand {
    name: Option<String>,
    pub hovered: Vec<usize>,
    pub hovering_since: f64,
    pub held: Vec<usize>,
    grabbing: bool,
    pub point: Option<Point>,
    pub last_active: f64,
    stroke: Stroke,
    samples: Samples,
    /// Its name says that it is an eye tracker, whose samples may have been smoothed and still miss.
    is_gaze: bool,
    /// What it was looking at and since when, if its last sample leapt away from that.
    interrupted_look: Option<(Vec<usize>, f64)>,
}

impl Hand {
    /// What it is on at `now`, and since when. A leap out of a look counts once another sample or a pause confirms it.
    pub fn pointing(&self, now: f64) -> (&[usize], f64) {
        match &self.interrupted_look {
            Some((objects, since)) if now - self.last_active <= STREAM_GAP => (objects, *since),
            _ => (&self.hovered, self.hovering_since),
        }
    }
}

/// An earlier reference.
#[derive(Debug, Clone)]
pub struct Reference {
    pub time: f64,
    pub members: Members,
    /// It meant any one of `members`, not the set.
    pub either: bool,
    pub by_pronoun: bool,
    /// How many utterances had been made by then.
    pub utterance: usize,
    /// Where it ends in that utterance, in UTF-16 units.
    pub end: Option<usize>,
}

impl Reference {
    /// Whether exactly this object or set was its referent, or one that it left open.
    pub fn meant(&self, referent: &[usize]) -> bool {
        if self.either {
            matches!(referent, &[object] if has(&self.members, object))
        } else {
            *self.members == *referent
        }
    }
}

/// Something said.
#[derive(Debug, Clone)]
pub struct Utterance {
    pub text: String,
    pub speaker: Option<String>,
}

/// The three histories, and the domain list.
#[derive(Debug, Clone)]
pub struct History {
    pub traces: Vec<Trace>,
    pub hands: Vec<Hand>,
    /// The latest first. Those that referred to nothing are included.
    pub references: VecDeque<Reference>,
    pub wordings: Wordings,
    /// The latest first.
    pub utterances: VecDeque<Utterance>,
    pub utterance_count: usize,
    /// The objects last operated on, and when.
    pub latest_operation: (Members, f64),
    /// The objects that a cursor last rested on and left, and when it came to them.
    pub latest_hover: (Members, f64),
    pub domains: DomainList,
    /// Its outline, when it was closed, and by which hand.
    latest_loop: Option<(Vec<Point>, f64, usize)>,
    is_latest_referent_removed: bool,
}

impl History {
    pub fn new(board: &Board) -> Self {
        Self {
            traces: vec![Trace::UNTOUCHED; board.len()],
            hands: Vec::new(),
            references: VecDeque::new(),
            wordings: Wordings::default(),
            utterances: VecDeque::new(),
            utterance_count: 0,
            latest_operation: (Members::default(), NEVER),
            latest_hover: (Members::default(), NEVER),
            domains: DomainList::new(&board.everything),
            latest_loop: None,
            is_latest_referent_removed: false,
        }
    }

    /// Follows [`Board::add`].
    pub fn add_object(&mut self, board: &Board) {
        self.traces.push(Trace::UNTOUCHED);
        self.domains.add_object(&board.everything);
    }

    /// Follows [`Board::remove`].
    pub fn remove_object(&mut self, removed: usize, board: &Board) {
        self.is_latest_referent_removed |= self.latest_referent().is_some_and(|latest| *latest.members == [removed]);
        self.traces.remove(removed);
        for hand in &mut self.hands {
            hand.hovered = remaining(&hand.hovered, removed);
            hand.held = remaining(&hand.held, removed);
            if let Some((objects, _)) = &mut hand.interrupted_look {
                *objects = remaining(objects, removed);
            }
        }
        let referents = self.references.iter_mut().map(|reference| &mut reference.members);
        for members in referents.chain([&mut self.latest_operation.0, &mut self.latest_hover.0]) {
            *members = remaining(members, removed);
        }
        self.wordings.remove_object(removed);
        self.domains.remove_object(removed, &board.everything);
    }

    /// The index of the hand called `name`, which is added if it is new.
    pub fn hand(&mut self, name: Option<&str>) -> Result<usize> {
        if let Some(index) = self.hands.iter().position(|hand| hand.name.as_deref() == name) {
            return Ok(index);
        }
        Error::check_limit("different values of `by`", self.hands.len() + 1, MAX_HANDS)?;
        let is_gaze = name.is_some_and(|name| name.starts_with("gaze"));
        self.hands.push(Hand { name: name.map(Into::into), is_gaze, ..Hand::default() });
        Ok(self.hands.len() - 1)
    }

    pub fn point(&mut self, index: usize, point: Point, time: f64, board: &mut Board) {
        let hand = &mut self.hands[index];
        hand.samples.add(time, point, board.unit);
        if hand.is_gaze || hand.samples.are_noisy() {
            self.follow_noisy_pointer(index, time, board);
        } else {
            self.follow_mouse(index, point, time, board);
        }
    }

    fn follow_noisy_pointer(&mut self, index: usize, time: f64, board: &mut Board) {
        let hand = &mut self.hands[index];
        let aim = hand.samples.median();
        hand.point = Some(aim);
        // Noise closes loops by chance, also in the samples that it takes to recognise it.
        hand.stroke.clear();
        self.latest_loop.take_if(|(_, closed, by)| *by == index && time - *closed <= LOOK);
        self.hover(index, board.object_near(aim).as_slice(), time);
    }

    fn follow_mouse(&mut self, index: usize, point: Point, time: f64, board: &mut Board) {
        let (hand, hit) = (&mut self.hands[index], board.object_at(point));
        let was_looking = !hand.hovered.is_empty() && hand.samples.streaming_for(hand.hovering_since) >= LOOK;
        let leaves_look = was_looking && hand.hovered != hit.as_slice() && hand.samples.have_leapt(board.unit);
        let look = leaves_look.then(|| (hand.hovered.clone(), hand.hovering_since));
        if hand.interrupted_look.is_some() && hand.pointing(time).0 == hit.as_slice() {
            // If it is back where it was looking, the last sample was a stray.
            (hand.hovering_since, hand.hovered) = (hand.pointing(time).1, hit.into_iter().collect());
        }
        self.hover(index, hit.as_slice(), time);
        let hand = &mut self.hands[index];
        (hand.point, hand.interrupted_look) = (Some(point), look);
        if hand.held.is_empty()
            && let Some(outline) = hand.stroke.extend(time, point, board.unit)
        {
            self.latest_loop = Some((outline, time, index));
        }
    }

    pub fn hover(&mut self, hand: usize, objects: &[usize], time: f64) {
        let hand = &mut self.hands[hand];
        (hand.last_active, hand.interrupted_look) = (time, None);
        if hand.hovered == objects {
            return;
        }
        if !hand.hovered.is_empty() && time - hand.hovering_since >= DWELL {
            for &object in &hand.hovered {
                self.traces[object].hovered = time;
            }
            self.latest_hover = (hand.hovered[..].into(), hand.hovering_since);
        }
        objects.clone_into(&mut hand.hovered);
        hand.hovering_since = time;
    }

    pub fn operate(&mut self, hand: usize, objects: &Members, action: Action, time: f64) {
        let hand = &mut self.hands[hand];
        let deed = match action {
            Action::Move => Deed::Moved,
            Action::Rotate => Deed::Rotated,
            Action::Flip => Deed::Flipped,
            Action::Grab | Action::Hold | Action::Release => Deed::Handled,
        };
        let affected = if objects.is_empty() { hand.held[..].into() } else { objects.clone() };
        for &object in &hand.held {
            self.traces[object].record(Deed::Handled, time);
        }
        for &object in affected.iter() {
            self.traces[object].record(deed, time);
        }
        hand.held = if action == Action::Release { Vec::new() } else { objects.to_vec() };
        (hand.grabbing, hand.last_active) = (action == Action::Grab, time);
        hand.stroke.clear();
        hand.interrupted_look = None;
        self.latest_loop = None;
        if !affected.is_empty() {
            self.latest_operation = (affected, time);
        }
    }

    /// An object that changes place while it is grabbed has been moved, whether or not an operation says so.
    pub fn displace(&mut self, object: usize, time: f64) {
        self.traces[object].placed = time;
        if self.hands.iter().any(|hand| hand.grabbing && hand.held.contains(&object)) {
            self.traces[object].record(Deed::Moved, time);
        }
    }

    pub fn say(&mut self, utterance: Utterance) {
        self.utterances.push_front(utterance);
        self.utterances.truncate(REMEMBERED_UTTERANCES);
        self.utterance_count += 1;
    }

    /// The paper's two updates of the domain list, before and after a reference.
    pub fn refer(&mut self, reference: Reference, board: &Board) {
        if let Some((group, operated)) = self.contact_group(board) {
            self.domains.introduce(&group, Some(operated), Origin::Contact, reference.time);
        }
        match *reference.members {
            [object] => self.domains.focus_on(object, reference.time),
            [_, _, ..] if !reference.either => {
                self.domains.introduce(&reference.members, None, Origin::Mention, reference.time)
            }
            _ => {}
        }
        for &object in reference.members.iter() {
            let trace = &mut self.traces[object];
            trace.record(Deed::Mentioned, reference.time);
            trace.mention_count = trace.mention_count.saturating_add(1);
        }
        self.latest_loop = None;
        self.is_latest_referent_removed &= reference.members.is_empty();
        self.references.push_front(reference);
        self.references.truncate(REMEMBERED_MENTIONS);
    }

    /// The group that the object last operated on is part of, and that object.
    pub fn contact_group(&self, board: &Board) -> Option<(Members, usize)> {
        let &operated = self.latest_operation.0.first()?;
        let group = board.group_around(operated, &board.everything);
        (group.len() > 1).then_some((group, operated))
    }

    /// The earlier references that had a referent, the latest first.
    pub fn referents(&self) -> impl Iterator<Item = &Reference> {
        self.references.iter().filter(|reference| !reference.members.is_empty())
    }

    /// The last reference that had a referent. If that has been removed, no earlier one takes its place.
    pub fn latest_referent(&self) -> Option<&Reference> {
        self.referents().next().filter(|_| !self.is_latest_referent_removed)
    }

    /// When the cursor last drew a loop.
    pub fn circled_at(&self) -> f64 {
        self.latest_loop.as_ref().map_or(f64::NEG_INFINITY, |(_, time, _)| *time)
    }

    /// What the cursor has just circled, unless it has since settled on one object.
    pub fn circled(&self, board: &Board, now: f64) -> Option<Members> {
        let (outline, time, _) = self.latest_loop.as_ref().filter(|(_, time, _)| now - time <= GESTURE_LIFE)?;
        let settled = |hand: &Hand| {
            !hand.hovered.is_empty()
                && hand.hovering_since > time + 2.0 * DWELL
                && now - hand.hovering_since > 2.0 * DWELL
        };
        let inside = set_of((0..board.len()).filter(|&object| contains(outline, board.entities[object].center)));
        (!inside.is_empty() && !self.hands.iter().any(settled)).then_some(inside)
    }
}

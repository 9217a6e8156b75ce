//! The rankers' features, after Iida et al. 2010: when each referent was last mentioned, operated on and under the mouse.

use crate::reference::graph::Particle;
use crate::reference::world::history::{History, NEVER};

/// A feature of a referent. Model files store the rankers' weights in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// In the present utterance.
    MentionNow,
    MentionLatest,
    MentionWithin10s,
    MentionWithin20s,
    MentionOlder,
    MentionNever,
    OperationNow,
    OperationLatest,
    OperationWithin10s,
    OperationWithin20s,
    OperationOlder,
    OperationNever,
    HoverNow,
    HoverLatest,
    HoverWithin10s,
    HoverWithin20s,
    HoverOlder,
    HoverNever,
    /// The latest mention was of it, by a pronoun.
    ByPronoun,
    /// It was mentioned last, and を or に follows the expression.
    MentionAccusative,
    MentionDative,
    /// It was operated on last, and を or に follows the expression.
    OperationAccusative,
    OperationDative,
    /// The latest event of any of the three histories was about it.
    Freshest,
    /// The cursor is on it, but has not moved since before the latest mention.
    HoverIdle,
    /// It is one object of the set that was mentioned last.
    InGroup,
    /// It is a set.
    Group,
    /// It is the set that was mentioned last.
    GroupMentioned,
    Circled,
    Nothing,
}

/// By [`Cue`]: its name, and the default's weights for it, for other expressions and for pronouns.
/// The weights were set by judgement, since no corpus with a mouse is public.
pub const FEATURES: [(&str, f64, f64); 30] = [
    ("mention:now", 0.0, 0.3),
    ("mention:latest", 0.5, 2.0),
    ("mention:10s", 0.3, 1.2),
    ("mention:20s", 0.1, 0.6),
    ("mention:older", 0.0, 0.2),
    ("mention:never", 0.0, 0.0),
    ("operation:now", 1.0, 3.5),
    ("operation:latest", 0.3, 1.2),
    ("operation:10s", 0.2, 1.0),
    ("operation:20s", 0.1, 0.4),
    ("operation:older", 0.0, 0.1),
    ("operation:never", 0.0, 0.0),
    ("hover:now", 1.0, 3.2),
    ("hover:latest", 0.1, 0.8),
    ("hover:10s", 0.0, 0.5),
    ("hover:20s", 0.0, 0.2),
    ("hover:older", 0.0, 0.0),
    ("hover:never", 0.0, 0.0),
    ("mention:by-pronoun", 0.0, 0.4),
    ("mention:latest+を", 0.0, 0.2),
    ("mention:latest+に", 0.0, -0.2),
    ("operation:latest+を", 0.2, 0.3),
    ("operation:latest+に", -0.3, -0.5),
    ("freshest", 0.2, 1.5),
    ("hover:idle", -0.8, -2.5),
    ("mention:in-group", 0.0, -2.5),
    ("group", -1.5, -4.0),
    ("group:mentioned", 2.0, 4.5),
    ("circled", 5.0, 14.0),
    ("nothing", -6.2, -12.0),
];

/// The ages of one history, the most recent first. An object has exactly one of each history's.
type Ages = [Cue; 4];
const MENTION_AGES: Ages = [Cue::MentionWithin10s, Cue::MentionWithin20s, Cue::MentionOlder, Cue::MentionNever];
const OPERATION_AGES: Ages =
    [Cue::OperationWithin10s, Cue::OperationWithin20s, Cue::OperationOlder, Cue::OperationNever];
const HOVER_AGES: Ages = [Cue::HoverWithin10s, Cue::HoverWithin20s, Cue::HoverOlder, Cue::HoverNever];

/// A cursor that has rested this many milliseconds, through a later reference, is no longer pointing.
const IDLE: f64 = 1_500.0;

/// A set of features: bit n stands for the n-th [`Cue`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cues(u32);

impl Cues {
    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u32) != 0
    }

    fn add(&mut self, cue: Cue) {
        self.set(cue, true);
    }

    fn set(&mut self, cue: Cue, holds: bool) {
        let bit = 1 << cue as u32;
        self.0 = if holds { self.0 | bit } else { self.0 & !bit };
    }

    fn set_age(&mut self, ages: Ages, age: Cue) {
        for cue in ages {
            self.set(cue, cue == age);
        }
    }

    /// The features that any of `members` has.
    fn of_any(members: &[usize], by_object: &[Self]) -> Self {
        Self(members.iter().fold(0, |bits, &member| bits | by_object[member].0))
    }

    /// The indices into [`FEATURES`].
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
            bits ^= 1 << lowest;
            Some(lowest as usize)
        })
    }
}

fn age(ages: Ages, time: f64, now: f64) -> Cue {
    let [within_10s, within_20s, older, never] = ages;
    match now - time {
        _ if time == NEVER => never,
        ..=10_000.0 => within_10s,
        ..=20_000.0 => within_20s,
        _ => older,
    }
}

/// A referent's features for the paper's ranker (section 5.5). Operations and the mouse are recorded for single
/// objects, so a set has each such feature that any member has. Its mentions are its own.
pub fn for_paper(members: &[usize], by_object: &[Cues], history: &History, now: f64) -> Cues {
    let any = Cues::of_any(members, by_object);
    let mut cues = Cues::default();
    let present = [Cue::OperationNow, Cue::OperationLatest, Cue::HoverNow, Cue::HoverLatest];
    for cue in [present, OPERATION_AGES, HOVER_AGES].into_iter().flatten() {
        cues.set(cue, any.has(cue));
    }
    let mentioned = match members {
        &[object] => history.traces[object].mentioned(),
        _ => history.referents().find(|reference| reference.meant(members)).map_or(NEVER, |reference| reference.time),
    };
    cues.add(age(MENTION_AGES, mentioned, now));
    cues.set(Cue::MentionLatest, history.latest_referent().is_some_and(|latest| latest.meant(members)));
    cues
}

/// A referent's features for the default's rankers. A set has its members' features, with the most recent of their ages.
pub fn extended(members: &[usize], by_object: &[Cues], history: &History, circled: Option<&[usize]>) -> Cues {
    let mut cues = Cues::of_any(members, by_object);
    if members.len() > 1 {
        for ages in [MENTION_AGES, OPERATION_AGES, HOVER_AGES] {
            if let Some(most_recent) = ages.into_iter().find(|&age| cues.has(age)) {
                cues.set_age(ages, most_recent);
            }
        }
        cues.set(Cue::InGroup, false);
        cues.add(Cue::Group);
        cues.set(Cue::GroupMentioned, history.latest_referent().is_some_and(|latest| latest.meant(members)));
    }
    cues.set(Cue::Circled, circled == Some(members));
    cues.set(Cue::Nothing, members.is_empty());
    cues
}

/// The features of each object.
pub fn of_objects(history: &History, now: f64, particle: Option<Particle>) -> Vec<Cues> {
    let mut cues = vec![Cues::default(); history.traces.len()];
    for (cues, trace) in cues.iter_mut().zip(&history.traces) {
        cues.add(age(MENTION_AGES, trace.mentioned(), now));
        cues.add(age(OPERATION_AGES, trace.operated(), now));
        cues.add(age(HOVER_AGES, trace.hovered, now));
    }
    let mentioned = mark_mentions(&mut cues, history, particle);
    let operated = mark_operations(&mut cues, history, particle);
    let hovered = mark_hovering(&mut cues, history, now);
    if let Some((freshest, _)) = [hovered, operated, mentioned].into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        mark(&mut cues, freshest, Cue::Freshest);
    }
    cues
}

/// The objects of one history's latest event, and its time.
type Latest<'a> = (&'a [usize], f64);

fn mark(cues: &mut [Cues], objects: &[usize], cue: Cue) {
    for &object in objects {
        cues[object].add(cue);
    }
}

fn mark_mentions<'a>(cues: &mut [Cues], history: &'a History, particle: Option<Particle>) -> Latest<'a> {
    let present = history.utterance_count;
    for reference in history.referents().take_while(|reference| present > 0 && reference.utterance == present) {
        mark(cues, &reference.members, Cue::MentionNow);
    }
    let Some(latest) = history.latest_referent() else { return (&[], NEVER) };
    for &object in latest.members.iter() {
        let cues = &mut cues[object];
        cues.add(Cue::MentionLatest);
        cues.set(Cue::MentionAccusative, particle == Some(Particle::Accusative));
        cues.set(Cue::MentionDative, particle == Some(Particle::Dative));
        cues.set(Cue::ByPronoun, latest.by_pronoun);
        cues.set(Cue::InGroup, latest.members.len() > 1 && !latest.either);
    }
    (&latest.members, latest.time)
}

fn mark_operations<'a>(cues: &mut [Cues], history: &'a History, particle: Option<Particle>) -> Latest<'a> {
    for &object in history.hands.iter().flat_map(|hand| &hand.held) {
        cues[object].add(Cue::OperationNow);
        cues[object].add(Cue::OperationLatest);
        cues[object].set_age(OPERATION_AGES, Cue::OperationWithin10s);
    }
    let (operated, time) = &history.latest_operation;
    for &object in operated.iter() {
        let cues = &mut cues[object];
        cues.add(Cue::OperationLatest);
        cues.set(Cue::OperationAccusative, particle == Some(Particle::Accusative));
        cues.set(Cue::OperationDative, particle == Some(Particle::Dative));
    }
    (operated, *time)
}

fn mark_hovering<'a>(cues: &mut [Cues], history: &'a History, now: f64) -> Latest<'a> {
    let mentioned_at = history.referents().next().map_or(NEVER, |reference| reference.time);
    let (mut rested_on, mut rested_at) = (&history.latest_hover.0[..], history.latest_hover.1);
    for hand in &history.hands {
        let (hovered, since) = hand.pointing(now);
        if hovered.is_empty() {
            continue;
        }
        for &object in hovered {
            cues[object].add(Cue::HoverNow);
            cues[object].add(Cue::HoverLatest);
            cues[object].set_age(HOVER_AGES, Cue::HoverWithin10s);
        }
        if mentioned_at > hand.last_active && now - hand.last_active > IDLE {
            mark(cues, hovered, Cue::HoverIdle);
        }
        rested_on = hovered;
        rested_at = since.max(rested_at);
    }
    mark(cues, rested_on, Cue::HoverLatest);
    (rested_on, rested_at)
}

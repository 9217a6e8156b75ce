//! The ranker's features, after Iida et al. 2010: when each referent was last mentioned, operated on and under the mouse.

use super::situation::Situation;
use crate::reference::language::senses::Mark;
use crate::reference::world::history::{History, NEVER};

/// The features in the order of their bits, each with its default weight for other expressions and for pronouns.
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

/// A set of features, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cues(u32);

const MENTION: u32 = 0;
const OPERATION: u32 = 6;
const HOVER: u32 = 12;
/// A cursor that has rested this many milliseconds, through a later reference, is no longer pointing.
const IDLE: f64 = 1_500.0;

impl Cues {
    pub const MENTION_LATEST: Self = Self(2 << MENTION);
    pub const MENTION_RECENT: Self = Self(4 << MENTION);
    pub const MENTION_NEVER: Self = Self(32 << MENTION);
    pub const OPERATION_NOW: Self = Self(1 << OPERATION);
    pub const OPERATION_NEVER: Self = Self(32 << OPERATION);
    pub const HOVER_NOW: Self = Self(1 << HOVER);
    pub const HOVER_LATEST: Self = Self(2 << HOVER);
    const BY_PRONOUN: Self = Self(1 << 18);
    pub const FRESHEST: Self = Self(1 << 23);
    const IDLE: Self = Self(1 << 24);
    const IN_GROUP: Self = Self(1 << 25);
    const GROUP: Self = Self(1 << 26);
    pub const GROUP_MENTIONED: Self = Self(1 << 27);
    pub const CIRCLED: Self = Self(1 << 28);
    const NOTHING: Self = Self(1 << 29);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn add(&mut self, other: Self, condition: bool) {
        self.0 |= other.0 * u32::from(condition);
    }

    /// The indices into [`FEATURES`].
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }

    /// A group has each feature that any member has (section 5.5), of each history only the most recent age.
    pub fn of(members: &[usize], situation: &Situation) -> Self {
        let mut cues = Self(members.iter().fold(0, |bits, &member| bits | situation.cues[member].0));
        if members.len() > 1 {
            for history in [MENTION, OPERATION, HOVER] {
                let ages = cues.0 & (0b11_1100 << history);
                cues.0 &= !(ages & ages.wrapping_sub(1));
            }
            cues.0 &= !Self::IN_GROUP.0;
            cues.add(Self::GROUP, true);
            let latest = situation.history.referents().next();
            cues.add(Self::GROUP_MENTIONED, latest.is_some_and(|latest| !latest.either && *latest.members == *members));
        }
        cues.add(Self::CIRCLED, situation.circled.as_deref() == Some(members));
        cues.add(Self::NOTHING, members.is_empty());
        cues
    }
}

/// The features of each object.
pub fn of_objects(history: &History, now: f64, particle: Option<Mark>) -> Vec<Cues> {
    let age = |time: f64| match now - time {
        _ if time == NEVER => 32,
        ..=10_000.0 => 4,
        ..=20_000.0 => 8,
        _ => 16,
    };
    let aged = history.traces.iter().map(|trace| {
        Cues(age(trace.mentioned()) << MENTION | age(trace.operated()) << OPERATION | age(trace.hovered) << HOVER)
    });
    let mut cues: Vec<Cues> = aged.collect();
    let mut mark = |objects: &[usize], added: u32, cleared: u32| {
        objects.iter().for_each(|&object| cues[object].0 = cues[object].0 & !cleared | added);
    };
    let with_particle = |accusative_bit: u32| match particle {
        Some(Mark::Accusative) => 1 << accusative_bit,
        Some(Mark::Dative) => 2 << accusative_bit,
        _ => 0,
    };
    let mut mark_now =
        |objects: &[usize], history: u32, more: u32| mark(objects, 0b111 << history | more, 0b11_1000 << history);

    let latest_mention = history.referents().next();
    let mentioned_at = latest_mention.map_or(NEVER, |reference| reference.time);
    let (mut rested, mut rested_at) = (&history.latest_hover.0[..], history.latest_hover.1);
    for hand in &history.hands {
        let is_idle = mentioned_at > hand.last_active && now - hand.last_active > IDLE;
        mark_now(&hand.hovered, HOVER, Cues::IDLE.0 * u32::from(is_idle));
        mark_now(&hand.held, OPERATION, 0);
        if !hand.hovered.is_empty() {
            (rested, rested_at) = (&hand.hovered, hand.hovering_since.max(rested_at));
        }
    }
    mark(rested, Cues::HOVER_LATEST.0, 0);
    let (operated, operated_at) = (&history.latest_operation.0, history.latest_operation.1);
    mark(operated, 2 << OPERATION | with_particle(21), 0);
    for reference in history
        .referents()
        .take_while(|reference| reference.utterance == history.utterance_count && reference.utterance > 0)
    {
        mark(&reference.members, 1 << MENTION, 0);
    }
    if let Some(reference) = latest_mention {
        let mut latest = Cues(Cues::MENTION_LATEST.0 | with_particle(19));
        latest.add(Cues::BY_PRONOUN, reference.by_pronoun);
        latest.add(Cues::IN_GROUP, reference.members.len() > 1 && !reference.either);
        mark(&reference.members, latest.0, 0);
    }
    let mentioned = latest_mention.map_or(&[][..], |reference| &reference.members);
    let events = [(rested, rested_at), (operated, operated_at), (mentioned, mentioned_at)];
    if let Some((freshest, _)) = events.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        mark(freshest, Cues::FRESHEST.0, 0);
    }
    cues
}

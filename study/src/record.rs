//! What a recording is made of.

use std::fmt;

use kosoado::scene::{Point, SceneEvent};
use serde::{Deserialize, Serialize};

/// A participant's pseudonym: a random number, written like `p1a2b3c4d`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pseudonym(pub u32);

impl Pseudonym {
    /// Stands for the server, in the events that it adds.
    pub const SERVER: Self = Self(0);
}

impl fmt::Display for Pseudonym {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "p{:08x}", self.0)
    }
}

/// A part in a puzzle. Its name is the `speaker` or `by` of the events.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Sees the goal. In the solo task, writes the description.
    Solver,
    /// Moves the pieces.
    Operator,
}

impl Role {
    /// `solver` or `operator`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Operator => "operator",
        }
    }

    /// Its place in an array of the solver and the operator.
    pub(crate) fn seat(self) -> usize {
        usize::from(self == Self::Operator)
    }

    /// The partner's role.
    pub fn other(self) -> Self {
        match self {
            Self::Solver => Self::Operator,
            Self::Operator => Self::Solver,
        }
    }
}

/// The state of a participant's microphone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Microphone {
    /// Its sound arrives.
    #[default]
    Live,
    /// Its owner has turned it off. The puzzle goes on.
    Muted,
    /// It gives no sound. The puzzle's clock stands still.
    Dead,
}

/// One stored event: a scene event, or something that the scene format has no place for.
/// Every time is in whole milliseconds after the dialogue started.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Recorded"))]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Record {
    /// A message. `typed` has, for each UTF-16 unit of `text`, the time at which it was typed.
    Utterance { t: i64, speaker: Role, text: String, typed: Vec<i64> },
    /// A keystroke. What is typed and never sent is not recorded.
    Typing { t: i64, by: Role },
    /// The solver was shown where one piece lies in the goal.
    Hint { t: i64, id: String, outline: Vec<Point> },
    /// A participant lost or regained their connection.
    Connection { t: i64, by: Role, connected: bool },
    /// A participant's microphone changed. It is live when a puzzle starts.
    Microphone { t: i64, by: Role, state: Microphone },
    /// In the solo task, another participant took the description to mean `ids`, after `ms` of thought.
    Pick { t: i64, by: String, ids: Vec<String>, ms: i64 },
    /// `pointer`, `hover`, `operation`, `position` or `mention`.
    #[serde(untagged)]
    Scene(#[cfg_attr(test, ts(type = "Exclude<SceneEvent, { type: 'utterance' }>"))] SceneEvent),
}

impl Record {
    /// When it happened.
    pub fn time(&self) -> i64 {
        match self {
            Self::Utterance { t, .. }
            | Self::Typing { t, .. }
            | Self::Hint { t, .. }
            | Self::Connection { t, .. }
            | Self::Microphone { t, .. }
            | Self::Pick { t, .. } => *t,
            Self::Scene(event) => event.time() as i64,
        }
    }

    /// Its `type` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Utterance { .. } | Self::Scene(SceneEvent::Utterance { .. }) => "utterance",
            Self::Typing { .. } => "typing",
            Self::Hint { .. } => "hint",
            Self::Connection { .. } => "connection",
            Self::Microphone { .. } => "microphone",
            Self::Pick { .. } => "pick",
            Self::Scene(SceneEvent::Pointer { .. }) => "pointer",
            Self::Scene(SceneEvent::Hover { .. }) => "hover",
            Self::Scene(SceneEvent::Operation { .. }) => "operation",
            Self::Scene(SceneEvent::Position { .. }) => "position",
            Self::Scene(SceneEvent::Add { .. }) => "add",
            Self::Scene(SceneEvent::Remove { .. }) => "remove",
            Self::Scene(SceneEvent::Attributes { .. }) => "attributes",
            Self::Scene(SceneEvent::Mention(_)) => "mention",
        }
    }
}

/// How a dialogue ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The pieces matched the goal's outline.
    Solved,
    /// The time limit passed.
    TimedOut,
    /// One of the two left.
    Abandoned,
    /// The researcher ended the pair.
    Stopped,
    /// A description of the solo task.
    Described,
}

/// How a participant left. Each way has its own code and pay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Did the whole task.
    Finished,
    /// Waited the longest allowed time.
    NoPartner,
    /// Was left alone in a puzzle.
    PartnerLeft,
    /// Was in a pair that the researcher ended.
    Stopped,
    /// Declined to take part.
    NoConsent,
    /// Used up the quiz's attempts.
    FailedQuiz,
    /// Has no mouse, too small a window or, in a spoken study, no working microphone and sound.
    WrongDevice,
    /// Quit, stayed away or stopped responding.
    Left,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 8] = [
        Self::Finished,
        Self::NoPartner,
        Self::PartnerLeft,
        Self::Stopped,
        Self::NoConsent,
        Self::FailedQuiz,
        Self::WrongDevice,
        Self::Left,
    ];
}

/// The name that a variant without fields has in JSON, in study.toml and in the database.
pub fn name_of(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

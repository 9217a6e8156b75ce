//! The JSON messages on a participant's WebSocket. `www/shared/server.d.ts` is generated from them.
//!
//! The client opens with a [`Hello`] and then sends [`Frame`]s of numbered acts. It keeps each act
//! until a [`Message::Ack`] covers it, and sends it again after a reconnection.
//! A spoken study also has binary [`SoundFrame`](crate::sound::SoundFrame)s, which are kept and sent again likewise.

#![allow(missing_docs, reason = "the variants are documented; their fields are what they say")]

use std::collections::BTreeMap;

use kosoado::scene::{Action, Point, SceneObject};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::record::{Ending, Microphone, Outcome, Record, Role};
use crate::settings::{Channel, Language, QuizQuestion, SurveyQuestion};

/// The longest chat message, description or survey answer, in UTF-16 units.
pub const LONGEST_TEXT: usize = 1000;

/// The first message: who this is.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Hello {
    /// `PROLIFIC_PID`, or the link's `id`.
    pub worker: String,
    /// Prolific's `SESSION_ID`.
    pub session: String,
    /// Prolific's `STUDY_ID`.
    pub study: String,
    /// Differs with each load of the page, which tells a second tab from a reconnection.
    pub page: String,
    /// The client's clock, in milliseconds.
    pub now: f64,
    /// A rehearsal's bots give the researcher's secret, and what they do is marked as synthetic.
    #[cfg_attr(test, ts(optional))]
    pub secret: Option<String>,
}

/// Every later message.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame<'a> {
    /// The client's clock as it sends this.
    pub now: f64,
    #[serde(borrow)]
    pub entries: Vec<Entry<'a>>,
}

/// An act, with what is needed to store it once and in its place.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry<'a> {
    /// Rises with each act of this participant.
    pub seq: u32,
    /// The client's clock when it happened.
    pub t: f64,
    /// The puzzle that was on screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub dialogue: Option<i64>,
    /// An [`Act`]. It is read separately, so that a bad one does not take its neighbours with it.
    #[serde(borrow)]
    #[cfg_attr(test, ts(as = "Act"))]
    pub act: &'a RawValue,
}

/// Something that a participant does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Act {
    /// Agrees or declines to take part.
    Consent { given: bool },
    /// Reports the window, and whether there is a mouse and WebAssembly.
    Device {
        width: u32,
        height: u32,
        capable: bool,
        /// Whether the checks of the microphone, the sound and the echo passed. A spoken study needs that.
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        voice: bool,
    },
    /// In a spoken study, at any stage: the microphone's state from now on.
    Microphone { state: Microphone },
    /// Answers the quiz, counting choices from 1.
    Quiz { answers: Vec<usize> },
    /// Shows the practice board after a move.
    Practice {
        #[cfg_attr(test, ts(type = "SceneObject[]"))]
        objects: Vec<SceneObject>,
    },
    /// Answers a ready check or "Are you still there?", or returns to the queue.
    Ready,
    /// Quits.
    Leave,
    /// The operator's cursor.
    Pointer { x: f64, y: f64 },
    /// The piece under it, if any.
    Hover { ids: Vec<String> },
    /// The operator starts or stops handling a piece.
    Operation {
        ids: Vec<String>,
        #[cfg_attr(test, ts(type = "Action"))]
        action: Action,
    },
    /// Where that piece now is.
    Position { id: String, outline: Vec<Point> },
    /// A keystroke in the chat.
    Typing,
    /// A chat message.
    Say(Words),
    /// The answer to a solo item that marks pieces.
    Describe { round: u32, words: Words },
    /// The same in a spoken study: all of the description's sound has been sent.
    Spoken { round: u32 },
    /// The answer to a solo item that quotes or plays a description.
    Pick { round: u32, ids: Vec<String> },
    /// Answers by question id.
    Survey { answers: BTreeMap<String, String> },
}

/// Something typed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Words {
    pub text: String,
    /// For each UTF-16 unit, how many milliseconds before the act it was typed.
    pub ago: Vec<u32>,
    /// The pieces that a bot meant. People cannot claim any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub meant: Option<Meant>,
}

/// An expression at the start of a bot's message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Meant {
    pub text: String,
    pub ids: Vec<String>,
}

/// What the server sends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Message {
    /// New acts must be numbered above `seen`, and new sound frames above `seenSound`. A view follows.
    Welcome {
        seen: u32,
        seen_sound: u32,
        language: Language,
        channel: Channel,
        title: String,
        samples_per_second: u32,
        longest_text: usize,
    },
    /// Everything that the page shows from now on. It reflects the acts up to `seen`.
    View { seen: u32, view: View },
    /// A change in the puzzle that is neither a move nor a message.
    Status { status: Status },
    /// What the partner did, in their acts `from` to `through`.
    Relay { from: u32, through: u32, events: Vec<Record> },
    /// Every act up to `seq` and every sound frame up to `sound` is on disk, except those that were rejected.
    Ack { seq: u32, sound: u32 },
    /// The act had no effect and is not stored.
    Rejected { seq: u32, reason: String },
    /// The sound frame is neither relayed nor stored.
    SoundRejected { seq: u32, reason: String },
    /// Shows the client that the connection is alive.
    Beat,
    /// The last message of a connection.
    Refused { reason: Refusal, language: Language },
}

/// Why a connection ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// The link has no valid id.
    BadLink,
    /// The study takes no more newcomers.
    Closed,
    /// The same person has connected from a newer tab.
    Replaced,
    /// The person's records were erased at their wish.
    Withdrawn,
    /// The worker has another submission in the same Prolific study.
    Repeated,
    /// The server cannot store anything. The client keeps trying.
    Halted,
}

/// One participant's screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "stage", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum View {
    Consent {
        text: String,
    },
    Device {
        min_width: u32,
        min_height: u32,
    },
    Quiz {
        instructions: String,
        questions: Vec<QuizQuestion>,
        failures: u32,
        attempts: u32,
    },
    Practice {
        #[cfg_attr(test, ts(type = "SceneObject[]"))]
        objects: Vec<SceneObject>,
        goal: Vec<Vec<Point>>,
    },
    /// `away` is true after a missed ready check, until they say that they are back.
    Waiting {
        remaining_ms: i64,
        away: bool,
    },
    Ready {
        remaining_ms: i64,
        accepted: bool,
    },
    Puzzle(Box<PuzzleView>),
    Describe {
        round: u32,
        rounds: u32,
        #[cfg_attr(test, ts(type = "SceneObject[]"))]
        objects: Vec<SceneObject>,
        ids: Vec<String>,
    },
    Pick {
        round: u32,
        rounds: u32,
        #[cfg_attr(test, ts(type = "SceneObject[]"))]
        objects: Vec<SceneObject>,
        text: String,
    },
    /// `Describe` in a spoken study. The sound frames carry `dialogue`.
    Speak {
        round: u32,
        rounds: u32,
        #[cfg_attr(test, ts(type = "SceneObject[]"))]
        objects: Vec<SceneObject>,
        ids: Vec<String>,
        dialogue: i64,
        longest_ms: u32,
    },
    /// `Pick` in a spoken study. One sound frame follows, with the whole description.
    Listen {
        round: u32,
        rounds: u32,
        #[cfg_attr(test, ts(type = "SceneObject[]"))]
        objects: Vec<SceneObject>,
        dialogue: i64,
    },
    Survey {
        questions: Vec<SurveyQuestion>,
    },
    Done {
        outcome: Outcome,
        code: String,
        url: Option<String>,
        reward: f64,
        bonus: f64,
        currency: String,
        /// Prolific would pay the study's whole reward for this submission, unless the worker returns it.
        must_return: bool,
    },
}

/// A puzzle as one of the two sees it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleView {
    pub dialogue: i64,
    pub round: u32,
    pub rounds: u32,
    pub role: Role,
    #[cfg_attr(test, ts(type = "SceneObject[]"))]
    pub objects: Vec<SceneObject>,
    pub cursor: Option<Point>,
    /// In order of arrival.
    #[cfg_attr(test, ts(type = "Extract<Recorded, { type: 'utterance' }>[]"))]
    pub chat: Vec<Record>,
    /// The goal's outline. For the solver only.
    pub goal: Option<Vec<Vec<Point>>>,
    pub status: Status,
}

/// The clocks of a puzzle, in milliseconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub remaining_ms: i64,
    /// While the partner is disconnected, how much longer they have. The puzzle's clock stands still.
    pub partner_away_ms: Option<i64>,
    /// After a long time without an act, how much longer this participant has to make one.
    pub idle_ms: Option<i64>,
    /// Pieces in their place in the goal. For the solver only.
    pub hints: Vec<Vec<Point>>,
    /// The board is nearly the goal, and a gap or a slip keeps it from counting. For the solver only.
    pub is_close: bool,
    pub ending: Option<Ending>,
    /// In a spoken study only.
    pub voice: Option<VoiceStatus>,
}

/// The two microphones of a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct VoiceStatus {
    pub own: Microphone,
    pub partner: Microphone,
    /// While either is dead, how much longer the pair may wait for it. The puzzle's clock stands still.
    pub repair_ms: Option<i64>,
}

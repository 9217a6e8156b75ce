//! One puzzle: its board, its chat, and what each role may do.

use anyhow::{Context, Result, bail, ensure};
use kosoado::Error;
use kosoado::scene::timing::typing_times;
use kosoado::scene::{Action, Mention, Point, SceneEvent, SceneObject};
use kosoado::tangram::{Area, Piece};
use serde::{Deserialize, Serialize};

use super::entry::check_length;
use super::{Stamp, Study};
use crate::protocol::{Act, Meant, Words};
use crate::record::{Ending, Microphone, Pseudonym, Record, Role};
use crate::settings::Channel;
use crate::store::{EventRow, Progress, Recording};

/// For each person in one puzzle.
const MOST_MESSAGES: usize = 1000;
const MOST_CHARACTERS: usize = 30_000;
/// A board that would count at this many times the tolerance is close.
const CLOSE: f64 = 2.5;
/// The cursor leaves the board during a drag, but never by this much.
const FARTHEST: f64 = 100_000.0;

pub(super) struct Game {
    pub recording: Recording,
    pub state: State,
    pub chat: Vec<Record>,
    pub cursor: Option<Point>,
    /// The board as a piece was last let go. It is judged once a tick, however many releases a client sends.
    pub unjudged: Option<Vec<SceneObject>>,
    /// Time played since the last message, speech or move.
    pub quiet_ms: i64,
    /// Time played since the last move.
    pub still_ms: i64,
    /// For the solver and the operator, the parts of their last status that do not tick.
    pub announced: [News; 2],
    pub unsaved: bool,
}

/// The flags of a status, its number of hints, its ending and its microphones.
type News = ([bool; 3], usize, Option<Ending>, Option<[Microphone; 2]>);

/// The `state` column of `dialogues`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    pub objects: Vec<SceneObject>,
    /// The pieces in the operator's hand.
    pub held: Vec<String>,
    pub played_ms: i64,
    /// Since the end.
    pub rested_ms: i64,
    pub hints: usize,
    pub is_close: bool,
    /// The goals that this pair has had, this one included.
    pub goals: Vec<String>,
    /// Numbers the events that the server adds.
    pub notes: u32,
    /// Who wrote each message, 0 for the solver, in order of arrival. The events are in order of time.
    #[serde(default)]
    turns: Vec<u8>,
    /// For the solver and the operator, how much sound is stored, and the last recorded state of the microphone.
    #[serde(default)]
    pub sound_ms: [f64; 2],
    #[serde(default)]
    pub microphones: [Microphone; 2],
}

impl State {
    pub fn starting(objects: Vec<SceneObject>, goals: Vec<String>) -> Self {
        Self { objects, goals, ..Self::default() }
    }
}

fn turn_of(message: &Record) -> u8 {
    u8::from(matches!(message, Record::Utterance { speaker: Role::Operator, .. }))
}

impl Game {
    /// `said` has the messages so far, in order of time.
    pub fn new(recording: Recording, mut state: State, mut said: Vec<Record>) -> Self {
        let mut chat = Vec::new();
        for &turn in &state.turns {
            let next = said.iter().position(|message| turn_of(message) == turn);
            chat.extend(next.map(|index| said.remove(index)));
        }
        chat.extend(said);
        state.turns = chat.iter().map(turn_of).collect();
        Self {
            recording,
            state,
            chat,
            cursor: None,
            unjudged: None,
            quiet_ms: 0,
            still_ms: 0,
            announced: Default::default(),
            unsaved: true,
        }
    }

    /// The solver, then the operator.
    pub fn players(&self) -> [(Role, Pseudonym); 2] {
        [Role::Solver, Role::Operator].map(|role| (role, self.recording.player(role).expect("a pair has both roles")))
    }

    pub fn role_of(&self, id: Pseudonym) -> Option<Role> {
        self.players().into_iter().find(|(_, player)| *player == id).map(|(role, _)| role)
    }

    /// A time on the dialogue's clock.
    pub fn clock(&self, at: i64) -> i64 {
        (at - self.recording.started).max(0)
    }

    /// The row of an event that the server adds.
    pub fn note(&mut self, record: Record) -> EventRow {
        self.state.notes += 1;
        self.unsaved = true;
        EventRow { dialogue: self.recording.id, participant: Pseudonym::SERVER, seq: self.state.notes, part: 0, record }
    }

    /// Whether the latest release has solved the puzzle.
    pub fn judge(&mut self, tolerance: f64) -> bool {
        let Some((board, goal)) = self.unjudged.take().zip(self.recording.goal.as_ref()) else { return false };
        self.state.is_close = goal.is_solved_by(&board, CLOSE * tolerance);
        self.state.is_close && goal.is_solved_by(&board, tolerance)
    }

    pub fn take_progress(&mut self) -> Option<Progress> {
        let Recording { id, ended, outcome, .. } = self.recording;
        let state = std::mem::take(&mut self.unsaved).then(|| serde_json::to_string(&self.state))?.ok()?;
        Some(Progress { dialogue: id, ended, outcome, state })
    }

    /// Checks an act and applies it. Returns what to record, each with its `part`.
    fn apply(&mut self, role: Role, t: i64, act: Act) -> Result<Vec<(i32, Record)>> {
        match (role, act) {
            (_, Act::Typing) => Ok(vec![(0, Record::Typing { t, by: role })]),
            (_, Act::Say(mut words)) => {
                let own_lengths = self.chat.iter().filter_map(|said| match said {
                    Record::Utterance { speaker, typed, .. } if *speaker == role => Some(typed.len()),
                    _ => None,
                });
                Error::check_limit("messages", own_lengths.clone().count() + 1, MOST_MESSAGES)?;
                Error::check_limit(
                    "characters",
                    own_lengths.sum::<usize>() + check_length(&words.text)?,
                    MOST_CHARACTERS,
                )?;
                let mut records = Vec::new();
                if let Some(meant) = words.meant.take() {
                    ensure!(self.recording.synthetic, "only a rehearsal's bots say what they mean");
                    records.push((1, synthetic_mention(t, role, meant)));
                }
                let said = utterance(t, role, words)?;
                self.chat.push(said.clone());
                self.state.turns.push(turn_of(&said));
                (self.unsaved, self.quiet_ms) = (true, 0);
                records.push((0, said));
                Ok(records)
            }
            (Role::Operator, act) => self.operate(t as f64, act),
            (Role::Solver, _) => bail!("the solver can only chat"),
        }
    }

    fn operate(&mut self, t: f64, act: Act) -> Result<Vec<(i32, Record)>> {
        let by = Some(Role::Operator.as_str().to_owned());
        let mut records = Vec::new();
        let event = match act {
            Act::Pointer { x, y } => {
                ensure!(x.abs().max(y.abs()) <= FARTHEST, "the cursor is too far from the board");
                let [x, y] = [x, y].map(|place| (place * 100.0).round() / 100.0);
                self.cursor = Some([x, y]);
                SceneEvent::Pointer { t, x, y, by }
            }
            Act::Hover { ids } => SceneEvent::Hover { t, ids: checked_ids(ids)?, by },
            Act::Operation { ids, action } => {
                let ids = checked_ids(ids)?;
                ensure!(!ids.is_empty(), "an operation needs a piece");
                self.state.held = if action == Action::Release { Vec::new() } else { ids.clone() };
                (self.unsaved, self.quiet_ms, self.still_ms) = (true, 0, 0);
                SceneEvent::Operation { t, ids, action, by }
            }
            Act::Position { id, outline } => {
                let piece = Piece::from_id(&id)?;
                let moved = piece.object(Area::default().keep_inside(piece, piece.pose_of(&outline)?));
                if self.state.held.is_empty() {
                    // A drag that outlived a lost connection, at which the server let go of the piece.
                    self.state.held = vec![id.clone()];
                    let ids = self.state.held.clone();
                    records.push((-1, Record::Scene(SceneEvent::Operation { t, ids, action: Action::Move, by })));
                }
                let outline = moved.outline.clone();
                *self.state.objects.iter_mut().find(|object| object.id == id).context("no such piece")? = moved;
                self.unsaved = true;
                SceneEvent::Position { t, id, outline, center: None }
            }
            _ => bail!("that is not a move in a puzzle"),
        };
        records.push((0, Record::Scene(event)));
        Ok(records)
    }
}

impl Study {
    /// An act in a puzzle. One that arrives after the puzzle's end is still stored, since it did happen.
    pub(super) fn play(&mut self, stamp: Stamp, dialogue: i64, act: Act, relayed: &mut Vec<Record>) -> Result<()> {
        let game = self.games.get_mut(&dialogue);
        let own = game.and_then(|game| Some((game.role_of(stamp.by)?, game)));
        let (role, game) = own.context("that is not your puzzle")?;
        // Bots understand no speech, so they also type.
        let may_type = self.settings.channel == Channel::Chat || game.recording.synthetic;
        ensure!(may_type || !matches!(act, Act::Say(_) | Act::Typing), "this study is spoken, and has no chat");
        let is_release = matches!(act, Act::Operation { action: Action::Release, .. });
        let is_play = matches!(act, Act::Say(_) | Act::Operation { .. });
        let is_on_screen = self.people[&stamp.by].dialogue() == Some(dialogue);
        for (part, record) in game.apply(role, game.clock(stamp.at), act)? {
            if is_on_screen && part <= 0 {
                relayed.push(record.clone());
            }
            self.changes.events.push(EventRow { dialogue, participant: stamp.by, seq: stamp.seq, part, record });
        }
        if is_release {
            game.unjudged = Some(game.state.objects.clone());
        }
        if is_play {
            self.person(stamp.by).set_kept_waiting(false);
        }
        Ok(())
    }
}

/// Ids of distinct pieces, in order.
pub(super) fn checked_ids(mut ids: Vec<String>) -> Result<Vec<String>> {
    ids.sort_unstable();
    ids.dedup();
    ids.iter().try_for_each(|id| Piece::from_id(id).map(drop))?;
    Ok(ids)
}

pub(super) fn utterance(t: i64, speaker: Role, words: Words) -> Result<Record> {
    ensure!(!words.text.trim().is_empty(), "the message is empty");
    check_length(&words.text)?;
    let typed = typing_times(&words.text, &words.ago, t);
    Ok(Record::Utterance { t, speaker, text: words.text, typed })
}

/// What a bot meant by the expression at the start of its message.
fn synthetic_mention(t: i64, speaker: Role, Meant { text, ids }: Meant) -> Record {
    Record::Scene(SceneEvent::Mention(Mention {
        t: t as f64,
        ids,
        text: Some(text),
        speaker: Some(speaker.as_str().into()),
        start: Some(0),
        either: false,
        tags: vec!["synthetic".into()],
    }))
}

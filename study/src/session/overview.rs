//! What the researcher's monitor shows.

use std::collections::BTreeMap;

use kosoado::scene::{Point, SceneObject};
use serde::Serialize;

use super::Study;
use super::game::Game;
use super::person::{Person, Stage};
use crate::record::{Ending, Microphone, Outcome, Record};

/// A pair that has neither written, said nor moved anything for this long is stalled.
const QUIET_MS: i64 = 60_000;
const BOARDS_A_PAGE: usize = 24;

/// The study at one moment.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    title: String,
    intake_open: bool,
    /// How many people are connected at each stage.
    stages: BTreeMap<&'static str, usize>,
    outcomes: BTreeMap<Outcome, usize>,
    /// Longest wait first.
    queue: Vec<Queued>,
    pairs: usize,
    stalled: usize,
    pages: usize,
    /// One page of the pairs, stalled ones first.
    boards: Vec<LiveBoard>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Queued {
    participant: String,
    waited_ms: i64,
    asked: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct LiveBoard {
    dialogue: i64,
    pair: Option<i64>,
    round: u32,
    goal: Option<String>,
    played_ms: i64,
    messages: usize,
    #[cfg_attr(test, ts(type = "Extract<Recorded, { type: 'utterance' }>[]"))]
    last_words: Vec<Record>,
    stall: Option<Stall>,
    /// The solver's and the operator's, in a spoken study.
    microphones: Option<[Microphone; 2]>,
    ending: Option<Ending>,
    #[cfg_attr(test, ts(type = "SceneObject[]"))]
    objects: Vec<SceneObject>,
    cursor: Option<Point>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Stall {
    Disconnected,
    Microphone,
    Quiet,
}

impl Study {
    /// `page` counts from 0.
    pub fn overview(&self, page: usize) -> Overview {
        let (mut stages, mut outcomes) = (BTreeMap::new(), BTreeMap::new());
        let (mut queue, mut live) = (Vec::new(), Vec::new());
        for person in self.people.values() {
            if let Some(outcome) = person.profile.outcome {
                *outcomes.entry(outcome).or_default() += 1;
            }
            if person.line.is_some() && !matches!(person.progress.stage, Stage::Done) {
                *stages.entry(stage_name(person)).or_default() += 1;
            }
            if let Some(wait) = person.wait().filter(|_| person.is_queued()) {
                let participant = person.profile.id.to_string();
                queue.push(Queued { participant, waited_ms: wait.waited_ms, asked: wait.check.is_some() });
            }
            let game = person.dialogue().map(|dialogue| &self.games[&dialogue]);
            live.extend(
                game.filter(|game| game.recording.solver == person.profile.id).map(|game| (self.stall(game), game)),
            );
        }
        queue.sort_by_key(|queued| -queued.waited_ms);
        live.sort_by_key(|(stall, game)| (stall.is_none(), game.recording.pair));
        let pages = live.len().div_ceil(BOARDS_A_PAGE).max(1);
        let shown = live.iter().skip(page.min(pages - 1) * BOARDS_A_PAGE).take(BOARDS_A_PAGE);
        Overview {
            title: self.settings.texts().title.clone(),
            intake_open: self.intake_open,
            stages,
            outcomes,
            queue,
            pairs: live.len(),
            stalled: live.iter().filter(|(stall, _)| stall.is_some()).count(),
            pages,
            boards: shown.map(|(stall, game)| live_board(game, *stall, self.microphones(game))).collect(),
        }
    }

    fn stall(&self, game: &Game) -> Option<Stall> {
        if game.players().iter().any(|(_, id)| self.people[id].line.is_none()) {
            Some(Stall::Disconnected)
        } else if self.microphones(game).is_some_and(|both| both.contains(&Microphone::Dead)) {
            Some(Stall::Microphone)
        } else {
            (game.quiet_ms >= QUIET_MS).then_some(Stall::Quiet)
        }
    }
}

fn stage_name(person: &Person) -> &'static str {
    match person.progress.stage {
        Stage::Consent | Stage::Device => "consent",
        Stage::Quiz { .. } => "quiz",
        Stage::Practice => "practice",
        Stage::Waiting(_) => "waiting",
        Stage::Playing { .. } | Stage::Solo { .. } => "task",
        Stage::Survey | Stage::Done => "survey",
    }
}

fn live_board(game: &Game, stall: Option<Stall>, microphones: Option<[Microphone; 2]>) -> LiveBoard {
    LiveBoard {
        dialogue: game.recording.id,
        pair: game.recording.pair,
        round: game.recording.round,
        goal: game.recording.goal.as_ref().map(|goal| goal.name.clone()),
        played_ms: game.state.played_ms,
        messages: game.chat.len(),
        last_words: game.chat[game.chat.len().saturating_sub(2)..].to_vec(),
        stall,
        microphones,
        ending: game.recording.outcome,
        objects: game.state.objects.clone(),
        cursor: game.cursor,
    }
}

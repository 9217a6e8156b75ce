//! A pair's course through its puzzles: roles, clocks, hints and endings.

use std::collections::BTreeMap;

use kosoado::scene::{Action, SceneEvent};
use kosoado::tangram::{Area, Piece, scatter};

use super::Study;
use super::game::{Game, State};
use super::person::{Person, Stage};
use crate::goal::counterbalanced;
use crate::protocol::Message;
use crate::record::{Ending, Outcome, Pseudonym, Record, Role, name_of};
use crate::settings::minutes_begun;
use crate::store::Recording;

/// For this long after its end, a puzzle still takes acts that a lost connection held up.
pub(super) const LATE_ACTS_MS: i64 = 3_600_000;

impl Person {
    pub(super) fn dialogue(&self) -> Option<i64> {
        if let Stage::Playing { dialogue } = self.progress.stage { Some(dialogue) } else { None }
    }
}

impl Study {
    pub(super) fn start_pair(&mut self, first: Pseudonym, second: Pseudonym) {
        self.last_pair += 1;
        // Alternate, so that the first role does not follow from who was quicker.
        let players = if self.last_pair % 2 == 1 { [first, second] } else { [second, first] };
        self.start_round(self.last_pair, players, Vec::new());
    }

    /// Starts the puzzle that follows `goals`, or ends the task. `players` are the solver and the operator so far.
    fn start_round(&mut self, pair: i64, mut players: [Pseudonym; 2], mut goals: Vec<String>) {
        let settings = self.settings.clone();
        let played = goals.len() as u32;
        let order = counterbalanced(settings.goals.len(), pair as usize - 1);
        let next = order.into_iter().map(|index| &settings.goals[index]).find(|goal| !goals.contains(&goal.name));
        let Some(goal) = next.filter(|_| played < settings.puzzles.per_pair && !self.is_settled(players[0])) else {
            return players.into_iter().for_each(|id| self.end_task(id));
        };
        if played > 0 && played.is_multiple_of(settings.puzzles.swap_after) {
            players.reverse();
        }
        goals.push(goal.name.clone());
        self.last_dialogue += 1;
        let recording = Recording {
            id: self.last_dialogue,
            pair: Some(pair),
            round: played + 1,
            solver: players[0],
            operator: Some(players[1]),
            language: name_of(settings.language),
            synthetic: self.people[&players[0]].profile.synthetic,
            objects: scatter(self.seed(pair as u32, played), Area::default()),
            goal: Some(goal.clone()),
            started: self.now,
            ended: None,
            outcome: None,
        };
        for id in players {
            let person = self.person(id);
            person.soundless_ms = 0;
            person.enter(Stage::Playing { dialogue: recording.id });
        }
        self.changes.new_dialogues.push(recording.clone());
        let state = State::starting(recording.objects.clone(), goals);
        self.games.insert(recording.id, Game::new(recording, state, Vec::new()));
    }

    /// The seed of one layout of one pair or person.
    pub(super) fn seed(&self, whose: u32, round: u32) -> u32 {
        [whose, round].into_iter().fold(self.settings.puzzles.seed, |seed, part| seed.wrapping_mul(1_000_003) ^ part)
    }

    pub(super) fn partner_of(&self, id: Pseudonym) -> Option<&Person> {
        let game = &self.games[&self.people[&id].dialogue()?];
        self.people.get(&game.recording.player(game.role_of(id)?.other())?)
    }

    /// The puzzle that a person is playing, unless it has ended, and their role in it.
    pub(super) fn live_game<'a>(games: &'a mut BTreeMap<i64, Game>, person: &Person) -> Option<(Role, &'a mut Game)> {
        let game = games.get_mut(&person.dialogue()?).filter(|game| game.recording.outcome.is_none())?;
        Some((game.role_of(person.profile.id)?, game))
    }

    pub(super) fn note_connection(&mut self, id: Pseudonym, connected: bool) {
        let Some((by, game)) = Self::live_game(&mut self.games, &self.people[&id]) else { return };
        self.changes.events.push(game.note(Record::Connection { t: game.clock(self.now), by, connected }));
        if by == Role::Operator && !connected {
            let dialogue = game.recording.id;
            self.let_go(dialogue);
        }
    }

    /// Ends a drag that the operator cannot end, right after the last that was heard of it.
    pub(super) fn let_go(&mut self, dialogue: i64) {
        let Some(game) = self.games.get_mut(&dialogue).filter(|game| !game.state.held.is_empty()) else { return };
        let [(_, solver), (role, operator)] = game.players();
        let Some(operator) = self.people.get_mut(&operator) else { return };
        operator.at += 1;
        operator.unacknowledged = true;
        let (t, ids) = (game.clock(operator.at) as f64, std::mem::take(&mut game.state.held));
        let by = Some(role.as_str().into());
        let release = Record::Scene(SceneEvent::Operation { t, ids, action: Action::Release, by });
        self.changes.events.push(game.note(release.clone()));
        self.people[&solver].update(&Message::Relay { from: 0, through: 0, events: vec![release] });
    }

    pub(super) fn tick_games(&mut self, elapsed: i64, is_checkpoint: bool) {
        let mut live: Vec<_> = self.people.values().filter_map(Person::dialogue).collect();
        live.sort_unstable();
        live.dedup();
        if is_checkpoint {
            let is_late = |game: &Game| game.recording.ended.is_some_and(|ended| self.now - ended > LATE_ACTS_MS);
            self.games.retain(|id, game| !is_late(game) || live.binary_search(id).is_ok());
        }
        for dialogue in live {
            if is_checkpoint {
                self.game(dialogue).unsaved = true;
                for (_, id) in self.games[&dialogue].players() {
                    self.person(id).unsaved = true;
                }
            }
            if self.games[&dialogue].recording.outcome.is_some() {
                self.tick_break(dialogue, elapsed);
            } else {
                self.tick_puzzle(dialogue, elapsed);
            }
            self.announce(dialogue);
        }
    }

    fn tick_break(&mut self, dialogue: i64, elapsed: i64) {
        let break_ms = self.settings.puzzles.break_seconds.ms();
        let game = self.game(dialogue);
        game.state.rested_ms += elapsed;
        if let Some(pair) = game.recording.pair.filter(|_| game.state.rested_ms >= break_ms) {
            let (players, goals) = (game.players().map(|(_, id)| id), game.state.goals.clone());
            self.start_round(pair, players, goals);
        }
    }

    fn tick_puzzle(&mut self, dialogue: i64, elapsed: i64) {
        let tolerance = self.settings.puzzles.tolerance.into();
        if self.game(dialogue).judge(tolerance) {
            return self.end_game(dialogue, Ending::Solved);
        }
        self.tick_microphones(dialogue, elapsed);
        if self.tick_presence(dialogue, elapsed) {
            self.run_clock(dialogue, elapsed);
        }
    }

    fn run_clock(&mut self, dialogue: i64, elapsed: i64) {
        let (puzzles, now) = (&self.settings.puzzles, self.now);
        let Some(game) = self.games.get_mut(&dialogue) else { return };
        game.state.played_ms += elapsed;
        game.quiet_ms += elapsed;
        game.still_ms += elapsed;
        for (_, id) in game.players() {
            let Some(Person { progress, unsaved, .. }) = self.people.get_mut(&id) else { continue };
            let paid_minutes = minutes_begun(progress.played_ms + progress.puzzle_ms);
            progress.puzzle_ms = game.state.played_ms;
            // A new minute is pay, so it does not wait for the next checkpoint.
            if minutes_begun(progress.played_ms + progress.puzzle_ms) > paid_minutes {
                (*unsaved, game.unsaved) = (true, true);
            }
        }
        if game.state.played_ms >= puzzles.seconds.ms() {
            return self.end_game(dialogue, Ending::TimedOut);
        }
        let due = game.state.played_ms.checked_div(puzzles.hint_every_seconds.ms()).unwrap_or(0) as usize;
        if game.state.hints < due.min(Piece::ALL.len()) {
            game.state.hints += 1;
            let shown = game.recording.goal.iter().flat_map(|goal| goal.hints(game.state.hints)).last().cloned();
            let (id, outline) = shown.map(|piece| (piece.id, piece.outline.unwrap_or_default())).unwrap_or_default();
            self.changes.events.push(game.note(Record::Hint { t: game.clock(now), id, outline }));
        }
    }

    /// Sends each player their status, if more than its clocks has changed.
    fn announce(&mut self, dialogue: i64) {
        for (seat, (role, id)) in self.games[&dialogue].players().into_iter().enumerate() {
            let status = self.status(&self.games[&dialogue], role);
            let flags = [status.partner_away_ms.is_some(), status.idle_ms.is_some(), status.is_close];
            let microphones = status.voice.map(|voice| [voice.own, voice.partner]);
            let news = (flags, status.hints.len(), status.ending, microphones);
            if std::mem::replace(&mut self.game(dialogue).announced[seat], news) != news {
                self.people[&id].update(&Message::Status { status });
            }
        }
    }

    fn end_game(&mut self, dialogue: i64, ending: Ending) {
        let (now, per_pair) = (self.now, self.settings.puzzles.per_pair);
        let game = self.game(dialogue);
        if game.recording.outcome.is_some() {
            return;
        }
        (game.recording.outcome, game.recording.ended, game.unsaved) = (Some(ending), Some(now), true);
        let played_ms = game.state.played_ms;
        let ends_task = game.recording.round >= per_pair && matches!(ending, Ending::Solved | Ending::TimedOut);
        for (_, id) in game.players() {
            let person = self.person(id);
            person.progress.played_ms += played_ms;
            person.progress.puzzle_ms = 0;
            person.progress.solved += u32::from(ending == Ending::Solved);
            person.unsaved = true;
            if ends_task {
                self.settle(id, Outcome::Finished);
            }
        }
        self.let_go(dialogue);
    }

    /// `outcomes` are the solver's and the operator's.
    pub(super) fn end_pair(&mut self, dialogue: i64, ending: Ending, outcomes: [Outcome; 2]) {
        self.end_game(dialogue, ending);
        for ((_, id), outcome) in self.games[&dialogue].players().into_iter().zip(outcomes) {
            self.cut_short(id, outcome);
        }
    }

    /// Takes a player out of their pair. After the last puzzle there is nothing left to cut short.
    pub(super) fn cut_short(&mut self, id: Pseudonym, outcome: Outcome) {
        if self.is_settled(id) { self.end_task(id) } else { self.finish(id, outcome) }
    }

    fn is_settled(&self, id: Pseudonym) -> bool {
        self.people[&id].profile.outcome.is_some()
    }

    /// The researcher ends a pair. False if it is not playing.
    pub fn stop_pair(&mut self, now: i64, pair: i64) -> bool {
        self.now = now;
        let mut live = self.people.values().filter_map(Person::dialogue);
        let found = live.find(|dialogue| self.games[dialogue].recording.pair == Some(pair));
        found.map(|dialogue| self.end_pair(dialogue, Ending::Stopped, [Outcome::Stopped; 2])).is_some()
    }

    /// A puzzle stays in `games` for as long as anyone is at it.
    fn game(&mut self, dialogue: i64) -> &mut Game {
        self.games.get_mut(&dialogue).expect("a known puzzle")
    }
}

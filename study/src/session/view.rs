//! What each participant is shown. The goal, the hints and the codes leave the server here or nowhere.

use super::Study;
use super::game::Game;
use super::person::{Person, Stage};
use super::solo::{Item, LONGEST_SPEECH_MS};
use crate::goal::Goal;
use crate::protocol::{PuzzleView, Status, View, VoiceStatus};
use crate::record::{Microphone, Outcome, Role};
use crate::settings::{Amount, Channel, Platform};

const PROLIFIC_COMPLETION: &str = "https://app.prolific.com/submissions/complete?cc=";

impl Study {
    pub(super) fn view(&self, person: &Person) -> View {
        let settings = &self.settings;
        let (texts, rounds) = (settings.texts(), settings.solo.items);
        match &person.progress.stage {
            Stage::Consent => View::Consent { text: settings.fill(&texts.consent) },
            Stage::Device => {
                View::Device { min_width: settings.entry.min_width, min_height: settings.entry.min_height }
            }
            &Stage::Quiz { failures } => View::Quiz {
                instructions: settings.fill(&texts.instructions),
                questions: texts.quiz.clone(),
                failures,
                attempts: settings.entry.quiz_attempts,
            },
            Stage::Practice => {
                let (goal, objects) = Goal::practice();
                View::Practice { objects, goal: goal.outline() }
            }
            Stage::Waiting(wait) => match wait.check {
                Some(check) => View::Ready { remaining_ms: check.remaining_ms, accepted: check.accepted },
                None => View::Waiting {
                    remaining_ms: settings.waiting.longest_seconds.ms() - wait.waited_ms,
                    away: wait.away,
                },
            },
            Stage::Playing { dialogue } => self.puzzle_view(&self.games[dialogue], person),
            Stage::Solo { round, item: Item::Describe { objects, ids }, .. } => {
                View::Describe { round: *round, rounds, objects: objects.clone(), ids: ids.clone() }
            }
            Stage::Solo { round, item: Item::Speak { objects, ids, dialogue, .. }, .. } => View::Speak {
                round: *round,
                rounds,
                objects: objects.clone(),
                ids: ids.clone(),
                dialogue: *dialogue,
                longest_ms: LONGEST_SPEECH_MS,
            },
            Stage::Solo { round, item: Item::Pick { dialogue }, .. } => {
                let description = &self.descriptions[dialogue];
                let (objects, text) = (description.recording.objects.clone(), description.text.clone());
                match settings.channel {
                    Channel::Chat => View::Pick { round: *round, rounds, objects, text },
                    Channel::Voice => View::Listen { round: *round, rounds, objects, dialogue: *dialogue },
                }
            }
            Stage::Survey => View::Survey { questions: texts.survey.clone() },
            Stage::Done => self.last_view(person),
        }
    }

    fn puzzle_view(&self, game: &Game, person: &Person) -> View {
        let role = game.role_of(person.profile.id).unwrap_or(Role::Operator);
        View::Puzzle(Box::new(PuzzleView {
            dialogue: game.recording.id,
            round: game.recording.round,
            rounds: self.settings.puzzles.per_pair,
            role,
            objects: game.state.objects.clone(),
            cursor: game.cursor,
            chat: game.chat.clone(),
            goal: goal_for(game, role).map(Goal::outline),
            status: self.status(game, role),
        }))
    }

    pub(super) fn status(&self, game: &Game, role: Role) -> Status {
        let waiting = &self.settings.waiting;
        let [solver, operator] = game.players().map(|(_, id)| &self.people[&id]);
        let (own, partner) = if role == Role::Solver { (solver, operator) } else { (operator, solver) };
        let is_live = game.recording.outcome.is_none();
        let is_alone = is_live && partner.line.is_none();
        let overdue_ms = own.idle_ms - waiting.idle_seconds.ms();
        let hints = goal_for(game, role).into_iter().flat_map(|goal| goal.hints(game.state.hints));
        Status {
            remaining_ms: (self.settings.puzzles.seconds.ms() - game.state.played_ms).max(0),
            partner_away_ms: is_alone.then(|| waiting.absence_seconds.ms() - partner.progress.absent_ms),
            idle_ms: (is_live && own.is_present() && partner.is_present() && overdue_ms >= 0)
                .then(|| waiting.ready_seconds.ms() - overdue_ms),
            hints: hints.filter_map(|piece| piece.outline.clone()).collect(),
            is_close: is_live && game.state.is_close && goal_for(game, role).is_some(),
            ending: game.recording.outcome,
            voice: self.microphones(game).map(|both| VoiceStatus {
                own: both[role.seat()],
                partner: both[role.other().seat()],
                repair_ms: self.repair_ms([own, partner]).filter(|_| is_live),
            }),
        }
    }

    /// While a player's microphone is dead, what is left of their allowance of absence.
    fn repair_ms(&self, players: [&Person; 2]) -> Option<i64> {
        let unheard = players.into_iter().filter(|player| player.microphone() == Microphone::Dead);
        unheard.map(|player| self.settings.waiting.absence_seconds.ms() - player.progress.absent_ms).min()
    }

    fn last_view(&self, person: &Person) -> View {
        let pay = &self.settings.pay;
        let outcome = person.profile.outcome.unwrap_or(Outcome::Left);
        let shared_code = (self.settings.platform == Platform::Prolific).then(|| pay.code(outcome));
        View::Done {
            outcome,
            code: shared_code.unwrap_or(&person.code).into(),
            url: shared_code.map(|code| format!("{PROLIFIC_COMPLETION}{code}")),
            reward: person.profile.reward as f64 / 100.0,
            bonus: person.profile.bonus as f64 / 100.0,
            currency: pay.currency.clone(),
            must_return: self.settings.platform.needs_return(Amount(person.profile.reward)),
        }
    }
}

fn goal_for(game: &Game, role: Role) -> Option<&Goal> {
    game.recording.goal.as_ref().filter(|_| role == Role::Solver)
}

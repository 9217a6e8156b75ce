//! One bot, from consent to completion code, losing its connection once on the way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::time::{sleep, sleep_until};

use super::Company;
use super::audit::Log;
use super::client::Client;
use super::operator::Operator;
use super::solver::Solver;
use super::talk::Mind;
use crate::goal::Goal;
use crate::protocol::{Act, Message, PuzzleView, Refusal, View};
use crate::record::Outcome;
use crate::settings::Channel;

/// As in the page.
const BATCH: Duration = Duration::from_millis(40);
/// Without it, a solver's answer would have the same millisecond as what it answers.
const THOUGHT: Duration = Duration::from_millis(5);
const RETRY: Duration = Duration::from_millis(100);
const ARRIVALS_A_SECOND: f64 = 500.0;
/// Past twice the planned time and this, a bot leaves. After this once more, it gives up on the server.
const GRACE: Duration = Duration::from_secs(30);

enum Player {
    Solver(Solver),
    Operator(Operator),
}

struct Bot {
    client: Client,
    random: StdRng,
    puzzle: Option<(Mind, Player)>,
    outcome: Option<Outcome>,
}

pub(super) async fn play(company: Arc<Company>, number: usize, bots: usize) -> Result<Log> {
    let mut random = StdRng::seed_from_u64(number as u64);
    sleep(Duration::from_secs_f64(number as f64 / ARRIVALS_A_SECOND)).await;
    let all_there = company.began + Duration::from_secs_f64(bots as f64 / ARRIVALS_A_SECOND);
    let mut drop_at = Some(all_there + company.duration.mul_f64(random.random_range(0.1..0.8)));
    let mut leave_at = Some(all_there + 2 * company.duration + GRACE);
    let give_up_at = all_there + 2 * (company.duration + GRACE);
    let client = Client::new(company.clone(), format!("bot-{}-{number}", company.name));
    let mut bot = Bot { client, random, puzzle: None, outcome: None };
    let (mut connect_at, mut next_batch, mut answer_at) = (Instant::now(), Instant::now(), None);

    while (bot.outcome.is_none() || bot.client.has_unacknowledged()) && Instant::now() < give_up_at {
        let is_moving = matches!(bot.puzzle, Some((_, Player::Operator(_))));
        let has_turn = bot.puzzle.as_ref().is_some_and(|(mind, _)| mind.heard.is_some());
        let wake_at = match (is_moving || !bot.client.is_connected(), has_turn) {
            (true, _) => next_batch,
            (false, true) => *answer_at.get_or_insert(Instant::now() + THOUGHT),
            (false, false) => next_batch + 10 * BATCH,
        };
        let wake_at = bot.client.voice.next_due().map_or(wake_at, |due| due.min(wake_at));
        let is_alive = tokio::select! {
            message = bot.client.receive() => match message {
                Ok(message) => bot.hear(message)? && (is_moving || bot.client.flush().await.is_ok()),
                Err(_) => false,
            },
            () = sleep_until(wake_at.into()) => {
                let now = Instant::now();
                answer_at = None;
                next_batch = (next_batch + BATCH).clamp(now + BATCH / 2, now + BATCH);
                if leave_at.take_if(|moment| *moment <= now).is_some() {
                    bot.client.act(now, &Act::Leave);
                }
                bot.client.speak(now);
                match &mut bot.puzzle {
                    Some((mind, Player::Solver(solver))) => solver.respond(mind, &mut bot.client, &mut bot.random)?,
                    Some((mind, Player::Operator(operator))) => operator.move_on(now, mind, &mut bot.client)?,
                    None => {}
                }
                if drop_at.take_if(|moment| *moment <= now).is_some() {
                    company.meter.counts().drops += 1;
                    connect_at = now + RETRY * bot.random.random_range(1..=5);
                    false
                } else if !bot.client.is_connected() && now >= connect_at {
                    bot.client.connect().await.is_ok()
                } else {
                    bot.client.flush().await.is_ok()
                }
            }
        };
        if !is_alive {
            bot.client.hang_up();
            connect_at = connect_at.max(Instant::now() + RETRY);
        }
    }
    Ok(Log { finished: bot.outcome == Some(Outcome::Finished), ..bot.client.log })
}

impl Bot {
    /// False if the connection is over.
    fn hear(&mut self, message: Message) -> Result<bool> {
        match message {
            Message::View { seen, view: View::Puzzle(view) } => self.sit(seen, *view)?,
            Message::View { view, .. } => self.fill_in(view),
            Message::Status { status } if status.ending.is_some() => self.stand_up(),
            Message::Relay { events, .. } => {
                if let Some((mind, _)) = &mut self.puzzle {
                    events.into_iter().try_for_each(|event| mind.notice(event))?;
                }
            }
            Message::Refused { reason: Refusal::Halted, .. } => return Ok(false),
            Message::Refused { reason, .. } => bail!("the server refused a bot: {reason:?}"),
            _ => {}
        }
        Ok(true)
    }

    /// After a reconnection this may answer a form twice, and the server rejects the second answer.
    fn fill_in(&mut self, view: View) {
        self.stand_up();
        let settings = &self.client.company.settings;
        let act = match view {
            View::Consent { .. } => Act::Consent { given: true },
            View::Device { min_width, min_height } => {
                Act::Device { width: min_width, height: min_height, capable: true, voice: true }
            }
            View::Quiz { .. } => {
                Act::Quiz { answers: settings.texts().quiz.iter().map(|question| question.answer).collect() }
            }
            View::Practice { .. } => Act::Practice { objects: Goal::practice().0.objects },
            View::Ready { accepted: false, .. } | View::Waiting { away: true, .. } => Act::Ready,
            View::Survey { .. } => Act::Survey { answers: Default::default() },
            View::Done { outcome, .. } => return self.outcome = Some(outcome),
            _ => return,
        };
        self.client.act(Instant::now(), &act);
    }

    fn sit(&mut self, seen: u32, view: PuzzleView) -> Result<()> {
        let seat = Some((view.dialogue, view.role));
        if view.status.ending.is_some() {
            self.stand_up();
        } else if let Some((mind, _)) = self.puzzle.as_mut().filter(|_| self.client.seat == seat) {
            mind.catch_up(seen, view);
        } else {
            let company = &self.client.company;
            let player = match &view.goal {
                Some(outline) => Player::Solver(Solver::new(company, outline)?),
                None => Player::Operator(Operator::new(company.clone())),
            };
            self.puzzle = Some((Mind::new(company.settings.language, view)?, player));
            self.client.seat = seat;
            if self.client.company.settings.channel == Channel::Voice {
                self.client.voice.start();
            }
        }
        Ok(())
    }

    fn stand_up(&mut self) {
        self.puzzle = None;
        self.client.voice.stop();
    }
}

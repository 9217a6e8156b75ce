//! The forms before and after the task: consent, device check, quiz, practice and survey.

use anyhow::{Result, bail, ensure};
use kosoado::tangram::checked_pieces;

use super::Study;
use super::lobby::Wait;
use super::person::Stage;
use crate::goal::Goal;
use crate::protocol::{Act, LONGEST_TEXT};
use crate::record::{Outcome, Pseudonym};
use crate::settings::{Channel, Task};

impl Study {
    pub(super) fn fill_in(&mut self, id: Pseudonym, act: Act) -> Result<()> {
        let settings = self.settings.clone();
        let (entry, texts) = (&settings.entry, settings.texts());
        match (&self.people[&id].progress.stage, act) {
            (Stage::Consent, Act::Consent { given: true }) => self.person(id).enter(Stage::Device),
            (Stage::Consent, Act::Consent { given: false }) => self.finish(id, Outcome::NoConsent),
            (Stage::Device, Act::Device { width, height, capable, voice }) => {
                let has_channel = voice || settings.channel == Channel::Chat;
                if capable && has_channel && width >= entry.min_width && height >= entry.min_height {
                    self.person(id).enter(Stage::Quiz { failures: 0 });
                } else {
                    self.finish(id, Outcome::WrongDevice);
                }
            }
            (&Stage::Quiz { failures }, Act::Quiz { answers }) => {
                if texts.quiz.iter().map(|question| question.answer).eq(answers) {
                    self.begin_task(id);
                } else if failures + 1 < entry.quiz_attempts {
                    self.person(id).enter(Stage::Quiz { failures: failures + 1 });
                } else {
                    self.finish(id, Outcome::FailedQuiz);
                }
            }
            (Stage::Practice, Act::Practice { objects }) => {
                if Goal::practice().0.is_solved_by(&checked_pieces(&objects)?, settings.puzzles.tolerance.into()) {
                    self.queue(id);
                }
            }
            (Stage::Survey, Act::Survey { answers }) => {
                for (asked, answer) in &answers {
                    ensure!(texts.survey.iter().any(|question| question.id == *asked), "no such survey question");
                    check_length(answer)?;
                }
                self.person(id).profile.survey = answers;
                self.finish(id, Outcome::Finished);
            }
            _ => bail!("that is not a step of this stage"),
        }
        Ok(())
    }

    fn begin_task(&mut self, id: Pseudonym) {
        match self.settings.task {
            Task::Solo => self.set_item(id, 1),
            Task::Pair if self.settings.entry.practice => self.person(id).enter(Stage::Practice),
            Task::Pair => self.queue(id),
        }
    }

    fn queue(&mut self, id: Pseudonym) {
        let wait = Wait::starting(self.now);
        self.person(id).enter(Stage::Waiting(wait));
    }

    /// The pay is for the task, so it does not wait for the survey.
    pub(super) fn end_task(&mut self, id: Pseudonym) {
        self.settle(id, Outcome::Finished);
        let next = if self.settings.texts().survey.is_empty() { Stage::Done } else { Stage::Survey };
        self.person(id).enter(next);
    }
}

/// The text's length in UTF-16 units, unless it is over the limit.
pub(super) fn check_length(text: &str) -> Result<usize> {
    let length = text.encode_utf16().count();
    kosoado::Error::check_limit("characters", length, LONGEST_TEXT)?;
    Ok(length)
}

//! What participants read.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// With the longest answers, this many still fit one message.
const MOST_SURVEY_QUESTIONS: usize = 30;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Texts {
    pub title: String,
    pub consent: String,
    pub instructions: String,
    pub quiz: Vec<QuizQuestion>,
    pub survey: Vec<SurveyQuestion>,
    pub(super) voice: VoiceTexts,
}

/// What a spoken study shows instead. Consent to a chat must never stand in for consent to a recording.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VoiceTexts {
    pub consent: String,
    instructions: String,
    quiz: Option<Vec<QuizQuestion>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct QuizQuestion {
    pub question: String,
    pub choices: Vec<String>,
    /// Counts from 1, and never leaves the server.
    #[serde(default, skip_serializing)]
    #[cfg_attr(test, ts(skip))]
    pub answer: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct SurveyQuestion {
    pub id: String,
    pub question: String,
    #[serde(default)]
    pub choices: Vec<String>,
}

impl Texts {
    pub(super) fn use_voice(&mut self) {
        self.consent.clone_from(&self.voice.consent);
        self.instructions.clone_from(&self.voice.instructions);
        if let Some(quiz) = &self.voice.quiz {
            self.quiz.clone_from(quiz);
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        for QuizQuestion { question, choices, answer } in &self.quiz {
            let count = choices.len();
            ensure!((1..=count).contains(answer), "the quiz question \"{question}\" needs an answer from 1 to {count}");
        }
        ensure!(self.survey.len() <= MOST_SURVEY_QUESTIONS, "a survey has at most {MOST_SURVEY_QUESTIONS} questions");
        for (index, SurveyQuestion { id, .. }) in self.survey.iter().enumerate() {
            ensure!(
                self.survey[..index].iter().all(|other| other.id != *id),
                "two survey questions have the id \"{id}\""
            );
        }
        Ok(())
    }
}

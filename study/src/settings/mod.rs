//! `study.toml`. The commented template is also the one source of the defaults.

#![allow(missing_docs, reason = "the template explains each setting")]

mod pay;
mod serving;
mod texts;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kosoado::files;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

pub use pay::{Amount, Pay, minutes_begun};
pub use texts::{QuizQuestion, SurveyQuestion, Texts};

use crate::goal::Goal;

/// The file's name within the data folder.
pub const SETTINGS_FILE: &str = "study.toml";
const TEMPLATE: &str = include_str!("study.toml");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub language: Language,
    pub task: Task,
    pub channel: Channel,
    pub platform: Platform,
    pub prolific_study_id: String,
    pub public_url: String,
    pub puzzles: Puzzles,
    pub solo: Solo,
    pub waiting: Waiting,
    pub entry: Entry,
    pub pay: Pay,
    texts: BTreeMap<Language, BTreeMap<Task, Texts>>,
    /// `puzzles.goals`, read and checked.
    #[serde(skip)]
    pub goals: Vec<Goal>,
    /// Every setting in force, as JSON, for the record.
    #[serde(skip)]
    pub source: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Ja,
    En,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Pair,
    Solo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Chat,
    Voice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Open,
    Links,
    Prolific,
}

impl Platform {
    /// Prolific pays a study's one reward for every submission that is not returned or rejected within 21 days.
    pub fn needs_return(self, reward: Amount) -> bool {
        self == Self::Prolific && reward == Amount(0)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzles {
    pub goals: Vec<String>,
    pub per_pair: u32,
    pub swap_after: u32,
    pub seconds: Seconds,
    pub hint_every_seconds: Seconds,
    pub break_seconds: Seconds,
    pub tolerance: u32,
    pub samples_per_second: u32,
    pub seed: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solo {
    pub items: u32,
    pub picks_per_description: usize,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiting {
    pub longest_seconds: Seconds,
    pub ready_seconds: Seconds,
    pub absence_seconds: Seconds,
    pub idle_seconds: Seconds,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub quiz_attempts: u32,
    pub practice: bool,
    pub min_width: u32,
    pub min_height: u32,
    pub max_participants: usize,
    pub max_connections: usize,
    pub connections_per_address: usize,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Seconds(u32);

impl Seconds {
    pub fn ms(self) -> i64 {
        i64::from(self.0) * 1000
    }
}

impl Settings {
    /// Writes the template into the data folder, and returns its path. Never overwrites.
    ///
    /// # Errors
    /// If the file exists already, or cannot be written.
    pub fn init(data: &Path) -> Result<PathBuf> {
        crate::store::create_folder(data)?;
        let path = data.join(SETTINGS_FILE);
        let written = std::fs::File::create_new(&path).and_then(|mut file| file.write_all(TEMPLATE.as_bytes()));
        written.with_context(|| format!("cannot create {}", path.display()))?;
        Ok(path)
    }

    /// The folder's settings, or the defaults if it has none. `overrides` is TOML that goes over both.
    ///
    /// # Errors
    /// If the file cannot be read, or has an unknown key, a value out of range or an unusable goal. The error names it.
    pub fn load(data: &Path, overrides: &str) -> Result<Self> {
        let path = data.join(SETTINGS_FILE);
        let read = || {
            Self::parse(&[&if path.try_exists()? { files::read_text(&path)? } else { String::new() }, overrides], data)
        };
        read().with_context(|| format!("in {}", path.display()))
    }

    fn parse(layers: &[&str], data: &Path) -> Result<Self> {
        let mut table: Table = toml::from_str(TEMPLATE)?;
        for layer in layers {
            let given: Table = toml::from_str(&layer.replace("\r\n", "\n"))?;
            // The default amounts are yen: they must not outlive a change of currency.
            if given.contains_key("pay") {
                table.remove("pay");
            }
            overlay(&mut table, given);
        }
        let source = serde_json::to_string(&table)?;
        let mut settings = Self { source, ..table.try_into()? };
        settings.goals = settings.puzzles.goals.iter().map(|name| Goal::load(name, data)).collect::<Result<_>>()?;
        if settings.channel == Channel::Voice {
            settings.texts.values_mut().flat_map(BTreeMap::values_mut).for_each(Texts::use_voice);
        }
        settings.check()?;
        Ok(settings)
    }

    fn check(&self) -> Result<()> {
        let Self { puzzles, waiting, .. } = self;
        for (name, value, most) in [
            ("puzzles.per_pair", puzzles.per_pair, self.goals.len() as u32),
            ("puzzles.seconds", puzzles.seconds.0, 7200),
            ("puzzles.tolerance", puzzles.tolerance, 30),
            ("puzzles.samples_per_second", puzzles.samples_per_second, 125),
            ("solo.items", self.solo.items, 500),
            ("waiting.longest_seconds", waiting.longest_seconds.0, 86_400),
            ("waiting.ready_seconds", waiting.ready_seconds.0, 3600),
            ("waiting.absence_seconds", waiting.absence_seconds.0, 3600),
            ("waiting.idle_seconds", waiting.idle_seconds.0, 7200),
            ("entry.quiz_attempts", self.entry.quiz_attempts, 100),
        ] {
            ensure!((1..=most).contains(&value), "{name} is {value}, and must be from 1 to {most}");
        }
        for (index, name) in puzzles.goals.iter().enumerate() {
            ensure!(!puzzles.goals[..index].contains(name), "puzzles.goals names \"{name}\" twice");
        }
        let url = &self.public_url;
        ensure!(
            url.is_empty() || is_address(url),
            "public_url must be https:// and a host, such as \"https://tangram.example.org\", and is \"{url}\""
        );
        // A space that came with a paste would turn every participant away.
        for (name, value) in [("public_url", url), ("prolific_study_id", &self.prolific_study_id)] {
            ensure!(value.chars().all(|letter| !letter.is_whitespace()), "{name} has a space in it: \"{value}\"");
        }
        self.texts().check()?;
        self.pay.check(self.platform)
    }

    /// The texts of this study's language, task and channel.
    pub fn texts(&self) -> &Texts {
        &self.texts[&self.language][&self.task]
    }

    /// A text with its placeholders filled in.
    pub fn fill(&self, text: &str) -> String {
        text.replace("{puzzles}", &self.puzzles.per_pair.to_string())
            .replace("{minutes}", &self.puzzles.seconds.0.div_ceil(60).to_string())
            .replace("{items}", &self.solo.items.to_string())
    }

    /// The address that links start with, without a final slash.
    pub fn address<'a>(&'a self, local: &'a str) -> &'a str {
        if self.public_url.is_empty() { local } else { self.public_url.trim_end_matches('/') }
    }
}

/// Links are made by adding to it, so it can have no query and no fragment.
fn is_address(url: &str) -> bool {
    let rest = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
    let has_host = rest.starts_with(|first: char| first.is_alphanumeric() || first == '[');
    has_host && !rest.contains(['?', '#']) && !rest.contains("://")
}

fn overlay(base: &mut Table, given: Table) {
    for (key, value) in given {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(value)) => overlay(inner, value),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

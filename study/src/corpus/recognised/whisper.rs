//! The JSON of Whisper and WhisperX, and faster-whisper's segments as `dataclasses.asdict` gives them.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::timed_line;
use crate::corpus::transcript::{Line, Size};
use crate::record::Role;

/// Times are in seconds.
#[derive(Deserialize)]
struct Segment {
    start: Option<f64>,
    end: Option<f64>,
    text: String,
    /// Only if the recogniser was asked for them.
    words: Option<Vec<TimedWord>>,
}

/// WhisperX leaves out the times of a word that it cannot align, such as a number.
#[derive(Deserialize)]
struct TimedWord {
    word: String,
    start: Option<f64>,
    end: Option<f64>,
}

pub fn read(json: &str, speaker: Role) -> Result<Vec<Line>> {
    let segments = match serde_json::from_str(&with_nulls(json)).context("it is not JSON")? {
        Value::Object(mut result) => result.remove("segments"),
        segments => Some(segments),
    };
    let Some(Value::Array(segments)) = segments else {
        bail!("it has no list of \"segments\", as the JSON of Whisper, faster-whisper and WhisperX has")
    };
    let mut size = Size::default();
    let read_one = |(segment, number)| {
        let line = line_of(segment, speaker).with_context(|| format!("segment {number}"))?;
        size.add(&line).map(|()| line)
    };
    segments.into_iter().zip(1..).map(read_one).collect()
}

fn line_of(segment: Value, speaker: Role) -> Result<Line> {
    let Segment { start, end, text, words } = serde_json::from_value(segment)?;
    let words = words.unwrap_or_default();
    let times = words.iter().map(|word| interval(word.start, word.end)).collect::<Result<Vec<_>>>()?;
    // Whisper's first word can begin before its segment.
    let own = interval(start, end)?;
    let known = || times.iter().flatten().copied().chain(own);
    let (Some(start), Some(end)) = (known().map(|(start, _)| start).min(), known().map(|(_, end)| end).max()) else {
        bail!("it has no \"start\" and \"end\"")
    };
    timed_line(Line::new(speaker, start, end, &text), words.iter().map(|word| word.word.as_str()).zip(times))
}

/// In milliseconds.
fn interval(start: Option<f64>, end: Option<f64>) -> Result<Option<(i64, i64)>> {
    let milliseconds = |seconds: f64| {
        ensure!((0.0..1e9).contains(&seconds), "{seconds} is not a time in seconds");
        Ok((seconds * 1000.0).round() as i64)
    };
    start.zip(end).map(|(start, end)| Ok((milliseconds(start)?, milliseconds(end)?))).transpose()
}

/// Python writes `NaN` and `Infinity`, which JSON does not have, for a score or a time that is not known.
fn with_nulls(json: &str) -> String {
    let mut replaced = String::with_capacity(json.len());
    let (mut rest, mut is_in_string, mut is_escaped) = (json, false, false);
    while let Some(character) = rest.chars().next() {
        let constant =
            ["NaN", "Infinity", "-Infinity"].into_iter().find(|name| !is_in_string && rest.starts_with(name));
        let (taken, after) = rest.split_at(constant.map_or(character.len_utf8(), str::len));
        replaced += if constant.is_some() { "null" } else { taken };
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        rest = after;
    }
    replaced
}

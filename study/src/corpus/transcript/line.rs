//! A line of a transcript, and the time of each of its characters.

use std::fmt;
use std::ops::Range;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::corpus::names::clock;
use crate::record::Role;

/// In UTF-16 units. A minute of quick English has about a thousand.
const MAX_LENGTH: usize = 4_000;

/// Something that one speaker said. Times are milliseconds after the dialogue started.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    /// Who said it.
    pub speaker: Role,
    /// When it began.
    pub start: i64,
    /// When it ended.
    pub end: i64,
    /// The words.
    pub text: String,
    /// In order. Only a recogniser gives them, so they are not sent or compared.
    #[serde(skip)]
    pub(in crate::corpus) words: Vec<Word>,
}

/// A part of a line whose times are known.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// In UTF-16 units.
    pub units: Range<usize>,
    pub start: i64,
    pub end: i64,
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.end, self.speaker, &self.text) == (other.start, other.end, other.speaker, &other.text)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let opening: String = self.text.chars().take(40).collect();
        write!(out, "the {}'s line {opening:?} at {}", self.speaker.as_str(), clock(self.start))
    }
}

impl Line {
    /// A line without times for its words. Line breaks and control characters become single spaces.
    pub fn new(speaker: Role, start: i64, end: i64, text: &str) -> Self {
        let is_blank = |c: char| c.is_whitespace() || c.is_control() || "\u{FEFF}\u{FFFE}\u{FFFF}".contains(c);
        let parts: Vec<_> = text.split(is_blank).filter(|part| !part.is_empty()).collect();
        Self { speaker, start, end, text: parts.join(" "), words: Vec::new() }
    }

    pub(in crate::corpus) fn length(&self) -> usize {
        self.text.encode_utf16().count()
    }

    pub(in crate::corpus) fn overlaps(&self, other: &Self) -> bool {
        self.speaker == other.speaker && self.start < other.end && other.start < self.end
    }

    pub(in crate::corpus) fn check_length(&self) -> Result<()> {
        ensure!(self.length() <= MAX_LENGTH, "{self} is over the limit of {MAX_LENGTH} characters");
        Ok(())
    }

    /// Refuses a line that cannot have been said in sound of this duration.
    pub(in crate::corpus) fn check(&self, sound_ms: i64) -> Result<()> {
        // Whisper hears in windows of 30 seconds, and can end a line anywhere in the last.
        const OVERRUN_MS: i64 = 30_000;
        ensure!(!self.text.is_empty(), "{self} is empty");
        self.check_length()?;
        ensure!(self.start >= 0 && self.end > self.start, "{self} must start at 0 or later, and end after its start");
        ensure!(self.end <= sound_ms + OVERRUN_MS, "{self} ends long after the sound, which lasts {}", clock(sound_ms));
        Ok(())
    }

    /// Takes those of these words that lie within the line's time, in order.
    pub(in crate::corpus) fn set_words(&mut self, words: impl IntoIterator<Item = Word>) {
        let (mut unit, mut time) = (0, self.start);
        self.words.clear();
        for Word { units, start, end } in words {
            if units.start < unit || units.is_empty() || end < self.start || start > self.end {
                continue;
            }
            // A recogniser may let a word run into the next, whose start matters more.
            let earliest = self.words.last().map_or(self.start, |previous| previous.start);
            let start = start.max(earliest);
            if let Some(previous) = self.words.last_mut() {
                previous.end = time.min(start);
            }
            (unit, time) = (units.end, end.min(self.end).max(start));
            self.words.push(Word { units, start, end: time });
        }
    }

    /// Adds a later line to the end of this one. It keeps its time even if it has none for its words.
    pub(in crate::corpus) fn append(&mut self, next: &Self) {
        let mut words = self.words_or_whole();
        // Japanese has no spaces, but other words must not run together.
        if self.text.ends_with(is_spaced) && next.text.starts_with(is_spaced) {
            self.text.push(' ');
        }
        let offset = self.length();
        let shifted = |word: Word| Word { units: offset + word.units.start..offset + word.units.end, ..word };
        words.extend(next.words_or_whole().into_iter().map(shifted));
        self.text += &next.text;
        self.end = self.end.max(next.end);
        self.set_words(words);
    }

    fn words_or_whole(&self) -> Vec<Word> {
        let whole = Word { units: 0..self.length(), start: self.start, end: self.end };
        if self.words.is_empty() { vec![whole] } else { self.words.clone() }
    }

    /// When each UTF-16 unit begins and ends. A word's units share its time equally, and so do those between two words.
    pub(in crate::corpus) fn unit_times(&self) -> Vec<(i64, i64)> {
        let length = self.length();
        let mut times = Vec::with_capacity(length);
        let mut spread_until = |unit: usize, from: i64, to: i64| {
            let count = unit.min(length).saturating_sub(times.len()) as i64;
            let edge = |step: i64| from + (to - from) * step / count;
            times.extend((0..count).map(|step| (edge(step), edge(step + 1))));
        };
        let mut time = self.start;
        for word in &self.words {
            spread_until(word.units.start, time, word.start);
            spread_until(word.units.end, word.start, word.end);
            time = word.end;
        }
        spread_until(length, time, self.end);
        times
    }
}

/// Whether it belongs to a script that puts spaces between words. The others begin with the CJK radicals.
pub fn is_spaced(character: char) -> bool {
    character < '\u{2E80}'
}

#[cfg(test)]
mod tests {
    use super::{Line, Role, Word};

    fn starts(line: &Line) -> Vec<i64> {
        line.unit_times().into_iter().map(|(start, _)| start).collect()
    }

    #[test]
    fn characters_without_a_word_share_the_time_around_them() {
        let mut line = Line::new(Role::Solver, 1000, 2000, "それを右へ");
        assert_eq!(starts(&line), [1000, 1200, 1400, 1600, 1800]);
        line.set_words([Word { units: 0..2, start: 1100, end: 1300 }, Word { units: 4..5, start: 1900, end: 2500 }]);
        assert_eq!(starts(&line), [1100, 1200, 1300, 1600, 1900]);
        assert_eq!(line.unit_times()[4], (1900, 2000));
    }

    #[test]
    fn a_word_that_runs_into_the_next_does_not_delay_it() {
        let mut line = Line::new(Role::Solver, 0, 900, "あいう");
        let word = |unit, start, end| Word { units: unit..unit + 1, start, end };
        line.set_words([word(0, 100, 700), word(1, 300, 400), word(2, 200, 100)]);
        assert_eq!(line.unit_times(), [(100, 300), (300, 300), (300, 300)]);
    }

    #[test]
    fn joined_lines_keep_their_times() {
        let mut line = Line::new(Role::Solver, 0, 200, " a\r\n");
        line.append(&Line::new(Role::Solver, 1000, 1200, "b右"));
        line.append(&Line::new(Role::Solver, 3000, 3100, "の"));
        assert_eq!((line.text.as_str(), starts(&line)), ("a b右の", vec![0, 200, 1000, 1100, 3000]));
    }
}

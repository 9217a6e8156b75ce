//! The files that speech recognisers write: one speaker's lines in one dialogue.

mod import;
mod subtitles;
mod whisper;

use std::path::Path;

use anyhow::{Result, bail};

pub use import::{Recognition, import_file, whose};

use super::transcript::{self, Line, Word};
use crate::record::Role;

/// The kinds of file, the most exact first: JSON has the times of words, and WebVTT can have them.
pub const EXTENSIONS: [&str; 3] = ["json", "vtt", "srt"];

/// How many times longer than a line its words may be, with a space after each.
const WORDS_PER_TEXT: usize = 8;

/// The place of a file's kind among [`EXTENSIONS`].
pub fn rank_of(file: &Path) -> Option<usize> {
    EXTENSIONS.iter().position(|kind| file.extension().is_some_and(|found| found.eq_ignore_ascii_case(kind)))
}

/// A file's lines, in order and without overlaps.
fn read(file: &Path, speaker: Role) -> Result<Vec<Line>> {
    let text = kosoado::files::read_text(file)?;
    let mut lines = match rank_of(file).map(|rank| EXTENSIONS[rank]) {
        Some("json") => whisper::read(&text, speaker)?,
        Some(_) => subtitles::read(&text, speaker)?,
        None => bail!("it is not a transcript"),
    };
    lines.retain(|line| !line.text.is_empty());
    lines.sort_by_key(|line| line.start);
    Ok(without_overlaps(lines))
}

/// Recognisers write lines that take no time, that start together, or that run into the next.
fn without_overlaps(lines: Vec<Line>) -> Vec<Line> {
    let mut apart: Vec<Line> = Vec::new();
    for mut line in lines {
        line.end = line.end.max(line.start + 1);
        match apart.last_mut() {
            Some(previous) if previous.start == line.start => {
                previous.append(&line);
                continue;
            }
            Some(previous) if previous.end > line.start => {
                previous.end = line.start;
                let words = std::mem::take(&mut previous.words);
                previous.set_words(words);
            }
            _ => {}
        }
        apart.push(line);
    }
    apart
}

/// A line with the times of its `words`, of those that have them. The words need not spell the text exactly: WhisperX
/// drops the spaces between them, and a person may have corrected the text alone.
fn timed_line<'a>(line: Line, words: impl IntoIterator<Item = (&'a str, Option<(i64, i64)>)>) -> Result<Line> {
    line.check_length()?;
    let (mut spelled, mut timed, mut unit) = (Line { text: String::new(), ..line.clone() }, Vec::new(), 0);
    for (word, times) in words {
        let units = unit..unit + word.encode_utf16().count();
        unit = units.end + 1;
        spelled.text.extend([word, " "]);
        timed.extend(times.map(|(start, end)| Word { units, start, end }));
    }
    // Words that are far longer than their text do not spell it, and would take long to compare with it.
    if timed.is_empty() || unit > WORDS_PER_TEXT * (line.length() + 1) {
        return Ok(line);
    }
    spelled.set_words(timed);
    let mut lines = [line];
    transcript::inherit_word_times(&[spelled], &mut lines);
    let [line] = lines;
    Ok(line)
}

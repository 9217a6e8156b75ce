//! SRT and WebVTT: the text that the cues show, and the voices and pauses in it.

use super::characters::is_digit;
use super::html;
use super::line::{Break, Line, Speaker};
use super::turn::MAX_SPEAKER_LENGTH;
use crate::syntax::word_list::is_listed;

/// Subtitles show themselves within this many lines, even if they have a title or begin in the middle of a cue.
const OPENING_LINES: usize = 8;
/// No sentence goes on after a longer silence.
const MAX_PAUSE_SECONDS: f64 = 5.0;

/// If the text is subtitles, leaves only the lines that the cues show, and returns true.
pub fn keep_cue_text(lines: &mut Vec<Line>) -> bool {
    let mut opening = lines.iter().filter(|line| !line.is_blank()).take(OPENING_LINES);
    if !opening.any(|line| line.text().starts_with("WEBVTT") || timing(line.text()).is_some()) {
        return false;
    }
    let mut all = std::mem::take(lines).into_iter().peekable();
    let (mut follows_blank, mut is_shown) = (true, true);
    let (mut last_end, mut follows_pause) = (0.0, false);
    while let Some(mut line) = all.next() {
        let text = line.text().trim();
        let is_first_of_block = std::mem::replace(&mut follows_blank, text.is_empty());
        let is_identifier = (is_first_of_block || text.chars().all(is_digit))
            && all.peek().is_some_and(|next| timing(next.text()).is_some());
        if let Some((start, end)) = timing(text) {
            follows_pause |= start - last_end > MAX_PAUSE_SECONDS;
            (last_end, is_shown) = (end, true);
        } else if is_first_of_block && is_listed("WEBVTT NOTE STYLE REGION", first_word(text)) {
            is_shown = false;
        } else if is_shown && !is_identifier && !text.is_empty() {
            if std::mem::take(&mut follows_pause) {
                line.break_before = Break::EndsSentence;
            }
            lines.extend(split_by_voice(line));
        }
    }
    true
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

/// The start and the end in `00:00:01,000 --> 00:00:03,000`, in seconds. Settings may follow.
fn timing(line: &str) -> Option<(f64, f64)> {
    let seconds = |time: &str| {
        let (clock, fraction) = time.split_once([',', '.']).unwrap_or((time, "0"));
        let add = |sum: f64, part: &str| Some(60.0 * sum + f64::from(part.parse::<u32>().ok()?));
        let whole = clock.split(':').try_fold(0.0, add).filter(|_| clock.contains(':'))?;
        Some(whole + f64::from(fraction.parse::<u32>().ok()?) / 1000.0)
    };
    let (start, rest) = line.split_once("-->")?;
    Some((seconds(start.trim())?, seconds(first_word(rest))?))
}

/// A line for each of WebVTT's `<v 田中>`. A dash before a line means that someone else speaks.
fn split_by_voice(mut line: Line) -> Vec<Line> {
    let voice = |at: usize| {
        let (tag, _) = html::tag(&line.text()[at..]).filter(|(tag, _)| html::name_of(tag) == "v")?;
        let name = tag.split_once([' ', '\t'])?.1.trim();
        (1..=MAX_SPEAKER_LENGTH).contains(&name.encode_utf16().count()).then(|| (at, Speaker::Named(name.into())))
    };
    let voices: Vec<(usize, Speaker)> = line.marks(&['<']).filter_map(voice).collect();
    let mut parts = Vec::new();
    for (at, speaker) in voices.into_iter().rev() {
        let mut part = line.split_off(at);
        part.speaker = speaker;
        parts.push(part);
    }
    let after_dash = line.text().trim_start().strip_prefix(['-', '－', '‐', '–']);
    if let Some(length) = after_dash.filter(|rest| !rest.starts_with(is_digit)).map(str::len) {
        line.keep_last(length);
        (line.speaker, line.break_before) = (Speaker::Another, Break::EndsSentence);
    }
    parts.push(line);
    parts.reverse();
    parts
}

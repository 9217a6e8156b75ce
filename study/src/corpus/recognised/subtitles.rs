//! SRT and WebVTT. Each cue is a line.

use anyhow::{Context, Result, ensure};
use kosoado::words::width::narrow;

use super::timed_line;
use crate::corpus::transcript::{Line, Size, is_spaced};
use crate::record::Role;

const ARROW: &str = "-->";
/// Other things in angle brackets are text, as a transcriber's `<laugh>` is.
const TAGS: [&str; 10] = ["b", "c", "font", "i", "lang", "rt", "ruby", "s", "u", "v"];
const ENTITIES: [(&str, &str); 7] =
    [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", " "), ("&lrm;", ""), ("&rlm;", ""), ("&amp;", "&")];

struct Cue {
    start: i64,
    end: i64,
    /// With its tags.
    text: String,
}

pub fn read(file: &str, speaker: Role) -> Result<Vec<Line>> {
    let (mut lines, mut voice) = (Vec::<Line>::new(), None);
    let (mut size, mut follows_highlight) = (Size::default(), false);
    for cue in cues(&file.replace("\r\n", "\n").replace('\r', "\n"))? {
        let shown = Shown::read(&cue.text, cue.start);
        for name in &shown.voices {
            let first = voice.get_or_insert_with(|| name.clone());
            ensure!(first == name, "it has the voices {first:?} and {name:?}; give each speaker a file");
        }
        let (line, is_highlighted) = (shown.line(speaker, &cue)?, shown.underlined.is_some());
        // Whisper's --highlight_words shows a line again for each of its words, and for each pause between them.
        match lines.last_mut() {
            Some(last) if (is_highlighted || follows_highlight) && is_same_showing(last, &line) => {
                last.end = line.end;
                let words = [std::mem::take(&mut last.words), line.words].concat();
                last.set_words(words);
            }
            _ => {
                size.add(&line)?;
                lines.push(line);
            }
        }
        follows_highlight = is_highlighted;
    }
    Ok(lines)
}

fn is_same_showing(last: &Line, next: &Line) -> bool {
    let goes_back = last.words.last().zip(next.words.first()).is_some_and(|(a, b)| b.units.start < a.units.end);
    let is_same_text = last.text == next.text || (next.words.is_empty() && last.text == without_gaps(&next.text));
    is_same_text && last.end == next.start && !goes_back
}

/// Without the spaces that WhisperX puts between all characters of a Japanese line in which it highlights one.
fn without_gaps(text: &str) -> String {
    let mut closed = String::new();
    for word in text.split_whitespace() {
        if closed.ends_with(is_spaced) && word.starts_with(is_spaced) {
            closed.push(' ');
        }
        closed += word;
    }
    closed
}

fn cues(file: &str) -> Result<Vec<Cue>> {
    let rows: Vec<_> = file.lines().map(str::trim).collect();
    let is_webvtt = rows.iter().find(|row| !row.is_empty()).is_some_and(|row| row.starts_with("WEBVTT"));
    let (mut cues, mut is_comment) = (Vec::<Cue>::new(), false);
    for (index, &row) in rows.iter().enumerate() {
        let opens_block = index == 0 || rows[index - 1].is_empty();
        let is_number = row.chars().all(|character| narrow(character).is_ascii_digit());
        let names_cue =
            (is_number || (is_webvtt && opens_block)) && rows.get(index + 1).is_some_and(|next| next.contains(ARROW));
        let keyword = row.split_whitespace().next().unwrap_or_default();
        if row.contains(ARROW) || looks_like_times(row) {
            let times = times_of(row);
            let (start, end) = times.with_context(|| {
                format!("line {}: {row:?} is not a start and an end like 00:01:02,500 --> 00:01:04,000", index + 1)
            })?;
            cues.push(Cue { start, end, text: String::new() });
            is_comment = false;
        } else if is_webvtt && opens_block && ["WEBVTT", "NOTE", "STYLE", "REGION"].contains(&keyword) {
            is_comment = true;
        } else if !row.is_empty() && !names_cue && !is_comment {
            let cue = cues.last_mut().with_context(|| format!("line {}: {row:?} comes before any times", index + 1))?;
            if cue.text.ends_with(is_spaced) && row.starts_with(is_spaced) {
                cue.text.push('\n');
            }
            cue.text += row;
        }
    }
    Ok(cues)
}

/// A row of times whose arrow has been mistyped must not pass for speech.
fn looks_like_times(row: &str) -> bool {
    let is_time = |word: &str| word.contains([',', '.']) && time_of(word).is_some();
    row.split(|character: char| !character.is_ascii_digit() && !":,.".contains(character))
        .filter(|it| is_time(it))
        .count()
        > 1
        && row.starts_with(|character: char| character.is_ascii_digit())
}

/// Settings may follow the end.
fn times_of(row: &str) -> Option<(i64, i64)> {
    let row: String = row.chars().map(narrow).collect();
    let (start, rest) = row.split_once(ARROW)?;
    Some((time_of(start.trim())?, time_of(rest.split_whitespace().next()?)?)).filter(|(start, end)| start <= end)
}

/// `01:02:03,400`, `02:03.4` or `02:03`, in milliseconds.
fn time_of(text: &str) -> Option<i64> {
    let (clock, fraction) = text.split_once([',', '.']).unwrap_or((text, "0"));
    let parts: Vec<_> = clock.split(':').collect();
    let is_number = |digits: &&str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !(2..=3).contains(&parts.len()) || !parts.iter().chain([&fraction]).all(is_number) {
        return None;
    }
    let seconds = parts.iter().try_fold(0, |sum, part| Some(60 * sum + i64::from(part.parse::<u16>().ok()?)))?;
    Some(1000 * seconds + format!("{fraction:0<3.3}").parse::<i64>().ok()?)
}

/// What a cue shows, without its markup.
#[derive(Default)]
struct Shown {
    /// The text, cut at each tag, with the time of the last timestamp before each piece.
    pieces: Vec<(String, i64)>,
    /// The index of the piece that follows `<u>`.
    underlined: Option<usize>,
    voices: Vec<String>,
}

impl Shown {
    fn read(text: &str, mut time: i64) -> Self {
        let mut shown = Self::default();
        let (mut rest, mut is_reading) = (without_prefixes(text), false);
        loop {
            let tag = rest.match_indices('<').find_map(|(at, _)| Some((at, tag_at(&rest[at..])?)));
            let piece = if is_reading { "" } else { &rest[..tag.map_or(rest.len(), |(at, _)| at)] };
            let piece = ENTITIES.iter().fold(piece.to_owned(), |piece, (entity, sign)| piece.replace(entity, sign));
            shown.pieces.push((piece, time));
            let Some((at, tag)) = tag else { return shown };
            rest = &rest[at + tag.len() + 2..];
            time = time_of(tag).unwrap_or(time);
            is_reading = tag == "rt";
            if tag == "u" {
                shown.underlined = Some(shown.pieces.len());
            } else if tag.starts_with('v') {
                shown.voices.extend(tag.split_once([' ', '\t']).map(|(_, name)| name.trim().to_owned()));
            }
        }
    }

    fn line(&self, speaker: Role, cue: &Cue) -> Result<Line> {
        let text: String = self.pieces.iter().map(|(piece, _)| piece.as_str()).collect();
        let text = if self.underlined.is_some() { without_gaps(&text) } else { text };
        let line = Line::new(speaker, cue.start, cue.end, &text);
        let has_timestamps = self.pieces.iter().any(|&(_, time)| time != cue.start);
        let times_of = |index: usize| {
            let start = self.pieces[index].1;
            let end = self.pieces.get(index + 1).map(|&(_, time)| time).filter(|&time| time > start);
            (has_timestamps || self.underlined == Some(index)).then_some((start, end.unwrap_or(cue.end)))
        };
        timed_line(line, self.pieces.iter().enumerate().map(|(index, (piece, _))| (piece.as_str(), times_of(index))))
    }
}

/// What is between the brackets of the tag or timestamp that `text` begins with.
fn tag_at(text: &str) -> Option<&str> {
    let (tag, _) = text[1..].split_once(['<', '>']).filter(|(tag, _)| text[1 + tag.len()..].starts_with('>'))?;
    let name = tag.trim_start_matches('/').split([' ', '\t', '.']).next()?;
    (TAGS.iter().any(|known| known.eq_ignore_ascii_case(name)) || time_of(tag).is_some()).then_some(tag)
}

/// Without a position from SubStation Alpha, `{\an8}`, and WhisperX's name for a voice, `[SPEAKER_00]:`.
fn without_prefixes(mut text: &str) -> &str {
    for (opening, closing) in [("{\\", "}"), ("[SPEAKER_", "]:")] {
        if let Some((_, rest)) = text.strip_prefix(opening).and_then(|rest| rest.split_once(closing)) {
            text = rest;
        }
    }
    text
}

//! A typed message or a line of a transcript, with a time for every character.

use std::ops::Range;

use super::transcript::Line;
use crate::record::Role;

#[derive(Clone)]
pub struct Message {
    /// When it was sent, or when its speech ended.
    pub sent: i64,
    pub speaker: Role,
    pub text: String,
    /// When each UTF-16 unit was typed, or began to be said.
    pub typed: Vec<i64>,
    /// When the whole begins and ends.
    pub interval: (i64, i64),
    /// When each unit begins and ends. A speaker's are never empty and never overlap, as ELAN demands.
    units: Vec<(i64, i64)>,
}

impl Message {
    /// `earlier` are the dialogue's messages so far.
    pub fn typed(sent: i64, speaker: Role, text: String, mut typed: Vec<i64>, earlier: &[Self]) -> Self {
        typed.resize(text.encode_utf16().count(), sent);
        typed.iter_mut().for_each(|time| *time = (*time).min(sent).max(0));
        let edges = edges_of(&typed, sent, last_end(speaker, earlier));
        let units = edges.windows(2).map(|pair| (pair[0], pair[1])).collect();
        Self { sent, speaker, text, interval: (edges[0], edges[typed.len()]), typed, units }
    }

    pub fn spoken(line: &Line, earlier: &[Self]) -> Self {
        let mut units = line.unit_times();
        let typed = units.iter().map(|&(start, _)| start).collect();
        let mut earliest = last_end(line.speaker, earlier);
        for (start, end) in &mut units {
            *start = earliest.max(*start);
            *end = (*start + 1).max(*end);
            earliest = *end;
        }
        let interval = (line.start, line.end);
        Self { sent: line.end, speaker: line.speaker, text: line.text.clone(), typed, interval, units }
    }

    /// `None` if the range, in UTF-16 units, is outside the text or splits a character.
    pub fn slice(&self, range: Range<usize>) -> Option<String> {
        String::from_utf16(self.text.encode_utf16().collect::<Vec<_>>().get(range)?).ok()
    }

    /// The start and end of one unit or more, in milliseconds.
    pub fn times(&self, range: Range<usize>) -> (i64, i64) {
        (self.units[range.start].0, self.units[range.end - 1].1)
    }

    /// When its last unit ends. That is after its `interval` if a line has more characters than milliseconds.
    pub fn last_end(&self) -> i64 {
        self.units.last().map_or(self.interval.1, |&(_, end)| end)
    }
}

fn last_end(speaker: Role, messages: &[Message]) -> i64 {
    messages.iter().rfind(|message| message.speaker == speaker).map_or(0, Message::last_end)
}

/// Spreads the units that arrived together, as an IME's do, over the time until the next.
fn edges_of(typed: &[i64], sent: i64, earliest: i64) -> Vec<i64> {
    let mut times = [typed, &[sent]].concat();
    // A word that was inserted later takes the time of its place.
    for index in (0..typed.len()).rev() {
        times[index] = times[index].min(times[index + 1]);
    }
    let mut edges: Vec<i64> = Vec::with_capacity(times.len());
    for together in times.chunk_by(|a, b| a == b) {
        let (from, count) = (together[0], together.len() as i64);
        let until = times.get(edges.len() + together.len()).map_or(from, |&next| next);
        for step in 0..count {
            edges.push((from + (until - from) * step / count).max(edges.last().map_or(earliest, |last| last + 1)));
        }
    }
    edges
}

#[cfg(test)]
mod tests {
    use super::edges_of;

    #[test]
    fn edges_follow_the_typing_and_always_advance() {
        assert_eq!(edges_of(&[100, 250], 400, 0), [100, 250, 400]);
        assert_eq!(edges_of(&[100, 100, 100, 400], 500, 0), [100, 200, 300, 400, 500], "an IME's conversion");
        assert_eq!(edges_of(&[900, 100, 300], 1000, 0), [100, 200, 300, 1000], "a word put in front");
        assert_eq!(edges_of(&[50, 50], 50, 52), [52, 53, 54], "pasted straight after another message");
    }
}

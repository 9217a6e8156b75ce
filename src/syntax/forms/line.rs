//! A line from which markup is being removed. Each byte that is left knows where it stood in the original.

use std::ops::Range;

use compact_str::CompactString;

#[derive(Default)]
pub struct Line {
    text: String,
    /// One for each byte of the text.
    origins: Vec<Origin>,
    pub break_before: Break,
    pub is_heading: bool,
    pub speaker: Speaker,
}

#[derive(Clone, Copy)]
struct Origin {
    byte: u32,
    /// Code, an address or an escaped character is no markup, whatever it looks like.
    is_literal: bool,
}

/// What the break before a line means.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Break {
    /// The parser decides, as in any text.
    #[default]
    Undecided,
    EndsSentence,
    InsideSentence,
}

#[derive(Clone, Default, PartialEq)]
pub enum Speaker {
    /// Nothing on the line says.
    #[default]
    Unmarked,
    Named(CompactString),
    /// Someone else than on the line before.
    Another,
}

impl Line {
    /// The lines of a text that begins at the byte `start` of the original.
    pub fn split(text: &str, mut start: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut follows_return = false;
        for whole in text.split_inclusive(['\n', '\r']) {
            if !(follows_return && whole == "\n") {
                let marked = whole.trim_end_matches(['\n', '\r']);
                let text = marked.trim_start_matches('\u{feff}');
                let bytes = start + marked.len() - text.len()..start + marked.len();
                let origins = bytes.map(|byte| Origin { byte: byte as u32, is_literal: false }).collect();
                lines.push(Self { text: text.to_owned(), origins, ..Self::default() });
            }
            follows_return = whole.ends_with('\r');
            start += whole.len();
        }
        lines
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Where each byte of the text stood in the original.
    pub fn origins(&self) -> impl Iterator<Item = u32> {
        self.origins.iter().map(|origin| origin.byte)
    }

    /// The places of these characters, where they can be markup.
    pub fn marks(&self, characters: &[char]) -> impl Iterator<Item = usize> {
        self.text.match_indices(characters).map(|(at, _)| at).filter(|&at| !self.origins[at].is_literal)
    }

    pub fn make_literal(&mut self, range: Range<usize>) {
        for origin in &mut self.origins[range] {
            origin.is_literal = true;
        }
    }

    /// Turns the ASCII character at a place into a line break.
    pub fn break_at(&mut self, at: usize) {
        self.text.replace_range(at..=at, "\n");
    }

    /// Makes a line of what follows a place.
    pub fn split_off(&mut self, at: usize) -> Self {
        Self { text: self.text.split_off(at), origins: self.origins.split_off(at), ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.keep_last(0);
    }

    /// Removes all but this many bytes at the end.
    pub fn keep_last(&mut self, length: usize) {
        let removed = ..self.text.len() - length;
        self.text.drain(removed);
        self.origins.drain(removed);
    }

    /// The ranges may come in any order, and may overlap.
    pub fn remove(&mut self, mut ranges: Vec<Range<usize>>) {
        if ranges.is_empty() {
            return;
        }
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.push(self.text.len()..self.text.len());
        let (text, origins) = (std::mem::take(&mut self.text), std::mem::take(&mut self.origins));
        let mut done = 0;
        for range in ranges {
            let kept = done..range.start.max(done);
            self.text.push_str(&text[kept.clone()]);
            self.origins.extend(&origins[kept]);
            done = done.max(range.end);
        }
    }

    /// At each of these marks, `after_markup` gets the text before it and the text from it on. If it finds markup
    /// there, it returns what follows, and the markup is removed.
    pub fn remove_each(&mut self, marks: &[char], after_markup: impl for<'a> Fn(&str, &'a str) -> Option<&'a str>) {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for at in self.marks(marks) {
            if ranges.last().is_none_or(|last| last.end <= at) {
                let rest = after_markup(&self.text[..at], &self.text[at..]);
                ranges.extend(rest.map(|rest| at..self.text.len() - rest.len()));
            }
        }
        self.remove(ranges);
    }
}

//! What was said in a spoken dialogue, and when.

mod alignment;
mod edit;
mod line;
pub mod stored;

pub use alignment::Alignment;
pub use edit::Edit;
pub use line::{Line, Word, is_spaced};

use anyhow::{Result, ensure};
use kosoado::Error;

use super::refusal::Code;

const MAX_LINES: usize = 10_000;
const MAX_CHARACTERS: usize = 200_000;

/// One revision of a dialogue's lines, in order of their start.
#[derive(Debug, Clone, Default)]
pub struct Transcript {
    /// How many times it has changed.
    pub revision: i64,
    pub lines: Vec<Line>,
}

/// How much text has been read. A reader counts as it goes, so that it stops early in a file that is too long.
#[derive(Default)]
pub struct Size {
    lines: usize,
    characters: usize,
}

impl Size {
    /// Refuses more text than a dialogue can have.
    pub fn add(&mut self, line: &Line) -> Result<()> {
        self.lines += 1;
        self.characters += line.length();
        Error::check_limit("lines of a transcript", self.lines, MAX_LINES)?;
        Ok(Error::check_limit("characters of a transcript", self.characters, MAX_CHARACTERS)?)
    }
}

pub fn check_size(lines: &[Line]) -> Result<()> {
    let mut size = Size::default();
    lines.iter().try_for_each(|line| size.add(line))
}

/// Puts lines in order. One speaker's may not overlap, because ELAN's annotations cannot.
pub fn put_in_order(lines: &mut [Line]) -> Result<()> {
    lines.sort_by_key(|line| (line.speaker.as_str(), line.start));
    for (a, b) in lines.iter().zip(lines.iter().skip(1)) {
        ensure!(!a.overlaps(b), Code::LinesOverlap.because(format!("{a} overlaps {b}")));
    }
    lines.sort_by_key(|line| line.start);
    Ok(())
}

/// Gives each new line that has no times for its words those of the old words that it still has.
pub fn inherit_word_times(old: &[Line], new: &mut [Line]) {
    let alignment = Alignment::between(old, new);
    let mut inherited = vec![Vec::new(); new.len()];
    for (index, line) in old.iter().enumerate() {
        for word in &line.words {
            if let Some((heir, units)) = alignment.follow((index, word.units.clone())) {
                inherited[heir].push(Word { units, ..word.clone() });
            }
        }
    }
    for (line, words) in new.iter_mut().zip(inherited).filter(|(line, _)| line.words.is_empty()) {
        line.set_words(words);
    }
}

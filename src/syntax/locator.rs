//! Finds the words of a tree that a caller passed in its text.

use std::ops::Range;

use super::tree::{check_text_length, invalid};
use crate::Result;

pub struct Locator<'a> {
    text: &'a str,
    /// The byte offset of each UTF-16 unit's character, then the text's length.
    bytes: Vec<u32>,
    /// Where the last word ended, in bytes.
    cursor: usize,
    /// How many more bytes words may take. Without it, many sentences could point at the same text.
    unclaimed: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        check_text_length(text.encode_utf16().count())?;
        let units = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at as u32, c.len_utf16()));
        Ok(Self { text, bytes: units.chain([text.len() as u32]).collect(), cursor: 0, unclaimed: text.len() })
    }

    /// The word's place in UTF-16 units, and in bytes.
    pub fn locate(&mut self, word: &str, start: Option<u32>, end: Option<u32>) -> Result<(Range<usize>, Range<usize>)> {
        let start = match start {
            Some(start) => start as usize,
            None => self.find_next(word)?,
        };
        let units = start..end.map_or(start.saturating_add(word.encode_utf16().count()), |end| end as usize);
        let bytes = self.byte_of(units.start).zip(self.byte_of(units.end)).map(|(start, end)| start..end);
        let is_there = |bytes: &Range<usize>| self.text.get(bytes.clone()).is_some_and(|written| spells(written, word));
        let Some(bytes) = bytes.filter(is_there) else {
            let until = end.map(|end| format!(", up to its end, {end}")).unwrap_or_default();
            return Err(invalid(format!("\"{word}\" is not in tree.text at its start, {start}{until}")));
        };
        let overlap = || invalid("the words are longer than tree.text, so some overlap");
        self.unclaimed = self.unclaimed.checked_sub(bytes.len()).ok_or_else(overlap)?;
        self.cursor = bytes.end;
        Ok((units, bytes))
    }

    /// The start of the word's first occurrence after the word before.
    fn find_next(&self, word: &str) -> Result<usize> {
        let missing = || invalid(format!("\"{word}\" is not in tree.text after the word before"));
        let byte = self.cursor + self.text[self.cursor..].find(word).ok_or_else(missing)?;
        Ok(self.bytes.partition_point(|&at| (at as usize) < byte))
    }

    /// `None` past the end of the text and inside a character.
    fn byte_of(&self, unit: usize) -> Option<usize> {
        let byte = *self.bytes.get(unit)?;
        (unit == 0 || self.bytes[unit - 1] != byte).then_some(byte as usize)
    }
}

/// Whether `written` is the word, perhaps with markup between its characters.
fn spells(written: &str, word: &str) -> bool {
    let has_ends = written.chars().next() == word.chars().next() && written.chars().last() == word.chars().last();
    let mut rest = written.chars();
    has_ends && word.chars().all(|wanted| rest.any(|found| found == wanted))
}

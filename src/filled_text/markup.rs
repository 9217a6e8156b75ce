//! Keeps added words out of the markup that a tree's words leave out: ruby, Markdown and the tags of subtitles.

use super::passage::Passage;
use crate::syntax::Word;

/// Marks that bind the word after them, so that anything added there would become part of a reading, a link or code.
const OPENERS: [&str; 7] = ["｜", "|", "<rb>", "<ruby>", "![", "[", "{"];
/// Markdown's marks, which open or close a run. Those of emphasis stop working if a bracket follows them.
const TOGGLES: [char; 4] = ['*', '_', '~', '`'];
/// How far back in a line an unclosed run is looked for, in characters.
const MAX_RUN_LENGTH: usize = 1000;

/// Where to add text that is to be read just before `word`, in UTF-16 units.
pub fn place_before(passage: &Passage, word: &Word) -> usize {
    let (mut before, mut at) = (&passage.document.tree.text[..word.start_byte], word.start);
    while !passage.is_in_word(at)
        && let Some(rest) = without_opener(before)
    {
        at -= before[rest.len()..].encode_utf16().count();
        before = rest;
    }
    at
}

fn without_opener(before: &str) -> Option<&str> {
    if let Some(rest) = OPENERS.iter().find_map(|opener| before.strip_suffix(opener)) {
        return Some(rest);
    }
    let mark = before.chars().next_back().filter(|last| TOGGLES.contains(last))?;
    let rest = before.trim_end_matches(mark);
    let line: String = rest.chars().rev().take(MAX_RUN_LENGTH).take_while(|&character| character != '\n').collect();
    // A bullet is the line's last piece when it is read backwards, and opens nothing.
    let earlier_runs = line.trim_end().trim_end_matches(" *").split(|character| character != mark);
    (earlier_runs.filter(|run| !run.is_empty()).count() % 2 == 0).then_some(rest)
}

//! Keeps added words out of the markup that a tree's words leave out: ruby, Markdown and the tags of subtitles.

use super::passage::Passage;
use crate::syntax::Word;

/// Marks that bind the word after them, so that anything added there would become part of a reading, a link or code.
const OPENERS: [&str; 6] = ["｜", "《《", "<rb>", "<ruby>", "[", "<"];
/// Markdown's marks, which open or close a run. Those of emphasis stop working if a bracket follows them.
const TOGGLES: [char; 4] = ['*', '_', '~', '`'];
/// How far along a line the other end of some markup is looked for, in characters.
const MAX_RUN_LENGTH: usize = 1000;

/// Where to add text that is to be read just before `word`, in UTF-16 units.
pub fn place_before(passage: &Passage, word: &Word) -> usize {
    let text = &passage.document.tree.text;
    let (mut before, mut at) = (&text[..word.start_byte], word.start);
    // A plain bar begins the base of a ruby, or else the cell of a table.
    let has_ruby = || {
        let ahead = text[word.start_byte..].chars().take(MAX_RUN_LENGTH);
        ahead.take_while(|next| !matches!(next, '|' | '｜' | '\n')).any(|next| next == '《')
    };
    while !passage.is_in_word(at)
        && let Some(rest) = without_opener(before).or(before.strip_suffix('|').filter(|_| has_ruby()))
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

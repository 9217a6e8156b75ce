//! What begins a line or takes whole lines: Markdown's headings, lists, quotes, tables and code, and line numbers.

use super::characters::{PARENTHESES, after_small_number, enclosed, is_digit, is_japanese, starts_with_particle};
use super::line::{Break, Line};
use crate::syntax::word_list::{is_listed, starts_with_any};

/// Bullets that need no space after them.
const BULLETS: &str = "・･•●○◯◎■□◆◇▼▲▶►★☆※";

/// Empties the lines of front matter and of fenced code. Japanese in a fence that names no language stays.
pub fn remove_code(lines: &mut [Line]) {
    let front_matter = front_matter_length(lines);
    lines[..front_matter].iter_mut().for_each(Line::clear);
    let fences: Vec<usize> = (0..lines.len()).filter(|&index| fence_language(&lines[index]).is_some()).collect();
    for pair in fences.chunks(2) {
        let is_prose = fence_language(&lines[pair[0]])
            .is_some_and(|name| name.is_empty() || is_listed("text txt plain plaintext md markdown", name));
        for line in &mut lines[pair[0]..=pair[pair.len() - 1]] {
            if !is_prose || !line.text().contains(is_japanese) {
                line.clear();
            }
        }
    }
}

fn fence_language(line: &Line) -> Option<&str> {
    let name = line.text().trim().strip_prefix("```")?.trim_start_matches('`');
    (!name.contains('`')).then(|| name.trim())
}

/// How many lines there are from a first `---` to a second, if only settings such as `title: …` lie between them.
fn front_matter_length(lines: &[Line]) -> usize {
    let is_fence = |line: &Line| line.text().trim_end() == "---";
    let is_key = |key: &str| key.len() > 1 && key.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_' | b'-'));
    let is_setting =
        |line: &&Line| line.text().starts_with("  ") || line.text().split_once(':').is_some_and(|(key, _)| is_key(key));
    if !lines.first().is_some_and(is_fence) {
        return 0;
    }
    let settings = lines[1..].iter().take_while(is_setting).count();
    if lines.get(settings + 1).is_some_and(is_fence) { settings + 2 } else { 0 }
}

pub fn remove_markers(line: &mut Line) {
    let text = after_line_number(line.text()).unwrap_or(line.text());
    let text = after_quote_marks(text).unwrap_or(text);
    let heading = after_heading_marks(text.trim_start());
    let item = after_item_marker(heading.unwrap_or(text).trim_start());
    let (is_heading, is_item) = (heading.is_some(), item.is_some());
    let text = item.or(heading).map_or(text, str::trim_start);
    let length = if is_rule(text.trim()) || is_link_definition(text.trim()) { 0 } else { text.len() };
    line.keep_last(length);
    if is_item {
        line.break_before = Break::EndsSentence;
    }
    if is_heading {
        line.is_heading = true;
        line.remove_each(&[' '], |_, rest| {
            let after = rest.strip_prefix(" #")?.trim_start_matches('#');
            after.trim_start().is_empty().then_some(after)
        });
    }
    separate_cells(line);
}

/// `12⇥`, as `cat -n` writes it, or an id such as `3-12⇥`.
fn after_line_number(text: &str) -> Option<&str> {
    let (number, rest) = text.trim_start_matches(' ').split_once('\t')?;
    (number.starts_with(is_digit) && number.chars().all(|c| is_digit(c) || "-.:".contains(c))).then_some(rest)
}

/// Not the `>` of `>_<` or `>>1`.
fn after_quote_marks(text: &str) -> Option<&str> {
    let rest = text.trim_start().strip_prefix(['>', '＞'])?.trim_start_matches(['>', '＞', ' ']);
    let is_spaced = text[..text.len() - rest.len()].ends_with(' ');
    (is_spaced || !rest.starts_with(|c: char| c.is_ascii_punctuation() || is_digit(c))).then_some(rest)
}

/// One `#` without a space makes a hashtag, unless a whole sentence follows.
fn after_heading_marks(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['#', '＃'])?.trim_start_matches(['#', '＃']);
    let is_repeated = text.chars().nth(1).is_some_and(|second| second == '#');
    let is_sentence = rest.trim_end().ends_with('。') && !rest.trim_end().contains([' ', '　', '#', '＃']);
    let unspaced = (rest.starts_with(is_japanese) && (is_repeated || is_sentence)).then_some(rest);
    rest.strip_prefix(char::is_whitespace).or(unspaced)
}

fn after_item_marker(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(['-', '*', '+']) {
        let unspaced = (rest.starts_with(is_japanese) && !starts_with_particle(rest)).then_some(rest);
        let rest = rest.strip_prefix(char::is_whitespace).or(unspaced)?;
        return Some(if starts_with_any(rest, "[x] [X]") || rest.starts_with("[ ]") { &rest[3..] } else { rest });
    }
    after_bullet(text).or_else(|| after_item_number(text)).filter(|rest| !starts_with_particle(rest))
}

/// Not ・・・, the blanks of ○月○日, or the ※ by which Aozora Bunko stands for a rare kanji.
fn after_bullet(text: &str) -> Option<&str> {
    let bullet = text.chars().next().filter(|&first| BULLETS.contains(first))?;
    let rest = &text[bullet.len_utf8()..];
    let is_repeated = rest.chars().take(if bullet == '・' { 1 } else { 2 }).any(|c| BULLETS.contains(c));
    let is_note_number = bullet == '※' && rest.starts_with(is_digit);
    (!is_repeated && !is_note_number && !rest.starts_with("［＃")).then_some(rest)
}

/// `1.`, `1)`, `(1)` or `①`, but not `1.5`.
fn after_item_number(text: &str) -> Option<&str> {
    if let Some((inside, rest)) = enclosed(text, &PARENTHESES) {
        return after_small_number(inside)?.is_empty().then_some(rest);
    }
    let numbered = || after_small_number(text)?.strip_prefix(['.', '．', ')', '）']);
    text.strip_prefix(|c| matches!(c, '①'..='⑳')).or_else(|| numbered().filter(|rest| !rest.starts_with(is_digit)))
}

/// `---`, `* * *`, the `===` under a heading, or the `|---|:-:|` under a table's.
fn is_rule(text: &str) -> bool {
    text.len() >= 3 && text.chars().all(|c| "-*_=|: ".contains(c))
}

fn is_link_definition(text: &str) -> bool {
    let target = enclosed(text, &[('[', ']')]).and_then(|(_, rest)| rest.strip_prefix(':'));
    target.is_some_and(|target| starts_with_any(target.trim_start(), "http:// https:// ./ / #"))
}

/// Each cell of a table's row is read as a line.
fn separate_cells(line: &mut Line) {
    let row = line.text().trim();
    if row.starts_with('|') && row.ends_with('|') {
        for at in line.marks(&['|']).collect::<Vec<_>>() {
            line.break_at(at);
        }
    }
}

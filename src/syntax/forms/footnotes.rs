//! The marks of footnotes: `[1]`, `[注 2]`, `[^name]`, `[要出典]`, `（注3）`, `※4`, `*5` and `⁶`.

use super::characters::{PARENTHESES, after_small_number, enclosed, is_hiragana, is_japanese, starts_with_particle};
use super::line::Line;
use crate::syntax::word_list::is_listed;

const SQUARE_BRACKETS: [(char, char); 3] = [('[', ']'), ('［', '］'), ('〔', '〕')];
const NOTE_WORDS: [&str; 10] = ["注釈", "脚注", "出典", "注", "註", "note", "※", "*", "＊", "†"];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// `<sup>1</sup>`, which must go before other tags do.
pub fn remove_tagged(line: &mut Line) {
    line.remove_each(&['<'], |before, rest| {
        after_small_number(rest.strip_prefix("<sup>").filter(|_| follows_japanese(before))?)?.strip_prefix("</sup>")
    });
}

pub fn remove(line: &mut Line) {
    line.remove_each(&['[', '［', '〔'], after_square_mark);
    line.remove_each(&['(', '（'], |_, rest| {
        enclosed(rest, &PARENTHESES).filter(|(inside, _)| is_named_note(inside)).map(|(_, rest)| rest)
    });
    // In ※1日1回, the number is the note's own text.
    line.remove_each(&['※', '*'], |before, rest| {
        let rest =
            after_small_number(rest.strip_prefix('※').or_else(|| follows_japanese(before).then(|| &rest[1..]))?)?;
        (!rest.starts_with(|c: char| c.is_alphanumeric() && !is_hiragana(c))).then_some(rest)
    });
    // Not in m² or 10³.
    line.remove_each(&SUPERSCRIPTS, |before, rest| {
        follows_japanese(before).then(|| rest.trim_start_matches(SUPERSCRIPTS))
    });
}

fn follows_japanese(before: &str) -> bool {
    before.ends_with(|c| is_japanese(c) || "ー。、」）".contains(c))
}

fn after_square_mark<'a>(before: &str, text: &'a str) -> Option<&'a str> {
    let (inside, rest) = enclosed(text, &SQUARE_BRACKETS)?;
    if inside.starts_with('^') {
        return Some(rest.strip_prefix(':').unwrap_or(rest));
    }
    // [1]は…を示した uses the mark as a noun, and args[1] is code.
    let is_noun = (before.is_empty() || before.ends_with(['。', '、'])) && starts_with_particle(rest);
    let stem = before.trim_end_matches(|c: char| c.is_ascii_lowercase());
    let is_index = stem.len() < before.len() && !stem.ends_with(|c: char| c.is_ascii_uppercase());
    let is_letter = matches!(inside.as_bytes(), [b'a'..=b'h']) && follows_japanese(before);
    let is_request = is_listed("要出典 要検証 要説明 要ページ番号 リンク切れ 編集 誰? いつ? どこ? 誰によって?", inside);
    (is_note_numbers(inside) && !is_noun && !is_index || is_named_note(inside) || is_letter || is_request)
        .then_some(rest)
}

fn is_named_note(text: &str) -> bool {
    NOTE_WORDS.iter().find_map(|word| text.strip_prefix(word)).is_some_and(is_note_numbers)
}

/// `1`, `1, 2` or `1-3`. Notes are not counted from 0.
fn is_note_numbers(text: &str) -> bool {
    let is_number = |number: &str| !number.starts_with(['0', '０']) && after_small_number(number) == Some("");
    text.split([',', '，', '-', '–']).map(str::trim).all(is_number)
}

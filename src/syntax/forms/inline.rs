//! Markdown inside a line: code, escapes, links and emphasis.

use std::ops::Range;

use super::characters::{enclosed, is_digit, is_hiragana};
use super::line::Line;

/// `***` is the longest run of marks that means something.
const LONGEST_RUN: usize = 3;

/// A test of a run of marks. It gets the text before the run, the run, and the text after it.
type RunTest = fn(&str, &str, &str) -> bool;

pub fn remove_markup(line: &mut Line) {
    unwrap_code(line);
    unescape(line);
    unwrap_links(line);
    protect_addresses(line);
    for mark in ['*', '_', '~'] {
        let pairs = pair_runs(line, mark, can_open_emphasis, can_close_emphasis);
        line.remove(pairs.into_iter().flatten().collect());
    }
}

fn unwrap_code(line: &mut Line) {
    // Faces such as (*´ω`*) have a backtick too.
    let pairs = pair_runs(line, '`', |before, _, _| !before.ends_with(['ω', '∀', '(', '（']), |_, _, _| true);
    for [opening, closing] in &pairs {
        line.make_literal(opening.end..closing.start);
    }
    line.remove(pairs.into_iter().flatten().collect());
}

fn unescape(line: &mut Line) {
    let is_escape = |&at: &usize| line.text()[at + 1..].starts_with(['*', '_', '`', '[', ']', '#', '|', '~', '<']);
    let backslashes: Vec<usize> = line.marks(&['\\']).filter(is_escape).collect();
    for &at in &backslashes {
        line.make_literal(at + 1..at + 2);
    }
    line.remove(backslashes.into_iter().map(|at| at..at + 1).collect());
}

/// A link leaves its text, and an image nothing.
fn unwrap_links(line: &mut Line) {
    line.remove_each(&['!'], |_, rest| Some(link(&rest[1..])?.1));
    let text = line.text();
    let mut markup = Vec::new();
    for at in line.marks(&['[', '<']) {
        let bare_address = || enclosed(&text[at..], &[('<', '>')]).filter(|(inside, _)| is_address(inside));
        if let Some((shown, rest)) = link(&text[at..]).or_else(bare_address) {
            markup.extend([at..at + 1, at + 1 + shown.len()..text.len() - rest.len()]);
        }
    }
    line.remove(markup);
}

/// The text of `[text](address)` or `[text][name]`, and what follows the link.
fn link(text: &str) -> Option<(&str, &str)> {
    let (shown, rest) = enclosed(text, &[('[', ']')])?;
    if let Some((name, rest)) = enclosed(rest, &[('[', ']')]) {
        // 城[注 1][2] has two footnotes.
        let is_link = name.is_ascii() && !shown.is_ascii() && !shown.contains(is_digit) && !shown.starts_with('要');
        return is_link.then_some((shown, rest));
    }
    let target = rest.strip_prefix('(')?;
    let mut depth = 1;
    for (at, mark) in target.match_indices(['(', ')', '[']) {
        depth += match mark {
            "(" => 1,
            ")" => -1,
            _ => return None,
        };
        if depth == 0 {
            // 城[1](兵庫県) has a footnote and a parenthesis.
            let is_path =
                target.starts_with(|c: char| c.is_ascii_alphabetic()) || target[..at].contains(['/', '.', '#']);
            return is_path.then_some((shown, &target[at + 1..]));
        }
    }
    None
}

fn is_address(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

fn protect_addresses(line: &mut Line) {
    let text = line.text();
    let mut addresses: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices("http") {
        if is_address(&text[at..]) && addresses.last().is_none_or(|last| last.end <= at) {
            let is_outside = |c: char| !c.is_ascii_graphic() || "*<>[]()\"".contains(c);
            addresses.push(at..text[at..].find(is_outside).map_or(text.len(), |length| at + length));
        }
    }
    for address in addresses {
        line.make_literal(address);
    }
}

/// Each run of a mark that opens something, with the next run of the same length that closes it.
fn pair_runs(line: &Line, mark: char, can_open: RunTest, can_close: RunTest) -> Vec<[Range<usize>; 2]> {
    let text = line.text();
    let places: Vec<usize> = line.marks(&[mark]).collect();
    let mut open: [Option<Range<usize>>; LONGEST_RUN] = Default::default();
    let mut pairs = Vec::new();
    for places in places.chunk_by(|a, b| a + 1 == *b).filter(|places| places.len() <= LONGEST_RUN) {
        let run = places[0]..places[0] + places.len();
        let passes = |test: RunTest| test(&text[..run.start], &text[run.clone()], &text[run.end..]);
        let waiting = &mut open[run.len() - 1];
        if let Some(opening) = waiting.take_if(|_| passes(can_close)) {
            pairs.push([opening, run]);
        } else if passes(can_open) {
            *waiting = Some(run);
        }
    }
    pairs
}

/// Not in `2*3*4`, `file_name_2`, `10~20~30` or a face such as `(*^^*)`.
fn can_open_emphasis(before: &str, run: &str, after: &str) -> bool {
    let Some(next) = after.chars().next().filter(|next| !next.is_whitespace()) else { return false };
    let is_inside_word = match run {
        "_" => before.ends_with(|c: char| c.is_alphanumeric() && !is_hiragana(c)),
        _ => is_latin_on_both_sides(before, after),
    };
    let is_face = run.len() == 1 && !(next.is_alphanumeric() || "「『*_".contains(next));
    run != "~" && !is_inside_word && !is_face
}

fn can_close_emphasis(before: &str, run: &str, after: &str) -> bool {
    // 城*1と寺*2 has two footnotes.
    let is_footnote = run == "*" && after.starts_with(is_digit);
    !before.ends_with(char::is_whitespace) && !is_latin_on_both_sides(before, after) && !is_footnote
}

fn is_latin_on_both_sides(before: &str, after: &str) -> bool {
    let is_latin = |c: char| c.is_ascii_alphabetic() || is_digit(c);
    before.ends_with(is_latin) && after.starts_with(is_latin)
}

//! The tags and entities that Markdown and subtitles borrow from HTML.

use super::characters::{enclosed, is_digit};
use super::line::Line;
use crate::syntax::word_list::is_listed;

/// Other things in angle brackets are text, as in `Vec<T>`. `c`, `v` and `lang` are WebVTT's.
const TAGS: &str = "a b c i p s u v em rb rp rt br del div img ins kbd sub sup code font lang mark ruby span small \
                    strong details summary";

pub fn remove_tags(line: &mut Line) {
    break_lines(line);
    line.remove_each(&['<'], |_, rest| after_tag(rest));
    // SRT takes these from SubStation Alpha: {\an8}.
    line.remove_each(&['{'], |_, rest| {
        enclosed(rest, &[('{', '}')]).filter(|(inside, _)| inside.starts_with('\\')).map(|(_, rest)| rest)
    });
    line.remove_each(&['&'], |_, rest| {
        ["&nbsp;", "&lrm;", "&rlm;", "&lt;", "&gt;", "&quot;"].iter().find_map(|entity| rest.strip_prefix(entity))
    });
    line.remove_each(&['a'], |before, rest| rest.strip_prefix("amp;").filter(|_| before.ends_with('&')));
}

/// The tag with which a text begins, and what follows it.
pub fn tag(text: &str) -> Option<(&str, &str)> {
    enclosed(text, &[('<', '>')])
}

/// `v` for `v.loud 田中`.
pub fn name_of(tag: &str) -> &str {
    tag.trim_start_matches('/').split([' ', '\t', '.', '/']).next().unwrap_or_default()
}

fn break_lines(line: &mut Line) {
    let length_of_break = |at: usize| Some(tag(&line.text()[at..]).filter(|(tag, _)| name_of(tag) == "br")?.0.len());
    let breaks: Vec<_> = line.marks(&['<']).filter_map(|at| Some(at + 1..at + length_of_break(at)? + 2)).collect();
    for rest_of_tag in &breaks {
        line.break_at(rest_of_tag.start - 1);
    }
    line.remove(breaks);
}

fn after_tag(text: &str) -> Option<&str> {
    let (tag, rest) = tag(text)?;
    if tag == "rt" || tag == "rp" {
        // The reading goes with its tag.
        return Some(&rest[rest.find('<').unwrap_or(0)..]);
    }
    let is_time = tag.contains(':') && tag.chars().all(|c| is_digit(c) || c == ':' || c == '.');
    (is_listed(TAGS, name_of(tag)) || is_time || tag.starts_with("!--")).then_some(rest)
}

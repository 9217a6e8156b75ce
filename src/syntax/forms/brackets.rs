//! Brackets that nothing opens or nothing closes, as a cut or a slip of the hand leaves them.

use super::line::Line;
use crate::syntax::word_list::starts_with_any;

/// The ways to write an opening bracket, and its closing one. “ and ” are left out, since people mix them up.
const PAIRS: [(&str, &str); 7] =
    [("(（", ")）"), ("「｢", "」｣"), ("[［", "]］"), ("『", "』"), ("【", "】"), ("〈", "〉"), ("《", "》")];

/// A quotation may take several lines, so brackets are paired over the whole text.
pub fn remove_stray(lines: &mut [Line]) {
    let mut strays = vec![Vec::new(); lines.len()];
    for (opening, closing) in PAIRS {
        let marks: Vec<char> = opening.chars().chain(closing.chars()).collect();
        let mut open = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            for at in line.marks(&marks) {
                let bracket = at..line.text().ceil_char_boundary(at + 1);
                if opening.contains(&line.text()[bracket.clone()]) {
                    open.push((index, bracket));
                } else if open.pop().is_none() {
                    strays[index].push(bracket);
                }
            }
        }
        for (index, bracket) in open {
            strays[index].push(bracket);
        }
    }
    for (line, mut brackets) in lines.iter_mut().zip(strays) {
        let text = line.text();
        brackets.retain(|bracket| !has_a_use(&text[..bracket.start], &text[bracket.clone()], &text[bracket.end..]));
        line.remove(brackets);
    }
}

/// Whether it belongs to a face or a numbering, as in `:)` and `a)`, or keeps a quoted sentence with its verb of saying.
fn has_a_use(before: &str, bracket: &str, after: &str) -> bool {
    match bracket {
        "(" | ")" | "[" | "]" => {
            before.ends_with(|c: char| c.is_ascii_graphic()) || after.starts_with(['^', '*', '´', ';'])
        }
        "」" | "｣" | "』" => {
            starts_with_any(after, "と って など")
                && !starts_with_any(after, "ところ とても とにかく ともかく とうとう とき となり")
        }
        _ => false,
    }
}

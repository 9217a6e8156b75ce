//! Tests on characters and on the start of a text, which the forms share.

use crate::syntax::word_list::starts_with_any;

pub const PARENTHESES: [(char, char); 2] = [('(', ')'), ('（', '）')];

pub fn is_hiragana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ')
}

pub fn is_katakana(c: char) -> bool {
    matches!(c, 'ァ'..='ヺ')
}

pub fn is_kanji(c: char) -> bool {
    matches!(c, '々' | '〆' | '〇' | 'ヶ' | '㐀'..='鿿' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_japanese(c: char) -> bool {
    is_hiragana(c) || is_katakana(c) || is_kanji(c)
}

pub fn is_digit(c: char) -> bool {
    matches!(c, '0'..='9' | '０'..='９')
}

/// What follows a number of one to three digits. A year is no number of an item or a note.
pub fn after_small_number(text: &str) -> Option<&str> {
    let digits = text.chars().take(4).take_while(|&c| is_digit(c)).count();
    (1..=3).contains(&digits).then(|| text.trim_start_matches(is_digit))
}

/// Whether what stands before `text` is used as a noun, as in ①の場合, and so is no marker.
pub fn starts_with_particle(text: &str) -> bool {
    let is_alone = |rest: &str| !rest.starts_with(|c| is_hiragana(c) || "?？!！…ー".contains(c));
    let mut particles = "は が に の と で も へ や か には とは では から への".split(' ');
    // で、 and では、 begin an utterance.
    starts_with_any(text, "を について によ")
        || particles.any(|particle| text.strip_prefix(particle).is_some_and(is_alone))
            && !starts_with_any(text, "で、 では、")
}

/// What is in the brackets with which `text` begins, and what follows them. It gives up at another opening bracket,
/// so trying it at each bracket of a line takes linear time.
pub fn enclosed<'a>(text: &'a str, pairs: &[(char, char)]) -> Option<(&'a str, &'a str)> {
    let &(opening, closing) = pairs.iter().find(|(opening, _)| text.starts_with(*opening))?;
    let text = &text[opening.len_utf8()..];
    let (inside, rest) = text.split_at(text.find([opening, closing])?);
    Some((inside, rest.strip_prefix(closing)?))
}

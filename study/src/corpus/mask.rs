//! Hides e-mail addresses and phone numbers.

use std::sync::LazyLock;

use regex_lite::Regex;

static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\w.%+'-]+ ?@ ?[\w-]+(?:\.[\w-]+)+").expect("the pattern is valid"));
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[+(]{0,2}\d(?:[-. ()]{0,3}\d)+").expect("the pattern is valid"));

/// The text with a `*` for each hidden character, so that offsets and typing times still hold.
pub fn mask(text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    // One ASCII byte for each character, so that a match's range indexes `characters`.
    let mut folded = String::new();
    for &character in &characters {
        folded.push(fold(character, folded.ends_with(|last: char| last.is_ascii_alphanumeric())));
    }
    let numbers = NUMBER.find_iter(&folded).filter(|number| is_phone_number(number.as_str()));
    for found in ADDRESS.find_iter(&folded).chain(numbers) {
        characters[found.range()].fill('*');
    }
    characters.into_iter().collect()
}

/// What someone typing through an IME meant by the character.
fn fold(character: char, is_within_latin: bool) -> char {
    let character = kosoado::width::narrow(character);
    match character {
        '‐'..='―' | '−' => '-',
        'ー' | 'ｰ' if is_within_latin => '-',
        '。' if is_within_latin => '.',
        '\u{3000}' | '\u{A0}' => ' ',
        _ if character.is_ascii() => character,
        _ => '#',
    }
}

/// Tells `090-1234-5678` and `+33 6 12 34 56 78` from `45 90 135 180`.
fn is_phone_number(number: &str) -> bool {
    let groups = || number.split(|character: char| !character.is_ascii_digit()).map(str::len);
    let digits: usize = groups().sum();
    let has_prefix = number.trim_start_matches('(').starts_with(['+', '0']);
    (digits >= 9 && has_prefix) || (digits >= 7 && groups().any(|length| length >= 4))
}

#[cfg(test)]
mod tests {
    use super::mask;

    #[test]
    fn hides_contacts_as_people_type_them() {
        let contacts = [
            "taro.y+x@mail.example.co.jp",
            "ｔａｒｏ＠ｅｘａｍｐｌｅ．ｃｏｍ",
            "taro @ example。com",
            "090-1234-5678",
            "09012345678",
            "０９０ー１２３４ー５６７８",
            "03(1234)5678",
            "+81 90 1234 5678",
            "+33 6 12 34 56 78",
            "(415) 555-0100",
            "555-0100",
        ];
        for contact in contacts {
            let stars = "*".repeat(contact.chars().count());
            assert_eq!(mask(&format!("😀ユーザー{contact}です")), format!("😀ユーザー{stars}です"));
        }
    }

    #[test]
    fn leaves_the_puzzle_talk() {
        for text in ["45 90 135 180度", "1 2 3 4 5 6 7", "0.5センチ右、2-3回", "@右の三角", "put it @ the top", "𠮷😀"]
        {
            assert_eq!(mask(text), text);
        }
    }
}

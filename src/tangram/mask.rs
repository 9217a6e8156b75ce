//! Hides e-mail addresses, phone numbers and worker ids in what participants write, and leaves their puzzle talk.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\w.%+'-]+ ?@ ?[\w-]+(?:\.[\w-]+)+").expect("the pattern is valid"));
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[+(]{0,2}\d(?:[-. ()]{0,3}\d)+").expect("the pattern is valid"));

/// An open study takes any id. A shorter one, such as `1`, `180` or `it`, cannot be told from puzzle talk.
const SHORTEST_ID: usize = 4;
/// A shorter id is hidden only where it is a whole word: `angle` leaves `triangle` alone.
const SHORTEST_ID_WITHIN_A_WORD: usize = 8;

/// The text with a `*` for each hidden character, so that offsets and typing times still hold.
/// `worker_ids` are the ids and codes of those who wrote it. They are found in any width and case.
pub fn mask(text: &str, worker_ids: &[&str]) -> String {
    let folded = fold(text);
    let mut hidden: Vec<_> = ADDRESS.find_iter(&folded).map(|address| address.range()).collect();
    let phone_numbers = NUMBER.find_iter(&folded).filter(|number| is_phone_number(number.as_str()));
    hidden.extend(phone_numbers.map(|number| number.range()));
    for id in worker_ids {
        hidden.extend(places_of_id(&folded, &id.to_ascii_lowercase()));
    }
    let mut characters: Vec<char> = text.chars().collect();
    for range in hidden {
        characters[range].fill('*');
    }
    characters.into_iter().collect()
}

/// What someone typing through an IME meant, in lower case. It has one ASCII byte for each character, so that a
/// range of it is also a range of the text's characters.
fn fold(text: &str) -> String {
    let mut folded = String::new();
    for character in text.chars().map(crate::words::width::narrow) {
        let is_within_latin = folded.ends_with(is_latin);
        folded.push(match character {
            '‐'..='―' | '−' => '-',
            'ー' | 'ｰ' if is_within_latin => '-',
            '。' if is_within_latin => '.',
            '\u{3000}' | '\u{A0}' => ' ',
            _ if character.is_ascii() => character.to_ascii_lowercase(),
            _ => '#',
        });
    }
    folded
}

fn is_latin(character: char) -> bool {
    character.is_ascii_alphanumeric()
}

fn places_of_id(folded: &str, id: &str) -> Vec<Range<usize>> {
    if id.len() < SHORTEST_ID {
        return Vec::new();
    }
    let is_whole_word =
        |place: &Range<usize>| !folded[..place.start].ends_with(is_latin) && !folded[place.end..].starts_with(is_latin);
    let places = folded.match_indices(id).map(|(start, _)| start..start + id.len());
    places.filter(|place| id.len() >= SHORTEST_ID_WITHIN_A_WORD || is_whole_word(place)).collect()
}

/// Tells `090-1234-5678` and `+33 6 12 34 56 78` from `0 45 90 135 180` and `0.5 1.5 2.25 3.5`.
fn is_phone_number(number: &str) -> bool {
    let not_digit = |character: char| !character.is_ascii_digit();
    let groups: Vec<_> = number.split(not_digit).filter(|group| !group.is_empty()).collect();
    if is_series(&groups) {
        return false;
    }
    let digits: usize = groups.iter().map(|group| group.len()).sum();
    let has_country_code = number.trim_start_matches('(').starts_with('+');
    // A 0 by itself is a quantity, unless the whole number is given digit by digit.
    let is_digit_by_digit = digits == groups.len() && !number.contains('.');
    let has_trunk_prefix = groups[0].starts_with('0') && (groups[0].len() > 1 || is_digit_by_digit);
    let has_long_group = groups.iter().any(|group| group.len() >= 4);
    (digits >= 9 && (has_country_code || has_trunk_prefix)) || (digits >= 7 && has_long_group)
}

/// Whether the groups are all angles that a piece is turned by, or count in equal steps.
fn is_series(groups: &[&str]) -> bool {
    let quantity = |group: &&str| group.parse::<i32>().ok().filter(|number| number.to_string() == *group);
    let Some(numbers) = groups.iter().map(quantity).collect::<Option<Vec<_>>>() else { return false };
    let are_angles = numbers.iter().all(|number| number % 15 == 0 && *number <= 360);
    let has_equal_steps = numbers.len() >= 4 && numbers.windows(3).all(|run| run[1] - run[0] == run[2] - run[1]);
    are_angles || has_equal_steps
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
            "0 9 0 1 2 3 4 5 6 7 8",
            "03(1234)5678",
            "045 090 1350",
            "06 12 34 56 78",
            "+81 90 1234 5678",
            "+33 6 12 34 56 78",
            "(415) 555-0100",
            "555-0100",
        ];
        for contact in contacts {
            let stars = "*".repeat(contact.chars().count());
            assert_eq!(mask(&format!("😀ユーザー{contact}です"), &[]), format!("😀ユーザー{stars}です"));
        }
    }

    #[test]
    fn leaves_the_puzzle_talk() {
        let talk = [
            "45 90 135 180度",
            "0 45 90 135 180度",
            "０ー４５ー９０ー１３５ー１８０度",
            "+45 90 135 180",
            "0 10 25 100 200",
            "0 250 500 750 1000",
            "0.5 1.0 1.5 2.5 4.0",
            "1 2 3 4 5 6 7",
            "0 1 2 3 4 5 6 7 8 9",
            "0.5センチ右、2-3回",
            "@右の三角",
            "put it @ the top",
            "𠮷😀",
        ];
        for text in talk {
            assert_eq!(mask(text, &[]), text);
        }
    }

    #[test]
    fn hides_worker_ids_in_any_width_and_case() {
        let ids = ["5f3aB-c9d1", "7YJTPX3W"];
        assert_eq!(mask("😀ID5F3AB-C9D1です", &ids), "😀ID**********です");
        assert_eq!(mask("５ｆ３ａｂーｃ９ｄ１、7yjtpx3w", &ids), "**********、********");
    }

    #[test]
    fn a_short_id_leaves_the_puzzle_talk() {
        let ids = ["", "1", "it", "180", "angle", "taro"];
        assert_eq!(mask("turn it 180, triangle 1. Taroです", &ids), "turn it 180, triangle 1. ****です");
    }
}

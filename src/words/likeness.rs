//! How a word that someone says can resemble a label without any dictionary. Both are folded.

/// The way in which a word was found in a label.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Likeness {
    /// It is the label, or some of its words.
    Same,
    /// "mugs" for "mug", 保存する for 保存, "login" for "log in".
    Inflected,
    Misspelt,
    /// It begins or ends a longer word: "doc" for "document".
    Affix,
    /// One kanji of a longer word: 棚 for 本棚.
    Kanji,
    /// By what it means, to this degree.
    Meaning(f64),
}

/// Shorter words differ by one letter too often: Kato and Sato, "card" and "cart".
const SHORTEST_MISSPELT: usize = 5;
const SHORTEST_AFFIX: usize = 3;

/// How `word` resembles `label`, and how many of the label's letters that accounts for.
pub fn likeness(word: &str, label: &str) -> Option<(Likeness, usize)> {
    let length = letter_count(word);
    if has_part(label, word) {
        let is_one_letter_of_many = length == 1 && !word.is_ascii() && !label.split(' ').any(|part| part == word);
        return Some((if is_one_letter_of_many { Likeness::Kanji } else { Likeness::Same }, length));
    }
    if !word.is_ascii() {
        let stem = word.trim_end_matches(is_kana);
        if stem.len() < word.len() && !stem.is_empty() && label.contains(stem) {
            let stem_length = letter_count(stem);
            return Some((if stem_length > 1 { Likeness::Inflected } else { Likeness::Kanji }, stem_length));
        }
    }
    let mut weaker = None;
    let mut previous = "";
    for part in label.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty()) {
        let is_two_parts = word.strip_prefix(previous) == Some(part);
        if is_two_parts || (word.is_ascii() && stem_of(word) == stem_of(part)) {
            return Some((Likeness::Inflected, if is_two_parts { length } else { part.len() }));
        }
        if is_misspelling(word, part) {
            weaker = Some((Likeness::Misspelt, letter_count(part)));
        } else if weaker.is_none() && is_affix(word, part) {
            weaker = Some((Likeness::Affix, length.min(part.len())));
        }
        previous = part;
    }
    weaker
}

pub fn letter_count(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_alphanumeric()).count()
}

fn is_kana(letter: char) -> bool {
    matches!(letter, 'ぁ'..='ゖ')
}

/// Whether `part` occurs in `label` other than within an alphabetic word or a number.
pub fn has_part(label: &str, part: &str) -> bool {
    let joins = |a: Option<char>, b: Option<char>| [a, b].iter().all(|c| c.is_some_and(|c| c.is_ascii_alphanumeric()));
    label.match_indices(part).any(|(at, _)| {
        !joins(label[..at].chars().last(), part.chars().next())
            && !joins(part.chars().last(), label[at + part.len()..].chars().next())
    })
}

/// An English word without its ending, so that "saving", "saved" and "saves" meet "save". It need not be a word.
fn stem_of(word: &str) -> &str {
    let mut stem = word;
    for endings in [&["s"][..], &["ing", "ied", "ie", "ed", "e", "y"]] {
        let shortened = endings.iter().find_map(|ending| stem.strip_suffix(ending).filter(|rest| rest.len() >= 3));
        stem = shortened.unwrap_or(stem);
    }
    match stem.as_bytes() {
        [_, _, .., before, last] if before == last && last.is_ascii() => &stem[..stem.len() - 1],
        _ => stem,
    }
}

/// Whether one slip of the fingers turns `meant` into `typed`. People seldom miss the first letter, or mistype numbers.
fn is_misspelling(typed: &str, meant: &str) -> bool {
    if typed.chars().next() != meant.chars().next() || typed.contains(|letter: char| letter.is_ascii_digit()) {
        return false;
    }
    let (typed, meant): (Vec<char>, Vec<char>) = (typed.chars().collect(), meant.chars().collect());
    let same_start = typed.iter().zip(&meant).take_while(|(a, b)| a == b).count();
    let ends = typed[same_start..].iter().rev().zip(meant[same_start..].iter().rev());
    let same_end = ends.take_while(|(a, b)| a == b).count();
    // A kana or a kanji says more than a letter.
    let is_long = typed.len().max(meant.len()) + usize::from(!meant.iter().all(char::is_ascii)) >= SHORTEST_MISSPELT;
    match (&typed[same_start..typed.len() - same_end], &meant[same_start..meant.len() - same_end]) {
        ([a, b], [c, d]) => (a, b) == (d, c),
        ([_], []) | ([], [_]) | ([_], [_]) => is_long,
        // "headfones"
        ([_], [_, _]) | ([_, _], [_]) => meant.len() >= 2 * SHORTEST_MISSPELT - 2,
        _ => false,
    }
}

fn is_affix(word: &str, part: &str) -> bool {
    let (shorter, longer) = if word.len() < part.len() { (word, part) } else { (part, word) };
    let is_at_an_end = longer.starts_with(shorter) || longer.ends_with(shorter);
    // One letter more makes another word: "car" and "cart".
    longer.is_ascii() && shorter.len() >= SHORTEST_AFFIX && longer.len() >= shorter.len() + 2 && is_at_an_end
}

/// The spellings that `typed` would be a likely slip for: two letters swapped, one doubled, or one left out.
/// One letter for another is not among them, because that so often makes another word: "night" and "right".
pub fn corrections(typed: &str) -> Vec<String> {
    let letters = typed.as_bytes();
    let mut spellings = Vec::new();
    if !typed.is_ascii() || letters.len() + 1 < SHORTEST_MISSPELT {
        return spellings;
    }
    for at in 1..letters.len() {
        let (before, rest) = typed.split_at(at);
        if let Some((first, second)) = rest.get(..1).zip(rest.get(1..2)) {
            spellings.push([before, second, first, &rest[2..]].concat());
        }
        if letters[at] == letters[at - 1] {
            spellings.push([before, &rest[1..]].concat());
        }
        if letters.len() >= SHORTEST_MISSPELT {
            spellings.extend(('a'..='z').map(|missing| format!("{before}{missing}{rest}")));
        }
    }
    spellings
}

#[cfg(test)]
mod tests {
    use super::Likeness::*;
    use super::*;

    #[test]
    fn finds_a_word_in_its_forms_and_no_other_word() {
        for (word, label, expected) in [
            ("photo", "remove photo", Some(Same)),
            ("保存", "名前を付けて保存", Some(Same)),
            ("森", "森 健太", Some(Same)),
            ("棚", "本棚", Some(Kanji)),
            ("保存する", "保存", Some(Inflected)),
            ("saving", "save draft", Some(Inflected)),
            ("batteries", "battery", Some(Inflected)),
            ("shipped", "ship", Some(Inflected)),
            ("login", "log in", Some(Inflected)),
            ("settngs", "settings", Some(Misspelt)),
            ("eidt", "edit", Some(Misspelt)),
            ("doc", "new document", Some(Affix)),
            ("export", "import", None),
            ("sato", "kato", None),
            ("cart", "card", None),
            ("car", "cart", None),
            ("10421", "10422", None),
        ] {
            assert_eq!(likeness(word, label).map(|(likeness, _)| likeness), expected, "{word} in {label}");
        }
    }
}

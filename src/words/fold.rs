//! One spelling for many: either width, either case, hiragana or katakana, with or without long-vowel marks.
//!
//! Full NFKC would add its tables to every page's download, and lose the place of each letter.

use std::ops::Range;

use super::width::narrow;

/// How a letter was written. A word seldom begins or ends within a run of one script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Hiragana,
    Katakana,
    Kanji,
    /// Of a script that puts spaces between words.
    Alphabet,
    Digit,
    Other,
}

/// A folded letter and the bytes that it came from.
#[derive(Debug, Clone)]
pub struct Letter {
    pub folded: char,
    pub script: Script,
    pub bytes: Range<usize>,
}

/// U+FF61 to U+FF9D.
const HALF_WIDTH_KANA: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン";

/// The usual-width form of a character.
pub fn usual_width(character: char) -> char {
    match character {
        '\u{FF61}'..='\u{FF9D}' => {
            HALF_WIDTH_KANA.chars().nth(character as usize - 0xFF61).map_or(character, usual_width)
        }
        '\u{3000}' | '\u{A0}' => ' ',
        '’' | '‘' => '\'',
        '、' => ',',
        _ => narrow(character),
    }
}

/// The letters of `text`. A space survives only between two alphabetic words or numbers.
pub fn letters(text: &str) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::with_capacity(text.len());
    let mut space_at = None;
    for (start, written) in text.char_indices() {
        let (end, character) = (start + written.len_utf8(), usual_width(written));
        let previous = letters.last_mut().filter(|_| space_at.is_none());
        match (character, previous) {
            ('ー' | '〜' | '~' | 'ﾞ' | 'ﾟ' | '\u{3099}' | '\u{309A}', Some(previous)) => {
                previous.folded = voiced(previous.folded, character);
                previous.bytes.end = end;
            }
            ('\u{FEFF}' | '\u{200B}' | 'ー' | '〜' | '~', _) => {}
            _ if character.is_whitespace() || matches!(character, '-' | '_') => space_at = space_at.or(Some(start)),
            _ => {
                let script = script_of(character);
                let is_spaced = |script| matches!(script, Script::Alphabet | Script::Digit);
                if let Some(space) = space_at.take()
                    && is_spaced(script)
                    && letters.last().is_some_and(|last| is_spaced(last.script))
                {
                    letters.push(Letter { folded: ' ', script: Script::Other, bytes: space..start });
                }
                let folded = match character {
                    'ァ'..='ヶ' => char::from_u32(u32::from(character) - 0x60),
                    _ if matches!(script, Script::Hiragana | Script::Kanji) => None,
                    _ => character.to_lowercase().next(),
                };
                letters.push(Letter { folded: folded.unwrap_or(character), script, bytes: start..end });
            }
        }
    }
    letters
}

/// `text` as the lexicon spells it.
pub fn fold(text: &str) -> String {
    // Most of a lexicon's thousands of words are folded already, and a page reads them all before its first answer.
    if is_plainly_folded(text) { text.into() } else { spell(&letters(text)) }
}

fn is_plainly_folded(text: &str) -> bool {
    let is_lower_case_word = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_lowercase);
    text.as_bytes().split(|&byte| byte == b' ').all(is_lower_case_word)
        || text.chars().all(|character| matches!(script_of(character), Script::Hiragana | Script::Kanji))
}

pub fn spell(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.folded).collect()
}

fn script_of(character: char) -> Script {
    match character {
        '0'..='9' => Script::Digit,
        'ぁ'..='ゖ' => Script::Hiragana,
        'ァ'..='ヺ' => Script::Katakana,
        '々' | '〇' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' => Script::Kanji,
        // An accent that is written apart from its letter, as in macOS's file names.
        '\u{300}'..='\u{36F}' => Script::Alphabet,
        _ if character.is_alphabetic() => Script::Alphabet,
        _ => Script::Other,
    }
}

/// Hiragana with a separate voicing mark applied: the voiced forms follow the plain one in Unicode.
fn voiced(kana: char, mark: char) -> char {
    let step = match mark {
        'ﾞ' | '\u{3099}' if "かきくけこさしすせそたちつてとはひふへほ".contains(kana) => 1,
        'ﾟ' | '\u{309A}' if "はひふへほ".contains(kana) => 2,
        _ => 0,
    };
    char::from_u32(u32::from(kana) + step).unwrap_or(kana)
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn spellings_meet() {
        for spelling in ["ピース２つ", "ﾋﾟｰｽ2ﾂ", "ひ\u{309A}〜す　2 つ"] {
            assert_eq!(fold(spelling), "ぴす2つ");
        }
        assert_eq!(fold("\u{FEFF} Ｔｏｐ-Left  one’s "), "top left one's");
    }
}

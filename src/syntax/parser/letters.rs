//! Text as the models see it: one folded character for each thing that a reader sees as one.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::syntax::forms::is_hiragana;

/// Stands for a whole web or mail address. Like [`EMOJI`], it is a private-use character.
pub const ADDRESS: char = '\u{f8f0}';
/// Stands for any emoji.
pub const EMOJI: char = '\u{f8f1}';

/// A grapheme or an address, with its place in the original text.
#[derive(Debug, Clone, Copy)]
pub struct Letter {
    /// In NFKC. All line breaks are `\n`, and all other white space is a space.
    pub folded: char,
    /// Whether a word must begin here, as after a space.
    pub begins_word: bool,
    pub start_byte: u32,
    pub end_byte: u32,
    /// In UTF-16 units.
    pub start: u32,
    pub end: u32,
}

/// The letters of a text, without its invisible characters.
pub fn read(text: &str) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::with_capacity(text.len() / 3);
    let mut end = 0;
    for (byte, grapheme) in text.grapheme_indices(true) {
        let start = end;
        end += grapheme.encode_utf16().count() as u32;
        if let Some(folded) = fold(grapheme) {
            let (start_byte, end_byte) = (byte as u32, (byte + grapheme.len()) as u32);
            letters.push(Letter { folded, begins_word: false, start_byte, end_byte, start, end });
        }
    }
    let mut letters = join_addresses(&letters);
    for index in 1..letters.len() {
        let (before, here) = (letters[index - 1].folded, letters[index].folded);
        let after = letters.get(index + 1).map_or('\n', |letter| letter.folded);
        let is_apart = |c| matches!(c, ' ' | ADDRESS | EMOJI);
        letters[index].begins_word = is_apart(before) || is_apart(here);
        letters[index].folded = punctuation(before, here, after);
    }
    letters
}

/// A word of a dictionary or a corpus, folded as it would be in a text.
#[cfg(feature = "train")]
pub fn fold_word(word: &str) -> String {
    word.graphemes(true).filter_map(fold).filter(|c| !c.is_whitespace()).collect()
}

/// Makes the mark of a drawn-out vowel part of the letter before it, so that けどー is analysed as けど.
///
/// Before more hiragana it may spell a vowel, as in そーだ, and between two words 〜 is a range. Those stay.
pub fn absorb_drawn_out_vowels(letters: &[Letter]) -> Vec<Letter> {
    let is_mark = |letter: &Letter| matches!(letter.folded, 'ー' | '〜') && !letter.begins_word;
    let mut kept: Vec<Letter> = Vec::with_capacity(letters.len());
    let mut rest = letters;
    while let [letter, following @ ..] = rest {
        let count =
            if is_hiragana(letter.folded) { following.iter().take_while(|next| is_mark(next)).count() } else { 0 };
        let (marks, after) = following.split_at(count);
        let next = after.first().filter(|next| !next.begins_word).map_or(' ', |next| next.folded);
        match marks.last() {
            Some(mark) if !(is_hiragana(next) || mark.folded == '〜' && next.is_alphanumeric()) => {
                kept.push(Letter { end_byte: mark.end_byte, end: mark.end, ..*letter });
                rest = after;
            }
            _ => {
                kept.push(*letter);
                rest = following;
            }
        }
    }
    kept
}

/// The corpora have too few names such as Ａは for the models to learn that a word ends there.
pub fn part_latin_from_hiragana(letters: &mut [Letter]) {
    for index in 1..letters.len() {
        letters[index].begins_word |=
            letters[index - 1].folded.is_ascii_alphabetic() && is_hiragana(letters[index].folded);
    }
}

fn fold(grapheme: &str) -> Option<char> {
    let first = grapheme.chars().next()?;
    Some(match first {
        'ぁ'..='ゖ' | 'ァ'..='ー' | '一'..='鿿' | '、' | '。' if grapheme.len() == 3 => first,
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if first.is_whitespace() => ' ',
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => {
            return None;
        }
        _ if first.is_control() => return None,
        '\u{1f000}'..='\u{1faff}' | '\u{2700}'..='\u{27bf}' | ADDRESS => EMOJI,
        _ if grapheme.contains('\u{fe0f}') => EMOJI,
        '~' | '～' => '〜',
        _ => {
            let mut composed = grapheme.nfkc();
            composed.next().filter(|_| composed.next().is_none()).unwrap_or(first)
        }
    })
}

/// Technical writing has ， and ． for 、 and 。.
fn punctuation(before: char, here: char, after: char) -> char {
    let continues = after == '.' || after.is_ascii_alphanumeric() && !is_hiragana(before);
    match here {
        ',' if !before.is_ascii_alphanumeric() || !after.is_ascii() => '、',
        '.' if (!before.is_ascii() || before == ')') && !continues => '。',
        other => other,
    }
}

fn join_addresses(letters: &[Letter]) -> Vec<Letter> {
    let is_allowed = |letter: &Letter| match letter.folded {
        '(' | ')' | '<' | '>' | '[' | ']' | '"' => false,
        c => c.is_ascii_graphic() || c == '〜',
    };
    let mut joined = Vec::with_capacity(letters.len());
    for run in letters.chunk_by(|a, b| is_allowed(a) && is_allowed(b)) {
        match find_address(run) {
            Some((first, last)) => {
                joined.extend(&run[..first]);
                joined.push(Letter { folded: ADDRESS, end_byte: run[last].end_byte, end: run[last].end, ..run[first] });
                joined.extend(&run[last + 1..]);
            }
            None => joined.extend(run),
        }
    }
    joined
}

/// The first and last letter of the address in a run of ASCII.
fn find_address(run: &[Letter]) -> Option<(usize, usize)> {
    if run.len() < 6 {
        return None;
    }
    let ascii: String = run.iter().map(|letter| if letter.folded.is_ascii() { letter.folded } else { '~' }).collect();
    let is_mail = || ascii.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    let first = ["https://", "http://", "ftp://", "www."].iter().filter_map(|scheme| ascii.find(scheme)).min();
    let first = first.or_else(|| is_mail().then_some(0))?;
    let last = ascii.trim_end_matches(['.', ',', '!', '?', ':', ';']).len().checked_sub(1)?;
    Some((first, last))
}

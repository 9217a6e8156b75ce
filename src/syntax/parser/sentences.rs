//! Where sentences end: at full stops outside quotations and at most line breaks. Parentheses are taken out.

use super::letters::{EMOJI, Letter};
use crate::syntax::forms::is_hiragana;

/// Longer runs are divided, at a comma if there is one, which keeps the time linear in the text's length.
const MAX_SENTENCE_LETTERS: usize = 400;
/// Parentheses nested deeper than this stay in their host.
const MAX_NESTING: usize = 4;
/// The letters in which a sentence without a full stop usually ends.
const SENTENCE_ENDINGS: &str = "たすだるいうんねよな";
const BRACKETS: [(char, char); 7] =
    [('(', ')'), ('「', '」'), ('『', '』'), ('“', '”'), ('【', '】'), ('〈', '〉'), ('《', '》')];

/// The letters of each sentence, without white space. A parenthesis follows its host, without its brackets.
pub fn split(letters: Vec<Letter>) -> Vec<Vec<Letter>> {
    let lines: Vec<&[Letter]> = letters.split(|letter| letter.folded == '\n').collect();
    let mut sentences = Vec::new();
    let mut passage = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        passage.extend_from_slice(line);
        if !runs_on(&lines, index) {
            split_passage(&passage, 0, &mut sentences);
            passage.clear();
        }
    }
    sentences
}

/// Whether a line's break lies inside a sentence. Headings, list items and chat messages end without a full stop.
fn runs_on(lines: &[&[Letter]], index: usize) -> bool {
    /// Lines this long were wrapped if a neighbour is as long.
    const WRAPPED: usize = 20;
    let line = lines[index];
    let Some(next) = lines.get(index + 1) else { return false };
    let mut backwards = line.iter().rev().map(|letter| letter.folded).filter(|&c| c != ' ');
    let (Some(last), Some(first)) = (backwards.next(), next.iter().find(|letter| letter.folded != ' ')) else {
        return false;
    };
    if is_list_item(next) || is_full_stop(last) || !(first.folded.is_alphanumeric() || last == '、') {
        return false;
    }
    let follows_noun = backwards.next().is_some_and(|before| !is_hiragana(before));
    let is_as_long = |other: &[Letter]| {
        other.len().abs_diff(line.len()) <= 1 && other.last().is_some_and(|letter| !is_full_stop(letter.folded))
    };
    // Two lines may be equally long by chance, so one that could end a sentence needs both neighbours to be.
    let neighbours = usize::from(is_as_long(next)) + usize::from(index > 0 && is_as_long(lines[index - 1]));
    let needed = if SENTENCE_ENDINGS.contains(last) || !last.is_alphanumeric() { 2 } else { 1 };
    let is_wrapped = line.len() >= WRAPPED && next[0].folded != ' ' && !is_list_item(line) && neighbours >= needed;
    last == '、' || follows_noun && "はがをにとの".contains(last) || is_wrapped
}

fn is_list_item(line: &[Letter]) -> bool {
    let mut characters = line.iter().map(|letter| letter.folded).skip_while(|&c| c == ' ').peekable();
    let is_numbered = std::iter::from_fn(|| characters.next_if(char::is_ascii_digit)).count() > 0;
    characters.next().is_some_and(|c| if is_numbered { ".)" } else { "・-*#>●○■□◆◇※" }.contains(c))
}

fn is_full_stop(c: char) -> bool {
    matches!(c, '。' | '!' | '?')
}

fn is_closing(c: char) -> bool {
    BRACKETS.iter().any(|&(_, closing)| closing == c)
}

/// For each opening bracket that is closed, where.
fn closing_brackets(passage: &[Letter]) -> Vec<Option<usize>> {
    let mut closings = vec![None; passage.len()];
    let mut open: [Vec<usize>; BRACKETS.len()] = Default::default();
    for (index, letter) in passage.iter().enumerate().filter(|(_, letter)| !is_hiragana(letter.folded)) {
        for (&(opening, closing), open) in BRACKETS.iter().zip(&mut open) {
            if letter.folded == opening {
                open.push(index);
            } else if letter.folded == closing
                && let Some(start) = open.pop()
            {
                closings[start] = Some(index);
            }
        }
    }
    closings
}

fn split_passage(passage: &[Letter], depth: usize, sentences: &mut Vec<Vec<Letter>>) {
    let closings = closing_brackets(passage);
    let visible_from = |index: usize| passage[index..].iter().map(|letter| letter.folded).find(|&c| c != ' ');
    let is_followed = |after: Option<char>| after.is_some_and(|c| is_hiragana(c) || c == '、');
    // As in 待て。」家で, where the quotation began on an earlier line.
    let closes_last_sentence = |index: usize| {
        let goes_on = |after: char| is_followed(Some(after)) || is_closing(after) || is_full_stop(after);
        is_closing(passage[index].folded)
            && is_full_stop(passage[index - 1].folded)
            && !visible_from(index + 1).is_some_and(goes_on)
    };
    let mut host: Vec<Letter> = Vec::new();
    let mut parentheses = Vec::new();
    // The end of a quotation that is part of a larger sentence, and of one that is a sentence or more by itself.
    let (mut embedded_until, mut standalone_end) = (0, None);
    let mut follows_parenthesis = false;
    let mut index = 0;
    while let Some(&letter) = passage.get(index) {
        match (letter.folded, closings[index]) {
            (' ', _) => {}
            ('(', Some(closing)) if depth < MAX_NESTING => {
                parentheses.push(&passage[index + 1..closing]);
                (index, follows_parenthesis) = (closing, true);
            }
            (_, closing) => {
                if let Some(closing) = closing.filter(|_| index >= embedded_until) {
                    let after = visible_from(closing + 1);
                    let is_whole = is_full_stop(passage[closing - 1].folded) || matches!(after, None | Some('「'));
                    if host.is_empty() && is_whole && !is_followed(after) {
                        standalone_end = Some(closing);
                    } else {
                        embedded_until = closing;
                    }
                }
                host.push(Letter { begins_word: letter.begins_word || follows_parenthesis, ..letter });
                follows_parenthesis = false;
                let rest = &passage[index + 1..];
                let ends_quotation =
                    standalone_end == Some(index) || index > embedded_until && closes_last_sentence(index);
                let is_end = ends_quotation || ends_sentence(&host, rest);
                if index >= embedded_until && is_end {
                    finish(&mut host, &mut parentheses, depth, sentences);
                }
            }
        }
        index += 1;
    }
    finish(&mut host, &mut parentheses, depth, sentences);
}

/// Whether a sentence ends between `host` and `rest`.
fn ends_sentence(host: &[Letter], rest: &[Letter]) -> bool {
    let is_mark = |c: char| is_full_stop(c) || c == EMOJI;
    let (last, next) = (host[host.len() - 1].folded, rest.first().map_or(' ', |letter| letter.folded));
    if !is_mark(last) || is_mark(next) || is_closing(next) {
        return false;
    }
    let marks = host.iter().rev().take(MAX_SENTENCE_LETTERS).take_while(|letter| is_mark(letter.folded)).count();
    let (before, marks) = host.split_at(host.len() - marks);
    let before = before.last().map_or(' ', |letter| letter.folded);
    let has = |wanted: fn(char) -> bool| marks.iter().any(|letter| wanted(letter.folded));
    let is_followed_by =
        |word: &str| rest.iter().map(|letter| letter.folded).take(word.chars().count()).eq(word.chars());
    if has(|c| c == '。') {
        true
    } else if has(is_full_stop) {
        // 行くの？と聞いた, Yahoo!の
        let is_quoted = ["って", "という", "と言", "と思", "と聞", "と尋", "と叫", "と、", "を", "なんて"]
            .into_iter()
            .any(is_followed_by);
        !(is_quoted || before.is_ascii_alphabetic() && next != ' ')
    } else {
        SENTENCE_ENDINGS.contains(before) && !"をがはにとのでも".contains(next)
    }
}

fn finish(host: &mut Vec<Letter>, parentheses: &mut Vec<&[Letter]>, depth: usize, sentences: &mut Vec<Vec<Letter>>) {
    let mut rest = &host[..];
    while !rest.is_empty() {
        let mut length = rest.len();
        if length > MAX_SENTENCE_LETTERS {
            let piece = &rest[..MAX_SENTENCE_LETTERS];
            let after = |mark: char| piece.iter().rposition(|letter| letter.folded == mark).map(|at| at + 1);
            length = after('。').or_else(|| after('、')).unwrap_or(MAX_SENTENCE_LETTERS);
        }
        sentences.push(rest[..length].to_vec());
        rest = &rest[length..];
    }
    host.clear();
    for parenthesis in parentheses.drain(..) {
        split_passage(parenthesis, depth + 1, sentences);
    }
}

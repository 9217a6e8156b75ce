//! Readings in the text, and the notation of Aozora Bunko: 林檎《りんご》, ｜, ［＃…］ and 買(か)った.

use super::characters::{PARENTHESES, enclosed, is_hiragana, is_kanji, is_katakana};
use super::line::Line;
use crate::syntax::word_list::{ends_with_any, starts_with_any};

const RUBY_BRACKETS: [(char, char); 1] = [('《', '》')];
/// 承る has the longest reading of a common kanji: うけたまわ.
const MAX_KANA_PER_KANJI: usize = 5;
/// The most characters between ｜ and its ruby.
const MAX_BASE: usize = 50;
/// After these, 《…》 holds the title of a work.
const WORKS: &str = "代表作 新作 傑作 連作 大作 作品 絵画 版画 壁画 彫刻 楽曲 歌劇 組曲 交響曲 交響詩";
/// The kana with which an ending can begin, but no particle or copula.
const OKURIGANA: &str = "いうえきくぎぐけげしじすずせそちつっびぶべみむめらりるれろわん";
/// Whole words that begin with one of those kana.
const WORDS_AFTER_NOUNS: &str =
    "すなわち いわゆる つまり って じゃ しか すら ずつ くらい ぐらい くん ちゃん らしい みたい その";

pub fn remove(lines: &mut [Line]) {
    for line in lines.iter_mut() {
        remove_notes(line);
        remove_marked_ruby(line);
        line.remove_each(&['《'], after_ruby);
    }
    // Wikipedia's 東京（とうきょう）は is a parenthesis like any other. A reading inside a word shows that they are ruby.
    let has_ruby = lines.iter().any(has_reading_inside_word);
    let openings: &[char] = if has_ruby { &['(', '（'] } else { &['('] };
    for line in lines {
        line.remove_each(openings, |before, rest| Some(reading_in_parentheses(before, rest)?.1));
    }
}

/// A file of Aozora Bunko explains its notation between two rules, and ends with the edition that it was typed from.
pub fn remove_legend_and_colophon(lines: &mut [Line]) {
    let find = |lines: &[Line], start: &str| lines.iter().position(|line| line.text().starts_with(start));
    let Some(legend) = find(lines, "【テキスト中に現れる記号について】") else { return };
    let Some(length) = find(&lines[legend..], "-----") else { return };
    let (legend, body) = lines[legend..].split_at_mut(length);
    let colophon = find(body, "底本：").unwrap_or(body.len());
    legend.iter_mut().chain(&mut body[colophon..]).for_each(Line::clear);
}

/// The typist's notes. One may quote another: ［＃「※［＃…］」に傍点］.
fn remove_notes(line: &mut Line) {
    let (mut open, mut notes) = (Vec::new(), Vec::new());
    for at in line.marks(&['［', '］']) {
        if line.text()[at..].starts_with('［') {
            open.push(at);
        } else if let Some(start) = open.pop().filter(|&start| line.text()[start..].starts_with("［＃")) {
            notes.push(start..at + '］'.len_utf8());
        }
    }
    line.remove(notes);
}

/// After ｜, any text can have any ruby. 《《…》》 is emphasis on sites for novels.
fn remove_marked_ruby(line: &mut Line) {
    let text = line.text();
    let mut markup = Vec::new();
    for at in line.marks(&['｜', '|']) {
        let mut characters = text[at..].char_indices().skip(1).take(MAX_BASE).map(|(offset, c)| (at + offset, c));
        let Some((base, _)) = characters.clone().next() else { continue };
        let Some((ruby, _)) = characters.find(|(_, c)| "《｜|".contains(*c)) else { continue };
        if let Some((_, rest)) = enclosed(&text[ruby..], &RUBY_BRACKETS).filter(|_| ruby > base) {
            markup.extend([at..base, ruby..text.len() - rest.len()]);
        }
    }
    for at in line.marks(&['《']) {
        let inner = at + '《'.len_utf8();
        if let Some((stressed, rest)) = enclosed(&text[inner..], &RUBY_BRACKETS)
            && let Some(rest) = rest.strip_prefix('》')
        {
            let start = inner + '《'.len_utf8();
            markup.extend([at..start, start + stressed.len()..text.len() - rest.len()]);
        }
    }
    line.remove(markup);
}

fn after_ruby<'a>(before: &str, text: &'a str) -> Option<&'a str> {
    let (reading, rest) = enclosed(text, &RUBY_BRACKETS)?;
    let is_kana = |c: char| is_hiragana(c) || is_katakana(c) || "ーゝゞヽヾ／″＼ 　".contains(c);
    // ※ stands for a kanji that the typist could not enter.
    let has_base = before.ends_with(|c: char| c == '※' || c.is_alphanumeric() && !is_hiragana(c) && !is_katakana(c));
    let is_title = ends_with_any(before, WORKS) && !ends_with_any(reading, "さく ひん が こく きょく げき し");
    (has_base && !is_title && !reading.is_empty() && reading.chars().all(is_kana)).then_some(rest)
}

/// The hiragana in parentheses after kanji, if they could be its reading, and what follows them.
fn reading_in_parentheses<'a>(before: &str, text: &'a str) -> Option<(&'a str, &'a str)> {
    let (reading, rest) = enclosed(text, &PARENTHESES)?;
    let kanji = before.chars().rev().take_while(|&c| is_kanji(c)).count();
    let fits = (1..=MAX_KANA_PER_KANJI * kanji).contains(&reading.chars().count());
    (fits && reading.chars().all(is_hiragana)).then_some((reading, rest))
}

/// As in 買（か）った or 食（た）べる, but not 犬（いぬ）あるいは or 首都（しゅと）すなわち.
fn has_reading_inside_word(line: &Line) -> bool {
    line.marks(&['(', '（']).any(|at| {
        let (before, text) = line.text().split_at(at);
        reading_in_parentheses(before, text).is_some_and(|(reading, rest)| {
            let is_short = reading.chars().count() <= 3 || !before.chars().nth_back(1).is_some_and(is_kanji);
            is_short && rest.starts_with(|c| OKURIGANA.contains(c)) && !starts_with_any(rest, WORDS_AFTER_NOUNS)
        })
    })
}

//! Which line breaks of subtitles lie inside a sentence. Lines and cues break where the screen is full, and many
//! subtitles have no full stops, so grammar decides.

use super::grammar::Grammar;
use super::line::{Break, Line};
use crate::syntax::Word;
use crate::syntax::word_list::is_listed;

/// How much of a line the tagger sees, to say how it begins or ends.
const TAGGED_CHARACTERS: usize = 30;
/// Japanese captions end with one of these where the sentence goes on in the next cue.
const CONTINUATION_MARKS: [char; 5] = ['→', '➡', '⇒', '➔', '―'];

/// What a line's last words say about its sentence.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// The parser sees the end by itself, and knows whether it lies in a quotation.
    FullStop,
    Finished,
    Unfinished,
    /// A noun or a plain predicate, which may end a sentence or modify what follows.
    Either,
}

pub fn decide(lines: &mut Vec<Line>, grammar: &impl Grammar) {
    *lines = std::mem::take(lines).into_iter().flat_map(split_at_wide_spaces).collect();
    remove_blank_lines(lines);
    let endings: Vec<Ending> = lines.iter_mut().map(|line| take_ending(line, grammar)).collect();
    let count = |wanted: Ending| endings.iter().filter(|&&ending| ending == wanted).count();
    let full_stops = lines.iter().filter(|line| line.text().contains('。')).count();
    let is_punctuated = full_stops >= count(Ending::Either);
    for (line, ending) in lines.iter_mut().skip(1).zip(endings) {
        let goes_on = match ending {
            Ending::FullStop | Ending::Unfinished => true,
            Ending::Finished => false,
            Ending::Either => is_punctuated && can_follow_a_modifier(line.text(), grammar),
        };
        if line.break_before == Break::Undecided {
            line.break_before = if goes_on { Break::InsideSentence } else { Break::EndsSentence };
        }
    }
}

/// Japanese subtitles write a full-width space for a full stop, so each is judged like the end of a line.
fn split_at_wide_spaces(mut line: Line) -> Vec<Line> {
    let spaces: Vec<usize> = line.marks(&['　']).collect();
    let mut parts = Vec::new();
    for at in spaces.into_iter().rev() {
        let mut part = line.split_off(at);
        part.speaker = line.speaker.clone();
        parts.push(part);
    }
    parts.push(line);
    parts.reverse();
    parts
}

/// Such as one that held only a label. What its break said passes to the next line.
fn remove_blank_lines(lines: &mut Vec<Line>) {
    let mut ends_sentence = false;
    lines.retain_mut(|line| {
        if ends_sentence {
            line.break_before = Break::EndsSentence;
        }
        ends_sentence = line.is_blank() && line.break_before == Break::EndsSentence;
        !line.is_blank()
    });
}

/// It removes the mark of a continuation.
fn take_ending(line: &mut Line, grammar: &impl Grammar) -> Ending {
    let text = line.text().trim_end();
    let words = text.trim_end_matches(|c| CONTINUATION_MARKS.contains(&c) || c == '\u{fe0f}');
    let is_marked = text[words.len()..].contains(CONTINUATION_MARKS);
    let ending = if is_marked { Ending::Unfinished } else { ending_of(text, grammar) };
    line.split_off(if is_marked { words.len() } else { text.len() });
    ending
}

fn ending_of(text: &str, grammar: &impl Grammar) -> Ending {
    match text.chars().next_back() {
        Some('。') => return Ending::FullStop,
        Some('、' | '，' | ',') => return Ending::Unfinished,
        Some('」' | '』') => return Ending::Either,
        _ => {}
    }
    let start = text.char_indices().nth_back(TAGGED_CHARACTERS).map_or(0, |(at, _)| at);
    match &grammar.words(&text[start..])[..] {
        [.., before, last] => ending_in(last, before),
        [last] => ending_in(last, &Word::default()),
        [] => Ending::Finished,
    }
}

fn ending_in(last: &Word, before: &Word) -> Ending {
    let follows_predicate = !before.form.is_empty();
    let has_form = |forms: &[&str]| forms.iter().any(|form| last.form.contains(form));
    let is_polite =
        last.conjugation == "動詞性接尾辞ます型" || last.form.starts_with("デス列") || before.lemma == "ます";
    match last.pos.as_str() {
        "特殊" | "感動詞" => Ending::Finished,
        // The tagger takes the line for a whole sentence, so its word for the kind of a last particle is not enough.
        "助詞" | "名詞" if last.text == "の" && follows_predicate => Ending::Finished,
        "助詞" if is_listed("ね よ な か わ ぞ ぜ さ かしら かな っけ ねえ なあ もん", &last.text) => {
            Ending::Finished
        }
        "助詞" | "接続詞" | "連体詞" | "接頭辞" => Ending::Unfinished,
        "指示詞" if last.subpos == "連体詞形態指示詞" => Ending::Unfinished,
        _ if has_form(&["連用", "連体", "条件"]) => Ending::Unfinished,
        _ if is_polite || has_form(&["命令", "意志", "推量"]) || last.pos == "判定詞" && last.form == "基本形" => {
            Ending::Finished
        }
        "名詞" if is_listed("時相名詞 副詞的名詞", &last.subpos) => Ending::Unfinished,
        // 資料を もう / 作った, but not a lone もちろん.
        "副詞" if before.pos == "助詞" => Ending::Unfinished,
        _ => Ending::Either,
    }
}

/// Whether it begins with a noun, or with a word that cannot begin a sentence.
fn can_follow_a_modifier(text: &str, grammar: &impl Grammar) -> bool {
    let end = text.char_indices().nth(TAGGED_CHARACTERS).map_or(text.len(), |(at, _)| at);
    let is_fit = |first: &Word| is_listed("名詞 助詞 判定詞 助動詞 接尾辞", &first.pos) && first.subpos != "時相名詞";
    grammar.words(&text[..end]).first().is_some_and(is_fit)
}

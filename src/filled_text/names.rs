//! What a referent is called in the filled text.

use super::passage::{Passage, has_comma};
use crate::anaphora::{Argument, BasePhrase, Exophor};
use crate::syntax::word_list::is_listed;
use crate::syntax::{Relation, Word};

/// In characters. A modifier that would make a name longer than this is left off.
const MAX_MODIFIED_LENGTH: usize = 16;
/// Anything longer is a misparsed run of text.
const MAX_NAME_LENGTH: usize = 40;
/// What may join the parts of a name, as in レオナルド・ダ・ヴィンチ.
const NAME_MARKS: &str = "・･=＝.．-‐－&＆";

pub const THIRD_PERSON: &str = "彼 彼女 かれ 彼ら 彼等 こいつ そいつ あいつ";
/// Nouns that tell a reader nothing without the words around them.
const EMPTY_NOUNS: &str = "なに なん だれ 物 もの 者 事 こと 方 ほう の ん 自分 自身 人 他 ほか 一部 感じ";

/// The model's answer word for word, or a speaker's name.
pub fn literal(argument: &Argument) -> Option<String> {
    let Some(span) = &argument.antecedent else {
        let pronoun = match argument.exophor? {
            Exophor::Writer => "私",
            Exophor::Reader => "あなた",
            Exophor::Person => "誰か",
            Exophor::Thing => "何か",
        };
        return Some(argument.speaker.as_deref().unwrap_or(pronoun).replace(['\r', '\n'], ""));
    };
    Some(span.text.replace(['\r', '\n'], ""))
}

/// The whole name that a phrase ends or, in a list, begins. `None` if its words name nothing.
pub fn whole(passage: &Passage, index: usize) -> Option<String> {
    let title = passage.brackets.around(index).filter(|bracket| bracket.is_title && bracket.last == index);
    let (start, end) = match title {
        Some(title) => (title.start, title.end),
        None if names_something(passage.phrase(index)) => {
            let last = list_end(passage, index);
            (name_start(passage, index, last), passage.phrase(last).head_word().end)
        }
        None => return None,
    };
    let tree = passage.document.tree;
    let words = tree.sentences[passage.phrase(index).sentence].words_within(start..end);
    fits(words.iter(), MAX_NAME_LENGTH).then(|| tree.spelling(words).into_owned())
}

/// Whether the phrase's noun is one of `words`, with or without a suffix such as たち.
pub fn is_one_of(phrase: &BasePhrase, words: &str) -> bool {
    let prefixed: String = phrase.prefixes().chain([phrase.stem()]).map(|word| word.text.as_str()).collect();
    is_listed(words, &prefixed)
}

fn names_something(phrase: &BasePhrase) -> bool {
    let stem = phrase.stem();
    let is_bare = std::ptr::eq(stem, phrase.head_word());
    let is_function_noun = matches!(stem.subpos.as_str(), "形式名詞" | "副詞的名詞" | "時相名詞" | "数詞");
    let is_question = stem.text.starts_with(['何', '誰']);
    let is_empty =
        stem.pos == "指示詞" || is_question || is_bare && (is_function_noun || is_one_of(phrase, EMPTY_NOUNS));
    let is_verb = phrase.tail().iter().any(|word| word.pos == "動詞");
    phrase.is_noun() && !is_empty && !is_verb
}

/// Whether the words have no more characters than `length`. Offsets would count their markup too.
fn fits<'a>(words: impl Iterator<Item = &'a Word>, length: usize) -> bool {
    words.flat_map(|word| word.text.chars()).nth(length).is_none()
}

/// The last noun of 太郎と花子, of which a model names only one.
fn list_end(passage: &Passage, index: usize) -> usize {
    let phrase = passage.phrase(index);
    let is_short = |next: &usize| {
        *next > index
            && passage.bunsetsu_start(*next) == index + 1
            && fits(passage.words(index, *next), MAX_MODIFIED_LENGTH)
    };
    let is_named = |next: &usize| names_something(passage.phrase(*next));
    phrase.head.filter(|_| is_conjunct(phrase)).filter(is_short).filter(is_named).unwrap_or(index)
}

fn is_conjunct(phrase: &BasePhrase) -> bool {
    phrase.relation == Relation::P && phrase.particle == "と"
}

/// The first of the nouns that run on into this one, as 山田 does into 太郎.
pub fn compound_start(passage: &Passage, index: usize) -> usize {
    let continues = |before: &usize| {
        let phrase = passage.phrase(*before);
        let is_joined = phrase.tail().iter().all(|word| word.text.chars().all(|mark| NAME_MARKS.contains(mark)));
        is_joined && !matches!(phrase.stem().pos.as_str(), "接続詞" | "感動詞" | "副詞")
    };
    let earlier = (passage.bunsetsu_start(index)..index).rev().take(MAX_NAME_LENGTH);
    earlier.take_while(continues).last().unwrap_or(index)
}

/// Where the name begins that the phrase `index` is in and `last` ends: 未来のミライ, 千と千尋の神隠し.
fn name_start(passage: &Passage, index: usize, last: usize) -> usize {
    let end = passage.phrase(last).head_word().end;
    let mut first = compound_start(passage, index);
    let mut start = passage.phrase(first).first_word().start;
    // A compound such as 山田太郎 is a whole name without its owner.
    let takes_owner = first == index;
    while let Some(before) = passage.previous(first) {
        let phrase = passage.phrase(before);
        let is_joined = is_conjunct(phrase) || takes_owner && phrase.particle == "の";
        // Who 私 or 彼 is may have changed by the time the name is used.
        let is_pronoun = passage.document.pronouns[before].is_some() || is_one_of(phrase, THIRD_PERSON);
        let is_inside = phrase.head.is_some_and(|head| (first..=last).contains(&head));
        let is_plain = names_something(phrase) && !phrase.inflects && !is_pronoun && !has_comma(phrase);
        let next_first = compound_start(passage, before);
        let has_marks = passage.words(next_first, first).take_while(|word| word.start < start).any(is_bracket);
        let is_short = fits(passage.words(next_first, last).take_while(|word| word.end <= end), MAX_MODIFIED_LENGTH);
        // A title is made of single words. A compound before it, or before a proper noun, only describes it.
        let is_proper = matches!(passage.phrase(index).stem().subpos.as_str(), "人名" | "地名" | "組織名" | "固有名詞");
        let describes = !is_conjunct(phrase) && next_first < before && (is_proper || first < index);
        if !is_joined || describes || !is_inside || !is_plain || has_marks || !is_short {
            break;
        }
        (first, start) = (next_first, passage.phrase(next_first).first_word().start);
    }
    start
}

fn is_bracket(word: &Word) -> bool {
    word.subpos.starts_with("括弧")
}

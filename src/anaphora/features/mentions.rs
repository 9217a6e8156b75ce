//! What is known about a mention and an earlier one that it may refer back to.

use super::described::Described;
use super::pairs::{Pair, PairMaker, PairTrait};
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::phrase::BasePhrase;

#[rustfmt::skip]
const ANAPHORS: &[&str] = &[
    "それ", "これ", "あれ", "そこ", "ここ", "あそこ", "そちら", "こちら", "それら", "これら", "彼", "かれ", "彼女", "彼ら", "彼等", "かれら", "そいつ", "こいつ",
    "あいつ", "やつ", "奴", "同",
];

/// Whether the phrase stands for something without naming it, as 彼, それ and 同社 do.
pub fn is_anaphor(document: &Document, index: usize) -> bool {
    let phrase = &document.phrases[index];
    let first = phrase.first_word().text.as_str();
    let is_same_as_before = first.starts_with('同') && first.chars().count() == 2 && first.ends_with(SAME_KINDS);
    ANAPHORS.contains(&first) || is_same_as_before
}

/// What follows 同 in 同社 and the like, unlike in 同意.
const SAME_KINDS: &[char] =
    &['社', '氏', '市', '町', '村', '県', '校', '店', '局', '国', '法', '駅', '線', '誌', '紙', '省', '署', '作', '書'];

/// Whether the mention is 彼 and the candidate plainly a woman, or the reverse. The corpora have too few such pairs to
/// learn this from.
pub fn differ_in_gender(document: &Document, mention: usize, candidate: usize) -> bool {
    let [own, other] = [mention, candidate].map(|at| &document.phrases[at]);
    let is_pronoun = matches!(own.named_words(), [only] if matches!(only.text.as_str(), "彼" | "かれ" | "彼女"));
    is_pronoun && is_female(other).is_some_and(|other| Some(other) != is_female(own))
}

fn is_female(phrase: &BasePhrase) -> Option<bool> {
    let ends_with = |nouns: &[&str], names: &[char]| {
        let mut words = phrase.named_words().iter();
        words.any(|word| {
            nouns.iter().any(|noun| word.text.ends_with(noun)) || word.subpos == "人名" && word.text.ends_with(names)
        })
    };
    let female = [
        "女",
        "女性",
        "女王",
        "母",
        "母親",
        "母さん",
        "姉",
        "姉さん",
        "妹",
        "娘",
        "妻",
        "夫人",
        "嬢",
        "姫",
        "婦",
        "奥さん",
    ];
    let male = [
        "彼",
        "かれ",
        "男",
        "男性",
        "父",
        "父親",
        "父さん",
        "兄",
        "兄さん",
        "弟",
        "息子",
        "少年",
        "王子",
        "くん",
        "郎",
    ];
    // 金子 is a family name, and 孔子 was a man.
    match (ends_with(&female, &['子', '美', '恵', '香', '奈']), ends_with(&male, &['太', '雄', '夫', '介', '彦']))
    {
        (true, false) if !phrase.stem().text.starts_with(['金', '孔', '老', '孟']) => Some(true),
        (false, true) => Some(false),
        _ => None,
    }
}

/// The pair as it would be for a predicate, with the traits that only mentions have.
pub fn describe<'a>(maker: &mut PairMaker<'a>, text: &Described, mention: usize, filler: Filler) -> Pair<'a> {
    let mut pair = maker.describe(mention, filler);
    let (document, symbols) = (text.document, &text.symbols);
    pair.traits[PairTrait::Determiner as usize] = symbols.word(determiner(document, mention));
    if let Filler::Phrase(candidate) = filler {
        pair.traits[PairTrait::Spelling as usize] = symbols.word(spelling(text, mention, candidate));
        pair.traits[PairTrait::Surroundings as usize] = symbols.words(surroundings(text, mention, candidate));
        pair.traits[PairTrait::Scripts as usize] = symbols.words([mention, candidate].map(|at| script(document, at)));
        pair.traits[PairTrait::Alignment as usize] = symbols.words(alignment(text, mention, candidate));
    }
    pair
}

/// Whether the two have enough characters in common to be candidates however far apart they are.
pub fn are_spelled_alike(text: &Described, mention: usize, candidate: usize) -> bool {
    !matches!(spelling(text, mention, candidate), "" | "a character" | "last character")
}

fn spelling(text: &Described, mention: usize, candidate: usize) -> &'static str {
    let (own, other) = (&text.document.phrases[mention], &text.document.phrases[candidate]);
    let (own_name, other_name) = (text.name(mention), text.name(candidate));
    let (own_word, other_word) = (own.head_word().text.as_str(), other.head_word().text.as_str());
    let is_same_phrase =
        own.named_words().iter().map(|word| &word.text).eq(other.named_words().iter().map(|word| &word.text));
    if own_name == other_name {
        "same name"
    } else if is_same_phrase && other_name.ends_with(own_name) {
        "shortened"
    } else if is_same_phrase && own_name.ends_with(other_name) {
        "lengthened"
    } else if is_same_phrase {
        "same word in another compound"
    } else if own.stem().text == other.stem().text {
        "same stem"
    } else if own.head_word().lemma == other.head_word().lemma {
        "same suffix"
    } else if other_name.ends_with(own_word) || own_name.ends_with(other_word) {
        "same ending"
    } else if other_name.contains(own_name) || own_name.contains(other_name) {
        "contained"
    } else if own_word.chars().last() == other_word.chars().last() {
        "last character"
    } else if own_word.chars().any(|character| ('一'..='鿿').contains(&character) && other_name.contains(character)) {
        "a character"
    } else {
        ""
    }
}

fn script(document: &Document, index: usize) -> &'static str {
    match document.phrases[index].stem().text.chars().next() {
        Some('ぁ'..='ん') => "hiragana",
        Some('ァ'..='ヶ') => "katakana",
        Some('一'..='鿿') => "kanji",
        Some(first) if first.is_numeric() => "digits",
        _ => "letters",
    }
}

fn alignment(text: &Described, mention: usize, candidate: usize) -> [&'static str; 3] {
    let [own, other] = [mention, candidate].map(|phrase| text.document.bunsetsu_around(phrase));
    let [own_name, other_name] = [&own, &other].map(|phrases| text.name(phrases.end - 1));
    let wholes = match own_name == other_name {
        _ if own == other => "one compound",
        true => "equal compounds",
        false if own_name.contains(other_name) || other_name.contains(own_name) => "nested compounds",
        false => "",
    };
    let from_start = if mention - own.start == candidate - other.start { "as far from the start" } else { "" };
    [wholes, from_start, if own.end - mention == other.end - candidate { "as far from the end" } else { "" }]
}

/// What points the mention out: その, 同, a name before it in its compound, or a modifier.
fn determiner<'a>(document: &Document<'a>, mention: usize) -> &'a str {
    let phrase = &document.phrases[mention];
    if phrase.first_word().text.starts_with(['同', '本', '当']) && phrase.stem().subpos != "地名" {
        return "同";
    }
    let dependents = document.children(mention).iter().map(|&child| &document.phrases[child]);
    if let Some(pointer) = dependents.clone().find(|child| child.stem().pos == "指示詞") {
        return &pointer.stem().lemma;
    }
    match dependents.clone().next_back() {
        None => "bare",
        Some(child) if !child.ends_bunsetsu => "in a compound",
        Some(child) if child.particle == "の" => "after の",
        Some(_) => "modified",
    }
}

/// Whether the two are modified by the same word, whether they modify the same word, and whether the candidate is the
/// latest with the mention's word.
fn surroundings(text: &Described, mention: usize, candidate: usize) -> [&'static str; 3] {
    let document = text.document;
    let lemma = |phrase: Option<usize>| phrase.map(|phrase| &document.phrases[phrase].stem().lemma);
    let modifiers = [mention, candidate].map(|phrase| lemma(document.children(phrase).last().copied()));
    let compounds = [mention, candidate].map(|at| {
        let phrase = &document.phrases[at];
        lemma(phrase.head.filter(|_| !phrase.ends_bunsetsu))
    });
    let compared = |pair: [Option<_>; 2], names: [&'static str; 5]| match pair {
        [None, None] => names[0],
        [Some(_), None] => names[1],
        [None, Some(_)] => names[2],
        [own, other] if own == other => names[3],
        _ => names[4],
    };
    [
        compared(modifiers, ["", "newly modified", "no longer modified", "same modifier", "other modifier"]),
        compared(compounds, ["", "now a part", "was a part", "same compound", "other compound"]),
        if text.earlier_uses[mention] == Some(candidate) { "latest" } else { "" },
    ]
}

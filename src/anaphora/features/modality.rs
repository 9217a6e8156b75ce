//! The grammar that tells who a clause is about: its mood, its deference, and how the speaker knows what it says.
//!
//! These are only features. Training decides what each is worth.

use crate::anaphora::document::Document;
use crate::anaphora::phrase::BasePhrase;
use crate::syntax::Word;

/// How many characters of an utterance's end are looked at.
const CLOSING_LENGTH: usize = 12;

/// The first whose endings match names the mood. They are characters, not words, since parsers stumble on casual speech.
#[rustfmt::skip]
const MOODS: &[(&str, &[&str])] = &[
    ("offer", &["ましょうか", "ようか", "こうか", "ろうか", "おうか", "もうか", "そうか？"]),
    ("asking leave", &["もいいですか", "もいいか", "もいい？", "もいいかな", "もいいかい", "もいいでしょうか", "もよろしいですか", "もよろしいでしょうか", "もかまいませんか", "も構いませんか"]),
    ("request", &[
        "ください", "下さい", "ちょうだい", "くれ", "ごらん", "ないで", "くれますか", "くれませんか", "くれない？", "くれる？", "くれないか",
        "くださいませんか", "下さいませんか", "くださいませ", "願います", "おくれ",
    ]),
    ("command", &["なさい", "たまえ", "給え"]),
    ("invitation", &["ませんか", "ない？", "ないか", "ましょう"]),
    ("advice", &[
        "ほうがいい", "方がいい", "ほうがよい", "方がよい", "方が良い", "ほうがいいです", "方がいいです", "らどう", "らどうですか", "らどう？", "らどうだ",
        "といい", "といいです", "ばいい", "べきだ", "べきです", "はいけない", "はいけません", "ゃいけない", "はだめ", "ゃだめ", "もいい", "もいいです",
    ]),
    ("wondering", &["かな", "かしら", "だろうか", "っけ"]),
    ("question", &["か", "かい", "だい", "？"]),
    ("guess", &["でしょう", "でしょ", "だろう", "だろ", "じゃん", "かも", "かもしれない", "かもしれません", "違いない"]),
    ("trailing off", &["けど", "けども", "けれど", "けれども", "が", "ので", "んで", "から", "し", "のに"]),
];
const FINAL_PARTICLES: [&str; 7] = ["よね", "ね", "よ", "わ", "ぞ", "ぜ", "さ"];

#[rustfmt::skip]
const HONORIFIC: &[&str] = &[
    "いらっしゃる", "おっしゃる", "仰る", "仰しゃる", "なさる", "くださる", "下さる", "召し上がる", "召す", "ご覧", "御覧", "ごらん", "ご存じ", "ご存知",
    "御存じ", "おいで", "たまう", "給う",
];
#[rustfmt::skip]
const HUMBLE: &[&str] = &[
    "いたす", "致す", "申す", "申し上げる", "申しあげる", "参る", "まいる", "伺う", "うかがう", "拝見", "拝借", "拝読", "存じる", "存ずる", "存じ上げる",
    "いただく", "頂く", "頂戴", "差し上げる", "さしあげる", "承る", "承知", "おる",
];
/// Only whoever has these states can plainly report them.
#[rustfmt::skip]
const FEELINGS: &[&str] = &[
    "たい", "ほしい", "欲しい", "思う", "おもう", "感じる", "考える", "信じる", "願う", "祈る", "望む", "困る", "驚く", "びっくり", "がっかり", "疲れる",
    "うれしい", "嬉しい", "悲しい", "かなしい", "寂しい", "さびしい", "淋しい", "楽しい", "恥ずかしい", "悔しい", "怖い", "こわい", "羨ましい", "うらやましい",
    "懐かしい", "つらい", "苦しい", "痛い", "眠い", "ありがたい", "残念だ", "心配だ", "不安だ", "好きだ", "大好きだ", "嫌いだ", "嫌だ", "いやだ", "苦手だ",
    "楽しみだ", "つもり",
];
const HEARSAY: &[&str] = &["らしい", "ようだ", "みたいだ", "はず", "って"];
#[rustfmt::skip]
const QUESTION_WORDS: &[&str] =
    &["何", "なに", "なん", "誰", "だれ", "どこ", "いつ", "どう", "どうして", "なぜ", "どれ", "どの", "どんな", "どちら", "どっち", "いくら", "いかが"];

/// The phrase that ends what `index` is part of: a sentence, a quotation or a reported thought.
pub fn utterance_end(document: &Document, index: usize) -> usize {
    let ends = |&at: &usize| {
        let phrase = &document.phrases[at];
        let is_reported = phrase.inflects && matches!(phrase.particle, "と" | "って") && phrase.has_case_particle();
        let ends_quotation = phrase.head.is_some_and(|head| document.phrases[head].quotation != phrase.quotation);
        phrase.head.is_none() || phrase.ends_utterance() || is_reported || ends_quotation && phrase.quotation.is_some()
    };
    std::iter::once(index).chain(document.ancestors(index)).find(ends).unwrap_or(index)
}

/// The last characters up to the end of a phrase, without a quoting と, drawn-out vowels or marks other than ？.
pub fn closing(document: &Document, index: usize) -> String {
    let first = document.sentences[document.phrases[index].sentence].start;
    let words = document.phrases[first..=index].iter().rev().flat_map(|phrase| phrase.words.iter().rev());
    let said = words.skip_while(|word| word.subpos == "読点" || is_quoting(word));
    let characters = said.flat_map(|word| word.text.chars().rev());
    let kept =
        characters.filter(|&character| character.is_alphanumeric() && character != 'ー' || "？?".contains(character));
    let mut closing: Vec<char> = kept.take(CLOSING_LENGTH).map(|one| if one == '?' { '？' } else { one }).collect();
    // After か the mark adds nothing.
    if closing.starts_with(&['？', 'か']) {
        closing.remove(0);
    }
    closing.into_iter().rev().collect()
}

fn is_quoting(word: &Word) -> bool {
    word.lemma == "と" && word.subpos == "格助詞"
}

/// The mood of the utterance that `phrase` ends with these `closing` characters, and its final particle.
pub fn mood(phrase: &BasePhrase, closing: &str) -> [&'static str; 2] {
    let particle = FINAL_PARTICLES.into_iter().find(|particle| closing.ends_with(particle)).unwrap_or_default();
    let said = &closing[..closing.len() - particle.len()];
    let listed = MOODS.iter().find(|(_, endings)| endings.iter().any(|ending| said.ends_with(ending)));
    let form = phrase.form();
    let by_form = match form {
        _ if form.contains("命令") => "command",
        _ if form.contains("意志") => "invitation",
        "基本形" if said.ends_with('な') && phrase.stem().pos == "動詞" => "prohibition",
        "タ系連用テ形" if said.ends_with(['て', 'で']) => "て",
        _ if said.ends_with('な') || said.ends_with("なあ") => "musing",
        _ if said.ends_with('の') => "の",
        _ if form.contains("タ形") => "past",
        _ => "statement",
    };
    [listed.map_or(by_form, |(mood, _)| mood), particle]
}

/// Deference, giving and receiving, hearsay and inner feeling. `head` is the phrase that it depends on.
pub fn attitudes(phrase: &BasePhrase, head: Option<&BasePhrase>) -> [&'static str; 4] {
    let has = |lemmas: &[&str]| phrase.words.iter().any(|word| lemmas.contains(&word.lemma.as_str()));
    let is_prefixed = phrase.has_polite_prefix();
    let head_is = |lemmas: &[&str]| head.is_some_and(|head| lemmas.contains(&head.stem().lemma.as_str()));
    let deference = if has(HONORIFIC) {
        "honorific"
    } else if has(HUMBLE) || is_prefixed && phrase.has_function_word(&["する", "できる"]) {
        "humble"
    } else if is_prefixed {
        "honorific prefix"
    } else {
        ""
    };
    let favour = if has(&["くれる", "くださる", "下さる"]) {
        "towards the speaker"
    } else if has(&["あげる", "差し上げる", "もらう", "貰う", "いただく", "頂く"]) {
        "from the speaker's side"
    } else {
        ""
    };
    let evidence = match phrase.function_words().find(|word| word.lemma == "そうだ") {
        Some(word) if word.pos == "助動詞" => "hearsay",
        Some(_) => "appearance",
        None if phrase.has_function_word(&["がる", "たがる", "たがう"]) => "appearance",
        None if phrase.has_function_word(HEARSAY) || head_is(&["はず"]) => "hearsay",
        None => "",
    };
    [deference, favour, evidence, if has(FEELINGS) || head_is(&["つもり"]) { "inner feeling" } else { "" }]
}

pub fn is_question_word(phrase: &BasePhrase) -> bool {
    QUESTION_WORDS.contains(&phrase.stem().lemma.as_str()) && !phrase.has_function_word(&["も", "か", "でも"])
}

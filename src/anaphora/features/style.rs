//! The register of a text. It decides much: a shop's page leaves out its writer, an encyclopedia its subject.

use crate::anaphora::document::Document;
use crate::anaphora::person::Person;

const POLITE: &[&str] = &["ます", "です", "ください", "くださる", "下さる"];
const FIRST_PERSON: &[&str] =
    &["私", "わたし", "僕", "ぼく", "俺", "我々", "我が家", "当社", "弊社", "当店", "当院", "当", "管理人"];
const SECOND_PERSON: &[&str] = &["あなた", "貴方", "皆様", "皆さま", "皆さん", "みなさん", "客", "お客様"];

/// What one sentence shows.
#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    /// A parenthesis or a heading: no predicate ends it, and no full stop.
    pub is_aside: bool,
    /// How many sentences that are not asides come before it. An aside shares the number of its host.
    pub order: usize,
    pub is_polite: bool,
    pub is_chatty: bool,
    defines: bool,
    has_first_person: bool,
    has_second_person: bool,
    /// Outside any quotation, it says 私 or the like.
    shows_narrator: bool,
    /// Outside any quotation, it ends in the past tense.
    narrates: bool,
    has_quotation: bool,
}

pub fn of_sentences(document: &Document) -> Vec<Style> {
    let mut count = 0usize;
    let sentences = document.tree.sentences.iter().zip(&document.sentences);
    let styles = sentences.map(|(sentence, phrases)| {
        let last = &document.phrases[phrases.end - 1];
        let has = |lemmas: &[&str]| sentence.words.iter().any(|word| lemmas.contains(&word.lemma.as_str()));
        let is_aside = !last.inflects && !last.has_full_stop();
        count += usize::from(!is_aside);
        Style {
            is_aside,
            order: count.saturating_sub(1),
            is_polite: has(POLITE) || sentence.words.iter().any(|word| word.form.starts_with("デス列")),
            is_chatty: sentence.words.iter().any(|word| word.subpos == "終助詞" || word.pos == "感動詞"),
            defines: !is_aside && (last.form().starts_with("デアル列") || !last.inflects && last.is_noun()),
            has_first_person: has(FIRST_PERSON),
            has_second_person: has(SECOND_PERSON),
            shows_narrator: phrases
                .clone()
                .any(|at| document.pronouns[at] == Some(Person::Speaker) && document.phrases[at].quotation.is_none()),
            narrates: last.quotation.is_none() && last.words.iter().any(|word| word.form.ends_with("タ形")),
            has_quotation: document.phrases[phrases.clone()].iter().any(|phrase| phrase.quotation.is_some()),
        }
    });
    styles.collect()
}

/// Words for the register of the few sentences around one.
pub fn register_around(styles: &[Style], sentence: usize) -> [&'static str; 5] {
    let around = &styles[sentence.saturating_sub(4)..styles.len().min(sentence + 3)];
    let label = |word, least: usize, shows: fn(&Style) -> bool| {
        if around.iter().filter(|style| shows(style)).count() >= least { word } else { "" }
    };
    [
        label("polite", 1, |style| style.is_polite),
        label("chatty", 2, |style| style.is_chatty),
        label("defining", 1, |style| style.defines),
        label("first person", 1, |style| style.has_first_person),
        label("second person", 1, |style| style.has_second_person),
    ]
}

/// Words for how the text around a sentence is told. A story with no 私 outside its quotations has no writer in it.
pub fn narration_around(styles: &[Style], sentence: usize) -> [&'static str; 3] {
    let around = |reach: usize| &styles[sentence.saturating_sub(reach)..styles.len().min(sentence + reach)];
    let count = |reach: usize, shows: fn(&Style) -> bool| around(reach).iter().filter(|style| shows(style)).count();
    let narrator = match (count(3, |style| style.shows_narrator), count(24, |style| style.shows_narrator)) {
        (0, 0) => "no narrator",
        (0, _) => "narrator further off",
        _ => "narrator",
    };
    let is_story = 2 * count(8, |style| style.narrates || style.has_quotation) > around(8).len();
    let length = match styles.len() {
        1 => "one sentence",
        2..=6 => "short",
        _ => "long",
    };
    [narrator, if is_story { "story" } else { "" }, length]
}

pub fn turn(document: &Document, sentence: usize) -> &'static str {
    let speaker = |sentence: usize| document.tree.sentences[sentence].speaker.as_deref();
    match speaker(sentence) {
        None => "",
        Some(_) if sentence > 0 && speaker(sentence - 1) != speaker(sentence) => "new speaker",
        Some(_) => "same speaker",
    }
}

//! Base phrases by rule, for trees that come with bunsetsu only.

use super::tree::holder;
use super::{Phrase, Relation, Sentence, Word};

/// Divides each bunsetsu before each of its content words but the first. Each part depends on the next, and the last
/// on the last part of the bunsetsu's head.
pub(super) fn derive(sentence: &mut Sentence) {
    let mut phrases = Vec::new();
    let mut last_parts = Vec::new();
    for bunsetsu in &sentence.bunsetsu {
        let mut start = bunsetsu.words.start;
        let mut has_content = false;
        for index in bunsetsu.words.clone() {
            let word = &sentence.words[index];
            if has_content && begins_phrase(&sentence.words[index - 1], word) {
                phrases.push(Phrase { words: start..index, head: Some(phrases.len() + 1), relation: Relation::D });
                (start, has_content) = (index, false);
            }
            has_content |= is_content(word);
        }
        last_parts.push(phrases.len());
        phrases.push(Phrase { words: start..bunsetsu.words.end, head: None, relation: bunsetsu.relation });
    }
    for (bunsetsu, &last) in sentence.bunsetsu.iter().zip(&last_parts) {
        phrases[last].head = bunsetsu.head.map(|head| last_parts[head]);
    }
    sentence.phrases = phrases;
}

/// Gives each bunsetsu the head and relation of its last base phrase.
pub(super) fn lift_heads(phrases: &[Phrase], bunsetsu: &mut [Phrase]) {
    for index in 0..bunsetsu.len() {
        let last = &phrases[holder(phrases, bunsetsu[index].words.end - 1)];
        bunsetsu[index].head = last.head.map(|head| holder(bunsetsu, phrases[head].words.start));
        bunsetsu[index].relation = last.relation;
    }
}

pub(super) fn is_content(word: &Word) -> bool {
    !matches!(word.pos.as_str(), "特殊" | "判定詞" | "助動詞" | "助詞" | "接頭辞" | "接尾辞")
}

fn begins_phrase(previous: &Word, word: &Word) -> bool {
    match word.pos.as_str() {
        "接頭辞" => true,
        // でもある is one copula.
        "動詞" if word.lemma == "ある" => previous.pos != "助詞",
        "動詞" => !is_light_verb(previous, word),
        "名詞" if word.subpos == "数詞" => previous.subpos != "数詞",
        "名詞" => !(word.lemma == "の" || word.lemma == "ん"),
        _ => is_content(word),
    }
}

/// する and its like after a verbal noun, which form one predicate with it.
pub(super) fn is_light_verb(previous: &Word, word: &Word) -> bool {
    matches!(
        word.lemma.as_str(),
        "する" | "できる" | "出来る" | "いたす" | "致す" | "なさる" | "くださる" | "下さる" | "いただく" | "頂く"
    ) && previous.pos != "助詞"
}

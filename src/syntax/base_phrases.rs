//! Base phrases by rule, for trees that come with bunsetsu only, and how the heads of the two levels follow each other.

use super::tree::{check_heads, heads_of, holder};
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

/// KNP gives heads at both levels, and where they differ the base phrases' are the corrected ones. A tree that is handed
/// out must not differ, or [`lower_heads`] would take that for a caller's change.
pub(super) fn make_heads_agree(sentence: &mut Sentence) {
    let mut lifted = sentence.bunsetsu.clone();
    lift_heads(&sentence.phrases, &mut lifted);
    if check_heads(&heads_of(&lifted), |_| String::new()).is_ok() {
        sentence.bunsetsu = lifted;
    } else {
        derive(sentence);
    }
}

/// Makes the last base phrase of each bunsetsu follow the bunsetsu's head and relation. A bunsetsu that has been given
/// another head takes all its phrases along.
pub(super) fn lower_heads(Sentence { phrases, bunsetsu, .. }: &mut Sentence) {
    for one in bunsetsu.iter() {
        let (first, last) = (holder(phrases, one.words.start), holder(phrases, one.words.end - 1));
        phrases[last].relation = one.relation;
        if phrases[last].head.map(|head| holder(bunsetsu, phrases[head].words.start)) != one.head {
            for (index, inner) in (first..).zip(&mut phrases[first..last]) {
                inner.head = inner.head.filter(|head| (index..=last).contains(head)).or(Some(last));
            }
            phrases[last].head = one.head.map(|head| holder(phrases, bunsetsu[head].words.end - 1));
        }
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

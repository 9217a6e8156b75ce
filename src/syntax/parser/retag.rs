//! Corrections to the tagger, where it sees too little or the corpora have taught it badly.

use compact_str::CompactString;

use crate::syntax::Word;

pub fn correct(words: &mut [Word]) {
    for index in 1..words.len() {
        let (before, word, after) = (&words[..index], &words[index], &words[index + 1..]);
        let (pos, subpos) = match (word.pos.as_str(), word.lemma.as_str()) {
            ("接尾辞", "ない" | "無い") if ends_in_noun_topic(before) => ("形容詞", ""),
            ("接尾辞", "ある") if ends_in_noun_topic(before) => ("動詞", ""),
            ("接尾辞", "いる" | "いらっしゃる" | "くる" | "来る" | "いく" | "行く") if ends_in_ku_form(before) => {
                ("動詞", "")
            }
            // The corpora tag nearly half of these as 接続助詞.
            ("助詞", "か") if after.iter().all(|word| word.pos == "特殊") => ("助詞", "終助詞"),
            _ => continue,
        };
        (words[index].pos, words[index].subpos) = (CompactString::const_new(pos), CompactString::const_new(subpos));
    }
}

/// The tagger looks only one word back, so it cannot tell 用事はない, where ない is a predicate, from 高くはない.
fn ends_in_noun_topic(words: &[Word]) -> bool {
    let [.., host, particle] = words else { return false };
    let is_nominal = host.pos == "名詞" || host.subpos.starts_with("名詞") || host.lemma == "に" && host.pos == "助詞";
    is_nominal && matches!(particle.lemma.as_str(), "は" | "も")
}

/// As 早く, which takes なる and する as suffixes, but no verb of being or motion.
fn ends_in_ku_form(words: &[Word]) -> bool {
    words.last().is_some_and(|word| word.pos == "形容詞" && word.form == "基本連用形")
}

//! Grammatical person: whoever says a clause, whoever they say it to, or something else.

use super::phrase::BasePhrase;

/// Its number is the `person` of results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Person {
    Speaker = 1,
    Hearer = 2,
    Other = 3,
}

#[rustfmt::skip]
const SPEAKER: &[&str] = &[
    "私", "わたし", "わたくし", "あたし", "あたい", "ワタシ", "僕", "ぼく", "ボク", "俺", "おれ", "オレ", "己", "わし", "儂", "おら",
    "おいら", "小生", "拙者", "吾輩", "我輩", "我", "われ", "我々", "われわれ", "私ども", "当方", "当社", "弊社", "当店", "当院",
];
#[rustfmt::skip]
const HEARER: &[&str] = &[
    "あなた", "貴方", "貴女", "アナタ", "あんた", "君", "きみ", "キミ", "お前", "おまえ", "御前", "貴様", "きさま", "てめえ", "汝",
    "そなた", "諸君", "皆さん", "みなさん", "皆様", "皆さま", "みなさま", "お客様", "お客さま", "御社", "貴社",
];
const PLURALS: &[&str] = &["たち", "達", "ら", "等", "ども", "共", "方", "がた", "さん", "様", "自身"];

impl Person {
    /// What a personal pronoun stands for where it is said. `None` for any other phrase.
    pub fn of_pronoun(phrase: &BasePhrase) -> Option<Self> {
        // The parser may divide a pronoun, as お and 前, so its words are joined.
        let name: String = phrase.named_words().iter().map(|word| word.text.as_str()).collect();
        // Elsewhere 自分 is a reflexive.
        if name == "自分" && phrase.particle == "は" {
            return Some(Self::Speaker);
        }
        let singulars = PLURALS.iter().filter_map(|plural| name.strip_suffix(plural));
        singulars.chain([name.as_str()]).find_map(|pronoun| {
            let lists = [(SPEAKER, Self::Speaker), (HEARER, Self::Hearer)];
            lists.into_iter().find(|(list, _)| list.contains(&pronoun)).map(|(_, person)| person)
        })
    }
}

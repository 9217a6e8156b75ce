//! Reads EDICT, whose lines are `SPELLING [READING] /(TAGS) (1) gloss/gloss/(TAGS) (2) gloss/(P)/`.

use super::wordnet::{ADJECTIVE, NOUN, VERB};
use crate::lines::numbered_lines;
use crate::words::fold::fold;
use crate::{ErrorCode, Result};

/// Tags of spellings and senses that nobody would name an object with today.
const UNUSED: [&str; 11] = ["arch", "obs", "obsc", "sl", "m-sl", "vulg", "derog", "X", "ok", "oK", "yoji"];

pub struct Entry<'a> {
    pub spelling: &'a str,
    pub reading: Option<&'a str>,
    /// Marked `(P)`.
    pub is_common: bool,
    /// The tags of its first sense.
    pub tags: Vec<&'a str>,
    pub senses: Vec<Sense>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sense {
    pub part_of_speech: usize,
    /// Whether it takes する.
    pub is_verbal_noun: bool,
    pub is_computing: bool,
    /// Folded, without remarks and the "to" of a verb.
    pub glosses: Vec<String>,
}

/// The entries that have a sense as a noun, a verb or an adjective.
pub fn read(text: &str) -> Result<Vec<Entry<'_>>> {
    let mut entries = Vec::new();
    for (number, line) in numbered_lines(text).filter(|(_, line)| !line.is_empty()) {
        let invalid = || ErrorCode::InvalidLexicon.because(format!("EDICT, line {number}: expected `WORD /gloss/`"));
        let (head, body) = line.split_once(" /").ok_or_else(invalid)?;
        entries.extend(Some(read_entry(head, body)).filter(|entry| !entry.senses.is_empty()));
    }
    Ok(entries)
}

fn read_entry<'a>(head: &'a str, body: &'a str) -> Entry<'a> {
    let (spelling, reading) = match head.split_once(" [") {
        Some((spelling, reading)) => (spelling, reading.strip_suffix(']')),
        None => (head, None),
    };
    let mut entry =
        Entry { spelling, reading, is_common: body.ends_with("(P)/"), tags: Vec::new(), senses: Vec::new() };
    let mut is_wanted = false;
    for (index, field) in body.split('/').enumerate() {
        let (tags, gloss) = split_tags(field);
        if index == 0 || tags.iter().any(|tag| tag.parse::<u8>().is_ok()) {
            let is_used = !tags.iter().any(|tag| UNUSED.contains(tag));
            let part = tags.iter().find_map(|tag| part_of_speech(tag)).filter(|_| is_used);
            is_wanted = part.is_some();
            entry.senses.extend(part.map(|part_of_speech| Sense {
                part_of_speech,
                is_verbal_noun: tags.contains(&"vs"),
                is_computing: tags.contains(&"comp"),
                glosses: Vec::new(),
            }));
        }
        if index == 0 {
            entry.tags = tags;
        }
        if let Some(sense) = entry.senses.last_mut().filter(|_| is_wanted) {
            sense.glosses.extend(plain_gloss(gloss, sense.part_of_speech));
        }
    }
    entry.senses.retain(|sense| !sense.glosses.is_empty());
    if entry.tags.iter().any(|tag| matches!(*tag, "ok" | "oK")) {
        entry.senses.clear();
    }
    entry
}

fn split_tags(mut field: &str) -> (Vec<&str>, &str) {
    let mut tags = Vec::new();
    while let Some((group, rest)) = field.strip_prefix('(').and_then(|field| field.split_once(')')) {
        tags.extend(group.split(','));
        field = rest.trim_start();
    }
    (tags, field)
}

fn part_of_speech(tag: &str) -> Option<usize> {
    match tag {
        "n" | "vs" | "n-t" | "n-adv" => Some(NOUN),
        "adj-i" | "adj-na" | "adj-no" => Some(ADJECTIVE),
        _ if tag.starts_with("v1") || tag.starts_with("v5") => Some(VERB),
        _ => None,
    }
}

/// A gloss as a label would have it. One of over three words is a definition, not a name.
fn plain_gloss(gloss: &str, part_of_speech: usize) -> Option<String> {
    let gloss = gloss.split(" (").next()?;
    let gloss = fold(gloss.strip_prefix(if part_of_speech == VERB { "to " } else { "the " }).unwrap_or(gloss));
    let is_plain = gloss.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b' ');
    (is_plain && gloss.len() > 1 && gloss.split(' ').count() <= 3).then_some(gloss)
}

impl Entry<'_> {
    /// `lemma`, which is its spelling or reading, in the forms that come before ます, て and た, or in an adjective's.
    pub fn conjugations(&self, lemma: &str) -> Vec<String> {
        let class = self.tags.iter().find_map(|tag| match *tag {
            "v1" => Some(("る", ["", "て", "た"])),
            "v5u" => Some(("う", ["い", "って", "った"])),
            "v5k" => Some(("く", ["き", "いて", "いた"])),
            "v5k-s" => Some(("く", ["き", "って", "った"])),
            "v5g" => Some(("ぐ", ["ぎ", "いで", "いだ"])),
            "v5s" => Some(("す", ["し", "して", "した"])),
            "v5t" => Some(("つ", ["ち", "って", "った"])),
            "v5b" => Some(("ぶ", ["び", "んで", "んだ"])),
            "v5m" => Some(("む", ["み", "んで", "んだ"])),
            "v5r" => Some(("る", ["り", "って", "った"])),
            "adj-i" => Some(("い", ["く", "くて", "かった"])),
            _ => None,
        });
        let Some((stem, endings)) = class.and_then(|(last, endings)| Some((lemma.strip_suffix(last)?, endings))) else {
            return Vec::new();
        };
        endings.iter().map(|ending| [stem, ending].concat()).collect()
    }
}

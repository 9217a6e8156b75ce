//! Names in the place of 彼, それ, 同社 and その会社.

use serde::Serialize;

use super::names::{self, THIRD_PERSON};
use super::passage::Passage;
use crate::anaphora::Link;
use crate::syntax::word_list::is_listed;
use crate::{ErrorCode, Result};

/// The prefix of 同社, and the words that a parser may take whole.
const SAME: &str = "同 同社 同氏 同国 同省 同市 同校 同紙";
/// After これ or それ, these make an adverb of it.
const ADVERBIAL: &str = "まで から ほど だけ でも なり ゆえ";

/// A name in the place of a pronoun.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Replacement {
    /// Where the pronoun begins, in UTF-16 units of the tree's text.
    pub start: usize,
    /// Where it ends; exclusive.
    pub end: usize,
    /// What stands there instead.
    pub text: String,
    /// The index of its link.
    pub link: usize,
}

/// In the order of the text, and none overlaps another.
pub fn replace(passage: &Passage, links: &[Link], min_probability: f64) -> Result<Vec<Replacement>> {
    let mut replacements = Vec::new();
    for (index, link) in links.iter().enumerate() {
        let elsewhere =
            || ErrorCode::InvalidArgument.because(format!("options.pronouns[{index}]: it is not in this tree"));
        let mention = passage.phrase_of(&link.mention).ok_or_else(elsewhere)?;
        if link.probability >= min_probability {
            replacements.extend(replacement(passage, mention, link, index));
        }
    }
    // Of その and その会社, the longer stays.
    replacements.sort_by_key(|replacement| (replacement.start, std::cmp::Reverse(replacement.end)));
    replacements.dedup_by(|later, earlier| later.start < earlier.end);
    Ok(replacements)
}

fn replacement(passage: &Passage, mention: usize, link: &Link, index: usize) -> Option<Replacement> {
    let antecedent = passage.phrase_of(link.antecedent.as_ref()?)?;
    let first = pronoun_start(passage, mention)?;
    if passage.brackets.is_in_title(mention) || pronoun_start(passage, antecedent) == Some(antecedent) {
        return None;
    }
    let phrase = passage.phrase(mention);
    if phrase.stem().pos == "指示詞" && phrase.tail().first().is_some_and(|next| is_listed(ADVERBIAL, &next.text)) {
        return None;
    }
    let (start, end) = (passage.phrase(first).first_word().start, phrase.head_word().end);
    // Ruby or a cue's timestamps in the middle must not be lost.
    let words = passage.words(first, mention).filter(|word| word.start >= start && word.end <= end);
    let is_unbroken = words.map(|word| word.text.encode_utf16().count()).sum::<usize>() == end.checked_sub(start)?;
    let mut text = names::whole(passage, antecedent)?;
    let is_same_noun = first < mention && passage.document.name(mention).contains(&text);
    if phrase.stem().subpos == "連体詞形態指示詞" {
        text.push('の');
    }
    (is_unbroken && !is_same_noun).then_some(Replacement { start, end, text, link: index })
}

/// The first phrase of a mention that only points at its referent. `None` for one that names it.
fn pronoun_start(passage: &Passage, mention: usize) -> Option<usize> {
    let phrase = passage.phrase(mention);
    let first = passage.bunsetsu_start(mention);
    let is_pronoun = phrase.stem().pos == "指示詞" && phrase.stem().subpos != "副詞形態指示詞";
    if is_pronoun || names::is_one_of(phrase, THIRD_PERSON) {
        return Some(mention);
    }
    let opening = passage.phrase(first).first_word();
    if is_listed(SAME, &opening.text) {
        return Some(first);
    }
    let is_determiner = |before: &usize| {
        let determiner = passage.phrase(*before);
        let modifies_mention = determiner.head.is_some_and(|head| (first..=mention).contains(&head));
        modifies_mention && matches!(determiner.stem().text.as_str(), "この" | "その" | "あの")
    };
    passage.previous(first).filter(is_determiner)
}

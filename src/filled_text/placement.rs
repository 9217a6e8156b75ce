//! Where an omitted argument goes: a subject before its clause, and an object before its verb.

use super::brackets::OPENINGS;
use super::markup;
use super::names::is_one_of;
use super::passage::{Passage, has_comma, is_punctuation};
use crate::anaphora::{BasePhrase, Case};
use crate::syntax::Word;

/// Nouns that form one expression with the verb after their に, as in 手に入れる.
const IDIOM_NOUNS: &str = "手 気 口 目 耳 身 役 間";
/// Adverbs that tie a sentence to the one before.
const CONNECTIVES: &str = "また さらに 更に なお それで ただ";
/// Before a longer clause, a subject would be too far from its verb to be read with it.
const MAX_CLAUSE_PHRASES: usize = 40;

/// In UTF-16 units.
pub fn place(passage: &Passage, predicate: usize, case: Case) -> usize {
    let first = match case {
        Case::Ga | Case::Ga2 => clause_start(passage, predicate),
        Case::Wo | Case::Ni => verb_start(passage, predicate),
    };
    let words = passage.phrase(first).words;
    // It belongs inside a quotation that holds its predicate, and after a dash or a bullet, but before a quotation
    // that is only a part of its clause.
    let inside = passage.brackets.around(predicate).map_or(0, |bracket| bracket.start + 1);
    let is_quoted = passage.brackets.around(first).is_some();
    let opens_part = |word: &Word| is_quoted && word.start >= inside && word.text.starts_with(OPENINGS);
    let next = words.iter().find(|word| !is_punctuation(word) || opens_part(word));
    markup::place_before(passage, next.unwrap_or(&words[0]))
}

/// The first phrase of a predicate's own clause: its dependents back to a comma, a topic or another clause.
fn clause_start(passage: &Passage, predicate: usize) -> usize {
    let quotation = passage.brackets.around(predicate);
    let limit = quotation.map_or(passage.sentence_around(predicate).start, |bracket| bracket.first);
    let verb = passage.bunsetsu_start(predicate).max(limit);
    let mut start = verb;
    while start > limit {
        let phrase = passage.phrase(start - 1);
        // An object right before the clause stays with it, even if the parser gave it to a later verb.
        let head = phrase.head.map(|head| if phrase.particle == "を" { head.min(predicate) } else { head });
        let Some(head) = head.filter(|head| (start..=predicate).contains(head)) else { break };
        if head >= verb && stands_apart(phrase) {
            break;
        }
        // A quotation is never entered, however it was parsed.
        let part = passage.brackets.around(start - 1).filter(|bracket| bracket.last < predicate);
        start = passage.bunsetsu_start(part.map_or(start - 1, |bracket| bracket.first)).max(limit);
        if verb - start > MAX_CLAUSE_PHRASES {
            return verb;
        }
    }
    start
}

fn stands_apart(dependent: &BasePhrase) -> bool {
    let is_clause = dependent.words.iter().any(|word| matches!(word.pos.as_str(), "動詞" | "判定詞"));
    let is_adverb = dependent.form().contains("連用形") && dependent.particle.is_empty();
    let is_adjective_clause = dependent.inflects && !is_adverb;
    let opens_sentence =
        matches!(dependent.stem().pos.as_str(), "接続詞" | "感動詞") || is_one_of(dependent, CONNECTIVES);
    let is_closed = has_comma(dependent) || dependent.has_full_stop() || dependent.particle == "は";
    (is_clause || is_adjective_clause) && !is_purpose(dependent) || opens_sentence || is_closed
}

/// 買いに in 買いに来た, or 見ながら: a verb whose subject is that of the verb after it.
pub fn is_purpose(phrase: &BasePhrase) -> bool {
    let follows_stem = phrase.form() == "基本連用形" && phrase.particle == "に";
    follows_stem && phrase.stem().pos == "動詞" || phrase.has_function_word(&["ながら", "つつ"])
}

/// The first phrase of the verb, with a complement that cannot be parted from it: 大切にする, 手に入れる.
fn verb_start(passage: &Passage, predicate: usize) -> usize {
    let start = passage.bunsetsu_start(predicate);
    let Some(before) = passage.previous(start) else { return start };
    let complement = passage.phrase(before);
    let is_light = matches!(passage.phrase(predicate).stem().lemma.as_str(), "する" | "なる");
    let is_idiom = complement.particle == "に" && is_one_of(complement, IDIOM_NOUNS);
    let is_bare = complement.particle.is_empty() && !complement.is_noun() && complement.stem().pos != "動詞";
    let is_bound = is_idiom || is_light && (is_bare || matches!(complement.particle, "に" | "と"));
    let is_alone = passage.document.children(passage.bunsetsu_start(before)).is_empty();
    let is_beside = passage.brackets.voice(before) == passage.brackets.voice(predicate) && !has_comma(complement);
    if complement.head == Some(predicate) && is_bound && is_alone && is_beside {
        passage.bunsetsu_start(before)
    } else {
        start
    }
}

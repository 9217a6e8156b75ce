//! Finds the noun phrases of an utterance that could refer to objects.

use std::ops::Range;

use super::senses::{Mark, Sense};
use super::token::Token;
use crate::reference::graph::{Axis, Concept, Deixis, Node, Relation};

/// How many fillers and pauses are looked past.
const LOOKAROUND: usize = 32;

/// Ranges of tokens, in order.
pub fn noun_phrases(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut phrases = Vec::new();
    let (mut start, mut awaits_destination) = (0, false);
    for end in (0..tokens.len()).filter(|&at| ends_phrase(tokens, at)).chain([tokens.len()]) {
        let boundary = tokens.get(end);
        let reaches_destination = boundary.is_some_and(|token| token.is(Mark::Dative));
        // In "put the triangle next to the square", the last relation is the verb's, not the triangle's.
        if awaits_destination
            && !reaches_destination
            && let Some(at) = destination(&tokens[start..end]).map(|at| start + at)
        {
            phrases.extend(trimmed(tokens, start..at));
            start = at + 1;
        }
        phrases.extend(trimmed(tokens, start..end));
        start = end + 1;
        awaits_destination = boundary.is_some_and(|token| token.is(Mark::Put) && !token.head_final);
    }
    phrases
}

fn names(token: &Token) -> bool {
    token
        .concept()
        .is_some_and(|concept| concept.is_head() || matches!(concept, Concept::Demonstrative(_) | Concept::Another))
}

/// The last relation after a noun, or else the last place.
fn destination(tokens: &[Token]) -> Option<usize> {
    let after_noun = || (tokens.iter().position(names).map_or(tokens.len(), |noun| noun + 1)..tokens.len()).rev();
    let is_place = |token: &Token| {
        matches!(token.sense, Some(Sense::Direction(_)))
            || matches!(token.concept(), Some(Concept::Toward(Axis::Centrality(_))))
    };
    after_noun()
        .find(|&at| matches!(tokens[at].sense, Some(Sense::Relation(_) | Sense::Mark(Mark::In))))
        .or_else(|| after_noun().find(|&at| is_place(&tokens[at])))
}

fn ends_phrase(tokens: &[Token], at: usize) -> bool {
    let counts = |token: &&Token| !token.is(Mark::Ignore) && !token.is(Mark::Pause);
    let previous = tokens[..at].iter().rev().take(LOOKAROUND).find(counts);
    let mut following = tokens[at + 1..].iter().take(LOOKAROUND).filter(counts);
    let next = following.next();
    let repairs = [previous, next].iter().flatten().any(|token| token.is(Mark::Repair));
    match &tokens[at].sense {
        Some(Sense::Mark(Mark::Verb | Mark::Put | Mark::Stop)) => true,
        Some(Sense::Mark(Mark::Repair)) => previous.and_then(Token::concept).is_some_and(Concept::is_number),
        Some(Sense::Mark(Mark::Pause)) => {
            !repairs && previous.is_some_and(|token| names(token) || token.is(Mark::Counter))
        }
        None => {
            previous.is_some_and(|token| names(token) && !matches!(token.concept(), Some(Concept::Demonstrative(_))))
        }
        // 正方形に[くっついてる] and 右に[ある] go on to a noun; それを[右に] does not.
        Some(Sense::Mark(Mark::Accusative | Mark::Dative | Mark::Particle | Mark::With)) => {
            let governs = |token: &Token| {
                let is_verbal = matches!(
                    token.sense,
                    Some(Sense::Relation(Relation::Touching | Relation::Near | Relation::Inside))
                );
                token.is(Mark::Facing) || token.is(Mark::Link) || (is_verbal && tokens[at].is(Mark::Dative))
            };
            let graded =
                previous.is_some_and(|token| token.is(Mark::Nth) || matches!(token.concept(), Some(Concept::Most(_))));
            let next = if next.is_some_and(|token| token.is(Mark::Most)) { following.next() } else { next };
            !(tokens[at].head_final && (graded || next.is_some_and(governs)))
        }
        // A pronoun takes no relation: "is it left of the square".
        Some(Sense::Relation(_)) if !tokens[at].head_final => {
            previous.is_some_and(|token| matches!(token.concept(), Some(Concept::Demonstrative(_))))
        }
        _ => false,
    }
}

/// The range without loose words at either end, if it names something. 正方形の隣 refers to 正方形.
fn trimmed(tokens: &[Token], range: Range<usize>) -> Option<Range<usize>> {
    let opens = |token: &Token| match &token.sense {
        Some(Sense::Mark(mark)) => matches!(mark, Mark::Article | Mark::Most),
        Some(Sense::Relation(_)) => token.head_final,
        sense => sense.is_some(),
    };
    let closes = |token: &Token| match &token.sense {
        Some(Sense::Mark(mark)) => matches!(mark, Mark::Counter | Mark::Row | Mark::Column | Mark::Currency),
        Some(Sense::Concepts(_)) if token.head_final => names(token) || token.concept().is_some_and(Concept::is_number),
        Some(Sense::Concepts(_) | Sense::Number(_)) => true,
        Some(Sense::Direction(_)) => !token.head_final,
        _ => false,
    };
    let start = range.clone().find(|&at| opens(&tokens[at]))?;
    let end = (start..range.end).rfind(|&at| closes(&tokens[at]))? + 1;
    tokens[start..end].iter().any(names).then_some(start..end)
}

/// The REX-J attribute tags that the words suggest.
pub fn tags(node: &Node) -> Vec<String> {
    let is_bare = |node: &Node| node.words.iter().filter(|word| !word.text.is_empty()).count() == 1;
    let mut tags: Vec<&str> = Vec::new();
    for concept in node.concepts() {
        let tag = match concept {
            Concept::Demonstrative(deixis) if *deixis == Deixis::It || is_bare(node) => "dpr",
            Concept::Demonstrative(_) => "dad",
            Concept::Size(_) | Concept::Toward(Axis::Size(_)) | Concept::Most(Axis::Size(_)) => "siz",
            Concept::Shape(_) => "typ",
            Concept::Facing(_) => "dir",
            Concept::Toward(Axis::Direction(_))
            | Concept::Most(Axis::Direction(_))
            | Concept::Nth(Axis::Direction(_), _) => "prj",
            Concept::Related(Relation::Direction(_) | Relation::Upon, _) => "prj",
            Concept::Related(
                Relation::NextTo | Relation::Touching | Relation::Near | Relation::Far | Relation::Between,
                _,
            ) => "tpl",
            Concept::Related(Relation::SameSize | Relation::SameShape | Relation::SameColour, _) => "sim",
            Concept::Done(_) | Concept::Held => "act",
            Concept::Another | Concept::Rest => "cmp",
            _ => continue,
        };
        tags.extend((!tags.contains(&tag)).then_some(tag));
    }
    tags.into_iter().map(Into::into).collect()
}

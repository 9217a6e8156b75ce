//! English verbs whose halves have the object between them.

use super::token::Token;
use crate::understand::lexicon::kind::Kind;
use crate::understand::lexicon::vocabulary::Vocabulary;
use crate::words::fold::Letter;

/// The second half of a word such as `turn * over` is looked for within this many tokens.
const FURTHEST_HALF: usize = 32;

/// "Turn the red one over" has the word `turn * over`. Its first half takes the meaning, and its second is dropped.
pub fn join_halves(letters: &[Letter], tokens: &mut [Token], vocabulary: &Vocabulary) {
    let from = |token: &Token| &letters[letters.partition_point(|letter| letter.bytes.start < token.bytes.start)..];
    // How many tokens end exactly where so many letters do.
    let covered = |tokens: &[Token], length: usize| {
        let end = from(&tokens[0]).get(length - 1)?.bytes.end;
        Some(tokens.iter().take_while(|token| token.bytes.end <= end).position(|token| token.bytes.end == end)? + 1)
    };
    for at in 0..tokens.len() {
        let firsts = vocabulary.split.prefixes(from(&tokens[at]));
        let Some((count, halves)) =
            firsts.filter_map(|(length, halves)| Some((covered(&tokens[at..], length)?, halves))).last()
        else {
            continue;
        };
        let is_in_clause = |&next: &usize| !matches!(tokens[next].kind, Kind::Break | Kind::Pause | Kind::So);
        let found = (at + count..tokens.len()).take(FURTHEST_HALF).take_while(is_in_clause).map(|next| {
            let second = halves.iter().filter_map(|(second, entry)| {
                let length = second.chars().count();
                let spelt = from(&tokens[next]).iter().take(length).map(|letter| letter.folded);
                // The "out" of "take it out of the cart" may be part of a value too, which then stays.
                let is_shared = tokens[next].kind == Kind::Value
                    && from(&tokens[next]).get(length).is_some_and(|letter| letter.folded == ' ');
                let count = covered(&tokens[next..], length).or(is_shared.then_some(0));
                Some((count.filter(|_| spelt.eq(second.chars()))?, entry))
            });
            (next, second.max_by_key(|(length, _)| *length))
        });
        // A further verb has its own second half.
        let mut found = found.take_while(|(next, second)| second.is_some() || !begins_clause(tokens, *next));
        let Some((next, Some((length, entry)))) = found.find(|(_, second)| second.is_some()) else { continue };
        // In "turn it over the square", the word is a preposition.
        let following = tokens[next + length..].iter().take(2).find(|token| token.kind != Kind::Filler);
        let takes_name = matches!(tokens[next].kind, Kind::Over | Kind::At | Kind::In | Kind::Relation) && length == 1;
        if takes_name && following.is_some_and(|token| matches!(token.kind, Kind::Article | Kind::Name | Kind::Pronoun))
        {
            continue;
        }
        let word = Token::of_entry(entry, tokens[at].bytes.start..tokens[at + count - 1].bytes.end);
        for index in (at..at + count).chain(next..next + length) {
            tokens[index] = Token::plain(Kind::Filler, tokens[index].bytes.clone());
        }
        tokens[at] = word;
    }
}

fn begins_clause(tokens: &[Token], at: usize) -> bool {
    let before = tokens[..at].iter().rev().take(2).find(|token| token.kind != Kind::Filler);
    tokens[at].kind == Kind::Verb && before.is_some_and(|token| matches!(token.kind, Kind::And | Kind::Or))
}

//! From the pieces of an utterance to its words: quotations, labels, words in two halves, and what stays unknown.

use std::ops::Range;

use super::halves::join_halves;
use super::moods::mark_copulas;
use super::segment::segment;
use super::token::Token;
use crate::Result;
use crate::understand::lexicon::action::OBJECT;
use crate::understand::lexicon::kind::{Class, Kind};
use crate::understand::slots::{Mood, Repeat, Verb};
use crate::understand::speech::Speech;
use crate::words::fold::{Letter, Script, letters};

/// A quotation is looked for within this many tokens.
const LONGEST_QUOTATION: usize = 64;
const QUOTES: [(&str, &str); 4] = [("「", "」"), ("『", "』"), ("“", "”"), ("\"", "\"")];

pub struct Words {
    pub tokens: Vec<Token>,
    pub is_japanese: bool,
    /// The bytes of each unknown word, in order.
    pub unknown: Vec<Range<usize>>,
}

pub fn words(speech: &Speech) -> Result<Words> {
    let (text, vocabulary) = (speech.text, &*speech.actions.vocabulary);
    let letters = letters(text);
    let is_japanese = is_japanese(&letters);
    let mut tokens = join_quotations(text, segment(text, &letters, vocabulary));
    if is_japanese && tokens.iter().any(is_open) {
        tokens = join_labels(tokens, &speech.expressions()?);
    }
    tokens = join_fragments(text, tokens);
    join_halves(&letters, &mut tokens, vocabulary);
    if is_japanese {
        mark_final_deeds(&mut tokens);
    } else {
        mark_copulas(&mut tokens);
    }
    mark_keywords_as_objects(&mut tokens, speech, is_japanese);
    let mut unknown = Vec::new();
    for token in &mut tokens {
        let written = &text[token.bytes.clone()];
        if token.kind == Kind::Open {
            token.kind = if speech.knows(written)? { Kind::Name } else { Kind::Unknown };
            token.class = Class::Noun;
        } else if is_foreign(token, written, is_japanese) {
            *token = Token::plain(Kind::Name, token.bytes.clone());
        }
        if token.kind == Kind::Unknown || token.slots.verb == Some(Verb::Undeclared) {
            unknown.push(token.bytes.clone());
        }
    }
    Ok(Words { tokens, is_japanese, unknown })
}

/// Either language may have a label in the other's script, but only Japanese has hiragana.
fn is_japanese(letters: &[Letter]) -> bool {
    let has = |script| letters.iter().any(|letter| letter.script == script);
    let begins_in_english = letters.iter().find(|letter| letter.script != Script::Other);
    let begins_in_english = begins_in_english.is_some_and(|first| first.script == Script::Alphabet);
    has(Script::Hiragana) || (!begins_in_english && (has(Script::Kanji) || has(Script::Katakana)))
}

/// Whether it is a word of the other language's grammar, as in 「Backボタン」.
fn is_foreign(token: &Token, written: &str, is_japanese: bool) -> bool {
    let is_shared = matches!(token.kind, Kind::Unit | Kind::Verb | Kind::Yes | Kind::No | Kind::Filler | Kind::Name);
    is_japanese && !is_shared && written.chars().all(|letter| letter.is_ascii_alphabetic() || letter == ' ')
}

fn is_open(token: &Token) -> bool {
    token.kind == Kind::Open || token.slots.verb == Some(Verb::Undeclared)
}

/// The resolver's 動かした describes a noun. With none after it, it is a verb.
fn mark_final_deeds(tokens: &mut [Token]) {
    let mut next = Kind::Break;
    for token in tokens.iter_mut().rev().filter(|token| token.kind != Kind::Filler) {
        if token.class == Class::Deed && next == Kind::Break {
            (token.kind, token.slots.verb, token.slots.mood) = (Kind::Verb, Some(Verb::Undeclared), Mood::Report);
        }
        next = token.kind;
    }
}

/// In "click OK" and 「サイズを押して」, a word of instructions stands where only a label can.
fn mark_keywords_as_objects(tokens: &mut [Token], speech: &Speech, is_japanese: bool) {
    let written = |token: &Token| &speech.text[token.bytes.clone()];
    let words: Vec<usize> = (0..tokens.len())
        .filter(|&at| written(&tokens[at]).contains(char::is_alphanumeric) || tokens[at].kind != Kind::Filler)
        .collect();
    for (index, &at) in words.iter().enumerate() {
        let (previous, token) = (index.checked_sub(1).map(|index| &tokens[words[index]]), &tokens[at]);
        let next = words.get(index + 1).map_or(Kind::Break, |&next| tokens[next].kind);
        let is_object = if is_japanese {
            let is_first = previous.is_none_or(|word| matches!(word.kind, Kind::Break | Kind::Pause | Kind::Verb));
            let is_keyword = matches!(token.kind, Kind::Yes | Kind::No | Kind::Keep | Kind::Repeat | Kind::Filler);
            is_first && is_keyword && next == Kind::Object
        } else {
            let action = previous.and_then(|verb| speech.actions.of(&verb.slots));
            let is_adverb = token.kind == Kind::Filler || token.slots.repeat >= Some(Repeat::Again);
            let is_name = matches!(
                token.kind,
                Kind::Name | Kind::Pronoun | Kind::Open | Kind::Unknown | Kind::Verb | Kind::Dont | Kind::Not
            );
            let first = written(token).chars().next().filter(|letter| letter.is_alphabetic());
            let is_keyword = !is_name && first.is_some_and(|letter| !is_adverb || letter.is_uppercase());
            let is_last = matches!(next, Kind::Break | Kind::Pause | Kind::And);
            action.is_some_and(|action| action.requires(OBJECT) && !action.has_details()) && is_keyword && is_last
        };
        if is_object {
            tokens[at] = Token::plain(Kind::Open, token.bytes.clone());
        }
    }
}

/// What is in quotation marks is a name, unless it is the whole utterance.
fn join_quotations(text: &str, tokens: Vec<Token>) -> Vec<Token> {
    let written = |token: &Token| &text[token.bytes.clone()];
    let (mut joined, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let closer = QUOTES.iter().find(|(opener, _)| *opener == written(&tokens[at])).map(|(_, closer)| *closer);
        let inner = tokens[at + 1..].iter().take(LONGEST_QUOTATION);
        let length = closer.and_then(|closer| inner.map(written).position(|word| word == closer));
        match length.map(|inner| inner + 2).filter(|&length| length > 2 && length < tokens.len()) {
            Some(length) => {
                joined.push(Token::joining(&tokens[at..at + length], Kind::Name));
                at += length;
            }
            None => {
                joined.push(tokens[at].clone());
                at += 1;
            }
        }
    }
    joined
}

/// Only the resolver knows where a label of the scene ends: 上着 is not "up" and 着, and にんじん begins with no particle.
fn join_labels(tokens: Vec<Token>, labels: &[Range<usize>]) -> Vec<Token> {
    let (mut joined, mut rest) = (Vec::new(), &tokens[..]);
    for label in labels {
        let [start, end] = [
            rest.partition_point(|token| token.bytes.start < label.start),
            rest.partition_point(|token| token.bytes.end <= label.end),
        ];
        let is_order = |token: &Token| token.slots.action().is_some() || token.slots.mood > Mood::Report;
        // The resolver does not know the lexicon's verbs and places, and may have read on through them.
        let is_outside = |token: &Token| {
            matches!(token.kind, Kind::Object | Kind::From | Kind::Place | Kind::Value)
                || (is_order(token) && token.class != Class::Bare)
        };
        let start = (start..end).rfind(|&at| is_outside(&rest[at])).map_or(start, |at| at + 1);
        let within = rest.get(start..end).unwrap_or_default();
        // 「カートに追加」 may be the label of a button, and yet an order.
        if within.iter().any(is_open) && !within.last().is_some_and(is_order) {
            joined.extend_from_slice(&rest[..start]);
            joined.push(Token { class: Class::Noun, ..Token::joining(within, Kind::Name) });
            rest = &rest[end..];
        }
    }
    joined.extend_from_slice(rest);
    joined
}

/// A known letter or two within a run of unknown ones is a piece of the unknown word: the 右 of 右翼, the な of ばなな.
fn join_fragments(text: &str, tokens: Vec<Token>) -> Vec<Token> {
    let script_of = |token: &Token| {
        let letters = letters(&text[token.bytes.clone()]);
        (letters.len(), letters.first().map(|letter| letter.script), letters.last().map(|letter| letter.script))
    };
    let mut joined: Vec<Token> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let (length, script, _) = script_of(token);
        let touches = |other: Option<&Token>, is_before: bool| {
            let Some(other) = other.filter(|other| is_open(other)) else { return false };
            let (_, first, last) = script_of(other);
            (if is_before { last } else { first }) == script
        };
        let (before, after) =
            (touches(at.checked_sub(1).map(|at| &tokens[at]), true), touches(tokens.get(at + 1), false));
        let follows_word =
            joined.last().is_some_and(|last| !matches!(last.kind, Kind::Object | Kind::Pause | Kind::Break));
        let is_particle = matches!(token.kind, Kind::To | Kind::Topic | Kind::Link | Kind::With | Kind::By | Kind::Too);
        let is_fragment = match script {
            Some(Script::Kanji) => length == 1 && (before || after) && token.class != Class::Colour,
            // The した of 映した is no side.
            Some(Script::Hiragana) if token.kind == Kind::Side && at > 0 && tokens[at - 1].kind == Kind::Open => {
                length <= 2
            }
            Some(Script::Hiragana) if is_particle => length == 1 && after && (before || !follows_word),
            Some(Script::Hiragana) => {
                length <= 2 && (before || after) && !matches!(token.kind, Kind::Object | Kind::Verb)
            }
            _ => false,
        };
        let token =
            if is_fragment && !is_open(token) { Token::plain(Kind::Open, token.bytes.clone()) } else { token.clone() };
        match joined.last_mut() {
            Some(last) if last.kind == Kind::Open && is_open(&token) && last.bytes.end == token.bytes.start => {
                *last = Token { bytes: last.bytes.start..token.bytes.end, ..token };
            }
            _ => joined.push(token),
        }
    }
    joined
}

//! Tells a plain request from what may only state, wonder or ask, by the verb's endings and the words after them.

use std::ops::Range;

use crate::understand::grammar::token::Token;
use crate::understand::lexicon::kind::{Class, Force, Kind};
use crate::understand::slots::{Against, Mood, Verb};

/// The letters that a verb's stem before ます can end in.
const STEM_ENDS: &str = "いきぎしちにびみりえけげせてねべめれ";

/// The word that a clause ends in, with what is around it.
struct Predicate<'a> {
    /// The words of its clause before it.
    before: &'a [Token],
    word: &'a Token,
    /// The fillers that follow it.
    tail: &'a [Token],
    /// Nothing else follows it before a pause or a break.
    is_last: bool,
    is_asked: bool,
    /// The speaker has said no or sorry.
    is_correction: bool,
}

/// The bytes of what is not plainly a request, in order. `tokens` still have their fillers.
/// A predicate speaks for its sentence up to it: in 「回して消そうかな」 neither is asked for.
pub fn tentative_stretches(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut stretches, mut is_correction) = (Vec::<Range<usize>>::new(), false);
    let (mut sentence_start, mut clause_start, mut has_verb) = (0, 0, false);
    for (at, word) in tokens.iter().enumerate().filter(|(_, token)| token.kind != Kind::Filler) {
        is_correction |= matches!(word.kind, Kind::No | Kind::Sorry);
        let rest = &tokens[at + 1..];
        let (tail, rest) = rest.split_at(rest.iter().take_while(|token| token.kind == Kind::Filler).count());
        let next = rest.first().map_or(Kind::Break, |token| token.kind);
        let is_asked = tail.iter().any(|token| token.class == Class::Asking)
            || rest.first().is_some_and(|token| token.is_question_mark(text));
        let is_last = matches!(next, Kind::Pause | Kind::Break);
        let predicate = Predicate { before: &tokens[clause_start..at], word, tail, is_last, is_asked, is_correction };
        let is_tentative = match word.kind {
            Kind::Break | Kind::Pause => false,
            Kind::Verb if word.slots.mood == Mood::Report => has_verb && next == Kind::Break,
            Kind::Verb => word.slots.mood == Mood::Order && predicate.is_tentative_verb(text),
            _ => is_last && predicate.is_tentative_without_verb(text),
        };
        if is_tentative {
            stretches.pop_if(|earlier| earlier.start == tokens[sentence_start].bytes.start);
            stretches.push(tokens[sentence_start].bytes.start..word.bytes.end);
        }
        has_verb |= word.kind == Kind::Verb;
        if matches!(word.kind, Kind::Verb | Kind::Pause | Kind::Break) {
            clause_start = at + 1;
        }
        if word.kind == Kind::Break && word.class != Class::Then {
            (sentence_start, has_verb) = (at + 1, false);
        }
    }
    stretches
}

impl Predicate<'_> {
    fn is_tentative_verb(&self, text: &str) -> bool {
        let verb = self.word;
        let is_action = matches!(verb.slots.verb, Some(Verb::Action(_) | Verb::Light));
        if !is_action || verb.is_always_request() || verb.slots.against == Some(Against::TooMuch) {
            return false;
        }
        let is_hedged = self.is_hedged_by(self.tail);
        match verb.force {
            Force::Request => is_hedged,
            Force::Wish => is_hedged || self.is_asked,
            // Without an ending, 消せ is an order.
            Force::Able => is_hedged || self.is_asked == (verb.class == Class::Bare),
            Force::Regret => !self.is_correction,
            Force::Tentative => true,
            Force::Unmarked if self.is_casual_order(text) => is_hedged || self.is_asked,
            Force::Unmarked => {
                // 「赤は右回転」 is a terse order, but 「赤は回る」 tells what happens.
                let is_noun = !text[verb.bytes.clone()].ends_with(|letter| ('ぁ'..='ゖ').contains(&letter));
                let has_subject = self.has_topic() && !is_noun;
                is_hedged || self.is_asked || self.has_final_word(text) || has_subject || self.is_hedged_by(self.before)
            }
        }
    }

    /// 「もう少し左かな」 is an order, but 「赤は青の左です」 tells where it is.
    fn is_tentative_without_verb(&self, text: &str) -> bool {
        let is_complaint = self.before.iter().chain([self.word]).any(|token| token.slots.against.is_some());
        let is_past = self.tail.iter().any(|token| token.force == Force::Regret) && !self.is_correction;
        let is_remark = matches!(self.word.kind, Kind::Yes | Kind::No | Kind::Any | Kind::Instead | Kind::Keep);
        // Without です or だ, 「赤は右ね」 is still an order.
        let is_wish = self.tail.first().is_some_and(|token| token.force == Force::Wish);
        let is_statement = self.has_topic() && self.has_final_word(text) && !is_wish;
        !is_complaint && !is_remark && (self.is_asked || is_past || is_statement)
    }

    /// 「消しな」 is short for 「消しなさい」. 「消しますな」 is not.
    fn is_casual_order(&self, text: &str) -> bool {
        let is_stem = text[self.word.bytes.clone()].ends_with(|letter| STEM_ENDS.contains(letter));
        is_stem && self.tail.first().is_some_and(|token| &text[token.bytes.clone()] == "な")
    }

    fn is_hedged_by(&self, tokens: &[Token]) -> bool {
        let hedges =
            |token: &Token| token.force == Force::Tentative || (token.force == Force::Regret && !self.is_correction);
        tokens.iter().any(|token| token.kind == Kind::Filler && hedges(token))
    }

    fn has_topic(&self) -> bool {
        self.before.iter().any(|token| token.kind == Kind::Topic)
    }

    /// Whether the clause ends in a word such as ね or です, with no "please".
    fn has_final_word(&self, text: &str) -> bool {
        let is_word = |token: &Token| text[token.bytes.clone()].contains(char::is_alphabetic);
        self.is_last && self.tail.iter().any(is_word) && !self.tail.iter().any(|token| token.force == Force::Request)
    }
}

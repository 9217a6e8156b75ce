//! A word of an instruction, or several that the rules have joined.

use std::ops::Range;

use crate::understand::lexicon::kind::{Class, Force, Kind};
use crate::understand::lexicon::meaning::Meaning;
use crate::understand::lexicon::vocabulary::Entry;
use crate::understand::slots::Slots;

/// A longer list is read as a whole, at the time of its first word.
const MOST_MEMBERS: usize = 16;

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    pub class: Class,
    pub force: Force,
    pub slots: Slots,
    pub bytes: Range<usize>,
    /// Of a name: some word of it is like "other".
    pub is_other: bool,
    /// Of a name: it is just "the one", which needs more words to say which.
    pub is_vague: bool,
    /// Of a name such as "two mugs": its number, and the bytes of the rest.
    pub count: Option<(f64, Range<usize>)>,
    /// None of its words is known, but for an article.
    pub is_unknown: bool,
    /// Of a name that is a list: the bytes of each member.
    pub members: Vec<Range<usize>>,
}

impl Token {
    pub fn new(meaning: &Meaning, bytes: Range<usize>) -> Self {
        let Meaning { kind, class, force, slots } = meaning.clone();
        Self {
            kind,
            class,
            force,
            slots,
            bytes,
            is_other: class == Class::Other || kind == Kind::Another,
            is_vague: false,
            count: None,
            is_unknown: false,
            members: Vec::new(),
        }
    }

    /// The word of an entry, in the form that the entry is for.
    pub fn of_entry(Entry { meaning, form, .. }: &Entry, bytes: Range<usize>) -> Self {
        let mut token = Self::new(meaning, bytes);
        token.slots.mood = token.slots.mood.max(form.mood());
        token.force = form.force().unwrap_or(token.force);
        token
    }

    /// Whether it is a verb that its lexicon declares a request, whatever is said around it.
    pub fn is_always_request(&self) -> bool {
        self.force == Force::Request && self.class == Class::Bare
    }

    pub fn is_question_mark(&self, text: &str) -> bool {
        self.kind == Kind::Break && text[self.bytes.clone()].starts_with(['?', '？'])
    }

    /// A word that says nothing but its kind.
    pub fn plain(kind: Kind, bytes: Range<usize>) -> Self {
        Self::new(&Meaning::of(kind), bytes)
    }

    /// The name that lists the first of `tokens` and the last.
    pub fn listing(tokens: &[Self]) -> Self {
        let members_of =
            |token: &Self| if token.members.is_empty() { vec![token.bytes.clone()] } else { token.members.clone() };
        let mut members = [members_of(&tokens[0]), members_of(&tokens[tokens.len() - 1])].concat();
        if members.len() > MOST_MEMBERS || tokens.iter().any(|token| token.kind == Kind::Or) {
            members.clear();
        }
        Self { members, ..Self::joining(tokens, Kind::Name) }
    }

    /// One token for all of `tokens`. A name has no slots: its words are the resolver's to read.
    pub fn joining(tokens: &[Self], kind: Kind) -> Self {
        let last = &tokens[tokens.len() - 1];
        let mut joined = Self::plain(kind, tokens[0].bytes.start..last.bytes.end);
        joined.class = if last.kind == Kind::One { Class::Noun } else { last.class };
        joined.is_vague = matches!(tokens, [first, _] if first.kind == Kind::Article && last.kind == Kind::One);
        let is_unknown = |token: &Self| token.is_unknown || token.kind == Kind::Unknown;
        joined.is_unknown =
            is_unknown(last) && tokens.iter().all(|token| is_unknown(token) || token.kind == Kind::Article);
        joined.count = count_of(tokens);
        for token in tokens {
            joined.is_other |= token.is_other;
            if !matches!(kind, Kind::Name | Kind::Landmark | Kind::Unknown) {
                joined.slots.add(&token.slots);
            }
        }
        joined
    }
}

/// "Two mugs", "3 of the lamp" or 「マグ2つ」. A counter by itself has no bytes left.
fn count_of(tokens: &[Token]) -> Option<(f64, Range<usize>)> {
    match tokens {
        [counter] if counter.kind == Kind::Counter => Some((counter.slots.amount.number?, 0..0)),
        [number, of, name] if number.kind == Kind::Number && of.kind == Kind::Of => {
            Some((number.slots.amount.number?, name.bytes.clone()))
        }
        [number, rest @ .., last] if number.kind == Kind::Number && last.kind == Kind::Name => {
            Some((number.slots.amount.number?, rest.first().unwrap_or(last).bytes.start..last.bytes.end))
        }
        [name, Token { count: Some((number, rest)), .. }] if rest.is_empty() => Some((*number, name.bytes.clone())),
        _ => None,
    }
}

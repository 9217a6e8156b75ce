//! Tells a plain request from what may only state, wonder or ask, by the words before the verb.

use std::ops::Range;

use crate::understand::grammar::token::Token;
use crate::understand::lexicon::kind::{Class, Force, Kind};
use crate::understand::slots::{Mood, Verb};

/// The words up to and with a break, a pause, an "and" or an "or".
struct Clause<'a> {
    tokens: &'a [Token],
    /// The words before the verb, or all if there is none.
    head: &'a [Token],
    verb: Option<&'a Token>,
    end: &'a Token,
}

/// What the words before a clause tell of it.
#[derive(Default)]
struct Lead<'a> {
    /// The verdict on the clause that it goes on from: "I will turn it and move it".
    verdict: Option<bool>,
    /// The clause before, if an "and" or an "or" ends it.
    joined: Option<Clause<'a>>,
    /// The speaker has said no or sorry.
    is_correction: bool,
    /// It follows a word such as "then" or "now".
    is_next_step: bool,
}

/// The bytes of each clause that is not plainly a request, in order. `tokens` still have their fillers.
pub fn tentative_stretches(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let is_joint = |token: &Token| matches!(token.kind, Kind::Break | Kind::Pause | Kind::And | Kind::Or);
    let (mut stretches, mut lead, mut latest) = (Vec::new(), Lead::default(), None);
    for clause in tokens.split_inclusive(is_joint).map(Clause::new) {
        lead.is_correction |= clause.tokens.iter().any(|token| matches!(token.kind, Kind::No | Kind::Sorry));
        let (verdict, end) = (clause.is_tentative(text, &lead), clause.end);
        if verdict == Some(true) {
            stretches.push(clause.tokens[0].bytes.start..end.bytes.end);
        }
        // What is said of the past or of a place does not reach over a pause: "I turned it, now move it".
        let is_whole = verdict.is_some() && clause.verb.is_none_or(|verb| verb.slots.mood == Mood::Report);
        let is_paused = end.kind == Kind::Pause;
        let is_over = (end.kind == Kind::Break && end.class != Class::Then) || (is_paused && is_whole);
        latest = verdict.or(latest).filter(|_| !is_over);
        // After a pause, only a word such as "and" goes on.
        lead.verdict = latest.filter(|_| !is_paused);
        lead.is_next_step = end.class == Class::Then;
        lead.joined = matches!(end.kind, Kind::And | Kind::Or).then_some(clause);
    }
    stretches
}

fn is_name(token: &Token) -> bool {
    matches!(token.kind, Kind::Name | Kind::Pronoun | Kind::One | Kind::All)
}

impl<'a> Clause<'a> {
    fn new(tokens: &'a [Token]) -> Self {
        let verb = verb_index(tokens);
        let head = &tokens[..verb.unwrap_or(tokens.len())];
        Self { tokens, head, verb: verb.map(|at| &tokens[at]), end: &tokens[tokens.len() - 1] }
    }

    /// `None` if it says neither what is done nor who does it.
    fn is_tentative(&self, text: &str, lead: &Lead) -> Option<bool> {
        // "Red is too high" asks for it to be lower.
        let is_complaint = self.verb.is_none() && self.tokens.iter().any(|token| token.slots.against.is_some());
        if is_complaint || self.verb.is_some_and(Token::is_always_request) {
            return Some(false);
        }
        let has_please = self.tokens.iter().any(|token| token.force == Force::Request);
        let is_asked = self.end.is_question_mark(text) && !has_please;
        // The last mark counts: "I think you should turn it", "please, I will turn it". "Does" and "goes" are marks too.
        let auxiliary = self.verb.filter(|verb| verb.class == Class::Copula || verb.force == Force::Wish);
        let is_mark = |token: &&Token| token.force != Force::Unmarked || token.kind == Kind::Question;
        if let Some(mark) = self.head.iter().chain(auxiliary).rfind(is_mark) {
            return Some(match mark.force {
                Force::Request => false,
                Force::Wish => is_asked,
                Force::Regret => !lead.is_correction,
                _ => is_asked || !self.is_directions(mark, text, lead),
            });
        }
        let Some(verb) = self.verb else { return (is_asked || lead.verdict == Some(true)).then_some(true) };
        let is_inflected = verb.force == Force::Tentative;
        if let Some(subject) = self.head.iter().rfind(|token| is_name(token)) {
            let is_statement = is_inflected || (!has_please && agrees(subject, text, lead));
            return Some(is_asked || is_statement || verb.slots.mood == Mood::Report);
        }
        let goes_on = self.head.iter().any(|token| matches!(token.kind, Kind::Keep | Kind::Repeat));
        Some(verb.slots.mood == Mood::Report || lead.verdict.unwrap_or(is_asked || (is_inflected && !goes_on)))
    }

    /// Whether it gives the next step, as in "then you turn it".
    fn is_directions(&self, mark: &Token, text: &str, lead: &Lead) -> bool {
        let is_plain = self.verb.is_some_and(|verb| verb.force == Force::Unmarked && verb.slots.mood == Mood::Order);
        lead.is_next_step && is_plain && text[mark.bytes.clone()].eq_ignore_ascii_case("you")
    }
}

/// Whether a name that ends in `subject` makes a statement with a verb in its base form, as in "the doors open".
/// "Red turn left" is a terse order, and so is "have red and blue swap".
fn agrees(subject: &Token, text: &str, lead: &Lead) -> bool {
    match lead.joined.as_ref().map(|before| (before, before.verb)) {
        Some((_, Some(verb))) if verb.slots.verb == Some(Verb::Light) => lead.verdict == Some(true),
        Some((before, None)) if before.head.iter().any(is_name) => true,
        _ => matches!(subject.kind, Kind::Pronoun | Kind::All) || text[subject.bytes.clone()].ends_with(['s', 'S']),
    }
}

/// The first verb that is not part of a name, as "delete" is in "the delete button".
fn verb_index(tokens: &[Token]) -> Option<usize> {
    // "The one you turned should go left" has its own verb further on.
    let last_wish = tokens.iter().rposition(|token| token.force == Force::Wish);
    let mut previous = Kind::Break;
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind != Kind::Filler) {
        let is_label = matches!(previous, Kind::Article | Kind::Possessive);
        let is_relative = token.slots.mood == Mood::Report && Some(at) < last_wish;
        if token.kind == Kind::Verb && !is_label && !is_relative {
            return Some(at);
        }
        previous = token.kind;
    }
    None
}

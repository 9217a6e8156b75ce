//! Joins an amount and the words around it into one token: "over 50 dollars", 二千円以下, "between $10 and $20".

use super::senses::{Mark, Sense};
use super::token::Token;
use crate::reference::graph::{Axis, Concept, Relation};
use crate::reference::world::entity::Entity;
use crate::reference::world::quantities::{ANY, PRICE, RATING, has_numbers, is_quantity};
use crate::reference::world::shape::Shape;
use crate::words::fold::Script;
use crate::words::numerals::{self, is_currency_sign};

/// An amount, and the tokens that say it.
struct Said {
    value: f64,
    /// The quantity that its unit implies.
    key: &'static str,
    /// The place of the token after it.
    end: usize,
}

/// The name of a quantity is looked for this many tokens from the word that compares it: 一番[評価]が高い.
const NAME_REACH: usize = 3;

/// The tokens with each comparison as one, which also takes in a word that names one of the objects' attributes.
pub fn read_comparisons(text: &str, tokens: &[Token], entities: &[Entity]) -> Vec<Token> {
    let names_quantity = |token: &Token| {
        let is_open = token.concept().map_or(token.sense.is_none(), Concept::is_open_word);
        is_open && is_quantity(entities, &text[token.bytes.clone()])
    };
    let mut tokens = join_amounts(text, tokens, &|at, end| {
        let is_named = tokens[..at].iter().rev().take(NAME_REACH).any(names_quantity);
        is_named || (has_numbers(entities) && !is_landmark(tokens, at, end))
    });
    // A bare "most" comes last: in 一番評価が高い the name is the adjective's.
    let (bare, graded): (Vec<usize>, Vec<usize>) = (0..tokens.len()).partition(|&at| tokens[at].is(Mark::Most));
    for at in graded.into_iter().chain(bare) {
        let is_range = matches!(tokens[at].concept(), Some(Concept::Within(..)));
        let is_name = |&place: &usize| {
            tokens.get(place).is_some_and(|token| names_quantity(token) || (is_range && is_star(token)))
        };
        let nearby = (1..=NAME_REACH).flat_map(|step| [at + step, at.wrapping_sub(step)]);
        if about(&tokens[at], ANY).is_some()
            && let Some(name) = nearby.into_iter().find(is_name)
        {
            let key = if is_star(&tokens[name]) { RATING } else { &text[tokens[name].bytes.clone()] };
            tokens[at].sense = about(&tokens[at], key).map(Sense::from);
            let suffixes = tokens[name + 1..].iter().take_while(|token| token.is_plural_suffix()).count();
            for token in &mut tokens[name..=name + suffixes] {
                token.sense = Some(Sense::Mark(Mark::Ignore));
            }
        }
    }
    tokens
}

/// What a word of degree means if it is about the quantity `key`.
fn about(token: &Token, key: &str) -> Option<Concept> {
    if token.is(Mark::Most) {
        return Some(Concept::Most(Axis::Attribute(key.into(), 1.0)));
    }
    match (token.concept()?, token.concept()?.axis()) {
        (Concept::Within(_, range), _) => Some(Concept::Within(key.into(), *range)),
        (_, Some(Axis::Highness(sign) | Axis::Size(sign) | Axis::Attribute(_, sign))) => {
            Some(Concept::Toward(Axis::Attribute(key.into(), sign)))
        }
        _ => None,
    }
}

fn is_star(token: &Token) -> bool {
    token.concept() == Some(&Concept::Shape(Shape::Star))
}

/// `is_compared` says whether the bare number from one token up to another is compared, after "above" or "below".
fn join_amounts(text: &str, tokens: &[Token], is_compared: &dyn Fn(usize, usize) -> bool) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while at < tokens.len() {
        let found = said(text, tokens, at).and_then(|amount| comparison(text, tokens, at, &amount, is_compared));
        let Some((first, end, concept)) = found else {
            joined.push(tokens[at].clone());
            at += 1;
            continue;
        };
        joined.truncate(joined.len().saturating_sub(at - first));
        let bytes = tokens[first].bytes.start..tokens[end - 1].bytes.end;
        // Digits belong to no language.
        let head_final = tokens[first..end]
            .iter()
            .any(|token| token.head_final && token.script != Script::Digit && token.script != Script::Other);
        joined.push(Token { sense: Some(concept.into()), bytes, head_final, hint: None, ..tokens[at].clone() });
        at = end;
    }
    joined
}

/// The amount that starts at token `at`, however the tokens cut it up.
fn said(text: &str, tokens: &[Token], at: usize) -> Option<Said> {
    let token = tokens.get(at).filter(|token| !token.bytes.is_empty())?;
    let (value, has_sign, end) = match numerals::amount(&text[token.bytes.start..]) {
        Some((amount, rest)) => {
            let end_byte = text.len() - rest.len();
            let end = at + tokens[at..].iter().take_while(|token| token.bytes.end <= end_byte).count();
            // The 3 of "3rd floor" or the 一 of 一番 is only the start of a word.
            let is_whole = end > at && tokens.get(end).is_none_or(|next| next.bytes.start >= end_byte);
            let follows_sign = text[..token.bytes.start].trim_end().ends_with(is_currency_sign);
            is_whole.then_some((amount.value, amount.is_money || follows_sign, end))?
        }
        None => {
            let number =
                |token: &Token| if let Some(Sense::Number(number)) = token.sense { Some(number) } else { None };
            let numbers: Vec<f64> = tokens[at..].iter().map_while(number).map(|number| number as f64).collect();
            // "two hundred fifty"
            let value = numbers.iter().copied().reduce(|sum, next| if next > sum { sum * next } else { sum + next })?;
            (value, false, at + numbers.len())
        }
    };
    Some(match tokens.get(end) {
        Some(unit) if unit.is(Mark::Currency) => Said { value, key: PRICE, end: end + 1 },
        Some(unit) if is_star(unit) && !has_sign => {
            let is_plural = tokens.get(end + 1).is_some_and(|suffix| suffix.concept() == Some(&Concept::Plural));
            Said { value, key: RATING, end: end + 1 + usize::from(is_plural) }
        }
        _ => Said { value, key: if has_sign { PRICE } else { ANY }, end },
    })
}

/// The range of tokens that compare something with the `amount` at token `at`, and what they mean.
fn comparison(
    text: &str,
    tokens: &[Token],
    at: usize,
    amount: &Said,
    is_compared: &dyn Fn(usize, usize) -> bool,
) -> Option<(usize, usize, Concept)> {
    let Said { value, key, end } = *amount;
    let (before, after) = (at.checked_sub(1).map(|before| &tokens[before]), tokens.get(end));
    let mark =
        |token: Option<&Token>, marks: &[Mark]| marks.iter().any(|&mark| token.is_some_and(|token| token.is(mark)));
    let within = |key: &str, range| Concept::Within(key.into(), range);
    let beyond = |key: &str, sign: f64| {
        within(key, if sign > 0.0 { [value.next_up(), f64::INFINITY] } else { [f64::NEG_INFINITY, value.next_down()] })
    };
    let by_mark = |token: &Token| match token.sense {
        Some(Sense::Mark(Mark::MoreThan)) => Some(beyond(key, 1.0)),
        Some(Sense::Mark(Mark::LessThan)) => Some(beyond(key, -1.0)),
        Some(Sense::Mark(Mark::AtLeast)) => Some(within(key, [value, f64::INFINITY])),
        Some(Sense::Mark(Mark::AtMost)) => Some(within(key, [f64::NEG_INFINITY, value])),
        _ => None,
    };
    let by_adjective = |token: &Token| match token.concept()?.axis()? {
        Axis::Attribute(own, sign) => Some(beyond(&own, sign)),
        Axis::Highness(sign) | Axis::Size(sign) => Some(beyond(key, sign)),
        _ => None,
    };

    // "between 10 and 20", 千円から二千円まで
    let is_between = before.is_some_and(|token| token.sense == Some(Sense::Relation(Relation::Between)));
    if (mark(after, &[Mark::From, Mark::Dative]) || (is_between && mark(after, &[Mark::And])))
        && let Some(upper) = said(text, tokens, end + 1)
        && (key != ANY || upper.key != ANY || (is_between && !is_label(&tokens[at])))
    {
        let first = at - usize::from(is_between || mark(before, &[Mark::From]));
        return Some((first, upper.end, within(if key == ANY { upper.key } else { key }, [value, upper.value])));
    }
    if let Some(concept) = before.filter(|token| !token.head_final).and_then(by_mark) {
        return Some((at - 1, end, concept));
    }
    if let Some(concept) = after.and_then(by_mark) {
        return Some((at, end + 1, concept));
    }
    // 10個以上, "5 kg or more": the unit stays a word, which may name the attribute.
    if let Some(concept) = tokens.get(end + 1).filter(|_| after.is_some_and(is_unit)).and_then(by_mark) {
        return Some((at, end + usize::from(mark(after, &[Mark::Counter])), concept));
    }
    if mark(before, &[Mark::Than])
        && let Some(concept) = at.checked_sub(2).and_then(|adjective| by_adjective(&tokens[adjective]))
    {
        return Some((at - 2, end, concept));
    }
    // より is `THAN LINK`.
    if mark(after, &[Mark::Than])
        && let Some(concept) = tokens.get(end + 2).and_then(by_adjective)
    {
        return Some((at, end + 3, concept));
    }
    if let Some(Sense::Relation(Relation::Direction([0.0, down]))) = before.and_then(|token| token.sense.as_ref())
        && !tokens[at - 1].head_final
        && (key != ANY || is_compared(at, end))
    {
        return Some((at - 1, end, beyond(key, -down)));
    }
    (key == PRICE && !(end == at + 1 && is_label(&tokens[at]))).then(|| (at, end, within(key, [value, value])))
}

fn is_label(token: &Token) -> bool {
    token.concept().is_some_and(Concept::is_named) && !token.is_unknown()
}

fn is_unit(token: &Token) -> bool {
    token.is(Mark::Counter) || token.is_unknown() || is_label(token)
}

/// "The icon above 5000" names a text of the scene, and "above two triangles" counts.
fn is_landmark(tokens: &[Token], at: usize, end: usize) -> bool {
    let counts = tokens.get(end).and_then(Token::concept).is_some_and(|next| !next.is_named());
    counts || tokens.get(end).is_some_and(|next| next.is(Mark::Nth)) || is_label(&tokens[at])
}

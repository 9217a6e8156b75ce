//! Numbers in attributes: which attribute a word is about, and each object's value of it.

use std::collections::BTreeMap;

use super::board::Board;
use super::entity::{Entity, NAME_KEYS, encloses};
use crate::scene::Attribute;
use crate::words::fold::fold;
use crate::words::numerals::{Amount, amount_within};

pub const PRICE: &str = "price";
pub const RATING: &str = "rating";
/// The key of a word that does not say which attribute it is about.
pub const ANY: &str = "";

/// Names for one quantity, in attributes' keys and in speech, as they are folded. The first stands for them all.
const SYNONYMS: [&[&str]; 3] = [
    &["value", "値"],
    &[PRICE, "cost", "fare", "amount", "値段", "価格", "金額", "料金", "ねだん"],
    &[RATING, "rated", "stars", "評価", "星", "れてぃんぐ"],
];
/// Numbers that are no quantity, or that other words are for.
const NOT_QUANTITIES: [&str; 4] = ["id", "index", "size", "level"];
/// Looking for numbers within containers compares no more pairs of objects than this.
const MOST_PAIRS: usize = 1_000_000;

/// What the objects have under one key.
struct Column {
    values: Vec<(usize, f64)>,
    is_money: bool,
    /// Whether the word follows a value, as "kg" does in "5 kg".
    has_unit: bool,
}

/// Each object's value of the quantity that `word` names among `among`. Where the word leaves it open, an attribute whose
/// values lie on both sides of `bound` is preferred.
pub fn values(board: &Board, word: &str, among: &[usize], bound: Option<f64>) -> Vec<Option<f64>> {
    let folded = fold(word);
    let columns = columns(&board.entities, &folded);
    let mut is_among = vec![false; board.len()];
    for &object in among {
        is_among[object] = true;
    }
    let score = |key: &str, column: &Column| {
        let spans = |bound: f64| {
            column.values.iter().any(|&(_, value)| value <= bound)
                && column.values.iter().any(|&(_, value)| value >= bound)
        };
        let count = column.values.iter().filter(|&&(object, _)| is_among[object]).count();
        let match_of_key = if key == word { Some(Match::Exact) } else { matched(&folded, key, column, columns.len()) };
        let is_guess = folded == ANY;
        Some((count > 0, is_guess && bound.is_some_and(spans), match_of_key?, count))
    };
    let best =
        columns.iter().filter_map(|(key, column)| Some((score(key, column)?, column))).max_by_key(|(score, _)| *score);
    let mut values = vec![None; board.len()];
    if let Some((_, column)) = best {
        for &(object, value) in &column.values {
            values[object] = Some(value);
        }
        if among.iter().all(|&object| values[object].is_none()) && among.len() * column.values.len() <= MOST_PAIRS {
            inherit(board, among, column, &mut values);
        }
    }
    values
}

/// Whether `word` is the name or the unit of some number that the objects have.
pub fn is_quantity(entities: &[Entity], word: &str) -> bool {
    let word = fold(word);
    let columns = columns(entities, &word);
    word.len() > 1 && columns.iter().any(|(key, column)| matched(&word, key, column, columns.len()).is_some())
}

/// Whether some attribute is a quantity, and not just a caption with digits in it.
pub fn has_numbers(entities: &[Entity]) -> bool {
    columns(entities, ANY).iter().any(|(key, column)| column.is_money || !NAME_KEYS.contains(key))
}

/// How surely a word is about an attribute, the least sure first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Possible,
    Unit,
    Name,
    Exact,
}

fn matched(word: &str, key: &str, column: &Column, columns: usize) -> Option<Match> {
    let folded = fold(key);
    let (said, stored) = (quantity(word), quantity(&folded).or(column.is_money.then_some(PRICE)));
    let is_plain = !NOT_QUANTITIES.contains(&folded.as_str());
    match word {
        ANY if stored == Some("value") => Some(Match::Name),
        ANY if stored == Some(PRICE) => Some(Match::Unit),
        ANY => is_plain.then_some(Match::Possible),
        _ if folded.contains(word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word)) => Some(Match::Name),
        _ if said.is_some() && said == quantity(&folded) => Some(Match::Name),
        _ if column.has_unit || (said.is_some() && said == stored) => Some(Match::Unit),
        // "Over 50 dollars" is about the only number there is, unless that is known to be something else.
        _ => (said.is_some() && columns == 1 && is_plain && matches!(stored, None | Some("value")))
            .then_some(Match::Possible),
    }
}

fn quantity(name: &str) -> Option<&'static str> {
    SYNONYMS.iter().rev().find(|names| names.iter().any(|synonym| name.contains(synonym))).map(|names| names[0])
}

fn columns<'a>(entities: &'a [Entity], word: &str) -> BTreeMap<&'a str, Column> {
    let mut columns = BTreeMap::new();
    for (object, entity) in entities.iter().enumerate() {
        for (key, attribute) in &entity.attributes {
            let (Amount { value, is_money }, unit) = match attribute {
                Attribute::Number(value) => (Amount { value: *value, is_money: false }, ""),
                Attribute::Text(text) => match amount_within(text) {
                    Some(found) => found,
                    None => continue,
                },
            };
            let empty = Column { values: Vec::new(), is_money: false, has_unit: false };
            let column = columns.entry(key.as_str()).or_insert(empty);
            column.values.push((object, value));
            column.is_money |= is_money;
            column.has_unit |= word != ANY && fold(unit).starts_with(word);
        }
    }
    columns
}

/// A card has the price that is written in it.
fn inherit(board: &Board, among: &[usize], column: &Column, values: &mut [Option<f64>]) {
    for &object in among {
        let is_within = |&&(inner, _): &&(usize, f64)| encloses(&board.entities[object], &board.entities[inner]);
        let mut within = column.values.iter().filter(is_within);
        if let (Some(&(_, value)), None) = (within.next(), within.next()) {
            values[object] = Some(value);
        }
    }
}

/// "Over 50 dollars": whether each object's value is from `least` to `most`.
pub fn range_table(board: &Board, word: &str, [least, most]: [f64; 2], rivals: &[usize]) -> Vec<f64> {
    let bound = if least.is_finite() { least } else { most };
    let is_within = |value: Option<f64>| f64::from(value.is_some_and(|value| (least..=most).contains(&value)));
    values(board, word, rivals, Some(bound)).into_iter().map(is_within).collect()
}

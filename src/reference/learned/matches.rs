//! Where a word is found again: in what an object was called before, and in the values of its attributes.
//!
//! These features do not say which word it is, so their weights carry over to words that the corpus never had.

use super::sections::ROLE_WIDTH;
use super::subwords::{Heard, words};
use crate::learning::matrix::Matrix;
use crate::reference::network::situation::Situation;
use crate::reference::world::entity::Entity;
use crate::reference::world::wordings::Wording;
use crate::scene::Attribute;
use crate::words::likeness::{Likeness, likeness};

/// The places of a vector's role section from this one on are for matches.
pub const FIRST_PLACE: usize = 6;
/// The object's share of the earlier wordings that had the word, that had a word like it, and that had
/// such a word and meant a set.
const CALLED: usize = FIRST_PLACE;
const CALLED_LIKE: usize = 7;
const CALLED_IN_SET: usize = 8;
/// The latest wording with the word meant the object.
const LAST_CALLED: usize = 9;
/// The square of [`CALLED_LIKE`], which is small for a word that was also used of other objects.
const CALLED_ALONE: usize = 10;
/// The word, or a word like it, is in one of the object's attributes.
const VALUE: usize = 11;
const VALUE_LIKE: usize = 12;

/// Added to the number of wordings that had a word, so that one of one is a smaller share than five of five.
const SMOOTHING: f32 = 0.3;
/// How much an inflection, a misspelling or a part of a compound counts, where the word itself counts 1.
const NEAR_MATCH: f32 = 0.7;
/// Each word is compared with every object's texts, so only the first so many are.
const MOST_WORDS: usize = 64;

/// How one word matches each object.
pub struct Match {
    /// The bag of the word's spelling.
    pub bag: usize,
    /// A row for each object, in the places of the role section.
    pub rows: Matrix,
}

/// The matches of the words that have any. `values` has the [`attribute_words`] of each object.
pub fn find(heard: &Heard, situation: &Situation, values: &[Vec<String>]) -> Vec<Match> {
    let remembered = situation.history.wordings.iter().filter(|_| situation.configuration.learned_context);
    let wordings: Vec<_> = remembered.map(|wording| (wording, folded_words(&wording.text).collect())).collect();
    let mut matches = Vec::new();
    for token in heard.tokens.iter().take(MOST_WORDS) {
        let Some(word) = folded_words(&token.text).next() else { continue };
        let mut rows = Matrix::zeros(values.len(), ROLE_WIDTH);
        match_wordings(&word, &wordings, &mut rows);
        for (row, values) in rows.each_row_mut().zip(values) {
            row[VALUE] = f32::from(values.contains(&word));
            row[VALUE_LIKE] = resemblance(&word, values);
        }
        if rows.values.iter().any(|&value| value != 0.0) {
            matches.push(Match { bag: token.as_landmark, rows });
        }
    }
    matches
}

/// `wordings` are the latest first, each with its words.
fn match_wordings(word: &String, wordings: &[(&Wording, Vec<String>)], rows: &mut Matrix) {
    let mut totals = [0.0; ROLE_WIDTH];
    for (wording, said) in wordings {
        let mut count = |place: usize, degree: f32| {
            totals[place] += degree;
            for &object in wording.members.iter() {
                rows.row_mut(object)[place] += degree;
            }
        };
        if wording.is_of_set {
            count(CALLED_IN_SET, resemblance(word, said));
        } else {
            count(CALLED, f32::from(said.contains(word)));
            count(CALLED_LIKE, resemblance(word, said));
        }
    }
    for row in rows.each_row_mut() {
        for place in [CALLED, CALLED_LIKE, CALLED_IN_SET] {
            row[place] /= totals[place] + SMOOTHING;
        }
        row[CALLED_ALONE] = row[CALLED_LIKE] * row[CALLED_LIKE];
    }
    if let Some((latest, _)) = wordings.iter().find(|(_, said)| said.contains(word)) {
        for &object in latest.members.iter() {
            rows.row_mut(object)[LAST_CALLED] = 0.5;
        }
    }
}

/// How like `word` the likest of `others` is, from 0 to 1.
fn resemblance(word: &str, others: &[String]) -> f32 {
    let found = others.iter().filter_map(|other| likeness(word, other));
    found.map(|(likeness, _)| if likeness == Likeness::Same { 1.0 } else { NEAR_MATCH }).fold(0.0, f32::max)
}

/// Without punctuation.
fn folded_words(text: &str) -> impl Iterator<Item = String> {
    words(text).into_iter().map(|word| word.folded).filter(|word| word.contains(char::is_alphanumeric))
}

pub fn attribute_words(entity: &Entity) -> Vec<String> {
    let mut found = Vec::new();
    for value in entity.attributes.values() {
        if let Attribute::Text(text) = value {
            found.extend(folded_words(text));
        }
    }
    found
}

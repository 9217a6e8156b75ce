//! How likely a word boundary is between each two letters, from vaporetto's character n-gram model.

use serde::{Deserialize, Serialize};
use vaporetto::{Model, Predictor, Sentence};

use super::damage::inconsistent;
use super::letters::Letter;
use crate::Result;

/// How many characters on each side of a boundary are looked at.
pub const WINDOW: usize = 3;
/// Scores are log-odds times this.
pub const SCALE: i32 = 8;
/// The score of a boundary that is not in doubt.
pub const CERTAIN: i32 = 100 * SCALE;

/// An n-gram with a weight this large is worth loading.
const STRONG: u32 = 6;

/// The weights, kept in our own form so that model files outlive vaporetto's.
///
/// An n-gram has one weight for each boundary whose window holds it, from left to right.
#[derive(Serialize, Deserialize)]
pub struct BoundaryWeights {
    pub characters: Vec<(String, Vec<i32>)>,
    /// N-grams of vaporetto's character types.
    pub types: Vec<(Vec<u8>, Vec<i32>)>,
    pub bias: i32,
}

impl BoundaryWeights {
    /// Without the weak n-grams. They are more than half of the time to load, and the lemma table makes up for them.
    pub fn strongest(mut self) -> Self {
        self.characters.retain(|(_, weights)| weights.iter().any(|weight| weight.unsigned_abs() >= STRONG));
        self
    }
}

pub struct BoundaryScorer(Predictor);

impl BoundaryScorer {
    pub fn new(weights: BoundaryWeights) -> Result<Self> {
        let fits = |length: usize, weights: &[i32]| {
            (1..=WINDOW).contains(&length)
                && weights.len() == 2 * WINDOW + 1 - length
                && weights.iter().all(|weight| (-CERTAIN..CERTAIN).contains(weight))
        };
        let is_sound = weights.characters.iter().all(|(ngram, weights)| fits(ngram.chars().count(), weights))
            && weights.types.iter().all(|(ngram, weights)| fits(ngram.len(), weights))
            && (-CERTAIN..CERTAIN).contains(&weights.bias);
        // vaporetto builds a model only from its file format: n-grams, dictionary, bias, windows and tag models.
        let (none, window): (&[u8], _) = (&[], WINDOW as u8);
        let fields = (&weights.characters, &weights.types, none, weights.bias, window, window, none);
        let file = postcard::to_extend(&fields, b"VaporettoTokenizer 0.7.0\n".to_vec()).ok().filter(|_| is_sound);
        // Building the automaton is the peak of a page's memory, so each copy goes as soon as it can.
        drop(weights);
        let model = file.and_then(|file| Some(Model::read_slice(&file).ok()?.0));
        let predictor = model.and_then(|model| Predictor::new(model, false).ok());
        predictor.map(Self).ok_or_else(|| inconsistent("boundary model"))
    }

    /// The score of the boundary before each letter, then of the sentence's end.
    pub fn scores(&self, letters: &[Letter]) -> Vec<i32> {
        let mut scores = vec![CERTAIN; letters.len() + 1];
        // It refuses only empty text and NUL, which no sentence has.
        if let Ok(mut sentence) = Sentence::from_raw(letters.iter().map(|letter| letter.folded).collect::<String>()) {
            self.0.predict(&mut sentence);
            for (index, &score) in (1..).zip(sentence.boundary_scores()) {
                let pair = [letters[index - 1].folded, letters[index].folded];
                let is_one_word = pair.iter().all(char::is_ascii_alphabetic) || pair.iter().all(char::is_ascii_digit);
                if !letters[index].begins_word {
                    scores[index] = if is_one_word { -CERTAIN } else { score };
                }
            }
        }
        scores
    }
}

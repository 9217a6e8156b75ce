//! Words whose meaning was learned from a corpus.
//!
//! A learned word is a vector, and P(w | x, d) is proportional to exp(vector · features of x in d). The network
//! multiplies it in beside the written words. Training and use extract features with the same code, here.

pub mod features;
mod file;
pub mod landmarks;
pub mod layout;
pub mod matches;
mod object_features;
pub mod scenery;
pub mod schema;
pub mod scores;
pub mod sections;
mod set_features;
pub mod subwords;

use rustc_hash::FxHashMap;

use super::network::situation::Situation;
use super::network::space::Space;
use super::network::weights::Weights;
use super::world::Members;
use features::Features;
use scenery::Scenery;
use schema::Schema;
use scores::{Parameters, Scores};
use serde::{Deserialize, Serialize};
use subwords::{Heard, Said};

/// What is fixed before the weights are fitted.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Setup {
    pub schema: Schema,
    /// Whether the written lexicon's words count too.
    pub uses_lexicon: bool,
    /// Whether speakers have vectors of their own.
    pub adapts_to_speakers: bool,
    /// Sets up to this size are proposed; 1 for a corpus that hardly refers to sets.
    pub largest_set: usize,
    /// Folded expressions that the corpus tags as pronouns.
    pub pronouns: Vec<String>,
}

/// The learned part of a model.
#[derive(Debug, Clone)]
pub struct Learned {
    pub setup: Setup,
    /// The row of each subword.
    pub rows: FxHashMap<String, u32>,
    pub parameters: Parameters,
    /// The power to which the posterior is raised, so that 0.8 is right 80% of the time.
    pub sharpness: f64,
    /// The ranking SVM, for the paper's conditions.
    pub paper_weights: Weights,
}

/// The learned words of one expression.
pub struct LearnedWords<'a> {
    pub model: &'a Learned,
    pub heard: Heard,
}

/// Those words, set against the referents.
pub struct LearnedFit<'a> {
    pub words: &'a LearnedWords<'a>,
    pub features: Features,
    pub scores: Scores<'a>,
}

impl Learned {
    pub fn hear(&self, said: &Said) -> LearnedWords<'_> {
        LearnedWords {
            model: self,
            heard: Heard::new(said, self.setup.adapts_to_speakers, &mut |subword| self.rows.get(subword).copied()),
        }
    }
}

impl<'a> LearnedWords<'a> {
    pub fn proposals(&self, situation: &Situation) -> Vec<Members> {
        set_features::proposals(situation, self.model.setup.largest_set)
    }

    pub fn fit(&'a self, situation: &Situation, space: &Space, scenery: &Scenery) -> LearnedFit<'a> {
        let features = Features::new(situation, space, &self.model.setup.schema, scenery, &self.heard);
        let scores = Scores::new(&self.model.parameters, &self.heard, &features);
        LearnedFit { words: self, features, scores }
    }

    /// The expression's words of which the model knows no subword.
    pub fn unknown(&self) -> Vec<&str> {
        self.heard.tokens.iter().filter(|token| token.is_unknown).map(|token| token.text.as_str()).collect()
    }
}

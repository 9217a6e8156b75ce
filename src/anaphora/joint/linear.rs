//! A linear ranker over many sparse features. Its weights can be read, which `explain` needs.
//! It also votes in the first release's models, and in one whose corpus was too small for the network alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::anaphora::Pattern;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::features::pairs::Pair;
use crate::anaphora::features::symbols::Symbols;
use crate::anaphora::features::templates::{LINEAR, spell_out};
use crate::learning::Quantized;
use crate::syntax::Case;

#[derive(Serialize, Deserialize)]
pub struct LinearRanker {
    pub features: SymbolIndex,
    /// A row for each feature and a column for each case. They stay bytes, to stay in the cache.
    pub weights: Quantized,
}

impl LinearRanker {
    pub fn is_sound(&self) -> bool {
        self.weights.is_sound(self.features.len() * Case::ALL.len())
    }

    /// A score for each case.
    pub fn score(&self, pair: &Pair) -> [f32; 4] {
        let rows = self.features.get_each(LINEAR.features(pair).map(|(_, feature)| feature));
        let multiples = rows.into_iter().map(|row| self.row(row));
        let sums = multiples.fold([0; 4], |sums, row| std::array::from_fn(|case| sums[case] + i32::from(row[case])));
        sums.map(|sum| sum as f32 * self.weights.step)
    }

    fn row(&self, row: usize) -> [i8; 4] {
        self.weights.multiples.as_chunks().0[row]
    }

    /// The weights of the pair's features. Features that read the same are added up.
    pub fn explain(&self, pair: &Pair, case: Case, symbols: &Symbols) -> Vec<Pattern> {
        let mut votes: BTreeMap<String, f32> = BTreeMap::new();
        for (template, feature) in LINEAR.features(pair) {
            if let Some(row) = self.features.get(feature) {
                *votes.entry(spell_out(template, pair, symbols)).or_default() +=
                    f32::from(self.row(row)[case as usize]);
            }
        }
        let votes = votes.into_iter().filter(|(pattern, weight)| !pattern.is_empty() && *weight != 0.0);
        votes.map(|(pattern, weight)| Pattern { pattern, weight: (self.weights.step * weight).into() }).collect()
    }
}

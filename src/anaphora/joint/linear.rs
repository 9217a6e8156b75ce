//! A linear ranker over many sparse features. It errs differently from the network, and its votes can be read.

use serde::{Deserialize, Serialize};

use crate::anaphora::features::pairs::Pair;
use crate::anaphora::features::symbols::{SymbolIndex, Symbols};
use crate::anaphora::features::templates::{LINEAR, spell_out};
use crate::anaphora::neural::{Matrix, Quantized};
use crate::anaphora::{Case, Pattern};

pub struct LinearRanker {
    pub features: SymbolIndex,
    /// A row for each feature and a column for each case.
    pub weights: Matrix,
}

/// What a model file holds.
#[derive(Serialize, Deserialize)]
pub struct StoredRanker {
    pub features: SymbolIndex,
    pub weights: Quantized,
}

impl StoredRanker {
    pub fn expand(self) -> Option<LinearRanker> {
        Some(LinearRanker {
            weights: self.weights.expand(self.features.len(), Case::ALL.len())?,
            features: self.features,
        })
    }
}

impl LinearRanker {
    /// The rows of the pair's known features.
    pub fn rows(&self, pair: &Pair) -> impl Iterator<Item = usize> {
        LINEAR.features(pair).filter_map(|(_, feature)| self.features.get(feature))
    }

    /// A score for each case.
    pub fn score(&self, pair: &Pair) -> [f32; 4] {
        self.sum(self.rows(pair))
    }

    pub fn sum(&self, rows: impl Iterator<Item = usize>) -> [f32; 4] {
        let weights = self.weights.values.as_chunks::<4>().0;
        rows.fold([0.0; 4], |sum, row| std::array::from_fn(|case| sum[case] + weights[row][case]))
    }

    /// Each feature that votes, with its weight times `scale`.
    pub fn explain(&self, pair: &Pair, case: Case, scale: f32, symbols: &Symbols) -> Vec<Pattern> {
        let patterns = LINEAR.features(pair).filter_map(|(template, feature)| {
            let weight = scale * self.weights.row(self.features.get(feature)?)[case as usize];
            (weight != 0.0).then(|| Pattern { pattern: spell_out(template, pair, symbols), weight: weight.into() })
        });
        patterns.collect()
    }
}

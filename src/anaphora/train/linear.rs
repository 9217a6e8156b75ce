//! Trains the linear ranker with AdaGrad.

use rand::{RngExt, rngs::StdRng, seq::SliceRandom};
use rustc_hash::FxHashMap;

use super::WordTable;
use super::network::{Variants, choose, for_each_passage};
use super::targets::into_gradient;
use crate::anaphora::Case;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::templates::LINEAR;
use crate::anaphora::joint::linear::LinearRanker;
use crate::learning::Quantized;

const EPOCHS: usize = 3;
const RATE: f32 = 0.06;
/// A feature needs this many right pairs.
const MIN_COUNT: u32 = 4;
/// A smaller gradient is not worth the time of an update.
const MIN_GRADIENT: f32 = 2e-3;

pub fn train(samples: &[Variants], word_table: &WordTable, random: &mut StdRng) -> LinearRanker {
    let features = select_features(samples, word_table);
    let mut weights = vec![[0.0f32; 4]; features.len()];
    let mut squares = vec![[0.1f32; 4]; features.len()];
    let mut order: Vec<_> = samples.iter().collect();
    for _ in 0..EPOCHS {
        order.shuffle(random);
        for sample in &order {
            for_each_passage(choose(sample, random), word_table, &mut |_| None, |text, passage, targets| {
                let mut maker = PairMaker::new(text, &text.symbols);
                for site in &passage.sites {
                    // An eighth of the templates are left out, so that none is relied on alone.
                    let kept = random.random::<u64>() | random.random::<u64>() | random.random::<u64>();
                    let bag_of = |pair: usize| -> Vec<usize> {
                        let pair = maker.describe(site.phrase, passage.filler(pair));
                        let used = LINEAR.features(&pair).enumerate().filter(|(at, _)| kept >> (at % 64) & 1 == 1);
                        used.filter_map(|(_, (_, feature))| features.get(feature)).collect()
                    };
                    let bags: Vec<_> = site.pairs.clone().map(bag_of).collect();
                    for case in 0..Case::ALL.len() {
                        let score = |bag: &Vec<usize>| bag.iter().map(|&row| weights[row][case]).sum();
                        let mut gradients: Vec<f32> = bags.iter().map(score).collect();
                        into_gradient(&mut gradients, case, site, &passage, &targets);
                        for (bag, gradient) in bags.iter().zip(gradients).filter(|(_, one)| one.abs() > MIN_GRADIENT) {
                            for &row in bag {
                                squares[row][case] += gradient * gradient;
                                weights[row][case] -= RATE * gradient / squares[row][case].sqrt();
                            }
                        }
                    }
                }
            });
        }
    }
    LinearRanker { features, weights: Quantized::new(weights.as_flattened(), 3.0) }
}

fn select_features(samples: &[Variants], word_table: &WordTable) -> SymbolIndex {
    let mut counts: FxHashMap<Symbol, u32> = FxHashMap::default();
    for sample in samples {
        for_each_passage(&sample[0].1, word_table, &mut |_| None, |text, passage, targets| {
            let mut maker = PairMaker::new(text, &text.symbols);
            for pair in (0..targets.len()).filter(|&pair| targets[pair].fills_a_case()) {
                let pair = maker.describe(passage.sites[passage.pairs[pair].0].phrase, passage.filler(pair));
                LINEAR.features(&pair).for_each(|(_, feature)| *counts.entry(feature).or_default() += 1);
            }
        });
    }
    SymbolIndex::new(counts.into_iter().filter(|&(_, count)| count >= MIN_COUNT).map(|(feature, _)| feature))
}

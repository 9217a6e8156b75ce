//! Trains the linear ranker with AdaGrad.

use rand::{RngExt, rngs::StdRng, seq::SliceRandom};
use rustc_hash::FxHashMap;

use super::Lexicon;
use super::network::{Variants, choose, for_each_passage};
use super::targets::into_gradient;
use crate::anaphora::Case;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::{Symbol, SymbolIndex};
use crate::anaphora::features::templates::LINEAR;
use crate::anaphora::joint::linear::LinearRanker;
use crate::anaphora::neural::Matrix;

const EPOCHS: usize = 3;
const RATE: f32 = 0.06;
/// A feature needs this many right pairs.
const MIN_COUNT: u32 = 3;
/// A smaller gradient is not worth the time of an update.
const MIN_GRADIENT: f32 = 2e-3;

pub fn train(lessons: &[Variants], lexicon: &Lexicon, random: &mut StdRng) -> LinearRanker {
    let features = select_features(lessons, lexicon);
    let mut ranker = LinearRanker { weights: Matrix::zeros(features.len(), Case::ALL.len()), features };
    let mut squares = vec![0.1f32; ranker.weights.values.len()];
    let mut order: Vec<_> = lessons.iter().collect();
    let (mut rows, mut ends) = (Vec::new(), Vec::new());
    let rate = RATE;
    for _ in 0..EPOCHS {
        order.shuffle(random);
        for lesson in &order {
            for_each_passage(choose(lesson, random), lexicon, &mut |_| None, |text, passage, targets| {
                let mut maker = PairMaker::new(text, &text.symbols);
                for site in &passage.sites {
                    rows.clear();
                    ends.clear();
                    ends.push(0);
                    // Templates are left out at random, so that none is relied on alone.
                    let kept = random.random::<u64>() | random.random::<u64>() | random.random::<u64>();
                    for pair in site.pairs.clone() {
                        let pair = maker.describe(site.phrase, passage.filler(pair));
                        let features = LINEAR.features(&pair).enumerate().filter(|(at, _)| kept >> (at % 64) & 1 == 1);
                        rows.extend(features.filter_map(|(_, (_, feature))| ranker.features.get(feature)));
                        ends.push(rows.len());
                    }
                    let bags = || ends.windows(2).map(|ends| &rows[ends[0]..ends[1]]);
                    let scores: Vec<_> = bags().map(|bag| ranker.sum(bag.iter().copied())).collect();
                    for case in 0..Case::ALL.len() {
                        let mut gradients: Vec<_> = scores.iter().map(|scores| scores[case]).collect();
                        into_gradient(&mut gradients, case, site, &passage, &targets);
                        for (bag, gradient) in bags().zip(gradients).filter(|(_, slope)| slope.abs() > MIN_GRADIENT) {
                            for weight in bag.iter().map(|row| row * Case::ALL.len() + case) {
                                squares[weight] += gradient * gradient;
                                ranker.weights.values[weight] -= rate * gradient / squares[weight].sqrt();
                            }
                        }
                    }
                }
            });
        }
    }
    ranker
}

fn select_features(lessons: &[Variants], lexicon: &Lexicon) -> SymbolIndex {
    let mut counts: FxHashMap<Symbol, u32> = FxHashMap::default();
    for lesson in lessons {
        for_each_passage(&lesson[0].1, lexicon, &mut |_| None, |text, passage, targets| {
            let mut maker = PairMaker::new(text, &text.symbols);
            for pair in (0..targets.len()).filter(|&pair| targets[pair].fills_a_case()) {
                let pair = maker.describe(passage.sites[passage.pairs[pair].0].phrase, passage.filler(pair));
                LINEAR.features(&pair).for_each(|(_, feature)| *counts.entry(feature).or_default() += 1);
            }
        });
    }
    SymbolIndex::new(counts.into_iter().filter(|&(_, count)| count >= MIN_COUNT).map(|(feature, _)| feature))
}

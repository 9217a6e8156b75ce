//! Trains the linear ranker with AdaGrad.

use rand::{RngExt, rngs::StdRng, seq::SliceRandom};
use rustc_hash::FxHashMap;

use super::WordTable;
use super::network::{Example, LABELLED_SHARE, Variants, choose, for_each_passage};
use super::targets::into_gradient;
use crate::anaphora::features::index::SymbolIndex;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::templates::LINEAR;
use crate::anaphora::joint::linear::LinearRanker;
use crate::anaphora::joint::passage::Site;
use crate::learning::Quantized;
use crate::learning::linear::{LinearLearner, StepSize};
use crate::syntax::Case;

const EPOCHS: usize = 4;
const RATE: f32 = 0.06;
/// A feature needs this many right pairs.
const MIN_COUNT: u32 = 5;
/// A smaller gradient is not worth the time of an update.
const MIN_GRADIENT: f32 = 2e-3;

pub fn train(samples: &[Variants], word_table: &WordTable, random: &mut StdRng) -> LinearRanker {
    let features = select_features(samples, word_table);
    let mut learner = LinearLearner::new(features.len() * Case::ALL.len(), StepSize::AdaGrad(RATE));
    let mut order: Vec<_> = samples.iter().collect();
    for _ in 0..EPOCHS {
        order.shuffle(random);
        for sample in &order {
            if sample[0].1.is_partial && !random.random_bool(LABELLED_SHARE) {
                continue;
            }
            for_each_passage(choose(sample, random), word_table, false, &mut |_| None, |text, example| {
                let (Example { passage, targets, .. }, mut maker) = (example, PairMaker::nameless(text));
                let is_known =
                    |site: &&Site| targets[site.pairs.clone()].iter().any(|target| target.bits()[..2] != [0; 2]);
                for site in passage.sites.iter().filter(is_known) {
                    // An eighth of the templates are left out, so that none is relied on alone.
                    let kept = random.random::<u64>() | random.random::<u64>() | random.random::<u64>();
                    let bag_of = |pair: usize| -> Vec<usize> {
                        let pair = maker.describe(site.phrase, passage.filler(pair));
                        let used = LINEAR.features(&pair).enumerate().filter(|(at, _)| kept >> (at % 64) & 1 == 1);
                        used.filter_map(|(_, (_, feature))| features.get(feature)).collect()
                    };
                    let bags: Vec<_> = site.pairs.clone().map(bag_of).collect();
                    for case in 0..Case::ALL.len() {
                        let score = |bag: &Vec<usize>| learner.score(weights_of(bag, case));
                        let mut gradients: Vec<f32> = bags.iter().map(score).collect();
                        into_gradient(
                            &mut gradients,
                            case,
                            &passage.reaches[site.pairs.clone()],
                            &targets[site.pairs.clone()],
                        );
                        for (bag, gradient) in bags.iter().zip(gradients).filter(|(_, one)| one.abs() > MIN_GRADIENT) {
                            learner.update(weights_of(bag, case), gradient);
                        }
                    }
                }
            });
        }
    }
    LinearRanker { features, weights: Quantized::new(learner.weights(), 3.0) }
}

/// Where the weights of these features are, for one case. A feature's four weights lie side by side.
fn weights_of(features: &[usize], case: usize) -> impl Iterator<Item = usize> {
    features.iter().map(move |feature| feature * Case::ALL.len() + case)
}

fn select_features(samples: &[Variants], word_table: &WordTable) -> SymbolIndex {
    let mut counts: FxHashMap<Symbol, u32> = FxHashMap::default();
    for sample in samples {
        for_each_passage(&sample[0].1, word_table, false, &mut |_| None, |text, example| {
            let (Example { passage, targets, .. }, mut maker) = (example, PairMaker::nameless(text));
            for pair in (0..targets.len()).filter(|&pair| targets[pair].fills_a_case()) {
                let pair = maker.describe(passage.sites[passage.pairs[pair].0].phrase, passage.filler(pair));
                for (_, feature) in LINEAR.features(&pair) {
                    *counts.entry(feature).or_default() += 1;
                }
            }
        });
    }
    SymbolIndex::new(counts.into_iter().filter(|&(_, count)| count >= MIN_COUNT).map(|(feature, _)| feature))
}

//! The tagger and the chunker: averaged perceptrons that must win by a margin.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::example::Example;
use crate::learning::hash::FeatureHash;
use crate::learning::linear::{LinearLearner, StepSize};
use crate::syntax::Sentence;
use crate::syntax::parser::chunker::{self, ChunkTag};
use crate::syntax::parser::features::{WeightTable, WordKeys, slot};
use crate::syntax::parser::keys::Key;
use crate::syntax::parser::lemma_table::LemmaTable;
use crate::syntax::parser::tagger::{Lattice, Node};

const EPOCHS: usize = 8;
/// The length of each table of weights.
const SLOTS: usize = 1 << 19;

fn slots(keys: &[Key]) -> impl Iterator<Item = usize> {
    keys.iter().map(|&key| slot(key, SLOTS))
}

/// Calls `learn` on each item in each epoch, and returns the average weights. Steps of 1 keep scores whole numbers.
fn fit<T>(mut items: Vec<T>, random: &mut StdRng, learn: impl Fn(&mut LinearLearner, &T)) -> WeightTable {
    let mut learner = LinearLearner::new(SLOTS, StepSize::Constant(1.0)).averaged();
    for _ in 0..EPOCHS {
        items.shuffle(random);
        for item in &items {
            learn(&mut learner, item);
            learner.finish_example();
        }
    }
    WeightTable(learner.into_weights().into_iter().map(|weight| weight.round() as i8).collect())
}

pub fn train_tagger(lattices: &[(&Example, Lattice)], lemma_table: &LemmaTable, random: &mut StdRng) -> WeightTable {
    const MARGIN: i32 = 12;
    let items = lattices.iter().map(|(example, lattice)| {
        let costs: Vec<i32> = lattice.nodes.iter().map(|node| cost(node, example, lemma_table)).collect();
        (lattice, costs)
    });
    fit(items.collect(), random, |learner, (lattice, costs)| {
        let weigh = |keys: &[Key]| learner.score(slots(keys)) as i32;
        let predicted = lattice.best_path(weigh, |node| MARGIN * costs[node]);
        if predicted.iter().all(|&node| costs[node] == 0) {
            return;
        }
        // The lattice may lack a gold word, so the oracle is its least wrong path.
        let oracle = lattice.best_path(weigh, |node| -10_000 * costs[node]);
        lattice.path_features(&oracle, |keys| learner.update(slots(keys), -1.0));
        lattice.path_features(&predicted, |keys| learner.update(slots(keys), 1.0));
    })
}

/// How wrong a node is: most for wrong boundaries, then for its part of speech, then for its other tags.
fn cost(node: &Node, example: &Example, lemma_table: &LemmaTable) -> i32 {
    let index = example.spans.partition_point(|span| span.end <= node.start);
    if example.spans[index] != (node.start..node.end) {
        let covered = example.spans.partition_point(|span| span.start < node.end) - index;
        return 2 + covered as i32;
    }
    let (word, (class, ending)) = (&example.sentence.words[index], lemma_table.tags(node.analysis));
    let has_details = class.subpos == word.subpos
        && ending.form == word.form
        && node.analysis.lemma == Key::of(&example.folded_lemmas[index]);
    if class.pos != word.pos { 2 } else { i32::from(!has_details) }
}

pub fn train_chunker(sentences: &[(&Sentence, Vec<WordKeys>)], random: &mut StdRng) -> WeightTable {
    const MARGIN: i32 = 30;
    let mut items = Vec::new();
    for (sentence, words) in sentences {
        let mut tags = vec![ChunkTag::Nothing; words.len()];
        for phrase in &sentence.phrases {
            tags[phrase.words.start] = ChunkTag::BasePhrase;
        }
        for bunsetsu in &sentence.bunsetsu {
            tags[bunsetsu.words.start] = ChunkTag::Bunsetsu;
        }
        items.extend((1..words.len()).map(|word| (chunker::features(words, &tags[..word]), tags[word])));
    }
    fit(items, random, |learner, (features, gold)| {
        let score = |tag: &ChunkTag| learner.score(slots(&tag.keys(features))) as i32 + MARGIN * i32::from(tag != gold);
        if let Some(predicted) = ChunkTag::ALL.into_iter().max_by_key(score).filter(|tag| tag != gold) {
            learner.update(slots(&gold.keys(features)), -1.0);
            learner.update(slots(&predicted.keys(features)), 1.0);
        }
    })
}

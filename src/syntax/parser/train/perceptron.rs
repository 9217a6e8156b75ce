//! The tagger and the chunker: averaged perceptrons that must win by a margin.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::example::Example;
use crate::syntax::Sentence;
use crate::syntax::parser::chunker::{self, Opening};
use crate::syntax::parser::features::{Key, Weights, WordKeys, key_of};
use crate::syntax::parser::lexicon::Lexicon;
use crate::syntax::parser::tagger::{Lattice, Node};

const EPOCHS: usize = 8;

struct Perceptron {
    weights: Weights,
    /// Each update times the step at which it was made, from which the average follows.
    timed: Vec<i64>,
    step: i64,
}

impl Perceptron {
    /// Calls `learn` on each item in each epoch and returns the average weights.
    fn train<T>(bits: u32, mut items: Vec<T>, random: &mut StdRng, learn: impl Fn(&mut Self, &T)) -> Weights {
        let mut perceptron = Self { weights: Weights(vec![0; 1 << bits]), timed: vec![0; 1 << bits], step: 1 };
        for _ in 0..EPOCHS {
            items.shuffle(random);
            for item in &items {
                learn(&mut perceptron, item);
                perceptron.step += 1;
            }
        }
        let Self { weights, timed, step } = perceptron;
        let average = |(&weight, timed): (&i8, i64)| (f64::from(weight) - timed as f64 / step as f64).round() as i8;
        Weights(weights.0.iter().zip(timed).map(average).collect())
    }

    fn update(&mut self, key: Key, change: i8) {
        let slot = self.weights.slot(key);
        if let Some(weight) = self.weights.0[slot].checked_add(change) {
            self.weights.0[slot] = weight;
            self.timed[slot] += self.step * i64::from(change);
        }
    }
}

pub fn train_tagger(lattices: &[(&Example, Lattice)], lexicon: &Lexicon, random: &mut StdRng) -> Weights {
    const MARGIN: i32 = 12;
    let items = lattices.iter().map(|(example, lattice)| {
        let costs: Vec<i32> = lattice.nodes.iter().map(|node| cost(node, example, lexicon)).collect();
        (lattice, costs)
    });
    Perceptron::train(19, items.collect(), random, |perceptron, (lattice, costs)| {
        let rival = lattice.best_path(&perceptron.weights, |node| MARGIN * costs[node]);
        if rival.iter().all(|&node| costs[node] == 0) {
            return;
        }
        // The lattice may lack a gold word, so the aim is its least wrong path.
        let aim = lattice.best_path(&perceptron.weights, |node| -10_000 * costs[node]);
        for (path, change) in [(aim, 1), (rival, -1)] {
            lattice.path_features(&path, |keys| keys.iter().for_each(|&key| perceptron.update(key, change)));
        }
    })
}

/// How wrong a node is: most for wrong boundaries, then for its part of speech, then for its other tags.
fn cost(node: &Node, example: &Example, lexicon: &Lexicon) -> i32 {
    let index = example.spans.partition_point(|span| span.end <= node.start);
    if example.spans[index] != (node.start..node.end) {
        let covered = example.spans.partition_point(|span| span.start < node.end) - index;
        return 2 + covered as i32;
    }
    let (word, (class, ending)) = (&example.sentence.words[index], lexicon.tags(node.reading));
    let has_details = class.subpos == word.subpos
        && ending.form == word.form
        && node.reading.lemma == key_of(&example.folded_lemmas[index]);
    if class.pos != word.pos { 2 } else { i32::from(!has_details) }
}

pub fn train_chunker(sentences: &[(&Sentence, Vec<WordKeys>)], random: &mut StdRng) -> Weights {
    const MARGIN: i32 = 30;
    let mut items = Vec::new();
    for (sentence, words) in sentences {
        let mut openings = vec![Opening::Nothing; words.len()];
        sentence.phrases.iter().for_each(|phrase| openings[phrase.words.start] = Opening::BasePhrase);
        sentence.bunsetsu.iter().for_each(|bunsetsu| openings[bunsetsu.words.start] = Opening::Bunsetsu);
        items.extend((1..words.len()).map(|word| (chunker::features(words, &openings[..word]), openings[word])));
    }
    Perceptron::train(19, items, random, |perceptron, (features, gold)| {
        let score =
            |opening: &Opening| opening.score(features, &perceptron.weights) + MARGIN * i32::from(opening != gold);
        if let Some(rival) = Opening::ALL.into_iter().max_by_key(score).filter(|rival| rival != gold) {
            for &feature in features {
                perceptron.update(gold.key(feature), 1);
                perceptron.update(rival.key(feature), -1);
            }
        }
    })
}

//! A gold sentence as the dependency network learns from it, and the loss on it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::learning::{Bags, Gradients, Graph, Matrix, Value, Weight};
use crate::syntax::Sentence;
use crate::syntax::parser::dependencies::{Link, candidates, log_sum_exp, summarise};
use crate::syntax::parser::features::WordKeys;
use crate::syntax::parser::network::{DROPOUT, HIDDEN, OUTPUT, RELATIONS, SHAPES, encode};

/// In training, the two embedding tables follow the layers.
pub const PHRASE_TABLE: Weight = Weight(SHAPES.len());
pub const PAIR_TABLE: Weight = Weight(SHAPES.len() + 1);

#[derive(Default)]
pub struct Instance {
    /// The features of each phrase and of each candidate pair: hashes, until [`number_features`] makes them rows.
    pub phrases: Bags<u32>,
    pub pairs: Bags<u32>,
    /// The two phrases of each pair.
    dependents: Vec<usize>,
    heads: Vec<usize>,
    attachments: Vec<Attachment>,
}

/// One phrase's choice of a head and a relation, given the gold links to its right.
struct Attachment {
    /// Its part of the sentence's scores, which has each relation for each pair.
    scores: Range<usize>,
    gold: usize,
}

impl Instance {
    /// `None` if it teaches nothing. A gold head that crosses another or lies to the left is no candidate.
    pub fn new(sentence: &Sentence, words: &[WordKeys]) -> Option<Self> {
        let phrases = summarise(sentence, words);
        let mut instance = Self::default();
        let mut links: Vec<Link> = Vec::new();
        for (index, phrase) in sentence.phrases.iter().enumerate() {
            links.push((phrase.head.filter(|&head| head > index).unwrap_or(index + 1), phrase.relation));
            instance.phrases.push(phrases[index].features.iter().map(|&key| key as u32));
        }
        for (dependent, phrase) in sentence.phrases[..phrases.len() - 1].iter().enumerate() {
            let candidates: Vec<_> = candidates(&phrases, &links, dependent).collect();
            let Some(rank) = candidates.iter().position(|&(head, _)| Some(head) == phrase.head) else { continue };
            let start = instance.heads.len() * RELATIONS;
            let gold = start + rank * RELATIONS + phrase.relation as usize;
            instance.attachments.push(Attachment { scores: start..start + candidates.len() * RELATIONS, gold });
            for (head, features) in candidates {
                instance.pairs.push(features.map(|key| key as u32));
                instance.dependents.push(dependent);
                instance.heads.push(head);
            }
        }
        (!instance.attachments.is_empty()).then_some(instance)
    }

    /// A row for each pair, with the score of each relation.
    fn scores(&self, graph: &mut Graph) -> Value {
        let embeddings = graph.embed(PHRASE_TABLE, &self.phrases);
        let roles = encode(graph, embeddings);
        // `Network::scores`, for all pairs at once.
        let hidden = graph.embed(PAIR_TABLE, &self.pairs);
        graph.add_rows(hidden, roles, 0, self.dependents.iter().copied().enumerate().collect());
        graph.add_rows(hidden, roles, HIDDEN, self.heads.iter().copied().enumerate().collect());
        graph.rectify(hidden);
        graph.dropout_by_group(hidden, DROPOUT, Some(self.dependents.clone()));
        let relations = graph.weight(OUTPUT);
        graph.dot_rows(hidden, 0, relations)
    }

    /// The loss is, for each attachment, the cross-entropy of a softmax over its candidates and relations.
    pub fn add_gradients(&self, mut graph: Graph, gradients: &mut Gradients) {
        let output = self.scores(&mut graph);
        let scores = &graph.get(output).values;
        let mut slope = Matrix::zeros(self.heads.len(), RELATIONS);
        for attachment in &self.attachments {
            let total = log_sum_exp(scores[attachment.scores.clone()].iter().copied());
            for choice in attachment.scores.clone() {
                slope.values[choice] = (scores[choice] - total).exp() - f32::from(choice == attachment.gold);
            }
        }
        graph.backward(vec![(output, slope)], gradients);
    }
}

/// Replaces each hash that occurs `min_count` times by its row, and drops the others. Returns the hash of each row.
pub fn number_features<'a>(lists: impl Iterator<Item = &'a mut Bags<u32>>, min_count: usize) -> Vec<u32> {
    let lists: Vec<_> = lists.collect();
    let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
    for &key in lists.iter().flat_map(|bags| bags.iter()).flatten() {
        *counts.entry(key).or_default() += 1;
    }
    let mut keys: Vec<u32> = counts.keys().copied().filter(|key| counts[key] >= min_count).collect();
    // The commonest come first, so that they share cache lines.
    keys.sort_by_cached_key(|&key| std::cmp::Reverse((counts[&key], key)));
    let rows: FxHashMap<u32, u32> = keys.iter().copied().zip(0..).collect();
    for bags in lists {
        for bag in std::mem::take(bags).iter() {
            bags.push(bag.iter().filter_map(|key| rows.get(key).copied()));
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::Noise;
    use crate::learning::finite_differences::{check, random_matrices};
    use crate::syntax::parser::network::EMBEDDING;

    #[test]
    fn the_gradient_equals_finite_differences() {
        // Three phrases. The first may depend on either of the others, and the second only on the last.
        let mut instance = Instance {
            dependents: vec![0, 0, 1],
            heads: vec![1, 2, 2],
            attachments: vec![
                Attachment { scores: 0..2 * RELATIONS, gold: RELATIONS },
                Attachment { scores: 2 * RELATIONS..3 * RELATIONS, gold: 2 * RELATIONS + 1 },
            ],
            ..Instance::default()
        };
        for bag in [[0, 1], [1, 2], [2, 0]] {
            instance.phrases.push(bag);
            instance.pairs.push(bag);
        }
        let noise = || Some(Noise { seed: 1, feature_dropout: &[0.15; 3] });
        let mut weights = random_matrices(&[&SHAPES[..], &[(3, EMBEDDING), (3, HIDDEN)]].concat(), 0.3);
        // With small embeddings the states are small, and the recurrent gradients drown in the rounding of the loss.
        for value in &mut weights[PHRASE_TABLE.0].values {
            *value *= 6.0;
        }
        let mut gradients = Gradients::new(&weights);
        instance.add_gradients(Graph::new(&weights, noise()), &mut gradients);
        check(&weights, &gradients.into_matrices(), |weights| {
            let mut graph = Graph::new(weights, noise());
            let output = instance.scores(&mut graph);
            let odds = |choice: usize| f64::from(graph.get(output).values[choice]).exp();
            let loss = |one: &Attachment| -(odds(one.gold) / one.scores.clone().map(odds).sum::<f64>()).ln();
            instance.attachments.iter().map(loss).sum()
        });
    }
}

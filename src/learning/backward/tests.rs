//! Every kind of step is in one of these networks, whose gradients are checked by finite differences.

use std::borrow::Cow;

use super::*;
use crate::learning::finite_differences::{check, random_matrices};
use crate::learning::{Noise, Pool, Weight};

/// The loss is a weighted sum of the network's output.
#[track_caller]
fn check_network(shapes: &[(usize, usize)], spread: f32, network: impl Fn(&mut Graph) -> Value) {
    let run = |weights: &[Matrix]| {
        let mut graph = Graph::new(weights, Some(Noise { seed: 1, feature_dropout: &[0.1; 4] }));
        let output = network(&mut graph);
        let Matrix { columns, values } = graph.get(output);
        let slope = Matrix { columns: *columns, values: (0..values.len()).map(|at| (at % 5) as f32 - 1.5).collect() };
        let loss: f64 = slope.values.iter().zip(values).map(|(a, b)| f64::from(a * b)).sum();
        let mut gradients = Gradients::new(weights);
        graph.backward(vec![(output, slope)], &mut gradients);
        (loss, gradients.into_matrices())
    };
    let weights = random_matrices(shapes, spread);
    check(&weights, &run(&weights).1, |weights| run(weights).0);
}

#[test]
fn through_embeddings_messages_and_pairs() {
    check_network(&[(4, 32), (33, 48), (33, 64)], 0.3, |graph| {
        let mut bags = Bags::<u16>::default();
        for bag in [[0, 1, 3], [1, 2, 2], [3, 0, 0], [2, 3, 1]] {
            bags.push(bag);
        }
        let pools = vec![Pool::mutual(2, vec![(0, 0), (1, 0), (2, 1), (3, 1)])];
        let links = Links { chains: vec![vec![(2, 3), (1, 2), (0, 2)]], pools };
        let rows = graph.embed(Weight(0), &bags);
        let normal = graph.normalize(rows);
        let sent = graph.project(normal, Weight(1));
        let heard = graph.deliver(sent, Cow::Owned(links));
        let sides = graph.project(heard, Weight(2));
        let left = graph.select(sides, vec![3, 1]);
        let output = graph.copy(rows);
        graph.add_combinations(output, left, sides, &[(0, 0), (0, 1), (1, 1), (1, 2)]);
        graph.rectify(output);
        graph.dropout(output, 0.25);
        output
    });
}

#[test]
fn through_the_lstm() {
    check_network(&[(3, 16), (17, 2 * GATES), (STATE, GATES), (STATE, GATES)], 0.9, |graph| {
        let inputs = graph.weight(Weight(0));
        let gates = graph.project(inputs, Weight(1));
        graph.lstm(gates, [Weight(2), Weight(3)])
    });
}

#[test]
fn through_sums_and_products_of_rows() {
    check_network(&[(3, 48), (4, 16), (16, 16)], 0.5, |graph| {
        let (left, given) = (graph.weight(Weight(0)), graph.weight(Weight(1)));
        let learned = graph.project(given, Weight(2));
        let sum = graph.sum_of_rows(left, &[0, 2], 32..48);
        graph.add_rows(learned, sum, 0, vec![(1, 0), (3, 0)]);
        graph.dropout_by_group(learned, 0.25, Some(vec![0, 0, 1, 1]));
        let right = graph.concatenate(given, learned);
        let products = graph.dot_rows(left, 16, right);
        graph.centre(products);
        products
    });
}

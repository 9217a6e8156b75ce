//! Gradients: each step of a [`Graph`], undone.

use multiversion::multiversion;

use super::graph::{Step, drop_out, normalizing_scale};
use super::messages::gate;
use super::{Bags, Graph, Links, Matrix, Value};
use crate::learning::matrix::{add, add_product, add_transposed_product, dot};

/// The gradient of each weight, summed over examples.
pub struct Gradients {
    pub(super) matrices: Vec<Matrix>,
    /// Which rows of the embedding table have a gradient.
    pub(super) touched: Vec<bool>,
}

impl Gradients {
    /// The first weight is the embedding table.
    pub fn new(weights: &[Matrix]) -> Self {
        let matrices = weights.iter().map(|weight| Matrix::zeros(weight.rows(), weight.columns)).collect();
        Self { matrices, touched: vec![false; weights[0].rows()] }
    }
}

impl Graph<'_> {
    /// Adds to `gradients`, given the gradients of some values and each weight's transpose without its bias.
    pub fn backward(&self, outputs: Vec<(Value, Matrix)>, transposes: &[Matrix], gradients: &mut Gradients) {
        let mut slopes: Vec<_> = self.values.iter().map(|value| Matrix::zeros(value.rows(), value.columns)).collect();
        outputs.into_iter().for_each(|(value, slope)| slopes[value.0] = slope);
        let mut is_constant = vec![true; self.values.len()];
        self.steps.iter().for_each(|(step, output)| is_constant[output.0] &= matches!(step, Step::Dropout { .. }));
        for (step, output) in self.steps.iter().rev() {
            let mut slope = std::mem::take(&mut slopes[output.0]);
            match step {
                Step::Embed { table, bags } => {
                    undo_embed(&slope, bags, &mut gradients.matrices[table.0], &mut gradients.touched);
                }
                Step::Project { input, weight } => {
                    let gradient = &mut gradients.matrices[weight.0];
                    add_transposed_product(gradient, self.get(*input), &slope);
                    let bias = gradient.row_mut(gradient.rows() - 1);
                    slope.each_row_mut().for_each(|row| add(bias, row));
                    if !is_constant[input.0] {
                        add_product(&mut slopes[input.0], &slope, &transposes[weight.0]);
                    }
                }
                Step::Copy { input } => add(&mut slopes[input.0].values, &slope.values),
                Step::Normalize { input } => undo_normalize(&slope, self.get(*input), &mut slopes[input.0]),
                Step::Rectify => {
                    for (slope, &value) in slope.values.iter_mut().zip(&self.get(*output).values) {
                        *slope = if value > 0.0 { *slope } else { 0.0 };
                    }
                }
                Step::Dropout { seed, rate } => drop_out(&mut slope.values, *seed, *rate),
                Step::Select { input, rows } => {
                    slope.each_row_mut().zip(rows).for_each(|(slope, &row)| add(slopes[input.0].row_mut(row), slope));
                }
                Step::Combine { left, right, pairs } => {
                    undo_combine(&slope, pairs, false, self.get(*right), &mut slopes[left.0]);
                    undo_combine(&slope, pairs, true, self.get(*left), &mut slopes[right.0]);
                }
                Step::Deliver { input, links } => {
                    undo_deliver(&slope, self.get(*input), self.get(*output), links, &mut slopes[input.0]);
                }
            }
            slopes[output.0] = slope;
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn undo_embed(slope: &Matrix, bags: &Bags, table: &mut Matrix, touched: &mut [bool]) {
    for (row, bag) in bags.iter().enumerate() {
        for &feature in bag {
            add(table.row_mut(feature.into()), slope.row(row));
            touched[usize::from(feature)] = true;
        }
    }
}

fn undo_normalize(slope: &Matrix, input: &Matrix, input_slope: &mut Matrix) {
    for (row, result) in input_slope.each_row_mut().enumerate() {
        let (slope, input) = (slope.row(row), input.row(row));
        let scale = normalizing_scale(input);
        let along = dot(slope, input) * scale * scale / input.len() as f32;
        for ((result, slope), input) in result.iter_mut().zip(slope).zip(input) {
            *result += scale * (slope - along * input);
        }
    }
}

/// The gradient of one side of the pairs, which depends on the other.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn undo_combine(slope: &Matrix, pairs: &[(usize, usize)], is_right: bool, other: &Matrix, result: &mut Matrix) {
    for (row, &(left, right)) in pairs.iter().enumerate() {
        let (own, partner) = if is_right { (right, left) } else { (left, right) };
        let (terms, factors) = result.row_mut(own).split_at_mut(slope.columns);
        add(terms, slope.row(row));
        for ((factor, slope), other) in factors.iter_mut().zip(slope.row(row)).zip(&other.row(partner)[slope.columns..])
        {
            *factor += slope * other;
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn undo_deliver(slope: &Matrix, sent: &Matrix, heard: &Matrix, links: &Links, result: &mut Matrix) {
    let width = links.message_width(sent);
    let gates = heard.columns;
    let mut to_sender = vec![0.0; width];
    for (number, chain) in links.chains.iter().enumerate() {
        let part = number * width..(number + 1) * width;
        let mut passed_on = Matrix::zeros(sent.rows(), width);
        for &(receiver, sender) in chain.iter().rev() {
            let (own, openings) = (&sent.row(receiver)[part.clone()], &sent.row(receiver)[gates..][part.clone()]);
            let (message, message_slope) = (&heard.row(receiver)[part.clone()], &slope.row(receiver)[part.clone()]);
            let opening_slopes = &mut result.row_mut(receiver)[gates..][part.clone()];
            let (passed, to_sender) = (&mut passed_on.row_mut(receiver)[..width], &mut to_sender[..width]);
            for lane in 0..width {
                let (open, steepness) = (gate(openings[lane]), 0.5 / (1.0 + openings[lane].abs()).powi(2));
                opening_slopes[lane] += passed[lane] * (message[lane] - own[lane]) * steepness;
                to_sender[lane] = message_slope[lane] + passed[lane] * open;
                passed[lane] *= 1.0 - open;
            }
            add(passed_on.row_mut(sender), to_sender);
        }
        result.each_row_mut().enumerate().for_each(|(row, result)| add(&mut result[part.clone()], passed_on.row(row)));
    }
    for (number, pool) in links.pools.iter().enumerate() {
        let column = (links.chains.len() + number) * width;
        let largest = pool.gather(sent, column, width);
        let mut group_slopes = Matrix::zeros(pool.groups, width);
        pool.readers.iter().for_each(|&(row, group)| add(group_slopes.row_mut(group), &slope.row(row)[column..]));
        for &(row, group) in &pool.members {
            let group = largest.row(group).iter().zip(group_slopes.row(group));
            let member = result.row_mut(row)[column..].iter_mut().zip(&sent.row(row)[column..]);
            for ((result, value), (largest, slope)) in member.zip(group) {
                *result += if value == largest { *slope } else { 0.0 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::super::adam::transpose;
    use super::super::{Noise, Pool, Weight};
    use super::*;

    /// A network with every kind of step. Its loss is a weighted sum of its output.
    fn loss(weights: &[Matrix], gradients: &mut Gradients) -> f64 {
        let mut bags = Bags::default();
        [[0, 1], [1, 2], [3, 0], [2, 3]].into_iter().for_each(|bag| bags.push(bag));
        let pools = vec![Pool::mutual(2, vec![(0, 0), (1, 0), (2, 1), (3, 1)])];
        let links = Links { chains: vec![vec![(2, 3), (1, 2), (0, 2)]], pools };
        let mut graph = Graph::new(weights, Some(Noise { seed: 1, feature_dropout: &[0.0; 4] }));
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
        let slope = Matrix { columns: 32, values: (0..128).map(|index| (index % 5) as f32 - 2.0).collect() };
        let loss = slope.values.iter().zip(&graph.get(output).values).map(|(a, b)| f64::from(a * b)).sum();
        graph.backward(vec![(output, slope)], &weights.iter().map(transpose).collect::<Vec<_>>(), gradients);
        loss
    }

    #[test]
    fn gradients_equal_finite_differences() {
        let mut random = StdRng::seed_from_u64(3);
        let mut weights = [(4, 32), (33, 48), (33, 64)].map(|(rows, columns)| Matrix {
            columns,
            values: (0..rows * columns).map(|_| random.random_range(-0.3..0.3)).collect(),
        });
        let (mut gradients, mut unused) = (Gradients::new(&weights), Gradients::new(&weights));
        loss(&weights, &mut gradients);
        for (number, gradient) in gradients.matrices.iter().enumerate() {
            let (mut error, mut size) = (0.0, 0.0);
            for (index, &slope) in gradient.values.iter().enumerate().step_by(7) {
                let [above, below, _] = [1e-3, -2e-3, 1e-3].map(|step| {
                    weights[number].values[index] += step;
                    loss(&weights, &mut unused)
                });
                error += ((above - below) / 2e-3 - f64::from(slope)).abs();
                size += f64::from(slope).abs();
            }
            assert!(error < 0.02 * size, "weight {number}: {error} of {size}");
        }
    }
}

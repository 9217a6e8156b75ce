//! The backward pass: the steps of a [`Graph`] in reverse. A "slope" is the gradient of the loss at a computed value.

use multiversion::multiversion;

use super::gradients::Gradient;
use super::graph::{Step, normalizing_scale};
use super::lstm::{GATES, STATE, Trace, row_at, sigmoid, tanh};
use super::matrix::{add, add_product, add_row_product, add_scaled, add_transposed_product, centre, dot};
use super::messages::gate;
use super::{Bags, Gradients, Graph, Links, Matrix, Value};

/// The slope of every value of a graph.
pub struct Slopes(Vec<Matrix>);

impl Slopes {
    /// The slope of a [`Graph::input`].
    pub fn into_input(mut self, input: Value) -> Matrix {
        self.0.swap_remove(input.0)
    }
}

impl Graph<'_> {
    /// Adds to `gradients`, given the slopes of the values that the loss reads.
    pub fn backward(&self, outputs: Vec<(Value, Matrix)>, gradients: &mut Gradients) -> Slopes {
        let mut is_constant = vec![true; self.values.len()];
        for (step, output) in &self.steps {
            is_constant[output.0] &= matches!(step, Step::Dropout(_));
        }
        let mut slopes: Vec<_> = self.values.iter().map(|value| Matrix::zeros(value.rows(), value.columns)).collect();
        for (value, slope) in outputs {
            slopes[value.0] = slope;
        }
        for (step, output) in self.steps.iter().rev() {
            let mut slope = std::mem::take(&mut slopes[output.0]);
            match step {
                Step::Input => {}
                Step::Weight(weight) => add(&mut gradients.0[weight.0].all_rows_mut().values, &slope.values),
                Step::Embed { table, bags } => undo_embed(&slope, bags, &mut gradients.0[table.0]),
                Step::Project { input, weight } => {
                    let (inputs, gradient) = (self.get(*input), &mut gradients.0[weight.0]);
                    undo_project(&slope, inputs, gradient.all_rows_mut());
                    if !is_constant[input.0] {
                        let transpose = gradient.transpose_of(&self.weights[weight.0], inputs.columns);
                        add_product(&mut slopes[input.0], &slope, transpose);
                    }
                }
                Step::DotRows { left, column, right } => {
                    let sides = slopes.get_disjoint_mut([left.0, right.0]).expect("the two sides are different values");
                    undo_dot_rows(&slope, self.get(*left), *column, self.get(*right), sides);
                }
                Step::Copy { input } => add(&mut slopes[input.0].values, &slope.values),
                Step::Concatenate { left, right } => {
                    for row in 0..slope.rows() {
                        let (of_left, of_right) = slope.row(row).split_at(slopes[left.0].columns);
                        add(slopes[left.0].row_mut(row), of_left);
                        add(slopes[right.0].row_mut(row), of_right);
                    }
                }
                Step::Normalize { input } => undo_normalize(&slope, self.get(*input), &mut slopes[input.0]),
                Step::Centre => slope.each_row_mut().for_each(centre),
                Step::Rectify => {
                    for (slope, &value) in slope.values.iter_mut().zip(&self.get(*output).values) {
                        *slope = if value > 0.0 { *slope } else { 0.0 };
                    }
                }
                Step::Dropout(dropout) => dropout.apply(&mut slope),
                Step::Select { input, rows } => {
                    for (to, &from) in rows.iter().enumerate() {
                        add(slopes[input.0].row_mut(from), slope.row(to));
                    }
                }
                Step::AddRows { input, column, pairs } => {
                    for &(to, from) in pairs {
                        add(&mut slopes[input.0].row_mut(from)[*column..], slope.row(to));
                    }
                }
                Step::Combine { left, right, pairs } => {
                    undo_combine(&slope, pairs, false, self.get(*right), &mut slopes[left.0]);
                    undo_combine(&slope, pairs, true, self.get(*left), &mut slopes[right.0]);
                }
                Step::Deliver { input, links } => {
                    undo_deliver(&slope, self.get(*input), self.get(*output), links, &mut slopes[input.0]);
                }
                Step::Lstm { gates, recurrent, trace } => {
                    for (direction, weight) in recurrent.iter().enumerate() {
                        let weight = (&self.weights[weight.0], &mut gradients.0[weight.0]);
                        undo_lstm(&slope, direction, self.get(*output), trace, weight, &mut slopes[gates.0]);
                    }
                }
            }
            slopes[output.0] = slope;
        }
        Slopes(slopes)
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn undo_embed(slope: &Matrix, bags: &Bags<u32>, table: &mut Gradient) {
    for (row, bag) in bags.iter().enumerate() {
        for &feature in bag {
            add(table.row_mut(feature as usize), slope.row(row));
        }
    }
}

fn undo_project(slope: &Matrix, input: &Matrix, gradient: &mut Matrix) {
    add_transposed_product(gradient, input, slope);
    if gradient.rows() > input.columns {
        for row in 0..slope.rows() {
            add(gradient.row_mut(input.columns), slope.row(row));
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn undo_dot_rows(slope: &Matrix, left: &Matrix, column: usize, right: &Matrix, results: [&mut Matrix; 2]) {
    let [of_left, of_right] = results;
    for row in 0..left.rows() {
        for (other, &slope) in slope.row(row)[..right.rows()].iter().enumerate() {
            if slope != 0.0 {
                add_scaled(&mut of_left.row_mut(row)[column..], right.row(other), slope);
                add_scaled(of_right.row_mut(other), &left.row(row)[column..], slope);
            }
        }
    }
}

/// The derivative of the approximation [`tanh`], which is not 1 - tanh².
#[inline]
fn tanh_slope(x: f32) -> f32 {
    let square = if x * x > 9.0 { 9.0 } else { x * x };
    let root = (9.0 - square) / (9.0 + 3.0 * square);
    root * root
}

/// Backpropagation through time, for one direction.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn undo_lstm(
    slope: &Matrix,
    direction: usize,
    states: &Matrix,
    trace: &Trace,
    recurrent: (&Matrix, &mut Gradient),
    of_gates: &mut Matrix,
) {
    let ((weight, gradient), rows) = (recurrent, slope.rows());
    // This direction's half of a row, or zeros before the first step.
    let half = |matrix: &Matrix, step: Option<usize>| -> [f32; STATE] {
        step.map_or([0.0; STATE], |step| matrix.row(row_at(direction, step, rows)).as_chunks().0[direction])
    };
    let (mut states_before, mut of_all_sums) = (Matrix::zeros(rows, STATE), Matrix::zeros(rows, GATES));
    let (mut of_state, mut of_cell) = ([0.0; STATE], [0.0; STATE]);
    for step in (0..rows).rev() {
        let row = row_at(direction, step, rows);
        let sums = &trace.sums.row(row).as_chunks::<GATES>().0[direction];
        let (cell, cell_before) = (half(&trace.cells, Some(step)), half(&trace.cells, step.checked_sub(1)));
        let mut of_sums = [0.0; GATES];
        add(&mut of_state, &half(slope, Some(step)));
        for unit in 0..STATE {
            let (input, output, candidate) = (sums[unit], sums[STATE + unit], sums[2 * STATE + unit]);
            let of_new_cell = of_cell[unit] + of_state[unit] * sigmoid(output) * tanh_slope(cell[unit]);
            of_sums[unit] = of_new_cell * (tanh(candidate) - cell_before[unit]) * 0.25 * tanh_slope(0.5 * input);
            of_sums[STATE + unit] = of_state[unit] * tanh(cell[unit]) * 0.25 * tanh_slope(0.5 * output);
            of_sums[2 * STATE + unit] = of_new_cell * sigmoid(input) * tanh_slope(candidate);
            of_cell[unit] = of_new_cell * (1.0 - sigmoid(input));
        }
        if step > 0 {
            of_state.fill(0.0);
            add_row_product(&mut of_state, &of_sums, gradient.transpose_of(weight, STATE));
        }
        add(&mut of_gates.row_mut(row)[direction * GATES..], &of_sums);
        of_all_sums.row_mut(step).copy_from_slice(&of_sums);
        states_before.row_mut(step).copy_from_slice(&half(states, step.checked_sub(1)));
    }
    add_transposed_product(gradient.all_rows_mut(), &states_before, &of_all_sums);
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
        for (row, result) in result.each_row_mut().enumerate() {
            add(&mut result[part.clone()], passed_on.row(row));
        }
    }
    for (number, pool) in links.pools.iter().enumerate() {
        let column = (links.chains.len() + number) * width;
        let largest = pool.gather(sent, column, width);
        let mut group_slopes = Matrix::zeros(pool.groups, width);
        for &(row, group) in &pool.readers {
            add(group_slopes.row_mut(group), &slope.row(row)[column..]);
        }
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
mod tests;

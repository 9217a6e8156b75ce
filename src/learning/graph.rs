//! The tape: it computes a network step by step, and records the steps so that training can go back through them.

use std::borrow::Cow;
use std::ops::Range;

use multiversion::multiversion;

use super::matrix::{add, add_product, centre, dot};
use super::messages::deliver;
use super::{Links, Matrix, lstm};

/// A learned matrix, by its place among the network's weights.
#[derive(Debug, Clone, Copy)]
pub struct Weight(pub usize);

/// A matrix that a step computed.
#[derive(Debug, Clone, Copy)]
pub struct Value(pub(super) usize);

/// A list of lists of features. A feature is the number of its row in an embedding table.
#[derive(Debug, Clone, Default)]
pub struct Bags<F = u16> {
    features: Vec<F>,
    ends: Vec<u32>,
}

impl<F> Bags<F> {
    pub fn push(&mut self, bag: impl IntoIterator<Item = F>) {
        self.features.extend(bag);
        self.ends.push(self.features.len() as u32);
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[F]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.features[start as usize..end as usize])
    }
}

/// What a network's weights are made of: floats while it is trained, and perhaps bytes once it is in use.
pub trait Factor {
    fn columns(&self) -> usize;

    /// `sum += input × self`. If it has one row more than the input has columns, that row is its bias.
    fn add_projection(&self, sum: &mut Matrix, input: &Matrix);

    /// A row for each bag: the sum of its features' rows.
    fn sum_rows<F: Copy + Into<u32>>(&self, bags: &Bags<F>) -> Matrix;
}

impl Factor for Matrix {
    fn columns(&self) -> usize {
        self.columns
    }

    fn add_projection(&self, sum: &mut Matrix, input: &Matrix) {
        add_product(sum, input, self);
        if self.rows() > input.columns {
            for row in sum.each_row_mut() {
                add(row, self.row(input.columns));
            }
        }
    }

    fn sum_rows<F: Copy + Into<u32>>(&self, bags: &Bags<F>) -> Matrix {
        sum_rows(self, bags)
    }
}

/// The randomness of one training example.
pub struct Noise<'a> {
    pub seed: u32,
    /// How often each feature is left out.
    pub feature_dropout: &'a [f32],
}

pub(super) enum Step<'a> {
    Input,
    Weight(Weight),
    Embed { table: Weight, bags: Bags<u32> },
    Project { input: Value, weight: Weight },
    DotRows { left: Value, column: usize, right: Value },
    Copy { input: Value },
    Concatenate { left: Value, right: Value },
    Normalize { input: Value },
    Centre,
    Rectify,
    Dropout(Dropout),
    Select { input: Value, rows: Vec<usize> },
    AddRows { input: Value, column: usize, pairs: Vec<(usize, usize)> },
    Combine { left: Value, right: Value, pairs: &'a [(usize, usize)] },
    Deliver { input: Value, links: Cow<'a, Links> },
    Lstm { gates: Value, recurrent: [Weight; 2], trace: lstm::Trace },
}

/// Which numbers a dropout sets to 0.
pub(super) struct Dropout {
    seed: u32,
    rate: f32,
    /// The group of each row, if the rows of a group lose the same columns.
    groups: Option<Vec<usize>>,
}

impl Dropout {
    pub fn apply(&self, matrix: &mut Matrix) {
        let Some(groups) = &self.groups else { return drop_out(&mut matrix.values, self.seed, self.rate) };
        for (row, group) in matrix.each_row_mut().zip(groups) {
            drop_out(row, self.seed.wrapping_add((group * row.len()) as u32), self.rate);
        }
    }
}

/// Some steps change a value in place, to save memory traffic. They say so, and nothing may have read that value yet.
pub struct Graph<'a, W = Matrix> {
    pub(super) weights: &'a [W],
    noise: Option<Noise<'a>>,
    pub(super) values: Vec<Matrix>,
    /// Each with the value that it wrote.
    pub(super) steps: Vec<(Step<'a>, Value)>,
}

impl<'a, W: Factor> Graph<'a, W> {
    pub fn new(weights: &'a [W], noise: Option<Noise<'a>>) -> Self {
        Self { weights, noise, values: Vec::new(), steps: Vec::new() }
    }

    pub fn get(&self, value: Value) -> &Matrix {
        &self.values[value.0]
    }

    pub fn constant(&mut self, matrix: Matrix) -> Value {
        self.values.push(matrix);
        Value(self.values.len() - 1)
    }

    /// Like a constant, but the backward pass finds its gradient.
    pub fn input(&mut self, matrix: Matrix) -> Value {
        self.record(Step::Input, matrix)
    }

    /// A row for each bag: the sum of its features' rows of `table`. Only a graph with noise trains the table.
    pub fn embed<F: Copy + Into<u32>>(&mut self, table: Weight, bags: &Bags<F>) -> Value {
        let Some((seed, noise)) = self.next_seed().zip(self.noise.as_ref()) else {
            return self.constant(self.weights[table.0].sum_rows(bags));
        };
        let mut kept = Bags { features: Vec::with_capacity(bags.features.len()), ends: Vec::new() };
        let mut draws = (0..).map(|index| draw(seed, index));
        for bag in bags.iter() {
            let features = bag.iter().map(|&feature| feature.into());
            kept.push(features.filter(|&feature: &u32| draws.next() >= Some(noise.feature_dropout[feature as usize])));
        }
        let sums = self.weights[table.0].sum_rows(&kept);
        self.record(Step::Embed { table, bags: kept }, sums)
    }

    /// `input × weight`. If the weight has one row more than the input has columns, that row is its bias.
    pub fn project(&mut self, input: Value, weight: Weight) -> Value {
        let sum = self.constant(Matrix::zeros(self.get(input).rows(), self.weights[weight.0].columns()));
        self.add_projection(sum, input, weight);
        sum
    }

    /// `sum += input × weight`, in place.
    pub fn add_projection(&mut self, sum: Value, input: Value, weight: Weight) {
        let mut matrix = std::mem::take(&mut self.values[sum.0]);
        self.weights[weight.0].add_projection(&mut matrix, self.get(input));
        self.values[sum.0] = matrix;
        self.steps.push((Step::Project { input, weight }, sum));
    }

    /// The dot product of each row of `left`, from `column` on, with each row of `right`.
    /// If `right` has no rows the result is a column of zeros, since a matrix needs a column to have rows.
    pub fn dot_rows(&mut self, left: Value, column: usize, right: Value) -> Value {
        let (lefts, rights) = (self.get(left), self.get(right));
        let mut products = Matrix::zeros(lefts.rows(), rights.rows().max(1));
        for (row, products) in products.each_row_mut().enumerate() {
            for (product, other) in products.iter_mut().zip(rights.values.chunks_exact(rights.columns)) {
                *product = dot(&lefts.row(row)[column..], other);
            }
        }
        self.record(Step::DotRows { left, column, right }, products)
    }

    /// Each row of `left`, followed by the same row of `right`.
    pub fn concatenate(&mut self, left: Value, right: Value) -> Value {
        let (lefts, rights) = (self.get(left), self.get(right));
        let mut values = Vec::with_capacity(lefts.values.len() + rights.values.len());
        for row in 0..lefts.rows() {
            values.extend_from_slice(lefts.row(row));
            values.extend_from_slice(rights.row(row));
        }
        let matrix = Matrix { columns: lefts.columns + rights.columns, values };
        self.record(Step::Concatenate { left, right }, matrix)
    }

    /// One row: the sum of these rows of `input`, in these columns.
    pub fn sum_of_rows(&mut self, input: Value, rows: &[usize], columns: Range<usize>) -> Value {
        let sum = self.constant(Matrix::zeros(1, columns.len()));
        self.add_rows(sum, input, columns.start, rows.iter().map(|&row| (0, row)).collect());
        sum
    }

    /// For each pair, adds the second's row of `input`, from `column` on, to the first's row of `sum`, in place.
    pub fn add_rows(&mut self, sum: Value, input: Value, column: usize, pairs: Vec<(usize, usize)>) {
        let mut matrix = std::mem::take(&mut self.values[sum.0]);
        for &(to, from) in &pairs {
            add(matrix.row_mut(to), &self.get(input).row(from)[column..]);
        }
        self.values[sum.0] = matrix;
        self.steps.push((Step::AddRows { input, column, pairs }, sum));
    }

    /// Subtracts from each row its mean, in place.
    pub fn centre(&mut self, value: Value) {
        self.values[value.0].each_row_mut().for_each(centre);
        self.steps.push((Step::Centre, value));
    }

    pub fn copy(&mut self, input: Value) -> Value {
        self.record(Step::Copy { input }, self.get(input).clone())
    }

    /// Scales each row to a root mean square of 1.
    pub fn normalize(&mut self, input: Value) -> Value {
        let mut matrix = self.get(input).clone();
        for row in matrix.each_row_mut() {
            let scale = normalizing_scale(row);
            for value in row {
                *value *= scale;
            }
        }
        self.record(Step::Normalize { input }, matrix)
    }

    /// Sets negative numbers to 0, in place.
    pub fn rectify(&mut self, value: Value) {
        for value in &mut self.values[value.0].values {
            *value = if *value > 0.0 { *value } else { 0.0 };
        }
        self.steps.push((Step::Rectify, value));
    }

    /// In training, sets a share of the numbers to 0, in place.
    pub fn dropout(&mut self, value: Value, rate: f32) {
        self.dropout_by_group(value, rate, None);
    }

    /// The same, but given a group for each row, the rows of a group lose the same columns. They can then be compared.
    pub fn dropout_by_group(&mut self, value: Value, rate: f32, groups: Option<Vec<usize>>) {
        if let Some(seed) = self.next_seed() {
            let dropout = Dropout { seed, rate, groups };
            dropout.apply(&mut self.values[value.0]);
            self.steps.push((Step::Dropout(dropout), value));
        }
    }

    pub fn select(&mut self, input: Value, rows: Vec<usize>) -> Value {
        let source = self.get(input);
        let mut values = Vec::with_capacity(rows.len() * source.columns);
        for &row in &rows {
            values.extend_from_slice(source.row(row));
        }
        let selected = Matrix { columns: source.columns, values };
        self.record(Step::Select { input, rows }, selected)
    }

    /// For each pair of a row `a | b` of `left` and a row `c | d` of `right`, adds `a + c + b·d` to a row of `sum`, in place.
    pub fn add_combinations(&mut self, sum: Value, left: Value, right: Value, pairs: &'a [(usize, usize)]) {
        let mut matrix = std::mem::take(&mut self.values[sum.0]);
        combine(&mut matrix, self.get(left), self.get(right), pairs);
        self.values[sum.0] = matrix;
        self.steps.push((Step::Combine { left, right, pairs }, sum));
    }

    /// What each row hears when the rows of `input` are sent along `links`.
    pub fn deliver(&mut self, input: Value, links: Cow<'a, Links>) -> Value {
        let heard = deliver(self.get(input), &links);
        self.record(Step::Deliver { input, links }, heard)
    }

    fn record(&mut self, step: Step<'a>, matrix: Matrix) -> Value {
        let value = self.constant(matrix);
        self.steps.push((step, value));
        value
    }

    fn next_seed(&self) -> Option<u32> {
        self.noise.as_ref().map(|noise| noise.seed.wrapping_add((self.steps.len() as u32).wrapping_mul(0x632b_e5ab)))
    }
}

impl Graph<'_> {
    /// A small weight as a value.
    pub fn weight(&mut self, weight: Weight) -> Value {
        self.record(Step::Weight(weight), self.weights[weight.0].clone())
    }

    /// The states of a bidirectional LSTM that reads the rows of `gates`, which are its inputs already projected.
    pub fn lstm(&mut self, gates: Value, recurrent: [Weight; 2]) -> Value {
        let (states, trace) = lstm::run(self.get(gates).clone(), recurrent.map(|weight| &self.weights[weight.0]));
        self.record(Step::Lstm { gates, recurrent, trace }, states)
    }
}

pub(super) fn normalizing_scale(row: &[f32]) -> f32 {
    1.0 / (dot(row, row) / row.len() as f32 + 1e-4).sqrt()
}

/// Between 0 and 1. A hash rather than a generator, so that the backward pass can repeat it.
#[inline]
fn draw(seed: u32, index: u32) -> f32 {
    let mixed = index.wrapping_add(seed).wrapping_mul(0x9e37_79b1);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 8) as i32 as f32 / (1 << 24) as f32
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn drop_out(values: &mut [f32], seed: u32, rate: f32) {
    let scale = 1.0 / (1.0 - rate);
    for (index, value) in values.iter_mut().enumerate() {
        *value *= if draw(seed, index as u32) < rate { 0.0 } else { scale };
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn sum_rows<F: Copy + Into<u32>>(table: &Matrix, bags: &Bags<F>) -> Matrix {
    const LANES: usize = 32;
    let mut sums = Matrix::zeros(bags.ends.len(), table.columns);
    for (sum, bag) in sums.each_row_mut().zip(bags.iter()) {
        for (block, sum) in sum.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut lanes = [0.0; LANES];
            for &feature in bag {
                add(&mut lanes, &table.values[feature.into() as usize * table.columns + block * LANES..][..LANES]);
            }
            *sum = lanes;
        }
    }
    sums
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn combine(sums: &mut Matrix, left: &Matrix, right: &Matrix, pairs: &[(usize, usize)]) {
    for (sum, &(first, second)) in sums.each_row_mut().zip(pairs) {
        let ((a, b), (c, d)) = (left.row(first).split_at(sum.len()), right.row(second).split_at(sum.len()));
        for ((sum, (a, b)), (c, d)) in sum.iter_mut().zip(a.iter().zip(b)).zip(c.iter().zip(d)) {
            *sum += a + c + b * d;
        }
    }
}

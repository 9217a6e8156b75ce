//! Computes a network step by step, and keeps the steps for training.

use std::borrow::Cow;

use multiversion::multiversion;

use super::messages::deliver;
use super::{Links, Matrix};
use crate::learning::matrix::{add, add_product, dot};

/// A learned matrix, by its place among the network's weights.
#[derive(Debug, Clone, Copy)]
pub struct Weight(pub usize);

/// A matrix that a step computed.
#[derive(Debug, Clone, Copy)]
pub struct Value(pub(super) usize);

/// A list of lists of features.
#[derive(Debug, Clone, Default)]
pub struct Bags {
    features: Vec<u16>,
    ends: Vec<u32>,
}

impl Bags {
    pub fn push(&mut self, bag: impl IntoIterator<Item = u16>) {
        self.features.extend(bag);
        self.ends.push(self.features.len() as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.features[start as usize..end as usize])
    }
}

/// The randomness of one training example.
pub struct Noise<'a> {
    pub seed: u32,
    /// How often each feature is left out.
    pub feature_dropout: &'a [f32],
}

pub(super) enum Step<'a> {
    Embed { table: Weight, bags: Cow<'a, Bags> },
    Project { input: Value, weight: Weight },
    Copy { input: Value },
    Normalize { input: Value },
    Rectify,
    Dropout { seed: u32, rate: f32 },
    Select { input: Value, rows: Vec<usize> },
    Combine { left: Value, right: Value, pairs: &'a [(usize, usize)] },
    Deliver { input: Value, links: Cow<'a, Links> },
}

/// Some steps change a value in place, to save memory traffic. They say so, and nothing may have read that value yet.
pub struct Graph<'a> {
    weights: &'a [Matrix],
    noise: Option<Noise<'a>>,
    pub(super) values: Vec<Matrix>,
    /// Each with the value that it wrote.
    pub(super) steps: Vec<(Step<'a>, Value)>,
}

impl<'a> Graph<'a> {
    pub fn new(weights: &'a [Matrix], noise: Option<Noise<'a>>) -> Self {
        Self { weights, noise, values: Vec::new(), steps: Vec::new() }
    }

    pub fn get(&self, value: Value) -> &Matrix {
        &self.values[value.0]
    }

    pub fn constant(&mut self, matrix: Matrix) -> Value {
        self.values.push(matrix);
        Value(self.values.len() - 1)
    }

    /// A row for each bag: the sum of its features' rows of `table`.
    pub fn embed(&mut self, table: Weight, bags: &'a Bags) -> Value {
        let mut bags = Cow::Borrowed(bags);
        if let Some((seed, rates)) = self.next_seed().zip(self.noise.as_ref().map(|noise| noise.feature_dropout)) {
            let (mut kept, mut draws) = (Bags::default(), (0..).map(|index| draw(seed, index)));
            for bag in bags.iter() {
                kept.push(bag.iter().copied().filter(|&feature| draws.next() >= Some(rates[usize::from(feature)])));
            }
            bags = Cow::Owned(kept);
        }
        let sums = sum_rows(&self.weights[table.0], &bags);
        self.record(Step::Embed { table, bags }, sums)
    }

    /// `input × weight`. The last row of a weight is its bias.
    pub fn project(&mut self, input: Value, weight: Weight) -> Value {
        let sum = self.constant(Matrix::zeros(self.get(input).rows(), self.weights[weight.0].columns));
        self.add_projection(sum, input, weight);
        sum
    }

    /// `sum += input × weight`, in place.
    pub fn add_projection(&mut self, sum: Value, input: Value, weight: Weight) {
        let (mut matrix, factor) = (std::mem::take(&mut self.values[sum.0]), &self.weights[weight.0]);
        add_product(&mut matrix, self.get(input), factor);
        matrix.each_row_mut().for_each(|row| add(row, factor.row(factor.rows() - 1)));
        self.values[sum.0] = matrix;
        self.steps.push((Step::Project { input, weight }, sum));
    }

    pub fn copy(&mut self, input: Value) -> Value {
        self.record(Step::Copy { input }, self.get(input).clone())
    }

    /// Scales each row to a root mean square of 1.
    pub fn normalize(&mut self, input: Value) -> Value {
        let mut matrix = self.get(input).clone();
        for row in matrix.each_row_mut() {
            let scale = normalizing_scale(row);
            row.iter_mut().for_each(|value| *value *= scale);
        }
        self.record(Step::Normalize { input }, matrix)
    }

    /// Sets negative numbers to 0, in place.
    pub fn rectify(&mut self, value: Value) {
        self.values[value.0].values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
        self.steps.push((Step::Rectify, value));
    }

    /// In training, sets a share of the numbers to 0, in place.
    pub fn dropout(&mut self, value: Value, rate: f32) {
        if let Some(seed) = self.next_seed() {
            drop_out(&mut self.values[value.0].values, seed, rate);
            self.steps.push((Step::Dropout { seed, rate }, value));
        }
    }

    pub fn select(&mut self, input: Value, rows: Vec<usize>) -> Value {
        let source = self.get(input);
        let mut values = Vec::with_capacity(rows.len() * source.columns);
        rows.iter().for_each(|&row| values.extend_from_slice(source.row(row)));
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
pub(super) fn drop_out(values: &mut [f32], seed: u32, rate: f32) {
    let scale = 1.0 / (1.0 - rate);
    for (index, value) in values.iter_mut().enumerate() {
        *value *= if draw(seed, index as u32) < rate { 0.0 } else { scale };
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn sum_rows(table: &Matrix, bags: &Bags) -> Matrix {
    const LANES: usize = 32;
    let mut sums = Matrix::zeros(bags.ends.len(), table.columns);
    for (sum, bag) in sums.each_row_mut().zip(bags.iter()) {
        for (block, sum) in sum.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut lanes = [0.0; LANES];
            for &feature in bag {
                add(&mut lanes, &table.values[usize::from(feature) * table.columns + block * LANES..][..LANES]);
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

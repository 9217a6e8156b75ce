//! Matrices and their product.

use multiversion::{multiversion, target::match_target};
use serde::{Deserialize, Serialize};

/// The product works on this many rows at once.
const BLOCK_ROWS: usize = 4;

/// Stored row by row.
#[derive(Debug, Clone, Default)]
pub struct Matrix {
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns] }
    }

    /// With values drawn evenly from between `-bound` and `bound`.
    #[cfg(feature = "train")]
    pub fn random(rows: usize, columns: usize, bound: f32, random: &mut impl rand::RngExt) -> Self {
        Self { columns, values: (0..rows * columns).map(|_| random.random_range(-bound..bound)).collect() }
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    pub fn each_row_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.columns)
    }

    /// The transpose of the first `rows` rows.
    pub fn transpose(&self, rows: usize) -> Self {
        let mut transpose = Self::zeros(self.columns, rows);
        for (column, target) in transpose.each_row_mut().enumerate() {
            for (to, from) in target.iter_mut().zip(self.values.chunks_exact(self.columns)) {
                *to = from[column];
            }
        }
        transpose
    }

    /// Moves each value this `share` of the way to its place in `target`, as a running average does.
    pub fn move_towards(&mut self, target: &Self, share: f32) {
        for (value, target) in self.values.iter_mut().zip(&target.values) {
            *value += share * (target - *value);
        }
    }
}

#[inline]
pub fn add(sum: &mut [f32], term: &[f32]) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += term;
    }
}

#[inline]
pub fn add_scaled(sum: &mut [f32], term: &[f32], factor: f32) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += factor * term;
    }
}

/// Subtracts the mean.
pub fn centre(values: &mut [f32]) {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    for value in values {
        *value -= mean;
    }
}

/// In separate lanes, which the compiler can vectorise without changing the result. Lengths are multiples of 16.
#[inline]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
    }
    lanes.iter().sum()
}

/// `sum += left × right`, where `right` may have further rows. Its columns are a multiple of 16.
///
/// Nothing is fused or reordered, so every processor and WebAssembly give the same bits.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn add_product(sum: &mut Matrix, left: &Matrix, right: &Matrix) {
    const LANES: usize = match_target! { "x86_64+avx512f" => 64, "x86_64+avx2" => 16, _ => 8 };
    let rows = left.rows();
    for first in (0..rows).step_by(BLOCK_ROWS) {
        // Past the end, the last row is computed again and thrown away.
        let [a, b, c, d] = std::array::from_fn(|offset| left.row((first + offset).min(rows - 1)));
        let factors = a.iter().zip(b).zip(c).zip(d).map(|(((a, b), c), d)| [*a, *b, *c, *d]);
        add_rows::<LANES>(sum, first, factors, right);
    }
}

/// `sum += row × right`, for a recurrence, which has one row at a time. The columns are a multiple of 64.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn add_row_product(sum: &mut [f32], row: &[f32], right: &Matrix) {
    const LANES: usize = match_target! { "x86_64+avx512f" => 64, "x86_64+avx2" => 64, _ => 32 };
    for (block, sum) in sum.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let mut running = *sum;
        for (factor, values) in row.iter().zip(right.values.chunks_exact(right.columns)) {
            let values = &values.as_chunks::<LANES>().0[block];
            (0..LANES).for_each(|lane| running[lane] += factor * values[lane]);
        }
        *sum = running;
    }
}

/// `sum += leftᵀ × right`, where `sum` may have further rows.
#[cfg(feature = "train")]
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn add_transposed_product(sum: &mut Matrix, left: &Matrix, right: &Matrix) {
    const LANES: usize = match_target! { "x86_64+avx512f" => 64, "x86_64+avx2" => 16, _ => 8 };
    for block in 0..left.columns / BLOCK_ROWS {
        let factors = left.values.chunks_exact(left.columns).map(|row| row.as_chunks::<BLOCK_ROWS>().0[block]);
        add_rows::<LANES>(sum, block * BLOCK_ROWS, factors, right);
    }
}

// Inlined so that it takes on the caller's instruction set.
#[inline(always)]
fn add_rows<const LANES: usize>(
    sum: &mut Matrix,
    first: usize,
    factors: impl Iterator<Item = [f32; BLOCK_ROWS]> + Clone,
    right: &Matrix,
) {
    let blocks = right.columns / LANES;
    for block in 0..blocks {
        add_block::<LANES>(sum, first, block * LANES, factors.clone(), right);
    }
    for column in (blocks * LANES..right.columns).step_by(16) {
        add_block::<16>(sum, first, column, factors.clone(), right);
    }
}

/// One block of the product, small enough to stay in registers.
#[inline(always)]
fn add_block<const LANES: usize>(
    sum: &mut Matrix,
    first: usize,
    column: usize,
    factors: impl Iterator<Item = [f32; BLOCK_ROWS]>,
    right: &Matrix,
) {
    let [mut a, mut b, mut c, mut d] = [[0.0f32; LANES]; BLOCK_ROWS];
    for (factors, row) in factors.zip(right.values.chunks_exact(right.columns)) {
        let row = &row[column..column + LANES];
        for lane in 0..LANES {
            a[lane] += factors[0] * row[lane];
            b[lane] += factors[1] * row[lane];
            c[lane] += factors[2] * row[lane];
            d[lane] += factors[3] * row[lane];
        }
    }
    for (row, block) in sum.values[first * sum.columns..].chunks_exact_mut(sum.columns).zip(&[a, b, c, d]) {
        add(&mut row[column..column + LANES], block);
    }
}

/// A matrix as a model file holds it: whole multiples of one step.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Quantized {
    pub step: f32,
    pub multiples: Vec<i8>,
}

impl Quantized {
    /// With about `levels` steps to the root mean square. Fewer levels compress better.
    #[cfg(feature = "train")]
    pub fn new(values: &[f32], levels: f32) -> Self {
        let mean_square = values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>() / values.len() as f64;
        let largest = values.iter().fold(f32::EPSILON, |largest, value| largest.max(value.abs()));
        let step = (mean_square.sqrt() as f32 / levels).max(largest / 127.0);
        Self { step, multiples: values.iter().map(|value| (value / step).round() as i8).collect() }
    }

    /// `None` unless it has this shape.
    pub fn expand(&self, rows: usize, columns: usize) -> Option<Matrix> {
        let values = self.multiples.iter().map(|&multiple| f32::from(multiple) * self.step);
        self.is_sound(rows * columns).then(|| Matrix { columns, values: values.collect() })
    }

    /// The step and its multiples, under the same conditions.
    pub fn into_parts(self, length: usize) -> Option<(f32, Vec<i8>)> {
        self.is_sound(length).then_some((self.step, self.multiples))
    }

    /// False if it has another size, or values that no training gives.
    pub fn is_sound(&self, length: usize) -> bool {
        self.multiples.len() == length && (0.0..=1.0).contains(&self.step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_equals_its_definition_for_every_remainder_of_rows_and_columns() {
        let filled = |rows: usize, columns: usize| Matrix {
            columns,
            values: (0..rows * columns).map(|index| (index * 7 % 11) as f32 - 5.0).collect(),
        };
        for (rows, columns) in (0..10).flat_map(|rows| [16, 64, 112].map(|columns| (rows, columns))) {
            let (left, right, mut sum) = (filled(rows, 5), filled(5, columns), filled(rows, columns));
            add_product(&mut sum, &left, &right);
            for (index, start) in filled(rows, columns).values.iter().enumerate() {
                let product: f32 = (0..5).map(|k| left.row(index / columns)[k] * right.row(k)[index % columns]).sum();
                assert_eq!(sum.values[index], start + product);
            }
        }
    }
}

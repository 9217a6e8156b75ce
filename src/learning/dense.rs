//! A trained linear layer in use. Its weights are bytes, and its inputs are rounded to 16 bits for the product.
//!
//! A processor multiplies twice as many such integers as floats in one instruction. No sum is rounded, so every
//! platform gives the same bits.

use std::array::from_fn;

use multiversion::{multiversion, target::match_target};

use super::Matrix;

/// With more inputs, they would have to be rounded coarsely to keep a sum from overflowing.
pub const MAX_INPUTS: usize = 2048;
/// Added to a small float, this rounds it and leaves the whole number in its low bits, in a way that vectorises.
const ROUNDER: f32 = 12_582_912.0;
/// A block of the product has this many rows and columns. It stays in registers.
const ROWS: usize = 4;
const COLUMNS: usize = 16;

/// The values for two neighbouring inputs, which one instruction multiplies and adds.
type Two = [i16; 2];
type Block = [[i32; COLUMNS]; ROWS];

pub struct Dense {
    inputs: usize,
    /// For each block of outputs, for each two inputs.
    weights: Vec<[Two; COLUMNS]>,
    /// For each output, what a weight of 1 stands for.
    steps: Vec<f32>,
    bias: Vec<f32>,
}

impl Dense {
    /// `weight` takes an input and an output. The inputs are an even number, and at most [`MAX_INPUTS`]. Outputs of
    /// zero are added, up to a multiple of 16.
    pub fn new(inputs: usize, mut steps: Vec<f32>, mut bias: Vec<f32>, weight: impl Fn(usize, usize) -> i8) -> Self {
        assert!(inputs > 0 && inputs <= MAX_INPUTS && inputs.is_multiple_of(2));
        let (outputs, padded) = (steps.len(), steps.len().next_multiple_of(COLUMNS));
        let mut weights = vec![[[0; 2]; COLUMNS]; padded / COLUMNS * inputs / 2];
        for output in 0..outputs {
            for (at, column) in weights[output / COLUMNS * inputs / 2..][..inputs / 2].iter_mut().enumerate() {
                column[output % COLUMNS] = [weight(2 * at, output).into(), weight(2 * at + 1, output).into()];
            }
        }
        steps.resize(padded, 0.0);
        bias.resize(padded, 0.0);
        Self { inputs, weights, steps, bias }
    }

    pub fn apply(&self, input: &Matrix) -> Matrix {
        let mut output = Matrix::zeros(input.rows(), self.steps.len());
        self.add_to(&mut output, input);
        output
    }

    /// `sum += input × weights + bias`.
    pub fn add_to(&self, sum: &mut Matrix, input: &Matrix) {
        assert!(input.columns == self.inputs && sum.columns == self.steps.len());
        // So many rows stay in the cache while each block of weights passes over them.
        const CHUNK: usize = 32 * ROWS;
        for (sum, input) in sum.values.chunks_mut(CHUNK * sum.columns).zip(input.values.chunks(CHUNK * self.inputs)) {
            add_product(self, sum, input);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_product(dense: &Dense, sum: &mut [f32], input: &[f32]) {
    let (depth, blocks) = (dense.inputs / 2, dense.steps.len() / COLUMNS);
    let mut rounded = vec![0; (input.len() / dense.inputs).next_multiple_of(ROWS) * dense.inputs];
    let rows = input.chunks_exact(dense.inputs).zip(rounded.chunks_exact_mut(dense.inputs));
    let scales: Vec<f32> = rows.map(|(row, rounded)| round(row, rounded)).collect();
    let sum = sum.as_chunks_mut::<COLUMNS>().0;
    for (block, weights) in dense.weights.chunks_exact(depth).enumerate() {
        let (steps, bias): ([f32; COLUMNS], [f32; COLUMNS]) =
            (dense.steps.as_chunks().0[block], dense.bias.as_chunks().0[block]);
        for (at, (rows, scales)) in rounded.chunks_exact(ROWS * dense.inputs).zip(scales.chunks(ROWS)).enumerate() {
            let rows = from_fn(|row| &rows.as_chunks().0[row * depth..][..depth]);
            let product = match_target! {
                "x86_64+avx2" => multiply_with_avx2(rows, weights),
                _ => multiply(rows, weights),
            };
            for (row, (product, scale)) in product.iter().zip(scales).enumerate() {
                let sum = &mut sum[(at * ROWS + row) * blocks + block];
                *sum = from_fn(|lane| sum[lane] + (product[lane] as f32 * steps[lane] * scale + bias[lane]));
            }
        }
    }
}

/// Writes whole numbers, as large as leave room for their sum with any weights, and returns what 1 stands for.
#[inline(always)]
fn round(row: &[f32], rounded: &mut [i16]) -> f32 {
    // Without their signs, floats are in the same order as their bits, which are quicker to compare.
    let largest = f32::from_bits(row.iter().fold(0, |largest, value| value.abs().to_bits().max(largest)));
    let levels = (i32::MAX as usize / 128 / row.len()).min(i16::MAX as usize) as f32;
    let scale = if largest > 1e-20 { largest / levels } else { 1.0 };
    let factor = 1.0 / scale;
    for (rounded, value) in rounded.iter_mut().zip(row) {
        *rounded = (value * factor + ROUNDER).to_bits() as i16;
    }
    scale
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline]
fn multiply(rows: [&[Two]; ROWS], weights: &[[Two; COLUMNS]]) -> Block {
    let dot = |a: Two, b: Two| i32::from(a[0]) * i32::from(b[0]) + i32::from(a[1]) * i32::from(b[1]);
    rows.map(|row| {
        let add = |sums: [i32; COLUMNS], (&two, weights): (&Two, &[Two; COLUMNS])| {
            from_fn(|lane| sums[lane].wrapping_add(dot(two, weights[lane])))
        };
        row.iter().zip(weights).fold([0; COLUMNS], add)
    })
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline]
fn multiply([a, b, c, d]: [&[Two]; ROWS], weights: &[[Two; COLUMNS]]) -> Block {
    use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};

    use bytemuck::cast;

    // There are registers for two rows.
    cast([[a, b], [c, d]].map(|[upper, lower]| {
        let mut sums = [[i32x4_splat(0); 4]; 2];
        for ((&upper, &lower), &weights) in upper.iter().zip(lower).zip(weights) {
            for (sums, two) in sums.iter_mut().zip([upper, lower]) {
                for (sum, weights) in sums.iter_mut().zip(cast::<_, [v128; 4]>(weights)) {
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(i32x4_splat(cast(two)), weights));
                }
            }
        }
        sums
    }))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn multiply_with_avx2([a, b, c, d]: [&[Two]; ROWS], weights: &[[Two; COLUMNS]]) -> Block {
    use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};

    use bytemuck::cast;

    let mut sums = [[_mm256_set1_epi32(0); 2]; ROWS];
    for ((((&a, &b), &c), &d), &weights) in a.iter().zip(b).zip(c).zip(d).zip(weights) {
        for (sums, two) in sums.iter_mut().zip([a, b, c, d]) {
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [__m256i; 2]>(weights)) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(cast(two)), weights));
            }
        }
    }
    cast(sums)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weight(input: usize, output: usize) -> i8 {
        (input * 37 + output * 101) as i8
    }

    #[test]
    fn a_product_is_that_of_floats_but_for_rounding() {
        for (rows, outputs) in [0, 1, 4, 7, 130].into_iter().flat_map(|rows| [(rows, 12), (rows, 48)]) {
            let steps: Vec<_> = (1..=outputs).map(|output| output as f32 / 4800.0).collect();
            let dense = Dense::new(30, steps.clone(), vec![0.5; outputs], weight);
            // The first row is all zeros.
            let values = (0..rows * 30).map(|index| (index as f32).sin() * (index / 30 % 5) as f32).collect();
            let input = Matrix { columns: 30, values };
            let found = dense.apply(&input);
            assert_eq!(found.rows(), rows);
            for (row, output) in (0..rows).flat_map(|row| (0..outputs).map(move |output| (row, output))) {
                let product: f32 = (0..30).map(|at| input.row(row)[at] * f32::from(weight(at, output))).sum();
                let (found, expected) = (found.row(row)[output], product * steps[output] + 0.5);
                assert!((found - expected).abs() < 0.003, "{found} is not {expected}");
            }
        }
    }

    #[test]
    fn the_largest_sum_fits() {
        for inputs in [2, 384, 512, 514, 1152, MAX_INPUTS] {
            let dense = Dense::new(inputs, vec![1.0], vec![0.0], |_, _| i8::MIN);
            let found = dense.apply(&Matrix { columns: inputs, values: vec![-3.0; inputs] }).values[0];
            assert!((found / (384 * inputs) as f32 - 1.0).abs() < 1e-6, "{found} of {inputs} inputs");
        }
    }

    #[test]
    fn the_portable_product_equals_its_definition() {
        let rows: [[Two; 3]; ROWS] = from_fn(|row| from_fn(|at| [(900 * row + at) as i16, -7]));
        let weights: [[Two; COLUMNS]; 3] = from_fn(|at| from_fn(|column| [weight(at, column).into(), 3]));
        let term = |row: usize, column, at| (900 * row + at) as i32 * i32::from(weight(at, column)) - 21;
        let expected: Block = from_fn(|row| from_fn(|column| (0..3).map(|at| term(row, column, at)).sum()));
        assert_eq!(multiply(rows.each_ref().map(|row| &row[..]), &weights), expected);
    }
}

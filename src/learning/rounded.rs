//! A weight of a [`Graph`](super::Graph) in use. It stays the bytes that its file holds.

use std::sync::OnceLock;

use multiversion::multiversion;

use super::graph::{Bags, Factor};
use super::{Dense, Matrix, Quantized};

pub struct RoundedMatrix {
    columns: usize,
    step: f32,
    multiples: Vec<i8>,
    /// Made at the first product, so a table of embeddings has none.
    dense: OnceLock<Dense>,
}

impl RoundedMatrix {
    /// `None` unless it has this shape.
    pub fn new(stored: Quantized, rows: usize, columns: usize) -> Option<Self> {
        let (step, multiples) = stored.into_parts(rows * columns)?;
        Some(Self { columns, step, multiples, dense: OnceLock::new() })
    }

    #[cfg(feature = "train")]
    pub fn to_floats(&self) -> Matrix {
        let values = self.multiples.iter().map(|&multiple| f32::from(multiple) * self.step);
        Matrix { columns: self.columns, values: values.collect() }
    }
}

impl Factor for RoundedMatrix {
    fn columns(&self) -> usize {
        self.columns
    }

    fn add_projection(&self, sum: &mut Matrix, input: &Matrix) {
        let dense = self.dense.get_or_init(|| {
            let (factors, bias) = self.multiples.split_at(input.columns * self.columns);
            let bias = bias.iter().map(|&multiple| f32::from(multiple) * self.step).collect();
            let weight = |input: usize, output: usize| factors[input * self.columns + output];
            Dense::new(input.columns, vec![self.step; self.columns], bias, weight)
        });
        dense.add_to(sum, input);
    }

    fn sum_rows<F: Copy + Into<u32>>(&self, bags: &Bags<F>) -> Matrix {
        sum_rows(self, bags)
    }
}

#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn sum_rows<F: Copy + Into<u32>>(table: &RoundedMatrix, bags: &Bags<F>) -> Matrix {
    const LANES: usize = 64;
    /// The sum of this many bytes fits 16 bits.
    const MOST_TERMS: usize = 256;
    let (blocks, blocks_per_row) = (table.multiples.as_chunks::<LANES>().0, table.columns / LANES);
    let mut sums = Matrix::zeros(bags.count(), table.columns);
    for (sum, bag) in sums.each_row_mut().zip(bags.iter()) {
        for features in bag.chunks(MOST_TERMS) {
            for (block, sum) in sum.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let mut lanes = [0i16; LANES];
                for &feature in features {
                    let terms = &blocks[feature.into() as usize * blocks_per_row + block];
                    (0..LANES).for_each(|lane| lanes[lane] += i16::from(terms[lane]));
                }
                (0..LANES).for_each(|lane| sum[lane] += f32::from(lanes[lane]) * table.step);
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(rows: usize, columns: usize) -> Quantized {
        Quantized { step: 0.01, multiples: (0..rows * columns).map(|index| (index * 37 % 255) as i8).collect() }
    }

    fn assert_near(found: &Matrix, expected: &Matrix, tolerance: f32) {
        assert_eq!(found.values.len(), expected.values.len());
        for (found, expected) in found.values.iter().zip(&expected.values) {
            assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
        }
    }

    #[test]
    fn a_projection_is_that_of_floats_but_for_rounding() {
        for (rows, weight_rows) in (0..6).flat_map(|rows| [(rows, 32), (rows, 33)]) {
            // The first row is all zeros, and each later one larger than the last.
            let values = (0..rows * 32).map(|index| (index as f32).sin() * (index / 32) as f32).collect();
            let input = Matrix { columns: 32, values };
            let [mut found, mut expected] = [(); 2].map(|()| Matrix { columns: 48, values: vec![1.0; rows * 48] });
            RoundedMatrix::new(stored(weight_rows, 48), weight_rows, 48).unwrap().add_projection(&mut found, &input);
            stored(weight_rows, 48).expand(weight_rows, 48).unwrap().add_projection(&mut expected, &input);
            assert_near(&found, &expected, 0.005);
        }
    }

    #[test]
    fn embeddings_add_up_however_many_a_bag_has() {
        let mut bags = Bags::<u16>::default();
        for bag in [vec![], vec![2, 0], vec![1; 1000]] {
            bags.push(bag);
        }
        let found = RoundedMatrix::new(stored(3, 128), 3, 128).unwrap().sum_rows(&bags);
        assert_near(&found, &stored(3, 128).expand(3, 128).unwrap().sum_rows(&bags), 0.05);
    }
}

//! The gradients of a network's weights, summed over examples.

use super::Matrix;
use super::matrix::add;

/// One for each weight. They are for the weights as they are now, so an optimiser clears them when it takes a step.
pub struct Gradients(pub(super) Vec<Gradient>);

/// A batch uses few rows of an embedding table, so the rows that have a gradient are listed.
pub(super) struct Gradient {
    pub matrix: Matrix,
    pub touched_rows: Vec<usize>,
    is_touched: Vec<bool>,
    /// The weight's transpose, which the examples of a batch share.
    transpose: Option<Matrix>,
}

impl Gradients {
    pub fn new(weights: &[Matrix]) -> Self {
        let zeros = |weight: &Matrix| Gradient {
            matrix: Matrix::zeros(weight.rows(), weight.columns),
            touched_rows: Vec::new(),
            is_touched: vec![false; weight.rows()],
            transpose: None,
        };
        Self(weights.iter().map(zeros).collect())
    }

    /// Adds `other` to these, and clears it.
    pub fn absorb(&mut self, other: &mut Self) {
        for (total, part) in self.0.iter_mut().zip(&mut other.0) {
            for &row in &part.touched_rows {
                add(total.row_mut(row), part.matrix.row(row));
            }
            part.clear();
        }
    }

    pub fn into_matrices(self) -> Vec<Matrix> {
        self.0.into_iter().map(|gradient| gradient.matrix).collect()
    }
}

impl Gradient {
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        if !self.is_touched[row] {
            self.is_touched[row] = true;
            self.touched_rows.push(row);
        }
        self.matrix.row_mut(row)
    }

    pub fn all_rows_mut(&mut self) -> &mut Matrix {
        if self.touched_rows.len() < self.is_touched.len() {
            self.is_touched.fill(true);
            self.touched_rows = (0..self.is_touched.len()).collect();
        }
        &mut self.matrix
    }

    /// The transpose of the first `inputs` rows of `weight`, which leaves out a bias.
    pub fn transpose_of(&mut self, weight: &Matrix, inputs: usize) -> &Matrix {
        self.transpose.get_or_insert_with(|| weight.transpose(inputs))
    }

    pub fn clear(&mut self) {
        for row in self.touched_rows.drain(..) {
            self.matrix.row_mut(row).fill(0.0);
            self.is_touched[row] = false;
        }
        self.transpose = None;
    }
}

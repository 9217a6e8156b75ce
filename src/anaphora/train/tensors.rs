//! The encoder's inputs as the tensors that the PyTorch program takes.

use crate::anaphora::features::word_table::VECTOR_WIDTH;
use crate::anaphora::joint::passage::Passage;
use crate::anaphora::large::inputs::Inputs;
use crate::learning::Bags;

/// Whole numbers, stored row by row.
pub struct Tensor {
    pub name: &'static str,
    pub shape: Vec<usize>,
    pub values: Vec<i32>,
}

impl Tensor {
    pub fn new(name: &'static str, shape: &[usize], values: Vec<i32>) -> Self {
        Self { name, shape: shape.to_vec(), values }
    }

    /// With a cell for each site and row, which holds the values of their pair or else zeros.
    pub fn of_pairs(name: &'static str, passage: &Passage, pairs: Vec<Vec<i32>>) -> Self {
        let (sites, rows) = (passage.sites.len(), passage.rows.len());
        let mut cells = vec![Vec::new(); sites * rows];
        for (&(site, row), values) in passage.pairs.iter().zip(pairs) {
            cells[site * rows + row] = values;
        }
        Self::of_cells(name, &[sites, rows], cells)
    }

    /// Zeros make each cell as long as the longest.
    fn of_cells(name: &'static str, shape: &[usize], cells: Vec<Vec<i32>>) -> Self {
        let width = cells.iter().map(Vec::len).fold(1, usize::max);
        let values = cells.into_iter().flat_map(|cell| cell.into_iter().chain(std::iter::repeat(0)).take(width));
        Self::new(name, &[shape, &[width]].concat(), values.collect())
    }
}

pub fn of_inputs(passage: &Passage, inputs: &Inputs) -> Vec<Tensor> {
    let (tokens, rows, sites) = (inputs.tokens.len(), passage.rows.len(), passage.sites.len());
    // Features count from 1, as 0 is padding.
    let features = |bags: &Bags| bags.iter().map(|bag| bag.iter().map(|&one| i32::from(one) + 1).collect()).collect();
    let numbers = |places: &[usize]| places.iter().map(|&place| place as i32).collect();
    vec![
        Tensor::new("tokens", &[tokens], inputs.tokens.iter().map(|&token| token.into()).collect()),
        Tensor::new("token_rows", &[tokens], numbers(&inputs.token_rows)),
        Tensor::of_cells("token_features", &[tokens], features(&inputs.token_features)),
        Tensor::new("row_tokens", &[rows, 2], numbers(inputs.row_tokens.as_flattened())),
        Tensor::of_cells("row_features", &[rows], features(&passage.row_features)),
        Tensor::new("vectors", &[rows, VECTOR_WIDTH], passage.vectors.iter().map(|&value| value.into()).collect()),
        Tensor::new("relations", &[rows, rows], inputs.relations.rows().flatten().map(|&one| one.into()).collect()),
        Tensor::new("sites", &[sites], passage.sites.iter().map(|site| site.row as i32).collect()),
        Tensor::of_pairs("reaches", passage, passage.reaches.iter().map(|&reach| vec![reach as i32 + 1]).collect()),
        Tensor::of_pairs("pair_features", passage, features(&passage.pair_features)),
    ]
}

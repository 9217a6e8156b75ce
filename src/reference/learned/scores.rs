//! From words and features to ln P(words | x, d).

use super::features::Features;
use super::landmarks::Landmarks;
use super::sections::{MIX, Sections};
use super::subwords::Heard;
use crate::learning::matrix::{Matrix, add, add_product, dot};

#[derive(Debug, Clone)]
pub struct Parameters {
    pub sections: Sections,
    /// A vector for each subword; the layers that make learned features of objects and of sets; the layer after `mix`.
    pub matrices: [Matrix; 4],
}

/// Everything that was worked out on the way, which training and explanations use again.
#[cfg_attr(not(feature = "train"), allow(dead_code, reason = "training reads the rest"))]
pub struct Scores {
    /// By bag.
    pub vectors: Matrix,
    /// The sum of the vectors about the target, with what they mean together added.
    pub total: Matrix,
    pub mixed: Matrix,
    /// Given and learned features, by object and by set.
    pub objects: Matrix,
    pub sets: Matrix,
    /// By bag, its score for each object, less the mean of those.
    pub by_bag: Matrix,
    pub landmarks: Landmarks,
    pub by_cell: Vec<f64>,
}

pub fn add_scaled(sum: &mut [f32], term: &[f32], factor: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

/// Subtracts the mean.
pub fn centre(values: &mut [f32]) {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    values.iter_mut().for_each(|value| *value -= mean);
}

/// Each row of `given`, followed by its learned features.
fn with_hidden(given: &Matrix, layer: &Matrix) -> Matrix {
    let mut hidden = Matrix::zeros(given.rows(), layer.columns);
    add_product(&mut hidden, given, layer);
    let mut values = Vec::with_capacity(given.values.len() + hidden.values.len());
    for row in 0..given.rows() {
        values.extend_from_slice(given.row(row));
        values.extend(hidden.row(row).iter().map(|value| value.max(0.0)));
    }
    Matrix { columns: given.columns + layer.columns, values }
}

/// A set gains from each member that fits, but less than in proportion.
pub fn member_share(size: usize) -> f32 {
    1.0 / (size as f32).sqrt()
}

impl Scores {
    pub fn new(parameters: &Parameters, heard: &Heard, features: &Features) -> Self {
        let (sections, [rows, object_layer, set_layer, mix_layer]) = (&parameters.sections, &parameters.matrices);
        let (mut vectors, mut total) = (Matrix::zeros(heard.bags.len(), rows.columns), Matrix::zeros(1, rows.columns));
        for (bag, vector) in heard.bags.iter().zip(vectors.each_row_mut()) {
            bag.rows.iter().for_each(|&(row, weight)| add_scaled(vector, rows.row(row as usize), weight));
            if bag.is_about_target {
                add(&mut total.values, vector);
            }
        }
        let mixed = Matrix {
            columns: MIX,
            values: total.values[sections.mix.clone()].iter().map(|value| value.max(0.0)).collect(),
        };
        add_product(&mut total, &mixed, mix_layer);

        let objects = with_hidden(&features.objects, object_layer);
        let sets =
            if sections.set.is_empty() { Matrix::zeros(0, 1) } else { with_hidden(&features.set_rows(), set_layer) };
        // A scene without objects still needs a row for each bag.
        let mut by_bag = Matrix::zeros(vectors.rows(), objects.rows().max(1));
        for (bag, scores) in by_bag.each_row_mut().enumerate() {
            for (object, score) in scores.iter_mut().enumerate().take(objects.rows()) {
                *score = dot(&vectors.row(bag)[sections.object.clone()], objects.row(object));
            }
            centre(scores);
        }
        let landmarks = Landmarks::new(sections, heard, features, &vectors, &by_bag);
        let mut scores = Self { vectors, total, mixed, objects, sets, by_bag, landmarks, by_cell: Vec::new() };
        scores.by_cell = scores.of_vector(sections, features, &scores.total.values, &scores.landmarks.gains);
        scores
    }

    /// The score of each cell under one vector, with ln `gains` added for single objects.
    pub fn of_vector(&self, sections: &Sections, features: &Features, vector: &[f32], gains: &[f64]) -> Vec<f64> {
        let singles: Vec<f32> = (0..self.objects.rows())
            .map(|object| dot(&vector[sections.object.clone()], self.objects.row(object)))
            .collect();
        let sets = features.sets.iter().enumerate().map(|(index, members)| {
            let whole =
                if sections.set.is_empty() { 0.0 } else { dot(&vector[sections.set.clone()], self.sets.row(index)) };
            whole + member_share(members.len()) * members.iter().map(|&member| singles[member]).sum::<f32>()
        });
        let mut by_referent: Vec<f64> =
            singles.iter().copied().chain([vector[sections.role.start]]).chain(sets).map(f64::from).collect();
        by_referent.iter_mut().zip(gains).for_each(|(score, gain)| *score += gain.ln());
        let mut by_cell: Vec<f64> = features.cells.iter().map(|&referent| by_referent[referent as usize]).collect();
        features
            .within
            .iter()
            .for_each(|(cell, within)| by_cell[*cell] += f64::from(dot(&vector[sections.domain.clone()], within)));
        by_cell
    }
}

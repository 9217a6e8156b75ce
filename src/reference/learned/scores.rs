//! From words and features to ln P(words | x, d).

use super::features::Features;
use super::landmarks::Landmarks;
use super::matches::Match;
use super::sections::Sections;
use super::subwords::Heard;
use crate::learning::matrix::{add, add_scaled, dot};
use crate::learning::{Graph, Matrix, Value, Weight};

#[derive(Debug, Clone)]
pub struct Parameters {
    pub sections: Sections,
    /// A vector for each subword; the layers that make learned features of objects and of sets; the layer after `mix`.
    pub matrices: [Matrix; 4],
}

/// The layers, as the graph numbers them. The subwords' vectors are added up outside it.
const OBJECT_LAYER: Weight = Weight(0);
const SET_LAYER: Weight = Weight(1);
const MIX_LAYER: Weight = Weight(2);

/// The scores, with what was worked out on the way, which training and explanations use again.
pub struct Scores<'a> {
    pub graph: Graph<'a>,
    pub values: Values,
    pub landmarks: Landmarks,
    pub by_cell: Vec<f64>,
}

/// Places in the graph.
pub struct Values {
    /// A row for each bag.
    pub vectors: Value,
    /// The sum of the vectors about the target, with what they mean together added.
    pub total: Value,
    /// Given and learned features, by object and by set.
    objects: Value,
    sets: Value,
    /// The score of `total` for each object, with the words' matches, and for each set as a whole.
    pub by_object: Value,
    pub by_set: Value,
    /// By bag, its score for each object, less the mean of those.
    pub by_bag: Value,
    /// For each of the features' matches, its score for each object.
    by_match: Vec<Value>,
}

/// A set gains from each member that fits, but less than in proportion.
pub fn member_share(size: usize) -> f32 {
    1.0 / (size as f32).sqrt()
}

/// Each row of `given`, followed by its learned features.
fn with_learned_features(graph: &mut Graph, given: Matrix, layer: Weight) -> Value {
    let given = graph.constant(given);
    let learned = graph.project(given, layer);
    graph.rectify(learned);
    graph.concatenate(given, learned)
}

impl Values {
    fn compute(graph: &mut Graph, parameters: &Parameters, heard: &Heard, features: &Features) -> Self {
        let Parameters { sections, matrices: [subwords, ..] } = parameters;
        let mut vectors = Matrix::zeros(heard.bags.len(), subwords.columns);
        for (bag, vector) in heard.bags.iter().zip(vectors.each_row_mut()) {
            for &(row, weight) in &bag.rows {
                add_scaled(vector, subwords.row(row as usize), weight);
            }
        }
        let vectors = graph.input(vectors);
        let about_target: Vec<usize> = (0..heard.bags.len()).filter(|&bag| heard.bags[bag].is_about_target).collect();
        let total = graph.sum_of_rows(vectors, &about_target, 0..sections.role.end);
        let mixed = graph.sum_of_rows(vectors, &about_target, sections.mix.clone());
        graph.rectify(mixed);
        graph.add_projection(total, mixed, MIX_LAYER);

        let objects = with_learned_features(graph, features.objects.clone(), OBJECT_LAYER);
        let sets = if sections.set.is_empty() {
            graph.constant(Matrix::zeros(0, 1))
        } else {
            with_learned_features(graph, features.set_rows(), SET_LAYER)
        };
        let by_object = graph.dot_rows(total, sections.object.start, objects);
        let by_set = graph.dot_rows(total, sections.set.start, sets);
        let by_bag = graph.dot_rows(vectors, sections.object.start, objects);
        let mut by_match = Vec::new();
        for &Match { bag, ref rows } in &features.matches {
            let weights = graph.sum_of_rows(vectors, &[bag, heard.matching_bag()], sections.role.clone());
            let rows = graph.constant(rows.clone());
            let scores = graph.dot_rows(weights, 0, rows);
            by_match.push(scores);
            graph.add_rows(by_bag, scores, 0, vec![(bag, 0)]);
            if heard.bags[bag].is_about_target {
                graph.add_rows(by_object, scores, 0, vec![(0, 0)]);
            }
        }
        graph.centre(by_bag);
        Self { vectors, total, objects, sets, by_object, by_set, by_bag, by_match }
    }
}

impl<'a> Scores<'a> {
    pub fn new(parameters: &'a Parameters, heard: &Heard, features: &Features) -> Self {
        let (sections, mut graph) = (&parameters.sections, Graph::new(&parameters.matrices[1..], None));
        let values = Values::compute(&mut graph, parameters, heard, features);
        let landmarks = Landmarks::new(sections, heard, features, graph.get(values.vectors), graph.get(values.by_bag));
        let [total, by_object, by_set] =
            [values.total, values.by_object, values.by_set].map(|one| graph.get(one).row(0));
        let by_cell = score_cells(sections, features, total, [by_object, by_set], &landmarks.gains);
        Self { graph, values, landmarks, by_cell }
    }

    /// By bag, its score for each object, less the mean of those.
    pub fn by_bag(&self) -> &Matrix {
        self.graph.get(self.values.by_bag)
    }

    /// The score of each cell under one bag alone.
    pub fn of_bag(&self, sections: &Sections, features: &Features, bag: usize) -> Vec<f64> {
        let vector = self.graph.get(self.values.vectors).row(bag);
        let score_rows = |rows: Value, column: usize| -> Vec<f32> {
            let rows = self.graph.get(rows);
            (0..rows.rows()).map(|row| dot(&vector[column..], rows.row(row))).collect()
        };
        let mut by_object = score_rows(self.values.objects, sections.object.start);
        if let Some(index) = features.matches.iter().position(|found| found.bag == bag) {
            add(&mut by_object, self.graph.get(self.values.by_match[index]).row(0));
        }
        let by_set = score_rows(self.values.sets, sections.set.start);
        score_cells(sections, features, vector, [&by_object, &by_set], &[])
    }
}

/// The score of each cell under `vector`, given its scores for objects and sets. Single objects also get ln `gains`.
fn score_cells(
    sections: &Sections,
    features: &Features,
    vector: &[f32],
    [by_object, by_set]: [&[f32]; 2],
    gains: &[f64],
) -> Vec<f64> {
    // The referents are the objects, then "nothing", then the sets.
    let mut by_referent: Vec<f64> = by_object[..features.objects.rows()].iter().map(|&score| score.into()).collect();
    for (score, gain) in by_referent.iter_mut().zip(gains) {
        *score += gain.ln();
    }
    by_referent.push(vector[sections.role.start].into());
    for (set, members) in features.sets.iter().enumerate() {
        let whole = if sections.set.is_empty() { 0.0 } else { by_set[set] };
        let of_members: f32 = members.iter().map(|&member| by_object[member]).sum();
        by_referent.push((whole + member_share(members.len()) * of_members).into());
    }
    let mut by_cell: Vec<f64> = features.cells.iter().map(|&referent| by_referent[referent as usize]).collect();
    for (cell, within) in &features.within {
        by_cell[*cell] += f64::from(dot(&vector[sections.domain.clone()], within));
    }
    by_cell
}

//! The posterior of one example, and the gradient of its loss.
//!
//! The loss sums over referents, domains and landmarks. Its gradient at the graph's scores is worked out here, and the
//! graph's backward pass takes that to the weights.

use super::examples::Example;
use crate::learning::matrix::add_scaled;
use crate::learning::{Gradients, Matrix, Value};
use crate::reference::learned::landmarks::{CLOSES, CLOSES_PREVIOUS, NAMES_LANDMARK, OPENS, OPENS_NEXT};
use crate::reference::learned::scores::{Parameters, Scores, member_share};
use crate::reference::learned::sections::Sections;
use crate::reference::learned::subwords::Heard;
use crate::reference::network::prior;
use crate::reference::network::weights::{Weights, domain_strength};

/// Referents with a smaller share of the error than this pass none of it back.
const NEGLIGIBLE: f32 = 1e-4;

/// The loss is -ln(P + this), so that a mislabelled or hopeless example pulls only so hard.
const NOISE: f64 = 0.015;

/// Keeps the right answer's posterior above 0, however badly it fits.
const FLOOR: f64 = -200.0;

/// Everything that training changes.
#[derive(Clone)]
pub struct Trained {
    pub parameters: Parameters,
    pub weights: Weights,
}

/// The network of one example, solved with the weights in training.
pub struct Solved<'a> {
    scores: Scores<'a>,
    /// P(X | D) and P(D, X | words), by cell.
    referent_prior: Vec<f64>,
    pub joint: Vec<f64>,
}

pub struct Gradient {
    /// By bag.
    pub vectors: Matrix,
    /// For each of the layers.
    pub layers: Vec<Matrix>,
    pub weights: Weights,
}

impl Gradient {
    /// Visits the row and the gradient of each subword that was heard, once, however many bags it is in.
    pub fn for_each_subword(&self, heard: &Heard, mut visit: impl FnMut(usize, &mut [f32])) {
        let mut uses = Vec::new();
        for (index, bag) in heard.bags.iter().enumerate() {
            uses.extend(bag.rows.iter().map(|&(row, weight)| (row as usize, index, weight)));
        }
        uses.sort_by_key(|&(row, ..)| row);
        let mut sum = vec![0.0; self.vectors.columns];
        for uses in uses.chunk_by(|a, b| a.0 == b.0) {
            sum.fill(0.0);
            for &(_, bag, weight) in uses {
                add_scaled(&mut sum, self.vectors.row(bag), weight);
            }
            visit(uses[0].0, &mut sum);
        }
    }
}

impl<'a> Solved<'a> {
    pub fn new(trained: &'a Trained, example: &Example, heard: &Heard) -> Self {
        let scores = Scores::new(&trained.parameters, heard, &example.features);
        let cells = example.features.cells.iter().map(|&referent| referent as usize);
        let ranges = || example.domains.iter().map(|(cells, _)| cells.clone());
        let referent_prior = trained.weights.referent_prior(&example.cues, example.is_pronoun, cells, ranges());
        let written = example.written.iter().map(|&cell| f64::from(cell));
        let strengths = example.domains.iter().map(|(_, features)| domain_strength(features, &trained.weights));
        let joint = prior::joint(written, &scores.by_cell, ranges().zip(strengths), &referent_prior, FLOOR);
        Self { scores, referent_prior, joint }
    }

    pub fn gradient(&self, trained: &Trained, example: &Example, heard: &Heard) -> Gradient {
        let (features, sections, values) = (&example.features, &trained.parameters.sections, &self.scores.values);
        let errors = self.errors_by_cell(example);
        let mut by_referent = vec![0.0; example.cues.len()];
        for (&referent, &error) in features.cells.iter().zip(&errors) {
            by_referent[referent as usize] += error as f32;
        }

        let nothing = features.objects.rows();
        let [mut total, mut by_object, mut by_set] =
            [values.total, values.by_object, values.by_set].map(|value| self.zeros_like(value));
        total.values[sections.role.start] = by_referent[nothing];
        for (cell, within) in &features.within {
            add_scaled(&mut total.values[sections.domain.clone()], within, errors[*cell] as f32);
        }
        by_object.values[..nothing].copy_from_slice(&by_referent[..nothing]);
        for (set, (members, &error)) in features.sets.iter().zip(&by_referent[nothing + 1..]).enumerate() {
            if error.abs() <= NEGLIGIBLE {
                continue;
            }
            for &member in members.iter() {
                by_object.values[member] += error * member_share(members.len());
            }
            if !sections.set.is_empty() {
                by_set.values[set] = error;
            }
        }
        let (vectors, by_bag) = self.through_landmarks(sections, example, heard, &by_referent[..nothing]);

        let outputs = vec![
            (values.total, total),
            (values.by_object, by_object),
            (values.by_set, by_set),
            (values.vectors, vectors),
            (values.by_bag, by_bag),
        ];
        let mut layers = Gradients::new(&trained.parameters.matrices[1..]);
        let vectors = self.scores.graph.backward(outputs, &mut layers).into_input(values.vectors);
        Gradient { vectors, layers: layers.into_matrices(), weights: self.of_priors(trained, example, &errors) }
    }

    /// The gradient at the score of each cell.
    fn errors_by_cell(&self, example: &Example) -> Vec<f64> {
        let is_right = |cell: usize| example.answers.contains(&(example.features.cells[cell] as usize));
        let right: f64 = (0..self.joint.len()).filter(|&cell| is_right(cell)).map(|cell| self.joint[cell]).sum();
        let error = |(cell, &posterior): (usize, &f64)| {
            let given_answer = if is_right(cell) { posterior / right } else { 0.0 };
            right / (right + NOISE) * (posterior - given_answer)
        };
        self.joint.iter().enumerate().map(error).collect()
    }

    fn zeros_like(&self, value: Value) -> Matrix {
        let matrix = self.scores.graph.get(value);
        Matrix::zeros(matrix.rows(), matrix.columns)
    }

    /// The gradient of the bags' vectors, and of their scores for each object.
    fn through_landmarks(
        &self,
        sections: &Sections,
        example: &Example,
        heard: &Heard,
        errors: &[f32],
    ) -> (Matrix, Matrix) {
        let (landmarks, pairs, tokens) = (&self.scores.landmarks, &example.features.pairs[..], &heard.tokens);
        let mut vectors = self.zeros_like(self.scores.values.vectors);
        let mut by_bag = self.zeros_like(self.scores.values.by_bag);
        let remaining = landmarks.remaining();
        for (number, pair) in pairs.iter().enumerate().filter(|(_, pair)| errors[pair.object].abs() > NEGLIGIBLE) {
            let scale = f64::from(errors[pair.object]) / landmarks.gains[pair.object];
            for (at, token) in tokens.iter().enumerate() {
                let index = at * pairs.len() + number;
                // A share of the whole cannot pass it, unless a total was capped.
                let share = |total: f64| ((scale * total) as f32).clamp(-1.0, 1.0);
                let through = share(landmarks.reached[index] * remaining[index]);
                if through.abs() < NEGLIGIBLE * NEGLIGIBLE {
                    continue;
                }
                let opens = share(landmarks.opens[at] * landmarks.factors[index] * remaining[index]);
                let closes = share(landmarks.reached[index] * landmarks.closes[at]);
                let naming = landmarks.naming[at];
                let names =
                    through * self.scores.by_bag().row(token.as_landmark)[pair.landmark] * naming * (1.0 - naming);
                let (before, own, after) = (at.checked_sub(1), Some(at), Some(at + 1));
                for (place, role, error) in [
                    (own, OPENS, opens),
                    (before, OPENS_NEXT, opens),
                    (own, CLOSES, closes),
                    (after, CLOSES_PREVIOUS, closes),
                    (own, NAMES_LANDMARK, names),
                ] {
                    if let Some(token) = place.and_then(|place| tokens.get(place)) {
                        vectors.row_mut(token.as_landmark)[sections.role.start + role] += error;
                    }
                }
                add_scaled(&mut vectors.row_mut(token.as_landmark)[sections.relation.clone()], &pair.features, through);
                by_bag.row_mut(token.as_landmark)[pair.landmark] += through * naming;
                by_bag.row_mut(token.as_target)[pair.object] -= through;
            }
        }
        (vectors, by_bag)
    }

    fn of_priors(&self, trained: &Trained, example: &Example, errors: &[f64]) -> Weights {
        let mut gradient = Weights::zero();
        let mut by_referent = vec![0.0; example.cues.len()];
        for (cells, features) in &example.domains {
            let error: f64 = errors[cells.clone()].iter().sum();
            for (sum, value) in gradient.domains.iter_mut().zip(features) {
                *sum += error * value;
            }
            for cell in cells.clone() {
                by_referent[example.features.cells[cell] as usize] += errors[cell] - error * self.referent_prior[cell];
            }
        }
        for (&cues, error) in example.cues.iter().zip(by_referent).filter(|(_, error)| error.abs() > 1e-7) {
            let slope = 1.0 - trained.weights.strength(cues, example.is_pronoun);
            for cue in cues.indices() {
                gradient.rankers[usize::from(example.is_pronoun)][cue] += error * slope;
            }
        }
        gradient
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::examples::Corpus;
    use super::super::settings::Settings;
    use super::*;
    use crate::learning::finite_differences::{check, random_matrices};

    /// Its last mention follows one of a set, so that it has sets, domains, a history and matches to weigh.
    fn corpus() -> Corpus {
        let object = |id: &str, x: f64, y: f64| json!({ "id": id, "outline": [[x, y], [x + 40.0, y], [x, y + 60.0]] });
        let mention = |t: u32, text: &str, ids: &[&str]| json!({ "type": "mention", "t": t, "text": text, "ids": ids });
        let scene = json!({
            "objects": [object("a", 0.0, 0.0), object("b", 100.0, 30.0), object("c", 250.0, 90.0), object("d", 90.0, 200.0)],
            "events": [mention(1000, "die beiden neben dem rand", &["a", "b"]), mention(3000, "das neben dem rechten", &["b"])],
        });
        Corpus::new(&vec![serde_json::from_value(scene).unwrap(); 30], Settings::default()).unwrap()
    }

    fn as_matrix(mut weights: Weights) -> Matrix {
        Matrix { columns: 1, values: weights.values_mut().map(|value| *value as f32).collect() }
    }

    #[test]
    fn the_gradient_equals_finite_differences() {
        let corpus = corpus();
        let (example, sections) = (&corpus.examples[1], Sections::new(&corpus.setup.schema, corpus.setup.largest_set));
        assert!(example.features.matches.iter().any(|found| found.bag == 2));
        let priors = (as_matrix(Weights::zero()).rows(), 1);
        let mut matrices = random_matrices(&[&sections.shapes(corpus.rows.len())[..], &[priors]].concat(), 0.06);
        // Untrained, a landmark phrase is too unlikely to show in the gradient.
        for vector in matrices[0].each_row_mut() {
            vector[sections.role.start + OPENS] += 0.6;
        }
        let trained_with = |matrices: &[Matrix]| {
            let mut weights = Weights::zero();
            for (weight, &value) in weights.values_mut().zip(&matrices[4].values) {
                *weight = value.into();
            }
            let matrices = std::array::from_fn(|index| matrices[index].clone());
            Trained { parameters: Parameters { sections: sections.clone(), matrices }, weights }
        };
        let loss = |matrices: &[Matrix]| {
            let joint = Solved::new(&trained_with(matrices), example, &example.heard).joint;
            let cells = example.features.cells.iter().zip(joint);
            let right = cells.filter(|&(&referent, _)| example.answers.contains(&(referent as usize)));
            -(right.map(|(_, posterior)| posterior).sum::<f64>() + NOISE).ln()
        };

        let trained = trained_with(&matrices);
        let gradient = Solved::new(&trained, example, &example.heard).gradient(&trained, example, &example.heard);
        let mut of_subwords = Matrix::zeros(matrices[0].rows(), matrices[0].columns);
        gradient.for_each_subword(&example.heard, |row, slope| of_subwords.row_mut(row).copy_from_slice(slope));
        let gradients = [vec![of_subwords], gradient.layers, vec![as_matrix(gradient.weights)]].concat();
        check(&matrices, &gradients, loss);

        // The narrow sections of a vector would be lost among the wide ones, so each is also checked alone.
        let row = example.heard.bags[2].rows[0].0 as usize;
        let Sections { object, set, domain, role, mix, relation } = sections.clone();
        for section in [object, set, domain, role.start..role.start + 1, role.start + 1..role.end, mix, relation] {
            let part = |matrix: &Matrix| [Matrix { columns: 1, values: matrix.row(row)[section.clone()].to_vec() }];
            let mut nudged = matrices.clone();
            check(&part(&matrices[0]), &part(&gradients[0]), |part| {
                nudged[0].row_mut(row)[section.clone()].copy_from_slice(&part[0].values);
                loss(&nudged)
            });
        }
    }
}

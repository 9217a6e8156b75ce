//! The posterior of one example, and the gradient of its loss.

use super::examples::Example;
use crate::learning::matrix::{Matrix, add, add_transposed_product, dot};
use crate::reference::learned::landmarks::{CLOSES, CLOSES_PREVIOUS, NAMES_LANDMARK, OPENS, OPENS_NEXT};
use crate::reference::learned::layout::SET_WIDTH;
use crate::reference::learned::scores::{Parameters, Scores, add_scaled, centre, member_share};
use crate::reference::learned::sections::{MIX, OBJECT_HIDDEN, SET_HIDDEN, Sections};
use crate::reference::learned::subwords::Heard;
use crate::reference::network::prior::apply_priors;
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
pub struct Solved {
    scores: Scores,
    /// P(X | D) and P(D, X | words), by cell.
    referent_prior: Vec<f64>,
    pub joint: Vec<f64>,
}

pub struct Gradient {
    /// By bag.
    pub vectors: Matrix,
    /// For each of the layers.
    pub layers: [Matrix; 3],
    pub weights: Weights,
}

impl Solved {
    pub fn new(trained: &Trained, example: &Example, heard: &Heard) -> Self {
        let scores = Scores::new(&trained.parameters, heard, &example.features);
        let cells = example.features.cells.iter().map(|&referent| referent as usize);
        let ranges = || example.domains.iter().map(|(cells, _)| cells.clone());
        let referent_prior = trained.weights.referent_prior(&example.cues, example.is_pronoun, cells, ranges());
        let mut joint = scores.by_cell.clone();
        joint.iter_mut().zip(&example.written).for_each(|(cell, &written)| *cell += f64::from(written));
        let strengths = example.domains.iter().map(|(_, features)| domain_strength(features, &trained.weights));
        apply_priors(&mut joint, ranges().zip(strengths), &referent_prior, FLOOR);
        Self { scores, referent_prior, joint }
    }

    pub fn gradient(&self, trained: &Trained, example: &Example, heard: &Heard) -> Gradient {
        let (features, scores, sections) = (&example.features, &self.scores, &trained.parameters.sections);
        let is_right = |cell: usize| example.answers.contains(&(features.cells[cell] as usize));
        let right: f64 = (0..self.joint.len()).filter(|&cell| is_right(cell)).map(|cell| self.joint[cell]).sum();
        let errors: Vec<f64> = self
            .joint
            .iter()
            .enumerate()
            .map(|(cell, part)| right / (right + NOISE) * (part - if is_right(cell) { part / right } else { 0.0 }))
            .collect();
        let mut by_referent = vec![0.0; example.cues.len()];
        features
            .cells
            .iter()
            .zip(&errors)
            .for_each(|(&referent, &error)| by_referent[referent as usize] += error as f32);

        let objects = scores.objects.rows();
        let mut total = Matrix::zeros(1, scores.total.columns);
        total.values[sections.role.start] = by_referent[objects];
        features.within.iter().for_each(|(cell, within)| {
            add_scaled(&mut total.values[sections.domain.clone()], within, errors[*cell] as f32)
        });
        let mut by_object = by_referent[..objects].to_vec();
        let (mut set_inputs, mut set_errors) = (Matrix::zeros(0, SET_WIDTH), Matrix::zeros(0, SET_HIDDEN));
        for (index, (members, &error)) in features
            .sets
            .iter()
            .zip(&by_referent[objects + 1..])
            .enumerate()
            .filter(|(_, (_, error))| error.abs() > NEGLIGIBLE)
        {
            members.iter().for_each(|&member| by_object[member] += error * member_share(members.len()));
            if !sections.set.is_empty() {
                add_scaled(&mut total.values[sections.set.clone()], scores.sets.row(index), error);
                let (given, hidden) = scores.sets.row(index).split_at(SET_WIDTH);
                let weights = &scores.total.values[sections.set.start + SET_WIDTH..];
                set_inputs.values.extend_from_slice(given);
                set_errors.values.extend(
                    hidden.iter().zip(weights).map(|(&value, weight)| if value > 0.0 { error * weight } else { 0.0 }),
                );
            }
        }
        let hidden = sections.object.end - OBJECT_HIDDEN..sections.object.end;
        let mut object_errors = Matrix::zeros(objects, OBJECT_HIDDEN);
        for (object, &error) in by_object.iter().enumerate() {
            add_scaled(&mut total.values[sections.object.clone()], scores.objects.row(object), error);
            add_scaled(object_errors.row_mut(object), &scores.total.values[hidden.clone()], error);
        }

        let mut layers = [1, 2, 3].map(|layer| {
            Matrix::zeros(trained.parameters.matrices[layer].rows(), trained.parameters.matrices[layer].columns)
        });
        for unit in (0..MIX).filter(|&unit| scores.mixed.values[unit] > 0.0) {
            add_scaled(layers[2].row_mut(unit), &total.values, scores.mixed.values[unit]);
            total.values[sections.mix.start + unit] = dot(trained.parameters.matrices[3].row(unit), &total.values);
        }
        let (mut vectors, mut by_bag) = self.through_landmarks(sections, example, heard, &by_referent[..objects]);
        by_bag.each_row_mut().for_each(centre);
        for (index, (bag, vector)) in heard.bags.iter().zip(vectors.each_row_mut()).enumerate() {
            if bag.is_about_target {
                add(vector, &total.values);
            }
            for (object, &error) in by_bag.row(index).iter().enumerate().filter(|(_, error)| error.abs() > NEGLIGIBLE) {
                add_scaled(&mut vector[sections.object.clone()], scores.objects.row(object), error);
                add_scaled(object_errors.row_mut(object), &scores.vectors.row(index)[hidden.clone()], error);
            }
        }
        for (object, errors) in object_errors.each_row_mut().enumerate() {
            errors
                .iter_mut()
                .zip(&scores.objects.row(object)[hidden.clone()])
                .for_each(|(error, &value)| *error *= f32::from(value > 0.0));
        }
        add_transposed_product(&mut layers[0], &features.objects, &object_errors);
        add_transposed_product(&mut layers[1], &set_inputs, &set_errors);
        Gradient { vectors, layers, weights: self.of_priors(trained, example, &errors) }
    }

    /// The gradient of the bags' vectors, and of their scores for each object.
    fn through_landmarks(
        &self,
        sections: &Sections,
        example: &Example,
        heard: &Heard,
        errors: &[f32],
    ) -> (Matrix, Matrix) {
        let (landmarks, pairs, tokens) = (&self.scores.landmarks, &example.features.pairs, &heard.tokens);
        let (mut vectors, mut by_bag) = (
            Matrix::zeros(heard.bags.len(), self.scores.vectors.columns),
            Matrix::zeros(heard.bags.len(), errors.len()),
        );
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
                    through * self.scores.by_bag.row(token.as_landmark)[pair.landmark] * naming * (1.0 - naming);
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
            gradient.domains.iter_mut().zip(features).for_each(|(sum, value)| *sum += error * value);
            cells.clone().for_each(|cell| {
                by_referent[example.features.cells[cell] as usize] += errors[cell] - error * self.referent_prior[cell]
            });
        }
        for (&cues, error) in example.cues.iter().zip(by_referent).filter(|(_, error)| error.abs() > 1e-7) {
            let slope = 1.0 - trained.weights.strength(cues, example.is_pronoun);
            cues.indices().for_each(|cue| gradient.rankers[usize::from(example.is_pronoun)][cue] += error * slope);
        }
        gradient
    }
}

//! Training of the dependency network: cross-entropy over each phrase's candidates, with dropout and Adam.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use crate::syntax::Sentence;
use crate::syntax::parser::dependencies::{Link, Summary, candidates, log_sum_exp, summarise};
use crate::syntax::parser::features::{Key, WordKeys};
use crate::syntax::parser::network::{
    EMBEDDING, Encoding, HIDDEN, Matrix, Network, Part, RELATIONS, STATE, StoredNetwork, add, shapes, tanh,
};

const BATCH: usize = 24;
const RATE: f32 = 0.004;
const DROPOUT: f32 = 0.25;
const FEATURE_DROPOUT: f32 = 0.15;
/// How often a feature of phrases, and of pairs, must occur to get a row.
const MIN_COUNTS: [usize; 2] = [5, 20];
/// The stored precision of the two tables, which are most of the file.
const TABLE_STEP: f32 = 0.04;

/// One phrase's choice of a head, given the gold links to its right.
struct Decision {
    dependent: usize,
    candidates: Vec<(usize, [Key; 16])>,
    /// The index among the candidates' scores of the gold head and relation.
    gold: usize,
}

pub fn train(sentences: &[(&Sentence, Vec<WordKeys>)], epochs: usize, random: &mut StdRng) -> StoredNetwork {
    let mut lessons: Vec<(Vec<Summary>, Vec<Decision>)> = (sentences.iter())
        .map(|(sentence, words)| {
            let phrases = summarise(sentence, words);
            let decisions = decisions(sentence, &phrases);
            (phrases, decisions)
        })
        .filter(|(_, decisions)| !decisions.is_empty())
        .collect();
    let of_phrases = lessons.iter().flat_map(|(phrases, _)| phrases).flat_map(|phrase| &phrase.features);
    let of_pairs = lessons
        .iter()
        .flat_map(|(_, decisions)| decisions)
        .flat_map(|decision| &decision.candidates)
        .flat_map(|(_, keys)| keys);
    let features = [frequent(of_phrases, MIN_COUNTS[0]), frequent(of_pairs, MIN_COUNTS[1])];

    let mut trainer = Trainer::new(&features, random);
    let steps = epochs * lessons.len().div_ceil(BATCH);
    for _ in 0..epochs {
        lessons.shuffle(random);
        for batch in lessons.chunks(BATCH) {
            batch.iter().for_each(|(phrases, decisions)| trainer.learn(phrases, decisions, random));
            trainer.update(steps);
        }
    }
    let parts = std::array::from_fn(|part| {
        let values = &trainer.network.parts[part].values;
        let finest = values.iter().fold(1e-6, |largest, value| value.abs().max(largest)) / 127.0;
        let step = if part < 2 { finest.max(TABLE_STEP) } else { finest };
        (step, values.iter().map(|value| (value / step).round() as i8).collect())
    });
    StoredNetwork { features, parts }
}

/// A gold head that crosses another or lies to the left is no candidate, and teaches nothing.
fn decisions(sentence: &Sentence, phrases: &[Summary]) -> Vec<Decision> {
    let links: Vec<Link> = (sentence.phrases.iter().enumerate())
        .map(|(index, phrase)| (phrase.head.filter(|&head| head > index).unwrap_or(index + 1), phrase.relation))
        .collect();
    let decision = |dependent: usize| {
        let candidates: Vec<_> = candidates(phrases, &links, dependent).collect();
        let rank = candidates.iter().position(|&(head, _)| Some(head) == sentence.phrases[dependent].head)?;
        Some(Decision { dependent, candidates, gold: rank * RELATIONS + links[dependent].1 as usize })
    };
    (0..phrases.len() - 1).filter_map(decision).collect()
}

fn frequent<'a>(keys: impl Iterator<Item = &'a Key>, least: usize) -> Vec<u32> {
    let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
    keys.for_each(|&key| *counts.entry(key as u32).or_default() += 1);
    let mut frequent: Vec<u32> = counts.into_iter().filter(|&(_, count)| count >= least).map(|(key, _)| key).collect();
    frequent.sort_unstable();
    frequent
}

fn transpose(matrix: &Matrix, rows: usize) -> Matrix {
    let mut transposed = Matrix::zeros(matrix.columns, rows);
    for row in 0..rows {
        for (column, &value) in matrix.row(row).iter().enumerate() {
            transposed.values[column * rows + row] = value;
        }
    }
    transposed
}

fn dropout_mask(length: usize, random: &mut StdRng) -> Vec<f32> {
    let mut bytes = vec![0u8; length];
    random.fill(&mut bytes[..]);
    bytes.into_iter().map(|byte| if f32::from(byte) < 256.0 * DROPOUT { 0.0 } else { 1.0 / (1.0 - DROPOUT) }).collect()
}

fn multiply(values: &mut [f32], factors: &[f32]) {
    values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
}

struct Trainer {
    network: Network,
    /// The layers without their biases, transposed. The other parts are empty.
    transposed: Vec<Matrix>,
    gradients: Vec<Matrix>,
    /// Adam's two running means.
    moments: [Vec<Matrix>; 2],
    /// The rows of the two tables that have a gradient.
    touched: [Vec<usize>; 2],
    step: usize,
}

impl Trainer {
    fn new(features: &[Vec<u32>; 2], random: &mut StdRng) -> Self {
        let zeros =
            shapes(features[0].len(), features[1].len()).map(|(rows, columns)| Matrix::zeros(rows, columns)).to_vec();
        let mut parts = zeros.clone();
        for (part, range) in parts.iter_mut().zip([0.02, 0.01, 0.15, 0.15, 0.15, 0.15]) {
            part.values.fill_with(|| random.random_range(-range..range));
        }
        let rows = features.each_ref().map(|features| features.iter().copied().zip(0..).collect());
        let mut trainer = Self {
            network: Network { rows, parts },
            transposed: vec![Matrix::zeros(0, 0); zeros.len()],
            gradients: zeros.clone(),
            moments: [zeros.clone(), zeros],
            touched: Default::default(),
            step: 0,
        };
        trainer.transpose_layers();
        trainer
    }

    fn transpose_layers(&mut self) {
        for part in [Part::Forward, Part::Backward, Part::Roles] {
            let layer = self.network.part(part);
            self.transposed[part as usize] = transpose(layer, layer.values.len() / layer.columns - 1);
        }
    }

    fn surviving_rows(&self, part: Part, features: &[Key], random: &mut StdRng) -> Vec<usize> {
        self.network.rows_of(part, features).filter(|_| random.random::<f32>() >= FEATURE_DROPOUT).collect()
    }

    fn add_to_rows(&mut self, part: Part, rows: &[usize], gradient: &[f32]) {
        rows.iter().for_each(|&row| add(self.gradients[part as usize].row_mut(row), gradient));
        self.touched[part as usize].extend(rows);
    }

    /// Adds the gradient of a layer from its input and its output's gradient at each phrase.
    fn add_to_layer(&mut self, part: Part, inputs: &Matrix, outputs: &Matrix) {
        let count = inputs.values.len() / inputs.columns;
        let (by_unit, gradient) = (transpose(inputs, count), &mut self.gradients[part as usize]);
        (0..inputs.columns).for_each(|unit| outputs.add_product(by_unit.row(unit), gradient.row_mut(unit)));
        outputs.add_product(&vec![1.0; count], gradient.row_mut(inputs.columns));
    }

    /// Adds the gradient of one sentence.
    fn learn(&mut self, phrases: &[Summary], decisions: &[Decision], random: &mut StdRng) {
        let count = phrases.len();
        let rows: Vec<_> =
            phrases.iter().map(|phrase| self.surviving_rows(Part::PhraseFeatures, &phrase.features, random)).collect();
        let mut embeddings = Matrix::zeros(count, EMBEDDING);
        for (phrase, rows) in rows.iter().enumerate() {
            self.network.add_rows(Part::PhraseFeatures, rows.iter().copied(), embeddings.row_mut(phrase));
        }
        let (embedding_mask, state_mask) =
            (dropout_mask(count * EMBEDDING, random), dropout_mask(count * 2 * STATE, random));
        multiply(&mut embeddings.values, &embedding_mask);
        let mut encoding = self.network.encode(&embeddings);
        multiply(&mut encoding.states.values, &state_mask);
        let roles = self.network.roles(&encoding.states);

        let mut of_roles = Matrix::zeros(count, 2 * HIDDEN);
        decisions.iter().for_each(|decision| self.learn_decision(decision, &roles, &mut of_roles, random));
        self.add_to_layer(Part::Roles, &encoding.states, &of_roles);
        let mut of_states = Matrix::zeros(count, 2 * STATE);
        (0..count).for_each(|phrase| {
            self.transposed[Part::Roles as usize].add_product(of_roles.row(phrase), of_states.row_mut(phrase))
        });
        multiply(&mut of_states.values, &state_mask);
        let mut of_embeddings = self.learn_sweeps(&encoding, &of_states);
        multiply(&mut of_embeddings.values, &embedding_mask);
        for (phrase, rows) in rows.iter().enumerate() {
            self.add_to_rows(Part::PhraseFeatures, rows, of_embeddings.row(phrase));
        }
    }

    fn learn_decision(&mut self, decision: &Decision, roles: &Matrix, of_roles: &mut Matrix, random: &mut StdRng) {
        let mask = dropout_mask(HIDDEN, random);
        let layers: Vec<_> = (decision.candidates.iter())
            .map(|(head, features)| {
                let rows = self.surviving_rows(Part::PairFeatures, features, random);
                let mut hidden = self.network.hidden(roles, (decision.dependent, *head), rows.iter().copied());
                multiply(&mut hidden, &mask);
                (*head, rows, hidden)
            })
            .collect();
        let scores: Vec<f32> = layers.iter().flat_map(|(.., hidden)| self.network.scores(hidden)).collect();
        let total = log_sum_exp(scores.iter().copied());
        let mut errors: Vec<f32> = scores.iter().map(|score| (score - total).exp()).collect();
        errors[decision.gold] -= 1.0;
        for ((head, rows, hidden), errors) in layers.iter().zip(errors.chunks(RELATIONS)) {
            if errors.iter().all(|error| error.abs() < 1e-3) {
                continue;
            }
            for (relation, error) in errors.iter().enumerate() {
                add(self.gradients[Part::Output as usize].row_mut(relation), &hidden.map(|value| error * value));
            }
            let mut of_hidden = [0.0; HIDDEN];
            self.network.part(Part::Output).add_product(errors, &mut of_hidden);
            multiply(&mut of_hidden, &hidden.map(|value| if value > 0.0 { 1.0 / (1.0 - DROPOUT) } else { 0.0 }));
            self.add_to_rows(Part::PairFeatures, rows, &of_hidden);
            add(&mut of_roles.row_mut(decision.dependent)[..HIDDEN], &of_hidden);
            add(&mut of_roles.row_mut(*head)[HIDDEN..], &of_hidden);
        }
    }

    /// Goes back through both directions of the LSTM and returns the gradient of the embeddings.
    fn learn_sweeps(&mut self, encoding: &Encoding, of_states: &Matrix) -> Matrix {
        let count = of_states.values.len() / of_states.columns;
        let mut of_embeddings = Matrix::zeros(count, EMBEDDING);
        for (sweep, (part, offset)) in encoding.sweeps.iter().zip([(Part::Forward, 0), (Part::Backward, STATE)]) {
            let phrase_at = |step: usize| if offset == 0 { step } else { count - 1 - step };
            let mut of_gates = Matrix::zeros(count, 3 * STATE);
            let (mut of_input, mut of_cell) = ([0.0; EMBEDDING + STATE], [0.0; STATE]);
            for step in (0..count).rev() {
                let phrase = phrase_at(step);
                let (gates, cell, of_gates) =
                    (sweep.gates.row(phrase), sweep.cells.row(phrase), of_gates.row_mut(phrase));
                let before = if step == 0 { &[0.0; STATE] } else { sweep.cells.row(phrase_at(step - 1)) };
                add(&mut of_input[EMBEDDING..], &of_states.row(phrase)[offset..]);
                for unit in 0..STATE {
                    let (input, output, value) = (gates[unit], gates[STATE + unit], gates[2 * STATE + unit]);
                    let (of_state, squashed) = (of_input[EMBEDDING + unit], tanh(cell[unit]));
                    let of_new_cell = of_cell[unit] + of_state * output * (1.0 - squashed * squashed);
                    of_gates[unit] = of_new_cell * (value - before[unit]) * input * (1.0 - input);
                    of_gates[STATE + unit] = of_state * squashed * output * (1.0 - output);
                    of_gates[2 * STATE + unit] = of_new_cell * input * (1.0 - value * value);
                    of_cell[unit] = of_new_cell * (1.0 - input);
                }
                of_input.fill(0.0);
                self.transposed[part as usize].add_product(of_gates, &mut of_input);
                add(of_embeddings.row_mut(phrase), &of_input);
            }
            self.add_to_layer(part, &sweep.inputs, &of_gates);
        }
        of_embeddings
    }

    /// One step of Adam, of `steps` in all. Rows of the tables without a gradient stay as they are.
    fn update(&mut self, steps: usize) {
        self.step += 1;
        let rate = RATE * (self.step as f32 / 100.0).min(1.0) * (1.0 - self.step as f32 / (steps + 1) as f32);
        let [means, squares] = &mut self.moments;
        for (part, weights) in self.network.parts.iter_mut().enumerate() {
            let mut rows = self
                .touched
                .get_mut(part)
                .map_or_else(|| (0..weights.values.len() / weights.columns).collect(), std::mem::take);
            rows.sort_unstable();
            rows.dedup();
            for row in rows {
                let moments = means[part].row_mut(row).iter_mut().zip(squares[part].row_mut(row));
                for ((weight, gradient), (mean, square)) in
                    weights.row_mut(row).iter_mut().zip(self.gradients[part].row_mut(row)).zip(moments)
                {
                    // The tiny terms keep the means clear of denormal numbers, which are slow.
                    *mean = 0.8 * *mean + 0.2 * *gradient + 1e-20;
                    *square = 0.99 * *square + 0.01 * *gradient * *gradient + 1e-20;
                    *weight -= rate * (*mean / (square.sqrt() + 0.02) + 0.05 * *weight);
                    *gradient = 0.0;
                }
            }
        }
        self.transpose_layers();
    }
}

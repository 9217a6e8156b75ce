//! Runs the network that `encoder/network.py` trains. Its lower layers read tokens, and its upper layers the rows of a
//! passage, of which there are far fewer.

mod passes;
mod transformer;
mod weights;

use super::inputs::{Inputs, MAX_TOKENS};
use crate::Result;
use crate::anaphora::features::word_table::VECTOR_WIDTH;
use crate::anaphora::joint::passage::Passage;
use crate::learning::matrix::{add, add_scaled};
use crate::learning::{Dense, Matrix};
use passes::{CASES, EXTENDED_WIDTH, FEATURE_WIDTH, Feedback, PairScorer};
use transformer::{BIAS_SCALE, HEADS, Layer, Norm, RelationBias, WIDTH};
pub use weights::damaged;
use weights::{Table, Weights};

/// The first pass also scores eight relations that only training asks for.
const FIRST_OUTPUTS: usize = 12;
/// Brings the sums of stored word vectors to about the size of the other inputs.
const VECTOR_SCALE: f32 = 0.1;

/// A score for each case, and then the [`ACCEPTANCE`].
pub type Scores = [f32; ACCEPTANCE.end];
/// For each case, the log-odds that the pair is right, whatever other mentions are right too.
pub const ACCEPTANCE: std::ops::Range<usize> = CASES..2 * CASES;

pub struct Encoder {
    pieces: Table,
    positions: Table,
    features: Table,
    token_norm: Norm,
    token_features: Dense,
    token_layers: Vec<Layer>,
    token_bias: RelationBias,
    pooled: Dense,
    row_features: Dense,
    vectors: Dense,
    row_layers: Vec<(Layer, RelationBias)>,
    first: PairScorer,
    feedback: Feedback,
    /// The one row layer that comes after the first pass.
    last_layer: (Layer, RelationBias),
    second: PairScorer,
}

impl Encoder {
    /// Its tables must have room for this many subwords and features.
    pub fn from_onnx(file: Vec<u8>, subwords: usize, features: usize) -> Result<Self> {
        let weights = &mut Weights::from_onnx(&file)?;
        drop(file);
        let (mut layers, mut row_biases) = (Vec::new(), Vec::new());
        while weights.rows(&format!("layers.{}.widen.bias", layers.len())) > 0 {
            layers.push(Layer::read(weights, layers.len())?);
        }
        while let name = format!("row_biases.{}.weight", row_biases.len())
            && weights.rows(&name) > 0
        {
            row_biases.push(RelationBias::read(weights, &name, HEADS, BIAS_SCALE)?);
        }
        let row_layers = layers.split_off(layers.len().saturating_sub(row_biases.len()));
        let mut row_layers: Vec<_> = row_layers.into_iter().zip(row_biases).collect();
        let encoder = Self {
            pieces: weights.table("pieces", WIDTH)?,
            positions: weights.table("positions", WIDTH)?,
            features: weights.table("features", FEATURE_WIDTH)?,
            token_norm: Norm::read(weights, "token_norm")?,
            token_features: weights.dense("token_features", FEATURE_WIDTH, WIDTH)?,
            token_layers: layers,
            token_bias: RelationBias::read(weights, "token_bias.weight", HEADS, BIAS_SCALE)?,
            pooled: weights.dense("pooled", 3 * WIDTH, WIDTH)?,
            row_features: weights.dense("row_features", FEATURE_WIDTH, WIDTH)?,
            vectors: weights.dense("vectors", VECTOR_WIDTH, WIDTH)?,
            last_layer: row_layers.pop().ok_or_else(|| damaged("it has no layers"))?,
            row_layers,
            first: PairScorer::read(weights, "first", FEATURE_WIDTH, FIRST_OUTPUTS)?,
            feedback: Feedback::read(weights)?,
            second: PairScorer::read(weights, "second", EXTENDED_WIDTH, ACCEPTANCE.end)?,
        };
        let tables = [(&encoder.pieces, subwords), (&encoder.positions, MAX_TOKENS), (&encoder.features, features + 1)];
        let has_room = tables.iter().all(|(table, needed)| table.rows() >= *needed);
        if has_room { Ok(encoder) } else { Err(damaged("its parts disagree")) }
    }

    /// For each pair of the passage, whose features are numbered by this encoder's table.
    pub fn score(&self, passage: &Passage, inputs: &Inputs) -> Result<Vec<Scores>> {
        if passage.sites.is_empty() {
            return Ok(Vec::new());
        }
        let relations = &inputs.relations;
        let mut rows = self.pool(&self.read_tokens(inputs), passage, inputs);
        for (layer, bias) in &self.row_layers {
            layer.apply(&mut rows, bias, relations);
        }
        let pairs = self.features.sum_features(&passage.pair_features);
        let first = self.first.score(passage, &rows, &pairs);

        let chances = passes::chances(passage, &first);
        self.feedback.tell_rows(passage, &mut rows, &chances);
        self.last_layer.0.apply(&mut rows, &self.last_layer.1, relations);
        let pairs = self.feedback.extend_pairs(passage, (&rows, relations), &pairs, &chances);
        let second = self.second.score(passage, &rows, &pairs);
        let scores = (0..passage.pairs.len()).map(|pair| {
            let mut scores: Scores = second.row(pair).as_chunks().0[0];
            add(&mut scores, &first.row(pair)[..CASES]);
            scores.iter().all(|score| score.is_finite()).then_some(scores)
        });
        scores.collect::<Option<_>>().ok_or_else(|| damaged("its encoder gives no scores"))
    }

    fn read_tokens(&self, inputs: &Inputs) -> Matrix {
        let mut states = Matrix::zeros(inputs.tokens.len(), WIDTH);
        for (position, (state, &token)) in states.each_row_mut().zip(&inputs.tokens).enumerate() {
            self.pieces.add_row(state, token.into());
            self.positions.add_row(state, position);
        }
        self.token_norm.apply(&mut states);
        self.token_features.add_to(&mut states, &self.features.sum_features(&inputs.token_features));
        let relations = inputs.relations.among(&inputs.token_rows);
        for layer in &self.token_layers {
            layer.apply(&mut states, &self.token_bias, &relations);
        }
        states
    }

    /// A row is the end of its head word, its own end, the mean of its tokens, and what the tree says of it.
    fn pool(&self, tokens: &Matrix, passage: &Passage, inputs: &Inputs) -> Matrix {
        let count = passage.rows.len();
        let mut sizes = vec![0.0_f32; count];
        inputs.token_rows.iter().for_each(|&row| sizes[row] += 1.0);
        let (mut parts, mut rows) = (Matrix::zeros(count, 3 * WIDTH), Matrix::zeros(count, WIDTH));
        for (token, &row) in inputs.token_rows.iter().enumerate() {
            add_scaled(&mut parts.row_mut(row)[2 * WIDTH..], tokens.row(token), sizes[row].recip());
        }
        for ((parts, row), ends) in parts.each_row_mut().zip(rows.each_row_mut()).zip(&inputs.row_tokens) {
            parts.chunks_exact_mut(WIDTH).zip(ends).for_each(|(part, &end)| part.copy_from_slice(tokens.row(end)));
            parts.chunks_exact(WIDTH).for_each(|part| add_scaled(row, part, 1.0 / 3.0));
        }
        self.pooled.add_to(&mut rows, &parts);
        self.row_features.add_to(&mut rows, &self.features.sum_features(&passage.row_features));
        self.vectors.add_to(&mut rows, &passage.vectors(VECTOR_SCALE));
        rows
    }
}

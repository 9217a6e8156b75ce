//! A layer of BERT, whose attention has a bias for how two places are related in the tree.

use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Softmax};

use super::weights::{Weights, damaged};
use crate::Result;
use crate::anaphora::large::relations::{RELATIONS, Relations};
use crate::learning::matrix::{add_product, dot};
use crate::learning::{Dense, Matrix};

pub const WIDTH: usize = 384;
pub const HEADS: usize = 12;
pub const HEAD_WIDTH: usize = WIDTH / HEADS;
/// The PyTorch program multiplies the stored biases by this.
pub const BIAS_SCALE: f32 = 8.0;
/// The columns of a product are a multiple of this.
pub const COLUMN_BLOCK: usize = 16;

/// What each head adds to its attention, for each relation.
pub struct RelationBias(Vec<[f32; RELATIONS]>);

impl RelationBias {
    pub fn read(weights: &mut Weights, name: &str, heads: usize, scale: f32) -> Result<Self> {
        let table = weights.floats(name, &[RELATIONS, heads])?;
        let of_head = |head: usize| std::array::from_fn(|relation| scale * table[relation * heads + head]);
        Ok(Self((0..heads).map(of_head).collect()))
    }

    /// How much each place wants to hear from each, before the softmax, in a head whose columns begin at `starts`.
    /// Columns of zeros follow, up to a whole block.
    pub fn score(&self, head: usize, sides: [&Matrix; 2], starts: [usize; 2], relations: &Relations) -> Matrix {
        let count = sides[0].rows();
        let mut queries = head_of(sides[0], starts[0]);
        queries.values.iter_mut().for_each(|value| *value *= (HEAD_WIDTH as f32).sqrt().recip());
        let mut keys = head_of(sides[1], starts[1]);
        keys.values.resize(count.next_multiple_of(COLUMN_BLOCK) * HEAD_WIDTH, 0.0);
        let mut scores = Matrix::zeros(count, keys.rows());
        let bias = &self.0[head];
        for (scores, relations) in scores.each_row_mut().zip(relations.rows()) {
            scores.iter_mut().zip(relations).for_each(|(score, &relation)| *score = bias[usize::from(relation)]);
        }
        add_product(&mut scores, &queries, &keys.transpose(keys.rows()));
        scores
    }
}

fn head_of(all: &Matrix, start: usize) -> Matrix {
    let mut values = Vec::with_capacity((all.rows() + COLUMN_BLOCK) * HEAD_WIDTH);
    all.values.chunks_exact(all.columns).for_each(|row| values.extend(&row[start..start + HEAD_WIDTH]));
    Matrix { columns: HEAD_WIDTH, values }
}

/// For each place, the mean of `values` under the softmax of its [scores](RelationBias::score).
pub fn attend(mut scores: Matrix, values: &Matrix) -> Matrix {
    for scores in scores.each_row_mut() {
        Softmax::new_mut(&mut scores[..values.rows()]).dispatch();
    }
    let mut heard = Matrix::zeros(scores.rows(), values.columns);
    add_product(&mut heard, &scores, values);
    heard
}

pub struct Norm {
    scale: Vec<f32>,
    shift: Vec<f32>,
}

impl Norm {
    pub fn read(weights: &mut Weights, name: &str) -> Result<Self> {
        let scale = weights.floats(&format!("{name}.weight"), &[WIDTH])?;
        Ok(Self { scale, shift: weights.floats(&format!("{name}.bias"), &[WIDTH])? })
    }

    pub fn apply(&self, states: &mut Matrix) {
        for row in states.each_row_mut() {
            let mean = dot(row, &[1.0; WIDTH]) / WIDTH as f32;
            row.iter_mut().for_each(|value| *value -= mean);
            let factor = (dot(row, row) / WIDTH as f32 + 1e-12).sqrt().recip();
            for ((value, scale), shift) in row.iter_mut().zip(&self.scale).zip(&self.shift) {
                *value = *value * factor * scale + shift;
            }
        }
    }
}

pub struct Layer {
    query: Dense,
    key: Dense,
    value: Dense,
    merge: Dense,
    attention_norm: Norm,
    widen: Dense,
    narrow: Dense,
    output_norm: Norm,
}

impl Layer {
    pub fn read(weights: &mut Weights, number: usize) -> Result<Self> {
        let name = |part: &str| format!("layers.{number}.{part}");
        let hidden = weights.rows(&name("widen.bias"));
        if !hidden.is_multiple_of(COLUMN_BLOCK) {
            return Err(damaged(format!("layer {number} has the wrong size")));
        }
        Ok(Self {
            query: weights.dense(&name("query"), WIDTH, WIDTH)?,
            key: weights.dense(&name("key"), WIDTH, WIDTH)?,
            value: weights.dense(&name("value"), WIDTH, WIDTH)?,
            merge: weights.dense(&name("merge"), WIDTH, WIDTH)?,
            attention_norm: Norm::read(weights, &name("attention_norm"))?,
            widen: weights.dense(&name("widen"), WIDTH, hidden)?,
            narrow: weights.dense(&name("narrow"), hidden, WIDTH)?,
            output_norm: Norm::read(weights, &name("output_norm"))?,
        })
    }

    pub fn apply(&self, states: &mut Matrix, bias: &RelationBias, relations: &Relations) {
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|part| part.apply(states));
        let mut heard = Matrix::zeros(states.rows(), WIDTH);
        for head in 0..HEADS {
            let start = head * HEAD_WIDTH;
            let own = attend(bias.score(head, [&queries, &keys], [start; 2], relations), &head_of(&values, start));
            for (heard, own) in heard.each_row_mut().zip(own.values.as_chunks().0) {
                heard.as_chunks_mut::<HEAD_WIDTH>().0[head] = *own;
            }
        }
        self.merge.add_to(states, &heard);
        self.attention_norm.apply(states);
        let mut hidden = self.widen.apply(states);
        Gelu {}.map_mut(&mut hidden.values);
        self.narrow.add_to(states, &hidden);
        self.output_norm.apply(states);
    }
}

//! The two passes over the pairs of a predicate and a row, and what the second learns from the first.

use super::transformer::{BIAS_SCALE, COLUMN_BLOCK, HEAD_WIDTH, RelationBias, WIDTH, attend};
use super::weights::Weights;
use crate::Result;
use crate::anaphora::joint::passage::Passage;
use crate::anaphora::joint::shortlist::softmax;
use crate::anaphora::large::relations::{RELATIONS, Relations};
use crate::learning::matrix::add_scaled;
use crate::learning::{Dense, Matrix};

pub const CASES: usize = 4;
pub const FEATURE_WIDTH: usize = 96;
const PAIR_WIDTH: usize = 256;
/// The heads with which a predicate attends to the others.
const NEIGHBOURS: usize = 4;
/// Keeps a predicate from attending to itself.
const OWN_PENALTY: f32 = 20.0;
/// The columns of [`Feedback::extend_pairs`].
pub const EXTENDED_WIDTH: usize = FEATURE_WIDTH + (NEIGHBOURS + 1) * CASES;

/// For one pair, its probability in each case.
pub type Chances = [f32; CASES];

/// A hidden layer for each pair.
pub struct PairScorer {
    predicate: Dense,
    candidate: Dense,
    pair: Dense,
    output: Dense,
}

impl PairScorer {
    pub fn read(weights: &mut Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self> {
        Ok(Self {
            predicate: weights.dense(&format!("{name}.predicate"), WIDTH, 2 * PAIR_WIDTH)?,
            candidate: weights.dense(&format!("{name}.candidate"), WIDTH, 2 * PAIR_WIDTH)?,
            pair: weights.dense(&format!("{name}.pair"), inputs, PAIR_WIDTH)?,
            output: weights.dense(&format!("{name}.output"), PAIR_WIDTH, outputs)?,
        })
    }

    pub fn score(&self, passage: &Passage, rows: &Matrix, pairs: &Matrix) -> Matrix {
        let (predicates, candidates) = (self.predicate.apply(&sites_of(passage, rows)), self.candidate.apply(rows));
        let mut hidden = self.pair.apply(pairs);
        for (hidden, &(site, row)) in hidden.each_row_mut().zip(&passage.pairs) {
            let (own, other) = (&predicates.row(site)[..2 * PAIR_WIDTH], &candidates.row(row)[..2 * PAIR_WIDTH]);
            for (at, hidden) in hidden[..PAIR_WIDTH].iter_mut().enumerate() {
                let sum = *hidden + own[at] + other[at] + own[PAIR_WIDTH + at] * other[PAIR_WIDTH + at];
                *hidden = if sum < 0.0 { 0.0 } else { sum };
            }
        }
        self.output.apply(&hidden)
    }
}

fn sites_of(passage: &Passage, rows: &Matrix) -> Matrix {
    Matrix { columns: WIDTH, values: passage.sites.iter().flat_map(|site| rows.row(site.row)).copied().collect() }
}

pub fn chances(passage: &Passage, scores: &Matrix) -> Vec<Chances> {
    let mut chances = vec![[0.0; CASES]; passage.pairs.len()];
    for site in &passage.sites {
        for case in 0..CASES {
            let mut column: Vec<_> = site.pairs.clone().map(|pair| scores.row(pair)[case]).collect();
            softmax(&mut column);
            chances[site.pairs.clone()].iter_mut().zip(column).for_each(|(of_pair, chance)| of_pair[case] = chance);
        }
    }
    chances
}

/// Tells the second pass what the first made of each predicate and of its neighbours.
pub struct Feedback {
    answer: Dense,
    answers: Dense,
    neighbours: Dense,
    neighbour_bias: RelationBias,
}

impl Feedback {
    pub fn read(weights: &mut Weights) -> Result<Self> {
        // In the first release's files, the exporter scaled this small table beforehand and gave it a name of its own.
        let name = weights.find([RELATIONS, NEIGHBOURS]).unwrap_or_default();
        let scale = if name == "neighbour_bias.weight" { BIAS_SCALE } else { 1.0 };
        Ok(Self {
            answer: weights.dense("answer", WIDTH, FEATURE_WIDTH)?,
            answers: weights.dense("answers", 2 * CASES * FEATURE_WIDTH, WIDTH)?,
            neighbours: weights.dense("neighbours", WIDTH, 2 * NEIGHBOURS * HEAD_WIDTH)?,
            neighbour_bias: RelationBias::read(weights, &name, NEIGHBOURS, scale)?,
        })
    }

    /// Adds to each row what fills its cases, and whose cases it fills.
    pub fn tell_rows(&self, passage: &Passage, rows: &mut Matrix, chances: &[Chances]) {
        let answers = self.answer.apply(rows);
        let mut wanted = vec![[1.0; CASES]; rows.rows()];
        for (&(_, row), chances) in passage.pairs.iter().zip(chances) {
            add_scaled(&mut wanted[row], chances, 1.0);
        }
        let mut told = Matrix::zeros(rows.rows(), 2 * CASES * FEATURE_WIDTH);
        for (&(site, row), chances) in passage.pairs.iter().zip(chances) {
            let predicate = passage.sites[site].row;
            for (case, &chance) in chances.iter().enumerate() {
                add_scaled(&mut told.row_mut(predicate)[case * FEATURE_WIDTH..], answers.row(row), chance);
                let users = &mut told.row_mut(row)[(CASES + case) * FEATURE_WIDTH..];
                add_scaled(users, answers.row(predicate), chance / wanted[row][case]);
            }
        }
        self.answers.add_to(rows, &told);
    }

    /// Each pair's features, its own chances, and those that its row had with other predicates, which attention picks.
    pub fn extend_pairs(
        &self,
        passage: &Passage,
        (rows, relations): (&Matrix, &Relations),
        pairs: &Matrix,
        chances: &[Chances],
    ) -> Matrix {
        let mut by_site = Matrix::zeros(passage.sites.len(), (rows.rows() * CASES).next_multiple_of(COLUMN_BLOCK));
        for (&(site, row), &chances) in passage.pairs.iter().zip(chances) {
            by_site.row_mut(site).as_chunks_mut().0[row] = chances;
        }
        let sides = self.neighbours.apply(&sites_of(passage, rows));
        let relations = relations.among(&Vec::from_iter(passage.sites.iter().map(|site| site.row)));
        let heard: [Matrix; NEIGHBOURS] = std::array::from_fn(|head| {
            let starts = [head, NEIGHBOURS + head].map(|head| head * HEAD_WIDTH);
            let mut scores = self.neighbour_bias.score(head, [&sides; 2], starts, &relations);
            scores.each_row_mut().enumerate().for_each(|(site, scores)| scores[site] -= OWN_PENALTY);
            attend(scores, &by_site)
        });
        let mut values = Vec::with_capacity(passage.pairs.len() * EXTENDED_WIDTH);
        for (pair, &(site, row)) in passage.pairs.iter().enumerate() {
            values.extend(pairs.row(pair));
            values.extend(chances[pair].map(|chance| 2.0 * chance.sqrt()));
            for heard in &heard {
                values.extend(heard.row(site).as_chunks::<CASES>().0[row].map(|chance| 4.0 * chance));
            }
        }
        Matrix { columns: EXTENDED_WIDTH, values }
    }
}

//! The pairs that survive the first pass, and how they hear about their neighbours' answers in the second.

use std::ops::Range;

use super::passage::Passage;
use crate::anaphora::Case;
use crate::anaphora::document::Reach;
use crate::learning::{Links, Matrix, Pool};

/// The columns of [`Shortlist::answers`]: four numbers for each case.
pub const ANSWER_WIDTH: usize = 4 * Case::ALL.len();
/// The most pairs that a predicate keeps for their probability.
const MAX_PAIRS: usize = 10;
/// A pair needs this probability in some case.
const MIN_PROBABILITY: f32 = 0.008;
/// The best subjects within the sentence stay however unlikely they are, to answer the paper's question.
const SUBJECTS_IN_SENTENCE: usize = 2;
/// The other voters seldom make up a larger gap in the scores, so they are not asked.
const MAX_DEFICIT: f32 = 4.5;

pub struct Shortlist {
    /// Pairs of the passage, in order.
    pub pairs: Vec<usize>,
    /// For each site, its part of `pairs`. The first is with nothing.
    pub sites: Vec<Range<usize>>,
    /// For each of `pairs`, what the first pass thought of it.
    pub answers: Matrix,
}

/// Turns scores into probabilities.
pub fn softmax(scores: &mut [f32]) {
    let largest = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // Far below the largest, the exponential is too small to matter and is slow to compute.
    scores.iter_mut().for_each(|score| *score = if *score < largest - 20.0 { 1e-9 } else { (*score - largest).exp() });
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

impl Shortlist {
    pub fn new(passage: &Passage, scores: &Matrix) -> Self {
        let mut shortlist = Self { pairs: Vec::new(), sites: Vec::new(), answers: Matrix::zeros(0, ANSWER_WIDTH) };
        for site in &passage.sites {
            let probabilities = Case::ALL.map(|case| {
                let mut column: Vec<_> = site.pairs.clone().map(|pair| scores.row(pair)[case as usize]).collect();
                softmax(&mut column);
                column
            });
            let of = |pair: usize| probabilities.each_ref().map(|column| column[pair - site.pairs.start]);
            let likeliest = site.pairs.clone().map(|pair| (pair, of(pair).into_iter().fold(0.0, f32::max)));
            let subjects = (site.pairs.clone().filter(|&pair| passage.reaches[pair] == Reach::Sentence))
                .map(|pair| (pair, scores.row(pair)[Case::Ga as usize]));
            let mut kept: Vec<_> = best(likeliest.filter(|&(_, p)| p >= MIN_PROBABILITY), MAX_PAIRS)
                .chain(best(subjects, SUBJECTS_IN_SENTENCE))
                .chain([site.pairs.start])
                .collect();
            kept.sort_unstable();
            kept.dedup();
            for &pair in &kept {
                let roots = of(pair).map(f32::sqrt);
                let is_direct = f32::from(passage.reaches[pair] == Reach::Direct);
                let answer = [of(pair), roots, roots.map(f32::sqrt), of(pair).map(|p| p * is_direct)];
                shortlist.answers.values.extend(answer.as_flattened().iter().map(|value| 2.0 * value));
            }
            shortlist.sites.push(shortlist.pairs.len()..shortlist.pairs.len() + kept.len());
            shortlist.pairs.extend(kept);
        }
        shortlist
    }

    /// A pair hears about its filler from the predicates before, after, above and below its own, and from all that want
    /// that filler. It also hears about an earlier mention of the filler, and about its predicate's other pairs.
    pub fn links(&self, passage: &Passage) -> Links {
        let pairs = || self.pairs.iter().map(|&pair| passage.pairs[pair]).enumerate();
        let find =
            |site: usize, row: usize| self.sites[site].clone().find(|&at| passage.pairs[self.pairs[at]].1 == row);
        let chain = |neighbour: &dyn Fn(usize) -> Option<usize>| -> Vec<(usize, usize)> {
            let links = pairs().filter_map(|(at, (site, row))| {
                let other = neighbour(site).filter(|&other| other < self.sites.len())?;
                let is_same_turn = passage.sites[site].turn == passage.sites[other].turn;
                Some((at, find(other, if is_same_turn { row } else { passage.row_for_other_party(row) })?))
            });
            links.collect()
        };
        let backwards = |mut links: Vec<(usize, usize)>| {
            links.reverse();
            links
        };
        let governors = backwards(chain(&|site| passage.sites[site].governor));
        let mentions = pairs().filter_map(|(at, (site, row))| Some((at, find(site, passage.earlier_uses[row]?)?)));
        let everyone = (0..self.pairs.len()).map(|at| (at, at)).collect();
        Links {
            pools: vec![
                Pool { groups: self.pairs.len(), members: governors.clone(), readers: everyone },
                Pool::mutual(self.sites.len(), pairs().map(|(at, (site, _))| (at, site)).collect()),
                Pool::mutual(passage.rows.len(), pairs().map(|(at, (_, row))| (at, row)).collect()),
            ],
            chains: vec![
                chain(&|site| site.checked_sub(1)),
                backwards(chain(&|site| Some(site + 1))),
                governors,
                mentions.collect(),
            ],
        }
    }
}

/// The rows of a site that stay in the running: the first, which is nothing, and any with a chance in some case or as
/// the best subject in the sentence.
pub fn contenders<'a>(
    rows: Range<usize>,
    scores: impl Fn(usize) -> &'a [f32],
    is_near: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let ga = Case::Ga as usize;
    let highest = Case::ALL.map(|case| rows.clone().map(|row| scores(row)[case as usize]).fold(f32::MIN, f32::max));
    let highest_near = rows.clone().filter(|&row| is_near(row)).map(|row| scores(row)[ga]).fold(f32::MIN, f32::max);
    let is_contender = |&row: &usize| {
        row == rows.start
            || highest.iter().zip(scores(row)).any(|(highest, &score)| score > highest - MAX_DEFICIT)
            || is_near(row) && scores(row)[ga] > highest_near - MAX_DEFICIT
    };
    rows.clone().filter(is_contender).collect()
}

fn best(scored: impl Iterator<Item = (usize, f32)>, count: usize) -> impl Iterator<Item = usize> {
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored.into_iter().take(count).map(|(pair, _)| pair)
}

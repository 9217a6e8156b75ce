//! The pairs that survive the first pass, and the messages that they exchange in the second.

use std::ops::Range;

use super::passage::Passage;
use crate::anaphora::document::Reach;
use crate::learning::{Links, Matrix, Pool};
use crate::syntax::Case;

/// The columns of [`Shortlist::answers`]: four numbers for each case.
pub const ANSWER_WIDTH: usize = 4 * Case::ALL.len();
/// The most pairs that a predicate keeps for their probability.
const MAX_PAIRS: usize = 10;
/// A pair needs this probability in some case.
const MIN_PROBABILITY: f32 = 0.008;
/// The best subjects within the sentence stay however unlikely they are, to answer the paper's question.
const SUBJECTS_IN_SENTENCE: usize = 2;
/// The other scorers seldom make up a larger gap in the scores, so they are not asked.
const MAX_DEFICIT: f32 = 4.5;

pub struct Shortlist {
    /// Pairs of the passage, in order.
    pub pairs: Vec<usize>,
    /// For each site, its part of `pairs`. The first is with nothing.
    pub sites: Vec<Range<usize>>,
    /// For each of `pairs`, what the first pass thought of it.
    pub answers: Matrix,
}

/// In WebAssembly `f32::max` is a call, because of what it does with NaN.
fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::NEG_INFINITY, |largest, value| if value > largest { value } else { largest })
}

/// Turns scores into probabilities.
pub fn softmax(scores: &mut [f32]) {
    let largest = largest(scores.iter().copied());
    // Far below the largest, the exponential is too small to matter and is slow to compute.
    for score in scores.iter_mut() {
        *score = if *score < largest - 20.0 { 1e-9 } else { (*score - largest).exp() };
    }
    let total: f32 = scores.iter().sum();
    for score in scores.iter_mut() {
        *score /= total;
    }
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
            let pairs = || site.pairs.clone();
            let with_best_case = pairs().map(|pair| (pair, largest(of(pair))));
            let likely = with_best_case.filter(|&(_, probability)| probability >= MIN_PROBABILITY);
            let in_sentence = pairs().filter(|&pair| passage.reaches[pair] == Reach::Sentence);
            let subjects = in_sentence.map(|pair| (pair, scores.row(pair)[Case::Ga as usize]));

            let with_nothing = site.pairs.start;
            let mut kept = vec![with_nothing];
            kept.extend(best(likely, MAX_PAIRS));
            kept.extend(best(subjects, SUBJECTS_IN_SENTENCE));
            kept.sort_unstable();
            kept.dedup();
            for &pair in &kept {
                // The roots let the second pass tell small probabilities apart.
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

    /// A pair gets messages from the pairs with the same filler: those of the previous, the next, the governing and the
    /// dependent predicates, and all of them pooled. It also gets them from its predicate's other pairs, and from the
    /// one with an earlier mention of the filler.
    pub fn links(&self, passage: &Passage) -> Links {
        let pairs = || self.pairs.iter().map(|&pair| passage.pairs[pair]).enumerate();
        let find =
            |site: usize, row: usize| self.sites[site].clone().find(|&at| passage.pairs[self.pairs[at]].1 == row);
        let chain = |neighbour: &dyn Fn(usize) -> Option<usize>| -> Vec<(usize, usize)> {
            let links = pairs().filter_map(|(at, (site, row))| {
                let other = neighbour(site).filter(|&other| other < self.sites.len())?;
                Some((at, find(other, passage.same_referent(row, site, other)?)?))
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

/// The rows of a site that are worth the other scorers' time.
pub struct Contenders {
    /// The first row, which is nothing, and any with a chance in some case or as the best subject in the sentence.
    pub rows: Vec<usize>,
    /// For each case, the highest score of any row.
    pub best_scores: [f32; 4],
}

impl Contenders {
    pub fn among<'a>(
        rows: Range<usize>,
        scores: impl Fn(usize) -> &'a [f32],
        is_in_sentence: impl Fn(usize) -> bool,
    ) -> Self {
        let as_subject = |row: usize| scores(row)[Case::Ga as usize];
        let mut best_scores = [f32::MIN; 4];
        let mut best_subject = f32::MIN;
        for row in rows.clone() {
            for (best, &score) in best_scores.iter_mut().zip(scores(row)) {
                *best = largest([*best, score]);
            }
            if is_in_sentence(row) {
                best_subject = best_subject.max(as_subject(row));
            }
        }
        let is_contender = |&row: &usize| {
            row == rows.start
                || best_scores.iter().zip(scores(row)).any(|(best, &score)| score > best - MAX_DEFICIT)
                || is_in_sentence(row) && as_subject(row) > best_subject - MAX_DEFICIT
        };
        Self { rows: rows.clone().filter(is_contender).collect(), best_scores }
    }
}

fn best(scored: impl Iterator<Item = (usize, f32)>, count: usize) -> impl Iterator<Item = usize> {
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored.into_iter().take(count).map(|(pair, _)| pair)
}

//! Passes messages between the rows of a matrix, along chains and through pools.

use multiversion::multiversion;

use super::Matrix;

/// Who hears from whom.
#[derive(Debug, Clone, Default)]
pub struct Links {
    /// Each chain lists `(receiver, sender)`, a sender's own link first. A gate mixes what a row says with what it
    /// heard, so a message can travel the whole chain.
    pub chains: Vec<Vec<(usize, usize)>>,
    pub pools: Vec<Pool>,
}

/// Groups of rows. A reader hears the largest of each number that its group's members say.
#[derive(Debug, Clone, Default)]
pub struct Pool {
    pub groups: usize,
    /// `(row, group)`.
    pub members: Vec<(usize, usize)>,
    /// `(row, group)`.
    pub readers: Vec<(usize, usize)>,
}

impl Pool {
    /// Every member also reads its group.
    pub fn mutual(groups: usize, members: Vec<(usize, usize)>) -> Self {
        Self { groups, readers: members.clone(), members }
    }

    /// The message of each group, from the `width` columns of `sent` that begin at `column`.
    #[inline]
    pub(super) fn gather(&self, sent: &Matrix, column: usize, width: usize) -> Matrix {
        let mut largest = Matrix::zeros(self.groups, width);
        for &(row, group) in &self.members {
            for (largest, &value) in largest.row_mut(group).iter_mut().zip(&sent.row(row)[column..]) {
                *largest = if value > *largest { value } else { *largest };
            }
        }
        largest
    }
}

impl Links {
    /// A row that sends has a message for each chain, one for each pool, and then a gate for each chain.
    pub(super) fn message_width(&self, sent: &Matrix) -> usize {
        sent.columns / (2 * self.chains.len() + self.pools.len())
    }
}

/// Between 0 and 1, like the logistic function, but with arithmetic that is exact on every platform.
#[inline]
pub(super) fn gate(value: f32) -> f32 {
    0.5 + 0.5 * value / (1.0 + value.abs())
}

/// What each row hears: a message from each chain, then one from each pool.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(super) fn deliver(sent: &Matrix, links: &Links) -> Matrix {
    let width = links.message_width(sent);
    let gates = (links.chains.len() + links.pools.len()) * width;
    let mut heard = Matrix::zeros(sent.rows(), gates);
    let mut passed_on = Matrix::zeros(sent.rows(), width);
    for (number, chain) in links.chains.iter().enumerate() {
        let part = number * width..(number + 1) * width;
        for (row, message) in passed_on.each_row_mut().enumerate() {
            message.copy_from_slice(&sent.row(row)[part.clone()]);
        }
        for &(receiver, sender) in chain {
            let message = &mut heard.row_mut(receiver)[part.clone()];
            message.copy_from_slice(passed_on.row(sender));
            let openings = &sent.row(receiver)[gates + part.start..];
            for ((own, heard), &opening) in passed_on.row_mut(receiver).iter_mut().zip(message).zip(openings) {
                *own += gate(opening) * (*heard - *own);
            }
        }
    }
    for (number, pool) in links.pools.iter().enumerate() {
        let column = (links.chains.len() + number) * width;
        let largest = pool.gather(sent, column, width);
        for &(row, group) in &pool.readers {
            heard.row_mut(row)[column..][..width].copy_from_slice(largest.row(group));
        }
    }
    heard
}

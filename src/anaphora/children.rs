//! The phrases that depend on each phrase, in the order of the text. They share one list, as a book has very many.

use std::ops::Index;

use super::phrase::BasePhrase;

pub struct Children {
    by_head: Vec<usize>,
    /// Where each phrase's children begin, and then where the last one's end.
    starts: Vec<usize>,
}

impl Children {
    pub fn new(phrases: &[BasePhrase]) -> Self {
        let mut by_head: Vec<_> = (0..phrases.len()).filter(|&index| phrases[index].head.is_some()).collect();
        by_head.sort_by_key(|&index| phrases[index].head);
        let start_of = |head| by_head.partition_point(|&index| phrases[index].head < Some(head));
        Self { starts: (0..=phrases.len()).map(start_of).collect(), by_head }
    }
}

impl Index<usize> for Children {
    type Output = [usize];

    fn index(&self, head: usize) -> &[usize] {
        &self.by_head[self.starts[head]..self.starts[head + 1]]
    }
}

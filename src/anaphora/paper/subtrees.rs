//! Ordered labelled trees, and the rightmost extension that enumerates their subtrees (Kudo and Matsumoto 2004).

use crate::anaphora::features::symbols::Symbol;

/// Further nodes are dropped, so that a node's number fits in a byte.
pub const MAX_TREE_NODES: usize = 255;

/// Nodes in preorder.
#[derive(Debug, Clone, Default)]
pub struct LabelTree {
    nodes: Vec<Node>,
}

#[derive(Debug, Clone, Copy)]
struct Node {
    label: Symbol,
    depth: u8,
    parent: u8,
    /// The number after that of its last descendant.
    end: u8,
}

/// A node of a pattern. A pattern lists its nodes in preorder, and keeps parents, children and the order of siblings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// 0 for the pattern's root.
    pub depth: u8,
    pub label: Symbol,
}

impl LabelTree {
    /// Adds the next node in preorder. Only the first has depth 0, and none is more than one deeper than the last.
    pub fn push(&mut self, depth: u8, label: Symbol) {
        if self.nodes.len() == MAX_TREE_NODES {
            return;
        }
        let end = self.nodes.len() as u8 + 1;
        let mut parent = self.nodes.len().saturating_sub(1);
        while parent > 0 && self.nodes[parent].depth >= depth {
            parent = self.nodes[parent].parent.into();
        }
        self.nodes.push(Node { label, depth, parent: parent as u8, end });
        let mut ancestor = parent;
        while ancestor > 0 {
            self.nodes[ancestor].end = end;
            ancestor = self.nodes[ancestor].parent.into();
        }
        self.nodes[0].end = end;
    }

    /// Each pattern of one node, with where it is.
    pub fn roots(&self) -> impl Iterator<Item = (Step, u8)> {
        self.nodes.iter().zip(0..=u8::MAX).map(|(node, at)| (Step { depth: 0, label: node.label }, at))
    }

    /// Each node that can come next in a pattern whose last node is `last`, at `depth` in the pattern: a child of it, or
    /// a later sibling of it or of one of its ancestors. Every subtree is reached by exactly one series of such steps.
    pub fn extend(&self, last: u8, depth: u8, mut visit: impl FnMut(Step, u8)) {
        let node = |at: u8| self.nodes[usize::from(at)];
        let (mut parent, mut next) = (last, last + 1);
        for depth in (1..=depth + 1).rev() {
            while next < node(parent).end {
                visit(Step { depth, label: node(next).label }, next);
                next = node(next).end;
            }
            parent = node(parent).parent;
        }
    }
}

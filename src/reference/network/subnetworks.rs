//! What a node needs to know of the nodes within it: landmarks, denied phrases and the parts of a list.

use crate::reference::graph::Node;
use crate::reference::world::Members;

/// Solves an inner node. A REX-graph is a tree, so inference calls itself through this.
pub trait Subnetworks {
    /// What the node sends along its edge: its referents with their posteriors, the best first, without "nothing".
    fn referents(&self, node: &Node) -> Vec<(Members, f64)>;

    /// The objects that the node's words fit, whatever the domain.
    fn fitting(&self, node: &Node) -> Members;
}

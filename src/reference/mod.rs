//! The Referring Expression Bayesian Network of Funakoshi et al.

mod answers;
pub mod geometry;
mod scene;

pub use answers::*;
pub use scene::*;

//! The Referring Expression Bayesian Network of Funakoshi et al.

mod answers;
mod scene;

pub use answers::*;
pub use scene::*;

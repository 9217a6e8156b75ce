//! The few tensor operations that the default model needs. Training replays them backwards.

#[cfg(feature = "train")]
mod backward;
mod graph;
mod messages;
#[cfg(feature = "train")]
mod optimizer;

pub use crate::matrix::{Matrix, Quantized};
#[cfg(feature = "train")]
pub use backward::Gradients;
#[cfg(feature = "train")]
pub use graph::Noise;
pub use graph::{Bags, Graph, Value, Weight};
pub use messages::{Links, Pool};
#[cfg(feature = "train")]
pub use optimizer::Optimizer;

//! The few tensor operations that the default model needs. Training replays them backwards.

#[cfg(feature = "train")]
mod backward;
mod graph;
mod matrix;
mod messages;
#[cfg(feature = "train")]
mod optimizer;

#[cfg(feature = "train")]
pub use backward::Gradients;
#[cfg(feature = "train")]
pub use graph::Noise;
pub use graph::{Bags, Graph, Value, Weight};
pub use matrix::{Matrix, Quantized};
pub use messages::{Links, Pool};
#[cfg(feature = "train")]
pub use optimizer::Optimizer;

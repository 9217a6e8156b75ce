//! What every trained model is made with: matrices, gradients, the optimiser, the linear learner, feature hashes and
//! model files. It knows nothing of language or scenes.

#![cfg_attr(not(feature = "train"), allow(dead_code, unused_imports, reason = "each wasm module uses only a part"))]

#[cfg(feature = "train")]
mod adam;
#[cfg(feature = "train")]
mod backward;
#[cfg(feature = "train")]
pub mod bootstrap;
#[cfg(any(feature = "board", feature = "scene", feature = "anaphora"))]
mod graph;
#[cfg(any(feature = "board", feature = "scene", feature = "anaphora"))]
pub mod matrix;
#[cfg(any(feature = "board", feature = "scene", feature = "anaphora"))]
mod messages;
pub mod model_file;

#[cfg(feature = "train")]
pub use self::{adam::Optimizer, backward::Gradients};
#[cfg(any(feature = "board", feature = "scene", feature = "anaphora"))]
pub use self::{
    graph::{Bags, Graph, Noise, Value, Weight},
    matrix::{Matrix, Quantized},
    messages::{Links, Pool},
};

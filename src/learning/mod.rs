//! What every trained model is made with: matrices, gradients, the optimiser, the linear learner, feature hashes and
//! model files. It knows nothing of language or scenes.
//!
//! A network is written once, as calls on a [`Graph`]. To train it, a trainer gives `Graph::backward` the gradient of
//! its loss at the network's outputs, and hands the resulting `Gradients` to `Adam`.

#![cfg_attr(not(feature = "train"), allow(dead_code, unused_imports, reason = "each wasm module uses only a part"))]

#[cfg(feature = "train")]
mod adam;
#[cfg(feature = "train")]
mod backward;
#[cfg(feature = "train")]
pub mod bootstrap;
#[cfg(feature = "text")]
pub mod dense;
#[cfg(all(test, feature = "train"))]
pub mod finite_differences;
#[cfg(feature = "train")]
mod gradients;
#[cfg(any(feature = "scene", feature = "text"))]
mod graph;
pub mod hash;
#[cfg(feature = "train")]
pub mod linear;
#[cfg(any(feature = "scene", feature = "text"))]
pub mod lstm;
#[cfg(any(feature = "scene", feature = "text"))]
pub mod matrix;
#[cfg(any(feature = "scene", feature = "text"))]
mod messages;
pub mod model_file;
#[cfg(feature = "text")]
mod rounded;

#[cfg(feature = "train")]
pub use self::{
    adam::{Adam, AdamSettings},
    gradients::Gradients,
};
#[cfg(feature = "text")]
pub use self::{dense::Dense, rounded::RoundedMatrix};
#[cfg(any(feature = "scene", feature = "text"))]
pub use self::{
    graph::{Bags, Factor, Graph, Noise, Value, Weight},
    matrix::{Matrix, Quantized},
    messages::{Links, Pool},
};

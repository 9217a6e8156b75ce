//! The tangram.
#![cfg(not(target_arch = "wasm32"))]

mod board;
mod puzzle;

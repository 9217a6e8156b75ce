//! Works out what people mean by 「それ」, by 「右の大きい三角」 and by what they leave unsaid.

#![deny(missing_docs, unsafe_code)]

#[cfg(feature = "text")]
pub mod anaphora;
#[cfg(feature = "train")]
mod bootstrap;
mod error;
#[cfg(feature = "text")]
pub mod filled_text;
#[cfg(any(feature = "board", feature = "scene", feature = "text"))]
mod matrix;
pub mod model_file;
#[cfg(any(feature = "board", feature = "scene"))]
pub mod reference;
pub mod syntax;
#[cfg(feature = "board")]
pub mod tangram;
#[cfg(target_arch = "wasm32")]
pub mod wasm;

pub use error::{Error, ErrorCode, Result};

//! Words as they are written: word files, folding spellings together, and matching words to a scene's labels.
//!
//! What a word means is for the modules that use this one.

#![cfg_attr(not(feature = "scene"), allow(dead_code, reason = "`understand` uses only a part"))]

#[cfg(any(feature = "scene", feature = "understand"))]
pub(crate) mod file;
#[cfg(any(feature = "scene", feature = "understand"))]
pub(crate) mod fold;
#[cfg(feature = "scene")]
pub(crate) mod labels;
#[cfg(feature = "scene")]
pub(crate) mod likeness;
#[cfg(feature = "scene")]
pub mod meanings;
#[cfg(any(feature = "scene", feature = "understand"))]
pub(crate) mod numerals;
#[cfg(any(feature = "scene", feature = "understand"))]
pub(crate) mod trie;
pub mod width;

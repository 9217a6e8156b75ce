//! Words as they are written: word files, folding spellings together, and matching words to a scene's labels.
//!
//! What a word means is for the modules that use this one.

#[cfg(feature = "scene")]
pub(crate) mod file;
#[cfg(feature = "scene")]
pub(crate) mod fold;
#[cfg(feature = "scene")]
pub(crate) mod labels;
#[cfg(feature = "scene")]
pub(crate) mod likeness;
#[cfg(feature = "scene")]
pub mod meanings;
#[cfg(feature = "scene")]
pub(crate) mod numerals;
#[cfg(feature = "scene")]
pub(crate) mod trie;
pub mod width;

//! From text to REX-graphs.

pub mod attributes;
pub mod brackets;
mod comparisons;
pub mod dictionary;
mod edges;
pub mod grammar;
mod item;
mod lists;
pub mod names;
pub mod open_words;
mod phrases;
mod possession;
mod repairs;
mod rows;
pub mod senses;
pub mod spans;
pub mod token;
pub mod tokens;

//! From text to REX-graphs.

pub mod attributes;
pub mod brackets;
pub mod dictionary;
pub mod grammar;
mod item;
mod lists;
pub mod names;
pub mod open_words;
mod phrases;
mod repairs;
pub mod senses;
pub mod spans;
pub mod token;
pub mod tokens;

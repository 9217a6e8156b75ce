//! From text to REX-graphs.

pub mod attributes;
pub mod brackets;
pub mod dictionary;
pub mod grammar;
mod item;
mod lists;
mod phrases;
mod repairs;
pub mod senses;
pub mod spans;
pub mod tokens;

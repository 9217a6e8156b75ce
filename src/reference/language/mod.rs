//! From text to REX-graphs, and from objects back to text.

pub mod brackets;
pub mod describe;
mod dictionary;
pub mod fold;
pub mod grammar;
pub mod labels;
pub mod lexicon;
mod lexicon_file;
mod lists;
mod phrases;
mod repairs;
pub mod senses;
pub mod spans;
pub mod tokens;

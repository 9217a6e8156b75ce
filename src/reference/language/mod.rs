//! From text to REX-graphs, and from objects back to text.

pub mod brackets;
pub mod describe;
pub mod fold;
pub mod grammar;
pub mod labels;
pub mod lexicon;
mod lexicon_file;
mod phrases;
pub mod senses;
pub mod spans;
pub mod tokens;

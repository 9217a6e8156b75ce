//! What the models can know about a phrase, and about a predicate with a filler. Training and use share this code.

pub mod described;
pub mod index;
pub mod mentions;
pub mod modality;
pub mod pairs;
pub mod style;
pub mod symbols;
pub mod templates;
pub mod traits;
pub mod word_table;

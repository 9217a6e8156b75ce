//! Dependency trees: the [`Tree`] itself, readers and a writer for other tools' files, and a parser for plain text.

#[cfg(any(feature = "text", feature = "board", feature = "understand"))]
mod argument;
mod base_phrases;
#[cfg(feature = "text")]
mod forms;
mod json;
mod locator;
#[cfg(feature = "text")]
pub mod parser;
mod places;
pub mod read;
mod tree;
pub(crate) mod word_list;
pub mod write;

#[cfg(any(feature = "text", feature = "board", feature = "understand"))]
pub use argument::{Case, Span};
#[cfg(feature = "text")]
pub use forms::{MAX_SPEAKER_LENGTH, Turn};
pub use json::{BunsetsuJson, PhraseJson, SentenceJson, TreeJson, WordJson};
#[cfg(feature = "text")]
pub use parser::Parser;
pub use places::Places;
pub use read::{TreeFormat, read_tree};
pub use tree::{MAX_SENTENCE_WORDS, MAX_TEXT_LENGTH, PARTS_OF_SPEECH, Phrase, Relation, Sentence, Tree, Word};

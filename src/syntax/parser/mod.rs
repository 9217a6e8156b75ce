//! The parser for plain text.
//!
//! Text is folded into `letters` and divided into `sentences`. In each sentence, vaporetto scores the `boundaries`
//! between letters, the `tagger` picks words from the `lemma_table` among the likely ones, the `chunker` groups them into
//! phrases, and a `network` chooses their `dependencies`.

mod boundaries;
mod chunker;
mod damage;
mod dependencies;
mod entries;
mod features;
mod keys;
mod lemma_table;
mod letters;
mod network;
mod sentences;
mod tagger;
#[cfg(feature = "train")]
pub mod train;

use serde::{Deserialize, Serialize};

use self::boundaries::{BoundaryScorer, BoundaryWeights};
use self::features::{WeightTable, WordKeys};
use self::lemma_table::{LemmaTable, StoredLemmaTable};
use self::letters::Letter;
use self::network::{Network, StoredNetwork};
use super::tree::check_text_length;
use super::{Sentence, Tree, Word};
use crate::model_file::Format;
use crate::{Result, parallel};

const FORMAT: Format = Format { kind: "parser", version: 1 };

/// Turns Japanese text into a [`Tree`]. One parser can serve many threads.
pub struct Parser {
    boundaries: BoundaryScorer,
    lemma_table: LemmaTable,
    tagger: WeightTable,
    chunker: WeightTable,
    network: Network,
}

/// The contents of a model file.
#[derive(Serialize, Deserialize)]
struct StoredParser {
    boundaries: BoundaryWeights,
    lemma_table: StoredLemmaTable,
    tagger: WeightTable,
    chunker: WeightTable,
    network: StoredNetwork,
}

impl Parser {
    /// Reads a model file, such as `models/parser.bin`.
    ///
    /// # Errors
    ///
    /// `InvalidModel` if the bytes are not a parser model of this release's version, or are damaged.
    /// `LimitExceeded` if they unpack to more than a model may.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_stored(FORMAT.read(bytes)?)
    }

    fn from_stored(stored: StoredParser) -> Result<Self> {
        Ok(Self {
            boundaries: BoundaryScorer::new(stored.boundaries.strongest())?,
            lemma_table: LemmaTable::new(stored.lemma_table)?,
            tagger: stored.tagger.checked()?,
            chunker: stored.chunker.checked()?,
            network: stored.network.unpack()?,
        })
    }

    /// Parses any text. White space belongs to no word.
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if the text is longer than [`MAX_TEXT_LENGTH`](super::MAX_TEXT_LENGTH).
    pub fn parse(&self, text: &str) -> Result<Tree> {
        check_text_length(text.encode_utf16().count())?;
        let sentences = sentences::split(letters::read(text));
        let sentences = parallel::map(sentences, |letters| self.parse_sentence(letters, text));
        Ok(Tree { text: text.to_owned(), sentences })
    }

    fn parse_sentence(&self, mut letters: Vec<Letter>, text: &str) -> Sentence {
        letters::part_latin_from_hiragana(&mut letters);
        let letters = &letters;
        let lattice = tagger::Lattice::new(letters, &self.boundaries, &self.lemma_table);
        let path = lattice.best_path(|keys| self.tagger.sum(keys), |_| 0);
        self.parse_words(path.iter().map(|&node| lattice.word(node, letters, text, &self.lemma_table)).collect())
    }

    fn parse_words(&self, words: Vec<Word>) -> Sentence {
        let keys = WordKeys::of(&words, &self.lemma_table);
        let mut sentence = Sentence { words, ..Sentence::default() };
        (sentence.phrases, sentence.bunsetsu) = chunker::chunk(&keys, &self.chunker);
        dependencies::attach(&mut sentence, &keys, &self.network);
        sentence
    }
}

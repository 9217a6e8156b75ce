//! The parser for plain text.
//!
//! Text is cleared of the markup of its `forms`, folded into `letters` and divided into `sentences`. In each sentence,
//! vaporetto scores the `boundaries` between letters, the `tagger` picks words from the `lemma_table` among the likely
//! ones, the `chunker` groups them into phrases, and a `network` chooses their `dependencies`.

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
mod retag;
mod sentences;
mod tagger;
#[cfg(feature = "train")]
pub mod train;

use serde::{Deserialize, Serialize};

use self::boundaries::{BoundaryScorer, BoundaryWeights};
use self::features::{WeightTable, WordKeys};
use self::keys::Key;
use self::lemma_table::{LemmaTable, StoredLemmaTable};
use self::letters::Letter;
use self::network::{Network, StoredNetwork};
use super::forms::{self, CleanText, Grammar, NounKind};
use super::tree::check_text_length;
use super::{Sentence, Tree, Turn, Word};
use crate::learning::hash::FeatureHash;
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

    /// Parses any text. White space and markup belong to no word, and speakers' labels set [`Sentence::speaker`].
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if the text is longer than [`MAX_TEXT_LENGTH`](super::MAX_TEXT_LENGTH).
    pub fn parse(&self, text: &str) -> Result<Tree> {
        check_text_length(text.encode_utf16().count())?;
        let mut clean = CleanText::default();
        forms::read(text, 0, None, self, &mut clean);
        Ok(self.parse_clean(&clean, text.to_owned()))
    }

    /// Parses a dialogue. The tree's text is the turns' texts, with a line break between each two.
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if that text is longer than [`MAX_TEXT_LENGTH`](super::MAX_TEXT_LENGTH), or a speaker's name
    /// longer than [`MAX_SPEAKER_LENGTH`](super::MAX_SPEAKER_LENGTH).
    pub fn parse_turns(&self, turns: &[Turn]) -> Result<Tree> {
        let text = turns.iter().map(|turn| turn.text.as_str()).collect::<Vec<_>>().join("\n");
        check_text_length(text.encode_utf16().count())?;
        let mut clean = CleanText::default();
        let mut start = 0;
        for (index, turn) in turns.iter().enumerate() {
            turn.check().map_err(|error| error.at(format!("turns[{index}]")))?;
            let speaker = turn.speaker.as_deref().filter(|name| !name.is_empty());
            forms::read(&turn.text, start, speaker, self, &mut clean);
            start += turn.text.len() + 1;
        }
        Ok(self.parse_clean(&clean, text))
    }

    fn parse_clean(&self, clean: &CleanText, original: String) -> Tree {
        let sentences = sentences::split(letters::read(&clean.text));
        clean.restore(parallel::map(sentences, |letters| self.parse_sentence(letters, &clean.text)), original)
    }

    fn parse_sentence(&self, letters: Vec<Letter>, text: &str) -> Sentence {
        self.parse_words(self.tag(letters, text))
    }

    fn tag(&self, mut letters: Vec<Letter>, text: &str) -> Vec<Word> {
        letters::part_latin_from_hiragana(&mut letters);
        let letters = &letters::absorb_drawn_out_vowels(&letters);
        let lattice = tagger::Lattice::new(letters, &self.boundaries, &self.lemma_table);
        let path = lattice.best_path(|keys| self.tagger.sum(keys), |_| 0);
        let mut words: Vec<Word> =
            path.iter().map(|&node| lattice.word(node, letters, text, &self.lemma_table)).collect();
        retag::correct(&mut words);
        words
    }

    fn parse_words(&self, words: Vec<Word>) -> Sentence {
        let keys = WordKeys::of(&words, &self.lemma_table);
        let mut sentence = Sentence { words, ..Sentence::default() };
        (sentence.phrases, sentence.bunsetsu) = chunker::chunk(&keys, &self.chunker);
        dependencies::attach(&mut sentence, &keys, &self.network);
        // A book has so many sentences that their spare room counts.
        sentence.phrases.shrink_to_fit();
        sentence.bunsetsu.shrink_to_fit();
        sentence
    }
}

impl Grammar for Parser {
    fn words(&self, text: &str) -> Vec<Word> {
        let mut letters = letters::read(text);
        letters.retain(|letter| !letter.folded.is_whitespace());
        if letters.is_empty() { Vec::new() } else { self.tag(letters, text) }
    }

    fn noun_kind(&self, lemma: &str) -> NounKind {
        // A model numbers the dictionary's categories without naming them, so each is known by a word that has it.
        let category = |lemma: &str| self.lemma_table.category(Key::of(lemma), false);
        let is_like = |example: &str| category(example) != 0 && category(example) == category(lemma);
        let mut analyses = Vec::new();
        self.lemma_table.look_up(&lemma.chars().collect::<Vec<_>>(), &mut analyses);
        if is_like("店員") {
            NounKind::Person
        } else if analyses.iter().any(|&analysis| self.lemma_table.tags(analysis).0.subpos == "人名") {
            NounKind::Name
        } else if ["理由", "会場", "場所", "期限", "金額"].into_iter().any(is_like) {
            NounKind::Abstract
        } else {
            NounKind::Other
        }
    }
}

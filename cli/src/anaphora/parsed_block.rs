//! A block's tree, after the last sentences of the block before, so that antecedents are found across a cut.

use anyhow::{Context, Result};
use kosoado::syntax::read::knp;
use kosoado::syntax::{Parser, Sentence, Tree, TreeFormat, read_tree};

use super::blocks::Block;
use crate::input;

/// More than the anaphora models look back.
const LOOKBACK_SENTENCES: usize = 24;

pub struct ParsedBlock {
    pub block: Block,
    pub tree: Tree,
    /// What the tree has of the block before. Its results are written already.
    pub repeated: Size,
    /// What the document has before the tree.
    pub preceding: Size,
}

/// How much there is of a text.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub sentences: usize,
    /// In UTF-16 units.
    pub length: usize,
    pub bytes: usize,
}

impl ParsedBlock {
    pub fn new(block: Block, parser: &Parser) -> Result<Self> {
        let read = |text: &str| match block.format {
            None if block.turns.is_empty() => parser.parse(text),
            None => parser.parse_turns(&block.turns),
            // Its tags are written back, so its phrases must stay as the file has them.
            Some(TreeFormat::Knp) => Ok(knp::read(text)?.tree),
            Some(format) => read_tree(text, format),
        };
        // Read again behind blank lines, a refused block names the line of the file.
        let renumber = |error| {
            if block.format.is_some() { read(&("\n".repeat(block.lines_before) + &block.text)) } else { Err(error) }
        };
        let tree = read(&block.text).or_else(renumber).with_context(|| input::name_of(block.file.as_ref()))?;
        Ok(Self { block, tree, repeated: Size::default(), preceding: Size::default() })
    }

    /// The sentences that come from the block itself, each with its index in the tree.
    pub fn own_sentences(&self) -> impl Iterator<Item = (usize, &Sentence)> {
        self.tree.sentences.iter().enumerate().skip(self.repeated.sentences)
    }
}

/// The end of the last block.
#[derive(Default)]
pub struct Lookback {
    tree: Tree,
    preceding: Size,
}

impl Lookback {
    /// Puts itself before a block that continues its document, and becomes the end of that block.
    pub fn continue_with(&mut self, parsed: &mut ParsedBlock) {
        if parsed.block.continues {
            let Self { tree: Tree { text, sentences }, preceding } = std::mem::take(self);
            let repeated = Size { sentences: sentences.len(), length: text.encode_utf16().count(), bytes: text.len() };
            shift(&mut parsed.tree.sentences, repeated.length as isize, repeated.bytes as isize);
            parsed.tree.text.insert_str(0, &text);
            parsed.tree.sentences.splice(..0, sentences);
            (parsed.repeated, parsed.preceding) = (repeated, preceding);
        }
        let ParsedBlock { tree, preceding, .. } = parsed;
        let dropped = tree.sentences.len().saturating_sub(LOOKBACK_SENTENCES);
        let mut sentences = tree.sentences[dropped..].to_vec();
        let starts = sentences.iter().map(|sentence| (sentence.words[0].start, sentence.words[0].start_byte));
        let (length, bytes) = starts.min().unwrap_or_else(|| (tree.text.encode_utf16().count(), tree.text.len()));
        shift(&mut sentences, -(length as isize), -(bytes as isize));
        *self = Self {
            tree: Tree { text: tree.text[bytes..].to_owned(), sentences },
            preceding: Size {
                sentences: preceding.sentences + dropped,
                length: preceding.length + length,
                bytes: preceding.bytes + bytes,
            },
        };
    }
}

fn shift(sentences: &mut [Sentence], length: isize, bytes: isize) {
    for word in sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
        (word.start, word.end) = (word.start.wrapping_add_signed(length), word.end.wrapping_add_signed(length));
        word.start_byte = word.start_byte.wrapping_add_signed(bytes);
    }
}

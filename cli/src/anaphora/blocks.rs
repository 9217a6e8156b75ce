//! The input as blocks. A block is a whole document, if the package would take that as one text, and otherwise as much
//! of it as fits. So the command answers as the package does, and memory stays flat however long the input is.

use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender};

use anyhow::{Result, anyhow};
use kosoado::syntax::read::MAX_FILE_BYTES;
use kosoado::syntax::{MAX_TEXT_LENGTH, TreeFormat, Turn, read_tree};

use crate::input::Line;

/// The unit of work: this many bytes are a few hundred sentences.
const TEXT_WORK_BYTES: usize = 48 << 10;
const TREE_WORK_BYTES: usize = 512 << 10;

/// A block or a failure, which ends the job. A block is followed by a `None` for each whole unit of its work, so that a
/// queue of bounded length also has a bounded size.
pub type Message = Option<Result<Block>>;

#[derive(Clone, Default)]
pub struct Block {
    /// As it was named; `-` for standard input.
    pub file: String,
    /// `None` for plain text and turns.
    pub format: Option<TreeFormat>,
    /// The number of its document in the file, from 0.
    pub document: usize,
    /// Whether it follows an earlier block of its document.
    pub continues: bool,
    /// How many lines of the file precede it.
    pub lines_before: usize,
    /// Its lines of the file or, if it has turns, their texts with line breaks between them.
    pub text: String,
    pub turns: Vec<Turn>,
    pub bytes_read: u64,
}

impl Block {
    fn work(&self) -> f64 {
        self.text.len() as f64 / if self.format.is_some() { TREE_WORK_BYTES } else { TEXT_WORK_BYTES } as f64
    }
}

/// Waits for a block, and adds those that are ready, up to this many units of work.
pub fn receive(receiver: &Receiver<Message>, most_work: usize) -> Option<Vec<Result<Block>>> {
    let mut batch = vec![receiver.iter().flatten().next()?];
    let mut work = 0.0;
    while let Some(Ok(last)) = batch.last() {
        work += last.work();
        if work >= most_work as f64 {
            break;
        }
        let Some(next) = receiver.try_iter().flatten().next() else { break };
        batch.push(next);
    }
    Some(batch)
}

/// Lines that stay in one block, such as those of a sentence.
#[derive(Default)]
pub struct Piece {
    pub text: String,
    lines: usize,
    bytes_read: u64,
}

impl Piece {
    pub fn push(&mut self, line: &Line) {
        self.text.push_str(&line.text);
        self.lines += 1;
        self.bytes_read += line.bytes_read;
    }
}

/// Fills the blocks of one file and sends them.
pub struct Cutter<'a> {
    block: Block,
    sender: &'a SyncSender<Message>,
    lines: usize,
    /// How many bytes of the block have been measured, and the length of their text in UTF-16 units.
    measured: (usize, usize),
}

impl<'a> Cutter<'a> {
    pub fn new(file: &Path, format: Option<TreeFormat>, sender: &'a SyncSender<Message>) -> Self {
        let block = Block { file: file.to_string_lossy().into_owned(), format, ..Block::default() };
        Self { block, sender, lines: 0, measured: (0, 0) }
    }

    /// Moves a piece into the block or, if it does not fit, into the next.
    pub fn add(&mut self, piece: &mut Piece) -> Result<()> {
        let Piece { text, lines, bytes_read } = std::mem::take(piece);
        self.add_text(&text, bytes_read)?;
        self.lines += lines;
        Ok(())
    }

    pub fn add_turn(&mut self, turn: Turn, bytes_read: u64) -> Result<()> {
        let line_break = if self.block.turns.is_empty() { "" } else { "\n" };
        self.add_text(&[line_break, &turn.text].concat(), bytes_read)?;
        if self.block.turns.is_empty() && self.block.continues {
            // It stands for the line break with which this block begins.
            self.block.turns.push(Turn::default());
        }
        self.block.turns.push(turn);
        Ok(())
    }

    pub fn end_document(&mut self) -> Result<()> {
        self.cut(false)
    }

    fn add_text(&mut self, text: &str, bytes_read: u64) -> Result<()> {
        if !self.block.text.is_empty() && !text.is_empty() && !self.has_room_for(text) {
            self.cut(true)?;
        }
        self.block.text.push_str(text);
        self.block.bytes_read += bytes_read;
        Ok(())
    }

    /// Measuring trees takes as long as reading them, so it waits until their bytes could be too many.
    fn has_room_for(&mut self, text: &str) -> bool {
        let (bytes, length) = self.measured;
        let unmeasured = &self.block.text[bytes..];
        if length + unmeasured.len() + text.len() > MAX_TEXT_LENGTH {
            self.measured = (self.block.text.len(), length + self.length_of(unmeasured));
            if self.measured.1 + self.length_of(text) > MAX_TEXT_LENGTH {
                return false;
            }
        }
        self.block.text.len() + text.len() <= MAX_FILE_BYTES
    }

    /// In UTF-16 units. Damaged trees count as their bytes, and are refused when the block is read.
    fn length_of(&self, text: &str) -> usize {
        match self.block.format {
            None => text.encode_utf16().count(),
            Some(format) => read_tree(text, format).map_or(text.len(), |tree| tree.text.encode_utf16().count()),
        }
    }

    /// Sends the block and begins the next, which `continues` its document or begins another.
    fn cut(&mut self, continues: bool) -> Result<()> {
        let Block { ref file, format, document, .. } = self.block;
        let document = document + usize::from(!continues);
        let next =
            Block { file: file.clone(), format, document, continues, lines_before: self.lines, ..Block::default() };
        let block = std::mem::replace(&mut self.block, next);
        self.measured = (0, 0);
        if block.text.is_empty() {
            return Ok(());
        }
        let places = std::iter::repeat_with(|| None).take(block.work() as usize);
        let mut messages = std::iter::once(Some(Ok(block))).chain(places);
        messages.try_for_each(|message| self.sender.send(message).map_err(|_| anyhow!("the job has ended")))
    }
}

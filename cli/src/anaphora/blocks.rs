//! The input as blocks: whole documents, or runs of sentences of a long one. Memory stays flat however long it is.

use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use kosoado::Error;
use kosoado::syntax::read::knp::sentence_id;
use kosoado::syntax::{MAX_TEXT_LENGTH, TreeFormat};

use super::args::{Args, Input, Unit};
use crate::input::{self, Line};

/// A document is cut at the first end of a sentence after this many bytes: a few hundred sentences.
const TEXT_BLOCK_BYTES: usize = 48 << 10;
const TREE_BLOCK_BYTES: usize = 512 << 10;
/// A file of trees with no end of a sentence for this long is not one.
const MAX_BLOCK_BYTES: usize = 32 << 20;
/// How many comments and blank lines are passed over to see a file's format.
const MAX_PREAMBLE_LINES: usize = 1000;

#[derive(Clone, Default)]
pub struct Block {
    /// As it was named; `-` for standard input.
    pub file: String,
    /// `None` for plain text.
    pub format: Option<TreeFormat>,
    /// The number of its document in the file, from 0.
    pub document: usize,
    /// Whether it follows an earlier block of its document.
    pub continues: bool,
    /// How many lines of the file precede it.
    pub lines_before: usize,
    pub text: String,
    pub bytes_read: u64,
}

/// Sends the blocks of every file, or a failure, which ends the job.
pub fn send_all(args: &Args, sender: &SyncSender<Result<Block>>) {
    let send = |file: &Path| send_file(file, args, sender).with_context(|| input::name_of(file));
    if let Err(error) = args.files.iter().try_for_each(|file| send(file)) {
        // If the receiver is gone, the job has ended already.
        let _ = sender.send(Err(error));
    }
}

/// Waits for a block, and adds those that are ready, up to the work of this many full ones.
pub fn receive(receiver: &Receiver<Result<Block>>, full_blocks: usize) -> Option<Vec<Result<Block>>> {
    let mut batch = vec![receiver.recv().ok()?];
    let mut work = 0.0;
    while let Some(Ok(last)) = batch.last() {
        let full_size = if last.format.is_some() { TREE_BLOCK_BYTES } else { TEXT_BLOCK_BYTES };
        work += last.text.len() as f64 / full_size as f64;
        if work >= full_blocks as f64 {
            break;
        }
        let Ok(next) = receiver.try_recv() else { break };
        batch.push(next);
    }
    Some(batch)
}

fn send_file(file: &Path, args: &Args, sender: &SyncSender<Result<Block>>) -> Result<()> {
    let mut lines = input::lines(file, args.encoding, MAX_BLOCK_BYTES)?;
    let mut preamble: Vec<Line> = Vec::new();
    while preamble.len() < MAX_PREAMBLE_LINES && !preamble.last().is_some_and(|line| TreeFormat::is_telling(&line.text))
    {
        let Some(line) = lines.next() else { break };
        preamble.push(line?);
    }
    let shown = preamble.last().and_then(|line| TreeFormat::detect(&line.text));
    // A damaged tree should get an error, not be parsed as prose.
    let named = || Input::from_str(file.extension()?.to_str()?, true).ok()?.tree_format();
    let commented = || preamble.iter().any(|line| sentence_id(&line.text).is_some()).then_some(TreeFormat::Knp);
    let format = args.from.map_or_else(|| shown.or_else(named).or_else(commented), Input::tree_format);

    let block = Block { file: file.to_string_lossy().into_owned(), format, ..Block::default() };
    let mut cutter = Cutter {
        block,
        sender,
        unit: args.document,
        lines: 0,
        has_content: false,
        is_between: true,
        document_id: None,
    };
    for line in preamble.into_iter().map(Ok).chain(lines) {
        cutter.add(line?)?;
    }
    cutter.cut(false)
}

struct Cutter<'a> {
    block: Block,
    sender: &'a SyncSender<Result<Block>>,
    unit: Unit,
    lines: usize,
    /// Whether the document has more than blank lines and, in a file of trees, comments.
    has_content: bool,
    /// In a file of trees, whether the last sentence is over and the next has no words yet.
    is_between: bool,
    document_id: Option<String>,
}

impl Cutter<'_> {
    fn add(&mut self, line: Line) -> Result<()> {
        match self.block.format {
            None => self.add_text(&line),
            Some(format) => self.add_tree_line(&line, format),
        }
    }

    fn add_text(&mut self, line: &Line) -> Result<()> {
        if self.block.text.len() + line.text.len() > MAX_TEXT_LENGTH {
            Error::check_limit("characters", line.text.encode_utf16().count(), MAX_TEXT_LENGTH)
                .with_context(|| format!("line {}", self.lines + 1))?;
            if !self.block.text.is_empty() {
                self.cut(true)?;
            }
        }
        self.push(line);
        self.has_content |= !line.text.trim().is_empty();
        let (line, length) = (line.text.trim_end(), self.block.text.len());
        let ends_document = match self.unit {
            Unit::File => false,
            Unit::Paragraph => line.is_empty() && self.has_content,
            Unit::Line => true,
        };
        let ends_sentence = line.is_empty() || line.ends_with('。');
        let most_bytes = if ends_sentence { TEXT_BLOCK_BYTES } else { 4 * TEXT_BLOCK_BYTES };
        if ends_document || length > most_bytes {
            self.cut(!ends_document)?;
        }
        Ok(())
    }

    fn add_tree_line(&mut self, line: &Line, format: TreeFormat) -> Result<()> {
        let content = line.text.trim_start_matches('\u{feff}').trim_end();
        let is_conllu = format == TreeFormat::Conllu;
        // CoNLL-U's blank lines may be stray, so there a sentence ends where the next one's comments or words begin.
        let opens_conllu = content.starts_with('#') || content.starts_with("1\t") || content.starts_with("1-");
        let begins_sentence = if is_conllu { opens_conllu && !self.is_between } else { self.is_between };
        let id = sentence_id(content).map(document_of);
        let begins_document = match id {
            Some(id) => self.is_between && self.document_id.replace(id.to_owned()).is_some_and(|last| last != id),
            None => is_conllu && content.starts_with("# newdoc") && self.has_content,
        };
        if begins_document || begins_sentence && self.block.text.len() > TREE_BLOCK_BYTES && !content.is_empty() {
            self.cut(!begins_document)?;
        }
        self.push(line);
        self.has_content |= TreeFormat::is_telling(content);
        if !content.is_empty() {
            self.is_between = if is_conllu { opens_conllu && !content.starts_with("1\t") } else { content == "EOS" };
        }
        ensure!(
            self.block.text.len() <= MAX_BLOCK_BYTES,
            "line {}: a sentence is longer than the limit of {MAX_BLOCK_BYTES} bytes",
            self.lines
        );
        Ok(())
    }

    fn push(&mut self, line: &Line) {
        self.block.text.push_str(&line.text);
        self.block.bytes_read += line.bytes_read;
        self.lines += 1;
    }

    /// Sends the block and begins the next, which `continues` its document or begins another.
    fn cut(&mut self, continues: bool) -> Result<()> {
        let Block { ref file, format, document, .. } = self.block;
        let document = document + usize::from(!continues);
        let next =
            Block { file: file.clone(), format, document, continues, lines_before: self.lines, ..Block::default() };
        let block = std::mem::replace(&mut self.block, next);
        self.has_content &= continues;
        ensure!(block.text.is_empty() || self.sender.send(Ok(block)).is_ok(), "the job has ended");
        Ok(())
    }
}

/// A sentence's id without its number. WAC and J-CRe3, and KWDLC for a parenthesis, number sentences in two parts.
fn document_of(sentence_id: &str) -> &str {
    let parts = if sentence_id.starts_with("wiki") || sentence_id.split('-').count() > 3 { 2 } else { 1 };
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    (0..parts).fold(sentence_id, |id, _| match id.rsplit_once('-') {
        Some((rest, last)) if is_number(last) => rest,
        _ if id == sentence_id => id.trim_end_matches(|c: char| c.is_ascii_digit()),
        _ => id,
    })
}

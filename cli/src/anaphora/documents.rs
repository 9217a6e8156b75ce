//! The format of each file, and where its documents and sentences begin.

use std::path::Path;
use std::sync::mpsc::SyncSender;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use kosoado::Error;
use kosoado::syntax::read::knp::{document_id, sentence_id};
use kosoado::syntax::{MAX_TEXT_LENGTH, TreeFormat};

use super::args::{Args, Input, Unit};
use super::blocks::{Cutter, Message, Piece};
use super::turns;
use crate::input::{self, Line};

/// The most that is read without an end of a line, of a sentence in a file of trees, or of a JSON value.
const MAX_PIECE_BYTES: usize = 32 << 20;
/// How many comments and blank lines are passed over to see a file's format.
const MAX_PREAMBLE_LINES: usize = 1000;

/// Sends the blocks of every file, or a failure, which ends the job.
pub fn send_all(args: &Args, sender: &SyncSender<Message>) {
    let send = |file: &Path| send_file(file, args, sender).with_context(|| input::name_of(file));
    if let Err(error) = args.files.iter().try_for_each(|file| send(file)) {
        // If the receiver is gone, the job has ended already.
        let _ = sender.send(Some(Err(error)));
    }
}

fn send_file(file: &Path, args: &Args, sender: &SyncSender<Message>) -> Result<()> {
    let mut lines = input::lines(file, args.encoding, MAX_PIECE_BYTES)?;
    let mut preamble: Vec<Line> = Vec::new();
    while preamble.len() < MAX_PREAMBLE_LINES && !preamble.last().is_some_and(|line| TreeFormat::is_telling(&line.text))
    {
        let Some(line) = lines.next() else { break };
        preamble.push(line?);
    }
    let input = args.from.unwrap_or_else(|| detect(file, &preamble));
    let lines = preamble.into_iter().map(Ok).chain(lines);
    let mut cutter = Cutter::new(file, input.tree_format(), sender);
    match input.tree_format() {
        Some(format) => send_trees(lines, format, &mut cutter)?,
        None if input == Input::Turns => turns::send(lines, MAX_PIECE_BYTES, args.document, &mut cutter)?,
        None => send_text(lines, args.document, &mut cutter)?,
    }
    cutter.end_document()
}

fn detect(file: &Path, preamble: &[Line]) -> Input {
    let first = preamble.last().map_or("", |line| &line.text);
    let by_name = |name: &str| Input::from_str(name, true).ok();
    let shown = TreeFormat::detect(first).and_then(|format| by_name(format.name()));
    let opening = preamble.iter().find(|line| !line.text.trim().is_empty());
    let json = || opening.filter(|line| turns::begins_json(&line.text)).map(|_| Input::Turns);
    // Damaged trees and JSON should get an error, not be parsed as prose.
    let named = || match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "json" | "jsonl" | "ndjson" => Some(Input::Turns),
        extension => by_name(extension).filter(|input| input.tree_format().is_some()),
    };
    let commented = || preamble.iter().any(|line| sentence_id(&line.text).is_some()).then_some(Input::Knp);
    shown.or_else(json).or_else(named).or_else(commented).unwrap_or(Input::Text)
}

/// If a document must be cut, it is cut after a blank line or a full stop, where it has one.
fn send_text(lines: impl Iterator<Item = Result<Line>>, unit: Unit, cutter: &mut Cutter) -> Result<()> {
    let mut piece = Piece::default();
    let mut has_content = false;
    for (number, line) in (1_usize..).zip(lines) {
        let line = line?;
        if piece.text.len() + line.text.len() > MAX_TEXT_LENGTH {
            Error::check_limit("characters", line.text.encode_utf16().count(), MAX_TEXT_LENGTH)
                .with_context(|| format!("line {number}"))?;
            cutter.add(&mut piece)?;
        }
        piece.push(&line);
        let content = line.text.trim();
        has_content |= !content.is_empty();
        let ends_document = match unit {
            Unit::File => false,
            Unit::Paragraph => content.is_empty() && has_content,
            Unit::Line => true,
        };
        if ends_document || content.is_empty() || content.ends_with('。') {
            cutter.add(&mut piece)?;
        }
        if ends_document {
            cutter.end_document()?;
            has_content = false;
        }
    }
    cutter.add(&mut piece)
}

fn send_trees(lines: impl Iterator<Item = Result<Line>>, format: TreeFormat, cutter: &mut Cutter) -> Result<()> {
    let is_conllu = format == TreeFormat::Conllu;
    let mut sentence = Piece::default();
    // Whether the last sentence is over and the next has no words yet.
    let mut is_between = true;
    // Whether the document has more than blank lines and comments.
    let mut has_content = false;
    let mut last_id: Option<String> = None;
    for (number, line) in (1_usize..).zip(lines) {
        let line = line?;
        let content = line.text.trim_start_matches('\u{feff}').trim_end();
        // CoNLL-U's blank lines may be stray, so there a sentence ends where the next one's comments or words begin.
        let opens_conllu = content.starts_with('#') || content.starts_with("1\t") || content.starts_with("1-");
        let begins_document = match sentence_id(content).map(document_id) {
            Some(id) => is_between && last_id.replace(id.to_owned()).is_some_and(|last| last != id),
            None if is_conllu => has_content && content.starts_with("# newdoc"),
            None => has_content && is_between && content.split_whitespace().take(2).eq(["#!", "DOC"]),
        };
        if begins_document || is_conllu && opens_conllu && !is_between {
            cutter.add(&mut sentence)?;
        }
        if begins_document {
            cutter.end_document()?;
            has_content = false;
        }
        sentence.push(&line);
        ensure!(
            sentence.text.len() <= MAX_PIECE_BYTES,
            "line {number}: a sentence is longer than the limit of {MAX_PIECE_BYTES} bytes"
        );
        has_content |= TreeFormat::is_telling(content);
        if is_conllu && !content.is_empty() {
            is_between = opens_conllu && !content.starts_with("1\t");
        } else if content == "EOS" {
            cutter.add(&mut sentence)?;
            is_between = true;
        } else if TreeFormat::is_telling(content) {
            is_between = false;
        }
    }
    cutter.add(&mut sentence)
}

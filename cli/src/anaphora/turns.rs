//! Dialogues as JSON. A list of turns is a document, and so is a run of turns that stand alone, as in JSON Lines.

use std::cell::Cell;
use std::io::{self, Cursor, Read};

use anyhow::{Result, anyhow, bail};
use kosoado::Error;
use kosoado::syntax::{MAX_TEXT_LENGTH, Turn};
use serde_json::Value;

use super::args::Unit;
use super::blocks::Cutter;
use crate::input::Line;

/// Whether a file's first line is that of a JSON object, or of a list of them. Text can begin with `[1]` or `{\an8}`.
pub fn begins_json(line: &str) -> bool {
    let start: String = line.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    matches!(start.as_str(), "[" | "{" | "[{" | "[]" | "[{\"") || start.starts_with("{\"")
}

/// `limit` is the most bytes of one value.
pub fn send(lines: impl Iterator<Item = Result<Line>>, limit: usize, unit: Unit, cutter: &mut Cutter) -> Result<()> {
    let progress = Progress::default();
    let reader = LineReader { lines, line: Cursor::default(), progress: &progress, limit };
    let mut is_in_run = false;
    for value in serde_json::Deserializer::from_reader(reader).into_iter::<Value>() {
        let mut value =
            value.map_err(|error| anyhow!("cannot read it as JSON: {error}; for plain text, pass --from text"))?;
        let place = format!("line {}", progress.lines.get());
        if let Some(list) = list_of_turns(&mut value) {
            if std::mem::take(&mut is_in_run) {
                cutter.end_document()?;
            }
            for (index, turn) in list.into_iter().enumerate() {
                let turn = read_turn(turn)
                    .map_err(|error| anyhow!("turns[{index}] of the list that ends on {place}: {error}"))?;
                cutter.add_turn(turn, progress.new_bytes.take())?;
            }
        } else {
            let turn = read_turn(value).map_err(|error| anyhow!("{place}: {error}"))?;
            cutter.add_turn(turn, progress.new_bytes.take())?;
            is_in_run = unit != Unit::Line;
        }
        if !is_in_run {
            cutter.end_document()?;
        }
    }
    Ok(())
}

/// The value itself, or its `turns`.
fn list_of_turns(value: &mut Value) -> Option<Vec<Value>> {
    let list = if value.is_object() { value.get_mut("turns")? } else { value };
    list.as_array_mut().map(std::mem::take)
}

fn read_turn(value: Value) -> Result<Turn> {
    if !value.is_object() {
        bail!(r#"expected a turn such as {{"speaker": "A", "text": "…"}}"#);
    }
    let turn: Turn = serde_json::from_value(value)?;
    turn.check()?;
    Error::check_limit("characters", turn.text.encode_utf16().count(), MAX_TEXT_LENGTH)?;
    Ok(turn)
}

#[derive(Default)]
struct Progress {
    lines: Cell<usize>,
    /// Since the last turn.
    new_bytes: Cell<u64>,
}

/// Decoded lines as a stream of bytes. It reads no line ahead, so a value on a pipe is answered at once.
struct LineReader<'a, I> {
    lines: I,
    line: Cursor<String>,
    progress: &'a Progress,
    limit: usize,
}

impl<I: Iterator<Item = Result<Line>>> Read for LineReader<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.line.position() == self.line.get_ref().len() as u64 {
            let Some(line) = self.lines.next().transpose().map_err(io::Error::other)? else { break };
            let Progress { lines, new_bytes } = self.progress;
            lines.update(|lines| lines + 1);
            new_bytes.update(|bytes| bytes + line.bytes_read);
            if new_bytes.get() > self.limit as u64 {
                let message = format!("line {}: a value is longer than the limit of {} bytes", lines.get(), self.limit);
                return Err(io::Error::other(message));
            }
            // Files that were joined with `cat` have byte order marks inside.
            self.line = Cursor::new(line.text.trim_start_matches('\u{feff}').to_owned());
        }
        self.line.read(buffer)
    }
}

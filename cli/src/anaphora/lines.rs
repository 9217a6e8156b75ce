//! The lines of an input, decoded.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use kosoado::syntax::MAX_TEXT_LENGTH;

/// No longer line could be parsed, at three bytes a character.
const MAX_LINE_BYTES: usize = 3 * MAX_TEXT_LENGTH;

/// Reads the value of `--encoding`.
pub fn encoding(name: &str) -> Result<&'static Encoding> {
    let label = match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
        "cp932" | "shiftjis" => "shift_jis",
        "eucjp" => "euc-jp",
        _ => name,
    };
    let encoding = Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible());
    encoding.context("expected utf-8, euc-jp or shift_jis (cp932)")
}

/// A line with its line break.
pub struct Line {
    pub text: String,
    /// Its size before it was decoded.
    pub bytes_read: u64,
}

pub fn read(file: &Path, encoding: &'static Encoding) -> Result<impl Iterator<Item = Result<Line>> + use<>> {
    let source: Box<dyn Read> =
        if file.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut reader = BufReader::new(source);
    Ok((1..).map_while(move |number: usize| next_line(&mut reader, encoding, number).transpose()))
}

fn next_line(reader: &mut impl BufRead, encoding: &'static Encoding, number: usize) -> Result<Option<Line>> {
    let mut bytes = Vec::new();
    reader.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    ensure!(bytes.len() <= MAX_LINE_BYTES, "line {number}: it is longer than the limit of {MAX_LINE_BYTES} bytes");
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes).with_context(|| {
        let advice = if encoding == UTF_8 {
            "for EUC-JP or Shift_JIS, pass --encoding euc-jp or --encoding shift_jis"
        } else {
            "check --encoding"
        };
        format!("line {number}: it is not {}; {advice}", encoding.name())
    })?;
    let text = if number == 1 { text.trim_start_matches('\u{feff}') } else { &text };
    Ok((!bytes.is_empty()).then(|| Line { text: text.to_owned(), bytes_read: bytes.len() as u64 }))
}

//! Inputs that are streamed, and the names of their encodings.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads the value of `--encoding`.
pub fn encoding(name: &str) -> Result<&'static Encoding> {
    let label = match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
        "cp932" | "windows31j" | "shiftjis" => "shift_jis",
        "eucjp" => "euc-jp",
        _ => name,
    };
    let encoding = Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible());
    encoding.context("expected utf-8, euc-jp or shift_jis (cp932)")
}

/// A line with its line break.
pub struct Line {
    pub text: String,
    /// How far it took the reading of the file.
    pub bytes_read: u64,
}

/// What messages call an input.
pub fn name_of(file: &Path) -> String {
    if file.as_os_str() == "-" { "standard input".into() } else { file.display().to_string() }
}

/// A file, or standard input for `-`, without its byte order mark. UTF-16, which PowerShell writes, becomes UTF-8.
pub fn open(file: &Path) -> Result<impl BufRead + use<>> {
    let source: Box<dyn Read> =
        if file.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)))
}

/// The lines of an input, each of at most `limit` bytes.
pub fn lines(
    file: &Path,
    encoding: &'static Encoding,
    limit: usize,
) -> Result<impl Iterator<Item = Result<Line>> + use<>> {
    let mut reader = open(file)?;
    let mut next =
        move |number| next_line(&mut reader, encoding, limit).map_err(|error| anyhow!("line {number}: {error}"));
    let lines = (1..).map_while(move |number: u64| next(number).transpose());
    Ok(lines.flat_map(|line| line.map_or_else(|error| vec![Err(error)], split_at_returns)))
}

/// Some Mac programs end a line with a carriage return alone.
fn split_at_returns(line: Line) -> Vec<Result<Line>> {
    let Some(last) = line.text.trim_end_matches(['\r', '\n']).rfind('\r') else { return vec![Ok(line)] };
    let (earlier, last) = line.text.split_at(last + 1);
    let earlier = earlier.split_inclusive('\r').map(|text| Line { text: text.into(), bytes_read: 0 });
    earlier.chain([Line { text: last.into(), ..line }]).map(Ok).collect()
}

fn next_line(reader: &mut impl BufRead, encoding: &'static Encoding, limit: usize) -> Result<Option<Line>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_until(b'\n', &mut bytes)?;
    ensure!(bytes.len() <= limit, "it is longer than the limit of {limit} bytes");
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes).with_context(|| {
        let advice = if encoding == UTF_8 {
            "for EUC-JP or Shift_JIS, pass --encoding euc-jp or --encoding shift_jis"
        } else {
            "check --encoding"
        };
        format!("it is not {}; {advice}", encoding.name())
    })?;
    Ok((!bytes.is_empty()).then(|| Line { text: text.into_owned(), bytes_read: bytes.len() as u64 }))
}

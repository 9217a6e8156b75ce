//! CSV files that Excel opens as they were meant.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;

pub type Table = csv::Writer<File>;

/// A table with this header. Excel takes a file for UTF-8 only if it has a byte-order mark.
pub fn create_table(path: &Path, header: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Table> {
    let mut file = File::create(path)?;
    file.write_all("\u{FEFF}".as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
    table.write_record(header)?;
    Ok(table)
}

/// A cell that stays text. An apostrophe goes before what a spreadsheet would take for a formula, a number or a
/// date, and before another apostrophe, so that removing one from the front always gives the text back.
pub fn text_cell(text: &str) -> String {
    let folded: String = text.nfkc().collect();
    let is_formula = folded.starts_with(['\t', '\r', '\'']) || folded.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = folded.contains(|character: char| character.is_ascii_digit())
        && !folded.contains(|character: char| character.is_alphabetic() && !"eE年月日時分秒".contains(character));
    if is_formula || is_number { format!("'{text}") } else { text.to_owned() }
}

/// In seconds, as in the paper.
pub fn seconds(milliseconds: i64) -> String {
    format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000)
}

#[cfg(test)]
mod tests {
    use super::text_cell;

    #[test]
    fn guards_only_what_a_spreadsheet_would_change() {
        for text in ["=1+1", " =A1", "＝1+1", "+x", "-x", "@x", "\tx", "'x", "012", "1/2", "１／２", "1e5", "3時"]
        {
            assert_eq!(text_cell(text), format!("'{text}"));
        }
        for text in ["", "右", "2つの三角", "a=1", "45 degrees", "𠮷😀,\"右\"\n=1+1"] {
            assert_eq!(text_cell(text), text);
        }
    }
}

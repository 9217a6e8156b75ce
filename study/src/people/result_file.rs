//! The rows of a platform's result file: CSV or TSV.

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

/// A hundred rows for each of the most participants that a study takes by default.
const MAX_ROWS: usize = 1_000_000;

/// The rows that hold anything, numbered as a spreadsheet does. The separator is whichever of three makes the most cells.
pub fn rows(text: &str) -> Result<Vec<(usize, StringRecord)>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    kosoado::Error::check_limit("lines", text.lines().count(), MAX_ROWS)?;
    let records = |separator: u8| {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes()).into_records()
    };
    let cells = |separator: &u8| records(*separator).flatten().map(|record| record.len()).sum::<usize>();
    let (mut rows, mut row) = (Vec::new(), 0);
    for record in records([b';', b'\t', b','].into_iter().max_by_key(cells).unwrap_or(b',')) {
        let record = record.context("the file is not CSV or TSV")?;
        let rest = &text[record.position().map_or(0, |position| position.byte() as usize)..];
        // The reader skips blank lines.
        row += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count();
        // It also takes a quote that a worker typed for the start of a cell, which then swallows other workers' rows.
        let is_quoted = |cell: &str| rest.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        ensure!(
            record.iter().all(|cell| !cell.contains('\n') || is_quoted(cell)),
            "row {row}: a cell opens with a quotation mark that does not close it; delete that mark"
        );
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push((row, record));
        }
    }
    Ok(rows)
}

/// The index of the column that has this heading, or this number from 1. A title may stand above the headings.
pub fn column(rows: &[(usize, StringRecord)], name: &str) -> Result<usize> {
    let fold = |text: &str| text.nfkc().filter(|letter| !letter.is_whitespace()).collect::<String>().to_lowercase();
    let name_folded = fold(name);
    let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    if let Ok(number) = name_folded.parse::<usize>() {
        ensure!((1..=width).contains(&number), "there is no column {number}: the file has {width}");
        return Ok(number - 1);
    }
    for (row, cells) in rows {
        let mut found = (0..cells.len()).filter(|&index| fold(&cells[index]) == name_folded);
        if let Some(index) = found.next() {
            ensure!(found.next().is_none(), "row {row} has the heading \"{name}\" twice: give the column's number");
            return Ok(index);
        }
    }
    let headings: Vec<_> =
        rows.iter().find(|(_, cells)| cells.len() == width).into_iter().flat_map(|(_, cells)| cells).collect();
    bail!("no column has the heading \"{name}\". The headings are {headings:?}")
}

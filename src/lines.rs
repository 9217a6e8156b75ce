//! The lines of a file, however it was saved.

/// Each line with its number from 1. Byte order marks also turn up inside files that were joined with `cat`.
pub fn numbered_lines(file: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = file.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}

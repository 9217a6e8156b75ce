//! Codes, link ids and secrets.

use anyhow::Result;

/// Without the look-alikes 0 O Q D, 1 I L, 2 Z, 5 S, 8 B and U V. Without E, so that no spreadsheet sees a number.
const ALPHABET: &[u8] = b"34679ACFGHJKMNPRTWXY";

/// Letters from the operating system's generator: 4.3 bits each.
pub fn letters(count: usize) -> Result<String> {
    (0..count).map(|_| Ok(char::from(ALPHABET[getrandom::u32()? as usize % ALPHABET.len()]))).collect()
}

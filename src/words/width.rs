//! Full-width forms of ASCII.

/// The ASCII letter, digit or sign that a full-width one stands for. Any other character stays as it is.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        _ => character,
    }
}

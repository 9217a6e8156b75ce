//! The checksum at the end of an exported file. It shows that nobody has edited or saved the file since.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

const SEAL: &str = "<!-- As exported by kosoado: ";

pub fn checksum(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

pub fn seal_of(xml: &str) -> String {
    format!("{SEAL}{} -->\n", checksum(xml.as_bytes()))
}

/// A file that cannot be read counts as edited, so that it is never thrown away.
pub fn is_as_exported(file: &Path) -> bool {
    // Git and mail programs change line ends.
    let text = std::fs::read_to_string(file).unwrap_or_default().replace("\r\n", "\n");
    text.rfind(SEAL).is_some_and(|at| text[at..] == seal_of(&text[..at]))
}

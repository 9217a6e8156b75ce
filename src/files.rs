//! Reads whole files. One that is too large is refused without being read to its end.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::{Error, ErrorCode, Result};

/// The most that [`read_text`] takes.
pub const MAX_TEXT_FILE_BYTES: usize = 64 << 20;

/// The file's bytes, unless there are more than `limit`. The caller names the file in a failure.
pub fn read_bytes(file: &Path, limit: usize) -> Result<Vec<u8>> {
    let unreadable = |cause| ErrorCode::InvalidArgument.because(format!("cannot read it: {cause}"));
    let file = File::open(file).map_err(unreadable)?;
    Error::check_limit("bytes", file.metadata().map_err(unreadable)?.len().try_into().unwrap_or(usize::MAX), limit)?;
    // A pipe does not say how long it is.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Error::check_limit("bytes", bytes.len(), limit)?;
    Ok(bytes)
}

/// The text of a file in UTF-8, or in the encoding that its byte order mark gives.
pub fn read_text(file: &Path) -> Result<String> {
    read_encoded(file, UTF_8, MAX_TEXT_FILE_BYTES)
}

/// The same for a file in `encoding`, of at most `limit` bytes.
pub fn read_encoded(file: &Path, encoding: &'static Encoding, limit: usize) -> Result<String> {
    let bytes = read_bytes(file, limit)?;
    match encoding.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, used, true) => {
            let line = text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
            Err(ErrorCode::InvalidArgument.because(format!("line {line}: it is not {}; save it as UTF-8", used.name())))
        }
    }
}

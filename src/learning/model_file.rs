//! The envelope of every model file: the line `kosoado KIND VERSION`, then zlib-compressed postcard.
//!
//! Static hosts do not compress binary files, so the file does it itself; zlib's checksum also catches damage.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, ErrorCode, Result};

/// The most that a model may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;

/// Models unpack to two or three times their size, tiny ones to more. Without these, a small file could ask for gigabytes.
const MAX_RATIO: usize = 32;
const ALWAYS_ALLOWED_BYTES: usize = 16 << 20;

/// One kind of model file, at the version that this release writes.
#[derive(Debug, Clone, Copy)]
pub struct Format {
    /// One word, such as `reference`.
    pub kind: &'static str,
    /// Raised whenever the stored structure or the meaning of its features changes.
    pub version: u32,
}

impl Format {
    /// The file's bytes.
    pub fn write(self, model: &impl Serialize) -> Vec<u8> {
        let unpacked = postcard::to_allocvec(model).expect("models hold only sequences of known length");
        let mut bytes = format!("kosoado {} {}\n", self.kind, self.version).into_bytes();
        bytes.extend(miniz_oxide::deflate::compress_to_vec_zlib(&unpacked, 9));
        bytes
    }

    /// Whether a file says that it has this kind and version.
    pub fn is_of(self, bytes: &[u8]) -> bool {
        split_signature(bytes).is_some_and(|(kind, version, _)| (kind, version) == (self.kind, self.version))
    }

    /// The stored structure. The caller still checks that its indices and sizes agree.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidModel`] if the file is of another kind or version, or is damaged.
    /// [`ErrorCode::LimitExceeded`] if it is too large, packed or unpacked.
    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T> {
        let invalid = |cause: String| ErrorCode::InvalidModel.because(format!("{} model: {cause}", self.kind));
        let Some((kind, version, packed)) = split_signature(bytes) else {
            let is_html = bytes.trim_ascii_start().starts_with(b"<");
            let found = if is_html { "an HTML page, not a model; check the address" } else { "not a kosoado model" };
            return Err(invalid(format!("the file is {found}")));
        };
        if kind != self.kind {
            return Err(invalid(format!("the file holds a model of the kind \"{kind}\"")));
        }
        if version != self.version {
            return Err(invalid(format!("the file has version {version}; this release reads {}", self.version)));
        }
        Error::check_limit("bytes in a model", bytes.len(), MAX_UNPACKED_BYTES)?;
        let limit = packed.len().saturating_mul(MAX_RATIO).clamp(ALWAYS_ALLOWED_BYTES, MAX_UNPACKED_BYTES);
        let unpacked = decompress_to_vec_zlib_with_limit(packed, limit).map_err(|cause| match cause.status {
            TINFLStatus::HasMoreOutput => ErrorCode::LimitExceeded
                .because(format!("{} model: the file unpacks to more than its limit of {limit} bytes", self.kind)),
            _ => invalid(format!("the file is truncated or damaged ({cause})")),
        })?;
        postcard::from_bytes(&unpacked).map_err(|cause| invalid(format!("the file is damaged ({cause})")))
    }
}

/// The kind that a model file says it is.
pub fn kind_of(bytes: &[u8]) -> Option<&str> {
    split_signature(bytes).map(|(kind, ..)| kind)
}

fn split_signature(bytes: &[u8]) -> Option<(&str, u32, &[u8])> {
    let rest = bytes.strip_prefix(b"kosoado ")?;
    let line_end = rest.iter().take(64).position(|&byte| byte == b'\n')?;
    let (kind, version) = str::from_utf8(&rest[..line_end]).ok()?.split_once(' ')?;
    Some((kind, version.parse().ok()?, &rest[line_end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { kind: "sample", version: 2 };

    fn refusal(bytes: &[u8]) -> String {
        FORMAT.read::<Vec<u32>>(bytes).unwrap_err().message
    }

    #[test]
    fn reads_what_it_wrote() {
        assert_eq!(FORMAT.read::<Vec<u32>>(&FORMAT.write(&vec![1u32, 500])).unwrap(), [1, 500]);
    }

    #[test]
    fn names_the_cause_of_a_refusal() {
        assert!(refusal(b"\n<!doctype html>").contains("HTML"));
        assert!(refusal(&Format { kind: "other", version: 2 }.write(&0)).contains("\"other\""));
        assert!(refusal(&Format { kind: "sample", version: 3 }.write(&0)).contains("version 3"));
    }

    #[test]
    fn refuses_every_truncation() {
        let bytes = FORMAT.write(&(0..200u32).collect::<Vec<_>>());
        for length in 0..bytes.len() {
            assert!(FORMAT.read::<Vec<u32>>(&bytes[..length]).is_err(), "{length} bytes");
        }
    }
}

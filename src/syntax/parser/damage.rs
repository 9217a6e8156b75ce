//! The error that every part of a model gives when it checks itself.

use crate::{Error, ErrorCode};

/// The refusal of a model whose parts do not fit together.
pub fn inconsistent(part: &str) -> Error {
    ErrorCode::InvalidModel.because(format!("parser model: the file is damaged (its {part} is inconsistent)"))
}

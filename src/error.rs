//! The one error type: a stable code for programs and a message for people.

use std::fmt;

/// What went wrong. JavaScript sees [`ErrorCode::as_str`] as `error.code`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// An argument or option has the wrong type or value.
    InvalidArgument,
    /// A scene or an event is malformed.
    InvalidScene,
    /// An id names no object of the scene.
    UnknownId,
    /// A lexicon or a REX-graph is malformed.
    InvalidLexicon,
    /// A tree, or the file that holds it, is malformed.
    InvalidTree,
    /// A training corpus cannot be used.
    InvalidCorpus,
    /// A model file is damaged, of another kind, or from a later release.
    InvalidModel,
    /// A model was used before `load` had finished.
    ModelNotLoaded,
    /// A download failed.
    FetchFailed,
    /// The input is past a documented limit.
    LimitExceeded,
}

impl ErrorCode {
    /// The stable name of the code.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InvalidArgument => "invalid_argument",
            Self::InvalidScene => "invalid_scene",
            Self::UnknownId => "unknown_id",
            Self::InvalidLexicon => "invalid_lexicon",
            Self::InvalidTree => "invalid_tree",
            Self::InvalidCorpus => "invalid_corpus",
            Self::InvalidModel => "invalid_model",
            Self::ModelNotLoaded => "model_not_loaded",
            Self::FetchFailed => "fetch_failed",
            Self::LimitExceeded => "limit_exceeded",
        }
    }

    /// An error with this code. The message names the field or line at fault.
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into() }
    }
}

/// A refused input. Whatever refused it is unchanged and can be used again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// The kind of failure.
    pub code: ErrorCode,
    /// The cause, in words.
    pub message: String,
}

/// The result of anything that reads a caller's input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Puts the place of the failure, such as `events[3]` or `line 7`, before the message.
    pub fn at(self, place: impl fmt::Display) -> Self {
        self.code.because(format!("{place}: {}", self.message))
    }

    /// Names a field of the argument `name`. Its `path` is as serde_path_to_error writes it: `.`, `[2].t` or `now`.
    pub fn at_field(self, name: &str, path: &str) -> Self {
        match path {
            "." => self.at(name),
            _ if path.starts_with('[') => self.at(format_args!("{name}{path}")),
            _ => self.at(format_args!("{name}.{path}")),
        }
    }

    /// Refuses `count` of `what` if that is more than `limit`.
    pub fn check_limit(what: &str, count: usize, limit: usize) -> Result<()> {
        if count > limit {
            return Err(ErrorCode::LimitExceeded.because(format!("{count} {what} is over the limit of {limit}")));
        }
        Ok(())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

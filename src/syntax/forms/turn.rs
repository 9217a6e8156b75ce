//! A dialogue given as data.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The longest name of a speaker, in UTF-16 units. Each sentence has a copy of it.
pub const MAX_SPEAKER_LENGTH: usize = 100;

/// What one person says before another speaks.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(expecting = "a turn with speaker and text")]
pub struct Turn {
    /// Any name. Narration has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// It may have several sentences and lines.
    pub text: String,
}

impl Turn {
    /// Checks the turn by itself, as [`Parser::parse_turns`](crate::syntax::Parser::parse_turns) does.
    ///
    /// # Errors
    ///
    /// `LimitExceeded` if the speaker's name is longer than [`MAX_SPEAKER_LENGTH`].
    pub fn check(&self) -> Result<()> {
        let length = self.speaker.as_deref().unwrap_or_default().encode_utf16().count();
        Error::check_limit("characters in a speaker's name", length, MAX_SPEAKER_LENGTH)
    }
}

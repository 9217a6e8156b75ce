//! Why a request of the annotation page is refused.

use std::fmt;

use serde::Serialize;

/// A cause that the page words in the annotator's language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CorpusRefusalCode"))]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadName,
    NotYours,
    NoDialogue,
    ChatChanged,
    LabelsChanged,
    /// A correction of the transcript would drop labels. It can be sent again with `dropLabels`.
    LabelsLost,
    /// The same, but some are another annotator's, which only the researcher may drop.
    OthersLabels,
    LinesOverlap,
    /// Any other. The page shows the message.
    Refused,
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> CorpusRefusal {
        CorpusRefusal { code: self, message: message.into() }
    }
}

/// An error with a code, and the body of a reply with the status 400.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CorpusRefusal {
    pub code: Code,
    pub message: String,
}

impl fmt::Display for CorpusRefusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for CorpusRefusal {}

//! Strings, JSON and errors across the boundary.

use kosoado::{Error, ErrorCode};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;
use serde::de::DeserializeOwned;

pyo3::import_exception!(kosoado, KosoadoError);

/// The fields that a message may name and that Python spells differently.
const PYTHON_NAMES: [(&str, &str); 5] = [
    ("minProbability", "min_probability"),
    ("pronounRule", "pronoun_rule"),
    ("runnersUp", "runners_up"),
    ("subjectInSentence", "subject_in_sentence"),
    ("wordCount", "word_count"),
];

/// An error of the crate on its way to Python. Neither type is ours, so one cannot convert to the other directly.
pub struct Raised(Error);

pub type Result<T> = std::result::Result<T, Raised>;

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(Error { code, mut message }): Raised) -> Self {
        for (name, python_name) in PYTHON_NAMES {
            message = message.replace(name, python_name);
        }
        KosoadoError::new_err((code.as_str(), message))
    }
}

/// Reads a string argument. PyO3's own `&str` would raise errors that have no code.
pub fn string<'a>(value: &'a Bound<PyAny>, name: &str) -> kosoado::Result<&'a str> {
    let refused = |cause: String| ErrorCode::InvalidArgument.because(cause).at(name);
    let Ok(text) = value.cast::<PyString>() else {
        let kind = value.get_type().name().map(|kind| kind.to_string()).unwrap_or_default();
        return Err(refused(format!("expected a str, not {kind}")));
    };
    text.to_str().map_err(|_| refused("it has a surrogate code point; was it decoded in the wrong encoding?".into()))
}

/// Reads the argument called `name` from Python's JSON. A refusal has `code` and names the field at fault.
pub fn from_json<T: DeserializeOwned>(json: &[u8], name: &str, code: ErrorCode) -> kosoado::Result<T> {
    // Keeping track of the path takes time, so only a failure is read with it.
    serde_json::from_slice(json).or_else(|_| {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json))
            .map_err(|error| code.because(cause_of(error.inner())).at_field(name, &error.path().to_string()))
    })
}

/// The message without its line and column, which are of JSON that the caller never saw.
fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause) {
        // All that Python writes and JSON lacks is `NaN`, `Infinity` and `-Infinity`.
        "expected value" | "invalid number" => "it is not a finite number".into(),
        cause => cause.into(),
    }
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("results have only strings for keys")
}

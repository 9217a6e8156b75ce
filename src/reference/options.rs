//! What a caller can say about an expression, and the conditions of the paper's experiments.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::graph::Number;
use super::model::ReferenceModel;
use super::network::configuration::{Configuration, DomainPrior};
use crate::scene::near_miss::{self, NoteUnknown};
use crate::words::meanings::Meanings;

/// Options of one call. A dialogue's own options fill in what a call leaves out.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase", remote = "Self")]
pub struct Options {
    /// When the expression was begun, in milliseconds. The default is the scene's present.
    pub now: Option<f64>,
    /// Who is speaking.
    pub speaker: Option<String>,
    /// Where the expression starts in the latest utterance, in UTF-16 units.
    pub start: Option<usize>,
    /// Whether the referent is one object or a set, if that is known.
    pub number: Option<Number>,
    /// Whether to return each factor of the network.
    pub explain: Option<bool>,
    /// The language of `describe`. The default is Japanese.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub language: Option<Language>,
    /// Whether to run the network as the paper has it, without this project's additions.
    pub paper: Option<bool>,
    /// The model of P(D). The default is `weighted`, or `linear` with `paper`.
    pub domains: Option<DomainPrior>,
    /// The paper's revised method (Table 7): a pronoun has one domain, of all referents. On by default.
    pub pronoun_rule: Option<bool>,
    /// The caller's own fit of a word to each object, from 0 to 1: by word, then by id. An id that is left out has 0.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, Record<string, number>>"))]
    pub scores: Option<BTreeMap<String, BTreeMap<String, f64>>>,
    /// The words and weights. The default is the built-in model.
    #[serde(skip)]
    pub model: Option<ReferenceModel>,
    /// Synonyms, kinds, readings and translations, by which words find labels. The default is none.
    #[serde(skip)]
    pub meanings: Option<Meanings>,
}

// `remote` makes the derived code plain functions, which these wrap.
impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let unknown = &mut Vec::new();
        let options = Self::deserialize(NoteUnknown { deserializer, unknown })?;
        near_miss::check(unknown.iter().map(String::as_str), Self::NAMES).map_err(D::Error::custom)?;
        Ok(options)
    }
}

impl Options {
    /// The names that a misspelt option is compared with.
    pub(crate) const NAMES: &[&str] = &[
        "now",
        "speaker",
        "start",
        "number",
        "explain",
        "language",
        "paper",
        "domains",
        "pronounRule",
        "scores",
        "model",
    ];

    /// The network that these options ask for.
    pub(super) fn configuration(&self) -> Configuration {
        let named = if self.paper == Some(true) { Configuration::PAPER } else { Configuration::DEFAULT };
        Configuration {
            domain_prior: self.domains.unwrap_or(named.domain_prior),
            pronoun_rule: self.pronoun_rule.unwrap_or(named.pronoun_rule),
            ..named
        }
    }

    /// These options, with the gaps filled from `defaults`.
    pub(crate) fn or(&self, defaults: &Self) -> Self {
        Self {
            now: self.now.or(defaults.now),
            speaker: self.speaker.as_ref().or(defaults.speaker.as_ref()).cloned(),
            start: self.start.or(defaults.start),
            number: self.number.or(defaults.number),
            explain: self.explain.or(defaults.explain),
            language: self.language.as_ref().or(defaults.language.as_ref()).cloned(),
            paper: self.paper.or(defaults.paper),
            domains: self.domains.or(defaults.domains),
            pronoun_rule: self.pronoun_rule.or(defaults.pronoun_rule),
            scores: self.scores.as_ref().or(defaults.scores.as_ref()).cloned(),
            model: self.model.as_ref().or(defaults.model.as_ref()).cloned(),
            meanings: self.meanings.as_ref().or(defaults.meanings.as_ref()).cloned(),
        }
    }
}

/// A language that a lexicon can speak.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Language {
    /// Japanese, `ja`.
    Ja,
    /// English, `en`.
    En,
    /// One that a user's lexicon adds, by its code.
    Other(String),
}

impl From<String> for Language {
    /// A region, as in `en-US`, is ignored.
    fn from(tag: String) -> Self {
        match tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "ja" => Self::Ja,
            "en" => Self::En,
            code => Self::Other(code.into()),
        }
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        match language {
            Language::Ja => "ja".into(),
            Language::En => "en".into(),
            Language::Other(code) => code,
        }
    }
}

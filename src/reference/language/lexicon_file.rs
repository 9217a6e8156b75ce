//! Reads a lexicon file. docs/resolve.md describes the format.

use std::sync::Arc;

use super::fold::{fold, usual_width};
use super::lexicon::Entry;
use super::senses::Sense;
use crate::lines::numbered_lines;
use crate::reference::limits::{MAX_LEXICON_BYTES, MAX_LEXICON_WORDS};
use crate::{Error, ErrorCode, Result};

const VERSION: &str = "1";
const MAX_PATTERN_BYTES: usize = 1_600;
const MAX_GROUPS: usize = 1_000;
const MAX_SENSES: usize = 12;

#[derive(Default)]
pub struct Contents {
    pub language: String,
    pub words: Vec<(String, Arc<Entry>)>,
    pub phrases: Vec<(String, String)>,
    head_final: bool,
    /// `$name` and its alternatives.
    groups: Vec<(String, String)>,
    /// Of every pattern so far, so that a group which names itself ends too.
    expanded_bytes: usize,
}

fn invalid(message: impl Into<String>) -> Error {
    ErrorCode::InvalidLexicon.because(message)
}

pub fn read(file: &str) -> Result<Contents> {
    Error::check_limit("bytes in a lexicon", file.len(), MAX_LEXICON_BYTES)?;
    let mut contents = Contents { language: "ja".into(), head_final: true, ..Contents::default() };
    for (number, line) in numbered_lines(file) {
        let line: String = line.chars().map(usual_width).collect();
        contents.read_line(line.trim()).map_err(|error| error.at(format_args!("lexicon line {number}")))?;
    }
    Ok(contents)
}

impl Contents {
    fn read_line(&mut self, line: &str) -> Result<()> {
        let (keyword, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(a, b)| (a, b.trim()));
        match (keyword.to_ascii_lowercase().as_str(), rest.to_ascii_lowercase().as_str()) {
            _ if line.is_empty() || line.starts_with('#') => {}
            ("version", VERSION) => {}
            ("version", other) => {
                return Err(invalid(format!("version {other}; this release reads version {VERSION}")));
            }
            ("language", code) => (self.language, self.head_final) = (code.into(), code == "ja"),
            ("landmark", side @ ("before" | "after")) => self.head_final = side == "before",
            ("say", _) => {
                let (name, phrase) = rest.split_once(':').ok_or_else(|| invalid("expected `say NAME: phrase`"))?;
                // Phrases go within one another, so a repeated gap would double the text each time.
                if ["{}", "{1}"].iter().any(|gap| phrase.split(gap).count() > 2) {
                    return Err(invalid("a phrase can have {} and {1} only once each"));
                }
                self.phrases.push((name.trim().to_ascii_uppercase(), phrase.trim().into()));
            }
            _ if line.starts_with('$') => {
                let (name, alternatives) = line.split_once('=').ok_or_else(|| invalid("expected `$name = a|b`"))?;
                Error::check_limit("groups", self.groups.len() + 1, MAX_GROUPS)?;
                self.groups.push((name.trim().into(), format!("({})", alternatives.trim())));
            }
            _ => self.read_words(line)?,
        }
        Ok(())
    }

    fn read_words(&mut self, line: &str) -> Result<()> {
        let (meaning, patterns) = split_meaning(line).ok_or_else(|| invalid("expected `CONCEPT: word, word`"))?;
        Error::check_limit("concepts in a meaning", meaning.len(), MAX_SENSES)?;
        let senses =
            meaning.iter().map(|name| Sense::parse(name).ok_or_else(|| invalid(format!("unknown concept {name}"))));
        let mut depth = 0;
        let separates = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0 && matches!(character, ',' | ';' | '\t')
        };
        let patterns: Vec<&str> = patterns.split(separates).map(str::trim).filter(|word| !word.is_empty()).collect();
        let entry = Entry {
            senses: senses.collect::<Result<_>>()?,
            head_final: self.head_final,
            wordings: patterns.len() as u32,
        };
        let entry = Arc::new(entry);
        let mut open: Vec<String> = patterns.into_iter().map(Into::into).collect();
        while let Some(pattern) = open.pop() {
            self.expanded_bytes += pattern.len();
            Error::check_limit("bytes of expanded patterns", self.expanded_bytes, MAX_LEXICON_BYTES)?;
            Error::check_limit("words", self.words.len() + open.len() + 1, MAX_LEXICON_WORDS)?;
            Error::check_limit("bytes in a pattern", pattern.len(), MAX_PATTERN_BYTES)?;
            if !self.expand(&pattern, &mut open)? {
                self.words.extend(Some((fold(&pattern), entry.clone())).filter(|(word, _)| !word.is_empty()));
            }
        }
        Ok(())
    }

    /// Replaces the first `$name`, or else the first `(a|b)`. False if there is neither.
    fn expand(&self, pattern: &str, open: &mut Vec<String>) -> Result<bool> {
        if let Some(start) = pattern.find('$') {
            let named = self.groups.iter().filter(|(name, _)| pattern[start..].starts_with(name));
            let (name, group) = named
                .max_by_key(|(name, _)| name.len())
                .ok_or_else(|| invalid(format!("{pattern} uses an undefined $name")))?;
            open.push(pattern.replacen(name, group, 1));
            return Ok(true);
        }
        let Some(start) = pattern.bytes().position(|byte| matches!(byte, b'(' | b')')) else { return Ok(false) };
        let (mut depth, mut from) = (0, start + 1);
        let mut alternatives = Vec::new();
        for at in start..pattern.len() {
            let byte = pattern.as_bytes()[at];
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            match (depth, byte) {
                (..0, _) => break,
                (1, b'|') => alternatives.push(&pattern[std::mem::replace(&mut from, at + 1)..at]),
                (0, _) => {
                    alternatives.push(&pattern[from..at]);
                    open.extend(
                        alternatives.iter().map(|middle| [&pattern[..start], middle, &pattern[at + 1..]].concat()),
                    );
                    return Ok(true);
                }
                _ => {}
            }
        }
        Err(invalid(format!("unbalanced parentheses in {pattern}")))
    }
}

/// The names before the colon, and the text after it. Quotes and brackets may hold spaces and colons.
fn split_meaning(line: &str) -> Option<(Vec<&str>, &str)> {
    let (mut names, mut from, mut closer) = (Vec::new(), 0, None);
    for (at, character) in line.char_indices() {
        match (closer, character) {
            (None, '"') => closer = Some('"'),
            (None, '[') => closer = Some(']'),
            (None, ' ' | '\t' | ':') => {
                names.extend(Some(&line[from..at]).filter(|name| !name.is_empty()));
                from = at + 1;
                if character == ':' {
                    return (!names.is_empty()).then(|| (names, &line[from..]));
                }
            }
            _ => closer = closer.filter(|&expected| expected != character),
        }
    }
    None
}

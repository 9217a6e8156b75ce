//! Reads a word file, or lexicon: lines of `MEANING: word, word`. docs/resolve.md describes the format.

use super::fold::{fold, usual_width};
use crate::lines::numbered_lines;
use crate::{Error, ErrorCode, Result};

/// Words in a lexicon, after its patterns are expanded.
pub const MAX_LEXICON_WORDS: usize = 200_000;
/// Bytes in a lexicon file, and again in all the patterns that it expands to.
pub const MAX_LEXICON_BYTES: usize = 8_000_000;
const VERSION: &str = "1";
const MAX_PATTERN_BYTES: usize = 1_600;
const MAX_GROUPS: usize = 1_000;
const MAX_NAMES: usize = 12;

/// What one line says that its words mean.
pub struct Definition<'a> {
    /// The names before the colon.
    pub names: &'a [&'a str],
    /// Whether, in the file's language, a landmark comes before its relation.
    pub head_final: bool,
    /// How many words and patterns follow the colon.
    pub wordings: u32,
}

impl Definition<'_> {
    /// Whether the line is for `understand`, which docs/understand.md describes, and not for the resolver.
    pub fn is_about_actions(&self) -> bool {
        matches!(self.names[0], "action" | "word")
    }
}

/// What a word file holds.
pub struct WordFile<Meaning> {
    pub language: String,
    /// Each folded word, with the meaning of its line.
    pub words: Vec<(String, Meaning)>,
    /// The name and the text of each `say` line.
    pub phrases: Vec<(String, String)>,
}

struct Reader<Meaning> {
    file: WordFile<Meaning>,
    interpret: fn(Definition) -> Result<Meaning>,
    head_final: bool,
    /// `$name` and its alternatives.
    groups: Vec<(String, String)>,
    /// Of every pattern so far, so that a group which names itself ends too.
    expanded_bytes: usize,
}

pub fn invalid(message: impl Into<String>) -> Error {
    ErrorCode::InvalidLexicon.because(message)
}

/// Reads a file. `interpret` turns the names of each line into a meaning, which all its words share.
pub fn read<Meaning: Clone>(text: &str, interpret: fn(Definition) -> Result<Meaning>) -> Result<WordFile<Meaning>> {
    Error::check_limit("bytes in a lexicon", text.len(), MAX_LEXICON_BYTES)?;
    let file = WordFile { language: "ja".into(), words: Vec::new(), phrases: Vec::new() };
    let mut reader = Reader { file, interpret, head_final: true, groups: Vec::new(), expanded_bytes: 0 };
    for (number, line) in numbered_lines(text) {
        let line: String = line.chars().map(usual_width).collect();
        reader
            .read_line(without_comment(&line).trim())
            .map_err(|error| error.at(format_args!("lexicon line {number}")))?;
    }
    Ok(reader.file)
}

impl<Meaning: Clone> Reader<Meaning> {
    fn read_line(&mut self, line: &str) -> Result<()> {
        let (keyword, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(a, b)| (a, b.trim()));
        match (keyword.to_ascii_lowercase().as_str(), rest.to_ascii_lowercase().as_str()) {
            _ if line.is_empty() || line.starts_with('#') => {}
            ("version", VERSION) => {}
            ("version", other) => {
                return Err(invalid(format!("version {other}; this release reads version {VERSION}")));
            }
            ("language", code) => (self.file.language, self.head_final) = (code.into(), code == "ja"),
            ("landmark", side @ ("before" | "after")) => self.head_final = side == "before",
            ("say", _) => {
                let (name, phrase) = rest.split_once(':').ok_or_else(|| invalid("expected `say NAME: phrase`"))?;
                // Phrases go within one another, so a repeated gap would double the text each time.
                if ["{}", "{1}"].iter().any(|gap| phrase.split(gap).count() > 2) {
                    return Err(invalid("a phrase can have {} and {1} only once each"));
                }
                self.file.phrases.push((name.trim().to_ascii_uppercase(), phrase.trim().into()));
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
        let (names, patterns) = split_meaning(line).ok_or_else(|| invalid("expected `CONCEPT: word, word`"))?;
        Error::check_limit("concepts in a meaning", names.len(), MAX_NAMES)?;
        let mut depth = 0;
        let separates = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0 && matches!(character, ',' | ';' | '\t')
        };
        let patterns: Vec<&str> = patterns.split(separates).map(str::trim).filter(|word| !word.is_empty()).collect();
        let definition = Definition { names: &names, head_final: self.head_final, wordings: patterns.len() as u32 };
        let meaning = (self.interpret)(definition)?;
        let mut open: Vec<String> = patterns.into_iter().map(Into::into).collect();
        while let Some(pattern) = open.pop() {
            self.expanded_bytes += pattern.len();
            Error::check_limit("bytes of expanded patterns", self.expanded_bytes, MAX_LEXICON_BYTES)?;
            Error::check_limit("words", self.file.words.len() + open.len() + 1, MAX_LEXICON_WORDS)?;
            Error::check_limit("bytes in a pattern", pattern.len(), MAX_PATTERN_BYTES)?;
            if self.expand(&pattern, &mut open)? {
                continue;
            }
            let word = fold(&pattern);
            if !word.is_empty() {
                self.file.words.push((word, meaning.clone()));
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

/// The line before a `#` that follows a space, outside quotes and brackets. A `#` that begins a word of a list, as in
/// `#1, #top`, starts no comment unless a space follows it. Nor does one before a number or a colour, as in `room #2`.
fn without_comment(line: &str) -> &str {
    let has_quotes = line.split('#').next().is_some_and(|start| start.contains(['"', '[']));
    let words_start = split_meaning(line).filter(|_| has_quotes).map_or(0, |(_, words)| line.len() - words.len());
    let is_comment = |&at: &usize| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let next_word = after.split(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
        let is_colour = matches!(next_word.len(), 3 | 6 | 8) && next_word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_number = after.starts_with(|first: char| first.is_ascii_digit() || first == '{');
        let begins_word = before.trim_end().ends_with([':', ',', ';', '=', '|', '(']) || before.ends_with('\t');
        let is_word = match after.trim_start().chars().next() {
            // The word `#` itself, as in `KEY: #, hash`.
            None | Some(',' | ';' | '|' | ')') => begins_word,
            _ if after.starts_with([' ', '\t', '#']) => false,
            _ => begins_word || is_colour || is_number,
        };
        before.ends_with(char::is_whitespace) && !is_word && at >= words_start
    };
    line.match_indices('#').map(|(at, _)| at).find(is_comment).map_or(line, |at| &line[..at])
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

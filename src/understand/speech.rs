//! One utterance with all that is known around it: its times, the actions and the scene.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lexicon::Actions;
use super::options::Options;
use super::resolver::{Query, Resolver};
use crate::scene::Candidate;
use crate::scene::limits::MAX_UTTERANCE_CHARS;
use crate::syntax::Span;
use crate::{Error, ErrorCode, Result};

/// The scored word by which the resolver is kept to some objects.
const ALLOWED: &str = "allowed";

pub struct Speech<'a> {
    pub text: &'a str,
    pub actions: &'a Actions,
    pub resolver: &'a dyn Resolver,
    pub options: &'a Options,
    /// For each byte, the UTF-16 units before it.
    offsets: Vec<usize>,
    /// The bytes of each timed word, and its time.
    times: Vec<(Range<usize>, f64)>,
}

impl<'a> Speech<'a> {
    pub fn new(text: &'a str, actions: &'a Actions, resolver: &'a dyn Resolver, options: &'a Options) -> Result<Self> {
        Error::check_limit("characters in an utterance", text.encode_utf16().count(), MAX_UTTERANCE_CHARS)?;
        let (mut offsets, mut units) = (Vec::with_capacity(text.len() + 1), 0);
        for character in text.chars() {
            offsets.resize(offsets.len() + character.len_utf8(), units);
            units += character.len_utf16();
        }
        offsets.push(units);
        Ok(Self { text, actions, resolver, options, offsets, times: locate_words(text, options)? })
    }

    pub fn offset(&self, byte: usize) -> usize {
        self.offsets[byte]
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { start: self.offset(bytes.start), end: self.offset(bytes.end), text: self.text[bytes].into() }
    }

    pub fn bytes(&self, span: &Span) -> Range<usize> {
        let byte = |units: usize| self.offsets.partition_point(|&offset| offset < units);
        byte(span.start)..byte(span.end)
    }

    /// The time of the first timed word among these bytes, or else of the last before them.
    pub fn time(&self, bytes: &Range<usize>) -> Option<f64> {
        let next = self.times.partition_point(|(word, _)| word.end <= bytes.start);
        let within = self.times.get(next).filter(|(word, _)| word.start < bytes.end);
        within.or_else(|| self.times[..next].last()).map(|(_, time)| *time)
    }

    /// The options for an expression that was said at `time`.
    pub fn query(&self, time: Option<f64>) -> Query {
        Query { now: time.or(self.options.now), speaker: self.options.speaker.clone(), ..Query::default() }
    }

    /// What an expression that was said at `time` can mean, best first.
    pub fn candidates(&self, expression: &str, time: Option<f64>) -> Result<Vec<Candidate>> {
        Ok(self.resolver.resolve(expression, &self.query(time))?.candidates)
    }

    /// What `expression` means among the objects that it `may_be`. There is no candidate if it fits none of them.
    pub fn resolve_among(&self, expression: &str, may_be: impl Fn(&String) -> bool) -> Result<Vec<Candidate>> {
        let present = self.resolver.context(self.options.now)?.objects.into_iter().map(|object| object.id);
        let allowed: BTreeMap<String, f64> = present.filter(may_be).map(|id| (id, 1.0)).collect();
        if allowed.is_empty() {
            return Ok(Vec::new());
        }
        let query = Query { scores: Some([(ALLOWED.into(), allowed.clone())].into()), ..self.query(None) };
        let mut candidates = self.resolver.resolve(expression, &query)?.candidates;
        let is_allowed = |one: &Candidate| !one.ids.is_empty() && one.ids.iter().all(|id| allowed.contains_key(id));
        if !candidates.first().is_some_and(is_allowed) {
            candidates.clear();
        }
        candidates.retain(is_allowed);
        Ok(candidates)
    }

    /// Whether the resolver has a meaning for all of `word`.
    pub fn knows(&self, word: &str) -> Result<bool> {
        Ok(self.resolver.resolve(word, &self.query(None))?.unknown_words.is_empty())
    }

    /// The bytes of each expression that the resolver finds in the utterance, in order.
    pub fn expressions(&self) -> Result<Vec<Range<usize>>> {
        let found = self.resolver.find_expressions(self.text, self.options.now)?;
        Ok(found.iter().map(|span| self.bytes(span)).collect())
    }
}

fn locate_words(text: &str, options: &Options) -> Result<Vec<(Range<usize>, f64)>> {
    Error::check_limit("options.words", options.words.len(), MAX_UTTERANCE_CHARS)?;
    let (mut times, mut from) = (Vec::new(), 0);
    for (index, word) in options.words.iter().enumerate() {
        let refused =
            |cause: String| ErrorCode::InvalidArgument.because(cause).at(format_args!("options.words[{index}]"));
        if !word.t.is_finite() {
            return Err(refused(format!("t: {} is not a finite number", word.t)));
        }
        let written = word.text.trim();
        let start = from
            + text[from..]
                .find(written)
                .ok_or_else(|| refused(format!("`{written}` is not in the rest of the text")))?;
        from = start + written.len();
        times.push((start..from, word.t));
    }
    Ok(times)
}

//! An annotated expression.

use std::ops::Range;

use anyhow::{Result, ensure};
use kosoado::scene::UtteranceSpan;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A span of a message and the pieces that it refers to.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Label {
    /// The message's place in the dialogue, from 0.
    pub utterance: usize,
    /// In UTF-16 units.
    pub start: usize,
    /// In UTF-16 units, exclusive.
    pub end: usize,
    /// One piece or a set.
    pub ids: Vec<String>,
    /// Any one of `ids` is right.
    pub either: bool,
    /// Such as `dpr` or `siz`.
    pub tags: Vec<String>,
    /// The model proposed this span with this referent.
    pub proposed: bool,
    /// The annotator confirmed it. A stored label without this is a span that they turned down.
    pub confirmed: bool,
}

impl Label {
    pub(super) fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Where it is. Labels sort by this.
    pub(super) fn span(&self) -> UtteranceSpan {
        UtteranceSpan { utterance: self.utterance, start: self.start, end: self.end }
    }

    pub(super) fn turned_down(&self) -> Self {
        Self { confirmed: false, ..self.clone() }
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.span().overlaps(other.span())
    }

    /// The same span and the same referent. Tags may differ.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.span() == other.span() && self.ids == other.ids && self.either == other.either
    }

    /// Whether an annotator who holds this label cannot also hold `other`.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        if self.confirmed { self.overlaps(other) && !self.agrees_with(other) } else { self.span() == other.span() }
    }

    /// `single`, `set` or `either`.
    pub(super) fn kind(&self) -> &'static str {
        match self.ids.len() {
            ..=1 => "single",
            _ if self.either => "either",
            _ => "set",
        }
    }

    /// In REX-J's notation: `1` is one piece, `12` both, and `012` either.
    pub(super) fn referent(&self) -> String {
        format!("{}{}", if self.either { "0" } else { "" }, self.ids.concat())
    }

    /// In a notation that no spreadsheet takes for a number or a date: `1+2` is both, and `1|2` either.
    pub(super) fn pieces(&self) -> String {
        self.ids.join(if self.either { "|" } else { "+" })
    }

    /// Reads either notation, or the page's `1 + 2` and `1 / 2`, in any width and with any commas or spaces.
    pub(super) fn set_referent(&mut self, notation: &str) -> Result<()> {
        let written: String = notation.nfkc().filter(|&character| !is_separator(character)).collect();
        let pieces = written.strip_prefix('0').unwrap_or(&written);
        let either = written.starts_with('0') || written.contains(['|', '/']);
        let signs: &[char] = if either { &['|', '/'] } else { &['+'] };
        ensure!(
            pieces.split(signs).all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())),
            "the referent is {notation:?}; write 1 for one piece, 12 or 1+2 for both, and 012 or 1|2 for either"
        );
        self.either = either;
        self.ids = pieces.chars().filter(char::is_ascii_digit).map(String::from).collect();
        Ok(())
    }
}

/// What people put between piece numbers, or between tags.
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;、".contains(character)
}

//! A change to a transcript, which can also be made to one that has changed elsewhere in the meantime.

use anyhow::{Result, ensure};

use super::line::Line;
use crate::corpus::refusal::Code;

/// A line that is corrected is removed, and its new form is added.
#[derive(Default)]
pub struct Edit {
    pub removed: Vec<Line>,
    pub added: Vec<Line>,
}

impl Edit {
    pub fn between(old: &[Line], new: &[Line]) -> Self {
        Self::comparing(old, new, Line::eq)
    }

    /// The same, but a line whose words have other times is replaced too.
    pub fn with_word_times(old: &[Line], new: &[Line]) -> Self {
        Self::comparing(old, new, |a, b| a == b && a.words == b.words)
    }

    fn comparing(old: &[Line], new: &[Line], is_same: fn(&Line, &Line) -> bool) -> Self {
        let lacking_in = |lines: &[Line], others: &[Line]| -> Vec<Line> {
            lines.iter().filter(|line| !others.iter().any(|other| is_same(line, other))).cloned().collect()
        };
        Self { removed: lacking_in(old, new), added: lacking_in(new, old) }
    }

    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.removed.iter().chain(&self.added)
    }

    /// Whether it changes what that speaker says at that time.
    pub fn touches(&self, line: &Line) -> bool {
        self.lines().any(|own| own.overlaps(line))
    }

    /// The lines after the edit, in no order. It is refused if a line that it removes has been changed in another way.
    pub fn apply(&self, lines: &[Line]) -> Result<Vec<Line>> {
        for gone in self.removed.iter().filter(|line| !lines.contains(line)) {
            let is_within = |these: &[Line], those: &[Line]| {
                these.iter().filter(|line| line.overlaps(gone)).all(|line| those.contains(line))
            };
            let is_made_already = is_within(lines, &self.added) && is_within(&self.added, lines);
            ensure!(is_made_already, Code::ChatChanged.because(format!("{gone} has been changed elsewhere")));
        }
        Ok(self.replacing(lines, |line| self.removed.contains(line)))
    }

    /// The same, but it also replaces whatever has been put in its way.
    pub fn force(&self, lines: &[Line]) -> Vec<Line> {
        self.replacing(lines, |line| self.touches(line))
    }

    fn replacing(&self, lines: &[Line], is_replaced: impl Fn(&Line) -> bool) -> Vec<Line> {
        let kept = lines.iter().filter(|line| !is_replaced(line) || self.added.contains(line));
        kept.chain(self.added.iter().filter(|line| !lines.contains(line))).cloned().collect()
    }
}

//! A three-way merge of labels: what a file changed since its base goes into a sheet that may have changed too.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use kosoado::scene::UtteranceSpan;

use crate::corpus::chat::Chat;
use crate::corpus::label::Label;
use crate::corpus::sheets::Sheet;

/// Labels by their span, with those that were turned down.
struct BySpan<'a>(BTreeMap<UtteranceSpan, &'a Label>);

impl<'a> BySpan<'a> {
    fn new(labels: &'a [Label]) -> Self {
        Self(labels.iter().map(|label| (label.span(), label)).collect())
    }

    /// The label that an ELAN file would show there.
    fn shown(&self, span: UtteranceSpan) -> Option<&'a Label> {
        self.0.get(&span).copied().filter(|label| label.confirmed)
    }

    fn is_turned_down(&self, span: UtteranceSpan) -> bool {
        self.0.get(&span).is_some_and(|label| !label.confirmed)
    }

    fn differs_at(&self, other: &Self, span: UtteranceSpan) -> bool {
        let written = |label: &'a Label| (&label.ids, label.either, &label.tags);
        self.shown(span).map(written) != other.shown(span).map(written)
    }
}

/// The spans where two ELAN files with these labels would differ.
pub fn differences(a: &[Label], b: &[Label]) -> BTreeSet<UtteranceSpan> {
    let spans = a.iter().chain(b).map(Label::span);
    let (a, b) = (BySpan::new(a), BySpan::new(b));
    spans.filter(|&span| a.differs_at(&b, span)).collect()
}

/// The file's labels, and as turned down each of the base's that the file lacks.
pub fn with_removed(base: &[Label], file: &[Label]) -> Vec<Label> {
    let present = BySpan::new(file);
    let removed = base.iter().filter(|label| present.shown(label.span()).is_none());
    file.iter().cloned().chain(removed.map(Label::turned_down)).collect()
}

pub struct Merged {
    pub labels: Vec<Label>,
    pub changed: usize,
    pub removed: usize,
}

/// The sheet's labels with the file's edits. Recorded answers that the file left alone stay out of the sheet, because
/// nothing shows that anyone looked at them.
pub fn merge(chat: &Chat, sheet: &Sheet, base: &[Label], file: &[Label]) -> Result<Merged> {
    let (edits, current) = (differences(base, file), chat.labels_to_edit(sheet));
    let (base, file, current) = (BySpan::new(base), BySpan::new(file), BySpan::new(&current));
    let mut labels: BTreeMap<_, _> = sheet.labels.iter().map(|label| (label.span(), label.clone())).collect();
    let (mut changed, mut removed) = (0, 0);
    for span in edits.into_iter().filter(|&span| file.differs_at(&current, span)) {
        let label = match (file.shown(span), current.shown(span)) {
            (Some(new), old) => {
                Label { proposed: old.is_some_and(|old| old.proposed && old.agrees_with(new)), ..new.clone() }
            }
            // As in the page, a span that is gone stays as one that was turned down.
            (None, Some(old)) => old.turned_down(),
            (None, None) => continue,
        };
        if current.differs_at(&base, span) || (current.is_turned_down(span) && !base.is_turned_down(span)) {
            bail!(
                "{:?} in message {} was changed both in this file and elsewhere, and the file would overwrite that \
                 label of {}; import it under another name with --annotator and compare the two in the page, \
                 or give --overwrite",
                chat.text_of(&label),
                label.utterance + 1,
                sheet.annotator
            );
        }
        changed += usize::from(label.confirmed);
        removed += usize::from(!label.confirmed);
        labels.insert(span, label);
    }
    let labels = chat.tidy_all(labels.into_values().collect());
    Ok(Merged { labels: labels.with_context(|| format!("among the labels of {}", sheet.annotator))?, changed, removed })
}

//! Labels go with their words from one revision of a transcript to another.

use super::chat::Chat;
use super::label::Label;
use super::transcript::Alignment;

pub struct Carrier(Option<Alignment>);

impl Carrier {
    /// Typed messages never change, so their labels stay as they are.
    pub fn between(from: &Chat, to: &Chat) -> Self {
        Self(from.transcript.as_ref().map(|_| Alignment::between(from.lines(), to.lines())))
    }

    /// Each label in its new place, or `None` if its words are gone or another label has come to lie on them.
    pub fn carry_each(&self, labels: &[Label]) -> Vec<Option<Label>> {
        let Some(alignment) = &self.0 else { return labels.iter().cloned().map(Some).collect() };
        let mut carried = vec![None::<Label>; labels.len()];
        // A span that was turned down gives way to one that was confirmed.
        let (confirmed, declined): (Vec<_>, Vec<_>) = (0..labels.len()).partition(|&index| labels[index].confirmed);
        for index in confirmed.into_iter().chain(declined) {
            let old = &labels[index];
            let Some((utterance, units)) = alignment.follow((old.utterance, old.range())) else { continue };
            let new = Label { utterance, start: units.start, end: units.end, ..old.clone() };
            let clashes = |other: &Label| other.span() == new.span() || (new.confirmed && other.overlaps(&new));
            if !carried.iter().flatten().any(clashes) {
                carried[index] = Some(new);
            }
        }
        carried
    }

    /// The labels that have a new place, in order.
    pub fn carry(&self, labels: &[Label]) -> Vec<Label> {
        let mut carried: Vec<_> = self.carry_each(labels).into_iter().flatten().collect();
        carried.sort_by_key(Label::span);
        carried
    }
}

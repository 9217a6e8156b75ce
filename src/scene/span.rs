//! Where the words of a label stand in a dialogue, and which labels cannot stand side by side.

use serde::Deserialize;

/// Some words of one utterance. Spans sort in the order of the dialogue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct UtteranceSpan {
    /// The utterance's place in the dialogue, from 0.
    pub utterance: usize,
    /// In UTF-16 units.
    pub start: usize,
    /// In UTF-16 units, exclusive.
    pub end: usize,
}

impl UtteranceSpan {
    /// Whether the two share a character.
    pub fn overlaps(self, other: Self) -> bool {
        self.utterance == other.utterance && self.start < other.end && other.start < self.end
    }

    /// The indices of the spans that give way to a new label on this one, the nearest first.
    ///
    /// Those are the spans that it overlaps. But a scene file may nest one mention in another, and each of the two can
    /// be changed without the other. So a span that overlaps the nearest stays.
    pub fn displaces(self, spans: &[Self]) -> Vec<usize> {
        let distance = |span: Self| span.start.abs_diff(self.start).saturating_add(span.end.abs_diff(self.end));
        let mut displaced: Vec<usize> = (0..spans.len()).filter(|&index| self.overlaps(spans[index])).collect();
        displaced.sort_by_key(|&index| distance(spans[index]));
        if let Some(&nearest) = displaced.first() {
            displaced.retain(|&index| index == nearest || !spans[index].overlaps(spans[nearest]));
        }
        displaced
    }
}

#[cfg(test)]
mod tests {
    use super::UtteranceSpan;

    fn span(start: usize, end: usize) -> UtteranceSpan {
        UtteranceSpan { utterance: 0, start, end }
    }

    #[test]
    fn spans_overlap_only_if_they_share_a_character() {
        assert!(span(0, 3).overlaps(span(2, 5)));
        assert!(!span(0, 3).overlaps(span(3, 5)));
        assert!(!span(0, 3).overlaps(UtteranceSpan { utterance: 1, ..span(0, 3) }));
    }

    #[test]
    fn a_new_label_displaces_its_neighbours_but_not_what_is_nested_with_the_nearest() {
        assert_eq!(span(1, 8).displaces(&[span(0, 2), span(3, 8), span(8, 9)]), [1, 0]);
        assert_eq!(span(0, 3).displaces(&[span(0, 9), span(0, 2)]), [1]);
        assert!(span(0, 3).displaces(&[span(3, 4)]).is_empty());
    }
}

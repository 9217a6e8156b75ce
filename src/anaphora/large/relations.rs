//! How two rows of a passage stand to each other. The encoder's attention has a learned bias for each kind.

use crate::anaphora::features::described::Described;
use crate::anaphora::features::traits::Trait;
use crate::anaphora::joint::passage::Passage;
use crate::syntax::Relation;

/// Each has two numbers: one for looking forwards or upwards, and one for the way back.
#[derive(Clone, Copy)]
enum Kind {
    Outside,
    Same,
    Head,
    Conjunct,
    HeadOfHead,
    Ancestor,
    Sibling,
    SameWord,
    SameSentence,
    NextSentence,
    LaterSentence,
    OtherSpeaker,
}

impl Kind {
    fn forwards(self) -> i32 {
        2 * self as i32
    }

    fn backwards(self) -> i32 {
        self.forwards() + 1
    }
}

/// For each row, its relation to each row.
pub fn of_rows(text: &Described, passage: &Passage) -> Vec<i32> {
    let (document, count) = (text.document, passage.rows.len());
    let mut relations = vec![0; count * count];
    let mut set = |from: usize, to: usize, kind: Kind| {
        relations[to * count + from] = kind.backwards();
        relations[from * count + to] = kind.forwards();
    };
    for (from, to) in (0..count).flat_map(|from| (from..count).map(move |to| (from, to))) {
        let phrases = passage.rows[from].phrase().zip(passage.rows[to].phrase());
        let kind = phrases.map_or(Kind::Outside, |(first, second)| sideways(text, first, second));
        set(from, to, if from == to { Kind::Same } else { kind });
    }
    for (row, phrase) in passage.rows.iter().enumerate().filter_map(|(row, filler)| Some((row, filler.phrase()?))) {
        for (steps, ancestor) in document.ancestors(phrase).enumerate() {
            let kind = match steps {
                0 if document.phrases[phrase].relation != Relation::D => Kind::Conjunct,
                0 => Kind::Head,
                1 => Kind::HeadOfHead,
                _ => Kind::Ancestor,
            };
            if let Some(above) = passage.row_of(ancestor) {
                set(row, above, kind);
            }
        }
    }
    relations
}

fn sideways(text: &Described, first: usize, second: usize) -> Kind {
    let document = text.document;
    let (earlier, later) = (&document.phrases[first], &document.phrases[second]);
    match text.styles[later.sentence].order.saturating_sub(text.styles[earlier.sentence].order) {
        _ if earlier.head.is_some() && earlier.head == later.head => Kind::Sibling,
        _ if text.traits[first][Trait::Lemma] == text.traits[second][Trait::Lemma] => Kind::SameWord,
        _ if earlier.sentence == later.sentence => Kind::SameSentence,
        _ if document.speaker(first) != document.speaker(second) => Kind::OtherSpeaker,
        0 | 1 => Kind::NextSentence,
        _ => Kind::LaterSentence,
    }
}

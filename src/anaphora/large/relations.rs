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
    fn forwards(self) -> u8 {
        2 * self as u8
    }

    fn backwards(self) -> u8 {
        self.forwards() + 1
    }
}

/// How many numbers there are.
pub const RELATIONS: usize = 2 * (Kind::OtherSpeaker as usize + 1);

/// For each place, its relation to each place.
pub struct Relations {
    count: usize,
    numbers: Vec<u8>,
}

impl Relations {
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.numbers.chunks_exact(self.count)
    }

    /// Those between places that each stand for one of these.
    pub fn among(&self, places: &[usize]) -> Self {
        let of = |from: usize| places.iter().map(move |to| self.numbers[from * self.count + to]);
        Self { count: places.len(), numbers: places.iter().copied().flat_map(of).collect() }
    }
}

pub fn of_rows(text: &Described, passage: &Passage) -> Relations {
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
    Relations { count, numbers: relations }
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

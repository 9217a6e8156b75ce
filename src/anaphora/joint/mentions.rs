//! The mentions of a passage, each with the earlier ones that it may refer back to.

use std::ops::Range;

use super::passage::Passage;
use crate::anaphora::Exophor;
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::mentions::{are_spelled_alike, describe, differ_in_gender, is_anaphor};
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::templates::COREFERENCE;
use crate::learning::Bags;

/// Every noun this many phrases before a mention is its candidate.
const NEAR: usize = 10;
/// Every noun that ends a bunsetsu is, this far back.
const NOUN_WINDOW: usize = 20;
/// The same for a pronoun, or for その and a noun.
const ANAPHOR_WINDOW: usize = 48;
/// For a parenthesis, so are this many phrases at the start of its host.
const GLOSSED: usize = 6;
/// Beyond those, this many topics are, and this many nouns that are spelled alike.
const FAR_TOPICS: usize = 3;
const FAR_ALIKE: usize = 6;

#[derive(Debug, Clone)]
pub struct Mention {
    pub phrase: usize,
    pub row: usize,
    /// The first is with nothing.
    pub pairs: Range<usize>,
}

/// The input of the network's layer for coreference.
#[derive(Debug, Clone, Default)]
pub struct Mentions {
    pub mentions: Vec<Mention>,
    /// `(mention, row of the passage)`.
    pub pairs: Vec<(usize, usize)>,
    pub features: Bags,
}

impl Mentions {
    /// Those among the phrases of `body` that are `wanted`.
    pub fn new(
        text: &Described,
        passage: &Passage,
        body: Range<usize>,
        wanted: impl Fn(usize) -> bool,
        number: &mut impl FnMut(Symbol) -> Option<u16>,
    ) -> Self {
        let mut found = Self::default();
        let mut maker = PairMaker::nameless(text);
        for phrase in body.filter(|&phrase| can_be_mention(text.document, phrase) && wanted(phrase)) {
            let (first_pair, row) = (found.pairs.len(), passage.row_of(phrase).unwrap_or_default());
            for candidate in candidates(text, &passage.rows[..row], phrase) {
                let pair = describe(&mut maker, text, phrase, passage.rows[candidate]);
                found.features.push(COREFERENCE.features(&pair).filter_map(|(_, feature)| number(feature)));
                found.pairs.push((found.mentions.len(), candidate));
            }
            found.mentions.push(Mention { phrase, row, pairs: first_pair..found.pairs.len() });
        }
        found
    }
}

fn can_be_mention(document: &Document, index: usize) -> bool {
    let phrase = &document.phrases[index];
    phrase.is_noun() || phrase.stem().subpos == "連体詞形態指示詞"
}

/// Those of the `rows` before a mention that it may refer to, in order.
fn candidates(text: &Described, rows: &[Filler], mention: usize) -> Vec<usize> {
    let document = text.document;
    let points_back = is_anaphor(document, mention)
        || document.phrases[mention].stem().pos == "指示詞"
        || document.is_pointed_out(mention);
    let window = if points_back { ANAPHOR_WINDOW } else { NOUN_WINDOW };
    // A parenthesis often gives the reading of the words that open its host.
    let sentence = document.phrases[mention].sentence;
    let is_glossed = |index: usize| {
        let host = document.phrases[index].sentence;
        let is_host = text.styles[sentence].is_aside && text.styles[host].order == text.styles[sentence].order;
        is_host && index - document.sentences[host].start < GLOSSED
    };
    let person = document.pronouns[mention];
    let (mut topics, mut alike) = (0, 0);
    let mut is_candidate = |filler: Filler| {
        let index = match filler {
            Filler::Phrase(index) => index,
            Filler::Exophor(Exophor::Person | Exophor::Thing) => return false,
            _ => return true,
        };
        let (phrase, distance) = (&document.phrases[index], mention - index);
        // One speaker's 私 is not the other's.
        let is_other_party = person.is_some()
            && document.pronouns[index].is_some()
            && document.certain_person(mention, filler) != person;
        if !phrase.is_noun() || is_other_party || differ_in_gender(document, mention, index) {
            false
        } else if distance <= NEAR || distance <= window && phrase.ends_bunsetsu || is_glossed(index) {
            true
        } else if alike < FAR_ALIKE && are_spelled_alike(text, mention, index) {
            alike += 1;
            true
        } else {
            topics += usize::from(phrase.is_topic());
            phrase.is_topic() && topics <= FAR_TOPICS
        }
    };
    // From the end, so that the far ones that count are the latest.
    let mut kept: Vec<_> = (0..rows.len()).rev().filter(|&row| is_candidate(rows[row])).collect();
    kept.reverse();
    kept
}

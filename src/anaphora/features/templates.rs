//! Which traits are combined into features.

use super::pairs::{Pair, PairTrait, PairTrait::*};
use super::symbols::{Symbol, Symbols};
use super::traits::{Trait, Trait::*};
use Part::{Both as B, Candidate as C, Predicate as P};

#[derive(Debug, Clone, Copy)]
pub enum Part {
    Predicate(Trait),
    Candidate(Trait),
    Both(PairTrait),
}

/// A feature is a template's number with the values of its parts. Released models depend on those numbers, so new
/// templates go at the end of a list.
pub struct Templates {
    first_number: u32,
    for_phrases: &'static [&'static [Part]],
    /// For exophors and for nothing.
    for_others: &'static [&'static [Part]],
}

/// The features of a pair that the network embeds. It combines them with the traits of each side by itself.
#[rustfmt::skip]
pub const NETWORK: Templates = Templates {
    first_number: 1000,
    for_phrases: &[
        &[B(Path)], &[B(Shape), B(Link)], &[B(Ascent)], &[B(Descent), B(Link)], &[B(Meeting)], &[B(Distance), B(Link)],
        &[B(Between), B(Rank)], &[B(Repetition), B(Speech)], &[B(Link), C(Marker)], &[B(Shape), C(Marker)],
        &[B(Affinity)], &[B(Parallel), C(Marker)], &[B(Party), P(Mood)], &[B(Party), P(Attitude)],
    ],
    for_others: &[
        &[B(Link)], &[B(Link), P(Voice)], &[B(Link), P(Frame)], &[B(Link), P(Style)],
        &[B(Link), P(Mood), P(Embedding)], &[B(Link), P(Attitude)], &[B(Link), P(Narration), P(Quotation)],
    ],
};

/// The features of a mention and an earlier one that the network embeds. Here `P` is the mention.
#[rustfmt::skip]
pub const COREFERENCE: Templates = Templates {
    first_number: 3000,
    for_phrases: &[
        &[B(Spelling), B(Link)], &[B(Spelling), B(Surroundings)], &[B(Spelling), B(Determiner)], &[B(Shape), B(Link), C(Role)],
        &[B(Distance), B(Link)], &[B(Link), C(Marker), B(Rank)], &[B(Affinity), B(Determiner)], &[B(Party), B(Speech)],
        &[P(Category), C(Category)], &[B(Distance), C(Punctuation), P(Punctuation)], &[B(Alignment), B(Spelling)],
        &[B(Scripts), B(Link), B(Alignment)], &[C(Place), P(Place), C(Marker)],
    ],
    for_others: &[&[B(Link), B(Determiner)], &[B(Link), B(Determiner), P(Mentions)]],
};

/// The features of the linear ranker.
#[rustfmt::skip]
pub const LINEAR: Templates = Templates {
    first_number: 2000,
    for_phrases: &[
        // Syntax.
        &[B(Path)], &[B(Path), B(Link), P(Voice)], &[B(Path), P(Frame)], &[B(Path), B(Meeting)], &[B(Path), C(Category)],
        &[B(Shape), B(Link), C(Marker)], &[B(Shape), C(Marker), B(Meeting), P(Voice)], &[B(Shape), C(Marker), P(Juncture)],
        &[B(Shape), C(Marker), B(Between)], &[B(Shape), C(Role), P(Role)], &[B(Ascent), B(Link)],
        &[B(Descent), B(Link), C(Marker)], &[B(Shape), C(Marker), P(HeadLemma)], &[B(Shape), C(Marker), C(HeadLemma)],
        &[B(Link), C(Marker), P(Frame), P(Voice)], &[B(Link), C(Marker), P(Ending)], &[B(Link), C(Marker), P(Grammar), P(Voice)],
        &[B(Link), C(Marker), C(Punctuation), P(Role)], &[B(Link), C(Marker), P(PartOfSpeech), P(Frame)],
        // Distance and salience.
        &[B(Link), B(Distance), C(Marker)], &[B(Link), B(Rank), C(Marker), B(Between)], &[B(Link), C(Marker), C(Role), C(Place)],
        &[B(Link), C(Marker), C(Mentions)], &[B(Link), C(Marker), P(Style)], &[B(Link), C(Role), P(Topic)],
        &[B(Link), C(Marker), C(Place), P(Place)], &[B(Link), B(Repetition), C(Marker)], &[B(Link), B(Speech), C(Marker)],
        &[B(Link), C(Marker), C(HeadFrame)], &[B(Link), C(Marker), P(MainEnding)], &[B(Link), C(Ending), C(Role)],
        // The candidate's word.
        &[C(Lemma)], &[C(Lemma), B(Link)], &[C(Lemma), C(Marker)], &[C(LastCharacter)], &[C(Cluster)], &[C(Stem), C(Category)],
        &[C(PartOfSpeech), B(Link), C(Role)], &[C(Category), B(Link), C(Marker)], &[C(Family), B(Link)], &[C(HeadLemma), C(Marker)],
        // Selectional preferences.
        &[P(Lemma), P(Voice), C(Lemma)], &[P(Lemma), P(Voice), C(Category)], &[P(Lemma), P(Voice), C(Family)],
        &[P(Lemma), P(Voice), B(Link)], &[P(Lemma), P(Voice), B(Link), C(Marker)], &[P(Lemma), B(Link), P(Frame)],
        &[P(Cluster), P(Voice), C(Category)], &[P(Cluster), P(Voice), B(Link)], &[P(Family), P(Voice), C(Family)],
        &[P(Cluster), C(Cluster)], &[P(Ending), C(Category)], &[P(Object), C(Category)], &[P(Voice), P(Frame), C(Category)],
        &[P(PartOfSpeech), P(Grammar), P(Voice), C(Category)], &[B(Affinity), B(Link)], &[B(Parallel), C(Marker), P(Voice)],
        // Who is meant.
        &[B(Party), P(Mood), P(Embedding)], &[B(Party), P(Attitude), C(Category)], &[B(Party), B(Link), B(Speech)],
        &[B(Link), C(Marker), P(Narration), P(Quotation)], &[B(Link), C(Marker), P(Mood)],
    ],
    for_others: &[
        &[B(Link)], &[B(Link), P(Lemma)], &[B(Link), P(Lemma), P(Voice)], &[B(Link), P(Lemma), P(Frame)],
        &[B(Link), P(Lemma), P(Ending)], &[B(Link), P(Lemma), P(Juncture)], &[B(Link), P(Lemma), P(Style)],
        &[B(Link), P(Lemma), P(Object)], &[B(Link), P(Lemma), P(HeadLemma)], &[B(Link), P(Lemma), P(Role)], &[B(Link), P(Stem)],
        &[B(Link), P(Cluster), P(Voice)], &[B(Link), P(Family), P(Voice), P(Frame)], &[B(Link), P(LastCharacter), P(PartOfSpeech)],
        &[B(Link), P(Ending)], &[B(Link), P(Ending), P(Prefix)], &[B(Link), P(Ending), P(Style)], &[B(Link), P(Ending), P(Frame)],
        &[B(Link), P(Ending), P(Punctuation), P(Turn)], &[B(Link), P(Voice), P(Frame), P(Grammar)], &[B(Link), P(Voice), P(Style)],
        &[B(Link), P(PartOfSpeech), P(Frame), P(Role)], &[B(Link), P(PartOfSpeech), P(Juncture), P(Role)],
        &[B(Link), P(Juncture), P(HeadLemma)], &[B(Link), P(Juncture), P(MainEnding)], &[B(Link), P(Juncture), P(HeadFrame)],
        &[B(Link), P(Role), P(HeadJuncture)], &[B(Link), P(MainEnding), P(Role)], &[B(Link), P(PreviousEnding)],
        &[B(Link), P(Object)], &[B(Link), P(Topic), P(Voice)], &[B(Link), P(Topic), P(Style)], &[B(Link), P(Place), P(Style)],
        &[B(Link), P(Quotation), P(Voice)], &[B(Link), P(Prefix), P(Voice), P(Role)], &[B(Link), P(Turn), P(Style)],
        &[B(Link), P(Mood), P(Embedding)], &[B(Link), P(Mood), P(Juncture)], &[B(Link), P(Mood), P(Attitude)], &[B(Link), P(Mood), P(Voice)],
        &[B(Link), P(Mood), P(Narration), P(Quotation)], &[B(Link), P(Mood), P(PartOfSpeech), P(Turn)], &[B(Link), P(Mood), P(Family)],
        &[B(Link), P(Closing), P(Embedding)], &[B(Link), P(LongClosing), P(Embedding)], &[B(Link), P(Sequel)], &[B(Link), P(LongSequel)],
        &[B(Link), P(Attitude), P(Embedding)], &[B(Link), P(MainAttitude), P(Juncture)], &[B(Link), P(PreviousMood), P(Mood)],
        &[B(Link), P(Narration), P(Quotation), P(Turn)], &[B(Link), P(Narration), P(Quotation), P(Attitude)],
    ],
};

impl Templates {
    /// Each template that applies to the pair, with its feature.
    pub fn features<'a>(&self, pair: &'a Pair) -> impl Iterator<Item = (&'static [Part], Symbol)> + use<'a> {
        let (templates, first) = match pair.candidate {
            Some(_) => (self.for_phrases, self.first_number),
            None => (self.for_others, self.first_number + 500),
        };
        (templates.iter().zip(first..)).map(|(&template, number)| {
            (template, template.iter().fold(Symbol(number), |feature, part| feature.then(part.value(pair))))
        })
    }
}

impl Part {
    fn value(self, pair: &Pair) -> Symbol {
        match self {
            P(name) => pair.predicate[name],
            C(name) => pair.candidate.map_or(Symbol::EMPTY, |candidate| candidate[name]),
            B(name) => pair.traits[name as usize],
        }
    }
}

/// A feature in words, such as `position: before; candidate particle: は`. Parts without a value are left out.
pub fn spell_out(template: &[Part], pair: &Pair, symbols: &Symbols) -> String {
    let parts = template.iter().filter(|part| part.value(pair) != Symbol::EMPTY).map(|&part| {
        let value = symbols.name(part.value(pair));
        match part {
            P(name) => format!("predicate {}: {value}", name.label()),
            C(name) => format!("candidate {}: {value}", name.label()),
            B(Link) if pair.candidate.is_none() => value,
            B(name) => format!("{}: {value}", name.label()),
        }
    });
    parts.collect::<Vec<_>>().join("; ")
}

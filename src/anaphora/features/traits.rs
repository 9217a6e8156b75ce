//! The facts about a phrase that features are made of, whether it is a predicate or a candidate.

use std::ops::{Index, IndexMut};

use super::symbols::Symbol;

/// One fact about a phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// Of the head word.
    Lemma,
    /// The lemma of the content word, where a suffix is the head.
    Stem,
    LastCharacter,
    PartOfSpeech,
    /// Person, organisation, place and so on.
    Category,
    /// Transitivity and the like, from the dictionary.
    Grammar,
    /// One of 600 groups of similar words.
    Cluster,
    /// One of 80.
    Family,
    Prefix,
    /// All the function words, and the last form.
    Ending,
    /// How it joins its head: its particles or, without any, its form.
    Juncture,
    /// The juncture of the last conjunct or compound that it is part of.
    Marker,
    Punctuation,
    /// Passive, causative, potential, benefactive and the like.
    Voice,
    /// The particles of its dependents.
    Frame,
    /// The lemma of its dependent with を or, without one, が or に.
    Object,
    /// What kind of phrase it depends on, and how.
    Role,
    HeadLemma,
    HeadJuncture,
    HeadFrame,
    /// The ending of the sentence's main predicate.
    MainEnding,
    /// The ending of the main predicate of the sentence before.
    PreviousEnding,
    /// The category of the latest topic, and whether it is in this sentence.
    Topic,
    /// Which sentence it is in, and where.
    Place,
    /// Whether its lemma was used before, and as a topic.
    Mentions,
    Quotation,
    /// The register of the sentences around it.
    Style,
    /// Whether the tree names speakers, and a new one begins here.
    Turn,
    /// The narrator, the tense and the length of the text around it. This and the following are only for verbal phrases.
    Narration,
    /// Statement, question, request and so on, of the utterance that it is part of, with the final particle.
    Mood,
    /// Whether it ends that utterance or how it joins what does, and whether the utterance has a question word.
    Embedding,
    /// The utterance's last two characters.
    Closing,
    /// Its last four.
    LongClosing,
    /// Its own form and the next two words, in whatever phrase they are.
    Sequel,
    /// The same with four words.
    LongSequel,
    /// Deference, giving and receiving, hearsay and inner feeling.
    Attitude,
    /// The attitude of the utterance's last phrase.
    MainAttitude,
    /// The mood of the sentence before, and whether the same party said it.
    PreviousMood,
}

impl Trait {
    pub const COUNT: usize = Self::PreviousMood as usize + 1;
    /// The traits from this number on are empty for most phrases.
    pub const FIRST_OPTIONAL: usize = Self::Narration as usize;

    /// Its name in explanations.
    pub fn label(self) -> &'static str {
        match self {
            Self::Lemma => "word",
            Self::Stem => "stem",
            Self::LastCharacter => "last character",
            Self::PartOfSpeech => "part of speech",
            Self::Category => "category",
            Self::Grammar => "word class",
            Self::Cluster => "word cluster",
            Self::Family => "word family",
            Self::Prefix => "prefix",
            Self::Ending => "ending",
            Self::Juncture => "joins with",
            Self::Marker => "marked by",
            Self::Punctuation => "punctuation",
            Self::Voice => "voice",
            Self::Frame => "has dependents with",
            Self::Object => "object",
            Self::Role => "role",
            Self::HeadLemma => "depends on",
            Self::HeadJuncture => "under a head with",
            Self::HeadFrame => "beside dependents with",
            Self::MainEnding => "in a sentence ending",
            Self::PreviousEnding => "after a sentence ending",
            Self::Topic => "after a topic",
            Self::Place => "sentence",
            Self::Mentions => "mention",
            Self::Quotation => "quotation",
            Self::Style => "register",
            Self::Turn => "turn",
            Self::Narration => "narration",
            Self::Mood => "mood",
            Self::Embedding => "place in the utterance",
            Self::Closing | Self::LongClosing => "utterance ends with",
            Self::Sequel | Self::LongSequel => "followed by",
            Self::Attitude => "attitude",
            Self::MainAttitude => "attitude of the main clause",
            Self::PreviousMood => "after a mood",
        }
    }
}

/// The value of every trait.
#[derive(Debug, Clone, Copy)]
pub struct Traits(pub [Symbol; Trait::COUNT]);

impl Default for Traits {
    fn default() -> Self {
        Self([Symbol::EMPTY; Trait::COUNT])
    }
}

impl Index<Trait> for Traits {
    type Output = Symbol;

    fn index(&self, name: Trait) -> &Symbol {
        &self.0[name as usize]
    }
}

impl IndexMut<Trait> for Traits {
    fn index_mut(&mut self, name: Trait) -> &mut Symbol {
        &mut self.0[name as usize]
    }
}

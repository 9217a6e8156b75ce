//! The features of an omitted argument's answers, and their weights in a log-linear model.

use super::words::{Slot, Use};
use crate::syntax::Case;

/// A feature. The first four belong to the answer "no object of the scene", and the others to a referent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    /// The argument is in this slot.
    NoneIn(Slot),
    /// It has this case.
    NoneFor(Case),
    /// How sure the text model is that it is a person, as a negative logarithm of its doubt.
    Person,
    /// The text model's probability for nouns that fit no object.
    Ungrounded,
    /// The logarithm of the text model's probability for the antecedents that mean it.
    Antecedent,
    /// That probability itself.
    SureAntecedent,
    /// An object with this use fills this kind of slot.
    Suits(Fills, Use),
    /// It encloses a spoken argument of the same predicate, and so may be where that is.
    Encloses,
    /// Nobody has spoken of it, and the antecedent fits no object or is an unspecified thing.
    Unnamed,
    /// Nobody has spoken of it: the logarithm of the number of objects, which it must compete with.
    Crowd,
    /// It was mentioned lately.
    Mentioned,
    /// The nearer that utterance, the higher.
    TurnsSince,
    /// The fewer seconds ago, the higher.
    TimeSince,
    /// That mention had を, は or も, and the case is not ニ.
    WasObject,
    /// That mention had に, へ, から or の, and the case is not ニ.
    WasPlace,
    /// It is in the middle of a camera's view.
    Faced,
}

/// Slots that suit the same objects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fills {
    /// ガ or ヲ.
    Theme,
    /// Where something is.
    Location,
    /// Where something is thrown away.
    Disposal,
    /// Any other ニ.
    Destination,
}

impl Cue {
    /// Whether it stands in for the network's salience, in a scene where nobody points or handles.
    pub(super) fn is_salience(self) -> bool {
        matches!(self, Self::Crowd | Self::Mentioned | Self::TurnsSince | Self::TimeSince | Self::Faced)
    }

    /// Fitted to the train split of J-CRe3 by scripts/fit-omissions.rs, which prints these weights.
    pub(super) fn weight(self) -> f64 {
        use {Case::*, Cue::*, Use::*};
        match self {
            NoneIn(Slot::Handled) => 0.41,
            NoneIn(Slot::Handed) => -0.58,
            NoneIn(Slot::Described) => -0.66,
            NoneIn(Slot::Destination) => -0.07,
            NoneIn(Slot::Location) => 0.89,
            NoneIn(Slot::Disposal) => -0.82,
            NoneIn(Slot::NoThing) => 1.09,
            NoneIn(Slot::OfOtherVerb) => 2.08,
            NoneIn(Slot::OfAdjective) => 1.65,
            NoneIn(Slot::OfNoun) => 0.86,
            NoneFor(Ga) => 1.75,
            NoneFor(Wo) => 1.14,
            NoneFor(Ni) => 1.19,
            Person => 0.87,
            Ungrounded => 1.54,
            Antecedent => 0.55,
            SureAntecedent => 0.81,
            Suits(Fills::Theme, Storage) => -1.83,
            Suits(Fills::Theme, Surface) => -1.38,
            Suits(Fills::Theme, Vessel) => -1.12,
            Suits(Fills::Theme, Bin) => -1.20,
            Suits(Fills::Theme, Thing) => -0.74,
            Suits(Fills::Location, Storage) => 1.98,
            Suits(Fills::Location, Surface) => -1.08,
            Suits(Fills::Location, Vessel) => -1.39,
            Suits(Fills::Location, Bin) => -0.38,
            Suits(Fills::Location, Thing) => -2.07,
            Suits(Fills::Disposal, Storage) => -1.06,
            Suits(Fills::Disposal, Surface) => -0.58,
            Suits(Fills::Disposal, Vessel) => -0.33,
            Suits(Fills::Disposal, Bin) => 3.17,
            Suits(Fills::Disposal, Thing) => -1.86,
            Suits(Fills::Destination, Storage) => -0.83,
            Suits(Fills::Destination, Surface) => 0.71,
            Suits(Fills::Destination, Vessel) => -0.31,
            Suits(Fills::Destination, Bin) => 0.16,
            Suits(Fills::Destination, Thing) => -2.28,
            Encloses => 2.28,
            Unnamed => 1.11,
            Crowd => -0.89,
            Mentioned => -1.99,
            TurnsSince => 1.62,
            TimeSince => 1.42,
            WasObject => 0.52,
            WasPlace => -0.56,
            Faced => 0.77,
            NoneFor(Ga2) => 0.0,
        }
    }
}

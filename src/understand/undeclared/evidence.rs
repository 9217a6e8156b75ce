//! The cues of each answer to an omitted argument.

use std::collections::BTreeMap;

use super::cues::{Cue, Fills};
use super::referents::{Members, Referents};
use super::transcript::Transcript;
use super::words::Slot;
use crate::syntax::Case;

/// An antecedent with a smaller probability than this adds next to nothing.
pub const FAINT: f64 = 0.02;
/// A mention's freshness falls to 1/e in this many milliseconds.
const FRESHNESS_MS: f64 = 30_000.0;

/// Cues and their values.
pub type Cues = Vec<(Cue, f64)>;

/// An omitted argument, with everything that could fill it.
#[derive(Debug, Clone)]
pub struct Omission {
    /// Its case.
    pub case: Case,
    /// Ids and their cues. The first answer, with no ids, is that it is no object of the scene.
    pub answers: Vec<(Vec<String>, Cues)>,
}

/// What the text model says of an omitted argument, in terms of the scene. Each value is a probability.
#[derive(Default)]
pub struct TextEvidence {
    pub referents: BTreeMap<Members, f64>,
    /// Of antecedents that fit no object.
    pub ungrounded: f64,
    pub person: f64,
    pub unspecified_thing: f64,
}

/// One case of one predicate.
pub struct Gap<'a> {
    pub case: Case,
    pub slot: Slot,
    pub text: TextEvidence,
    /// The objects that the predicate's spoken arguments surely mean. They cannot fill this case too.
    pub spoken: &'a [usize],
}

impl Gap<'_> {
    /// `further` are sets to consider besides those that were mentioned.
    pub fn answers<'a>(
        &self,
        referents: &Referents,
        transcript: &Transcript,
        further: impl Iterator<Item = &'a Members>,
    ) -> Vec<(Vec<String>, Cues)> {
        let mut all: Vec<Members> = (0..referents.objects.len()).map(|object| vec![object]).collect();
        all.extend(referents.mentions().map(|(members, _)| members.clone()));
        all.extend(self.text.referents.keys().cloned().chain(further.cloned()));
        all.retain(|members| !members.is_empty() && !members.iter().all(|object| self.spoken.contains(object)));
        all.sort();
        all.dedup();

        let mut answers = vec![(Vec::new(), self.cues_of_none())];
        for members in all {
            answers.push((referents.ids_of(&members), self.cues_of(&members, referents, transcript)));
        }
        answers
    }

    fn cues_of_none(&self) -> Cues {
        vec![
            (Cue::NoneIn(self.slot), 1.0),
            (Cue::NoneFor(self.case), 1.0),
            (Cue::Person, -(1.01 - self.text.person.min(1.0)).ln()),
            (Cue::Ungrounded, self.text.ungrounded),
        ]
    }

    fn cues_of(&self, members: &Members, referents: &Referents, transcript: &Transcript) -> Cues {
        let fills = match self.slot {
            Slot::Location => Fills::Location,
            Slot::Disposal => Fills::Disposal,
            _ if self.case == Case::Ni => Fills::Destination,
            _ => Fills::Theme,
        };
        let antecedent = self.text.referents.get(members).copied().unwrap_or(0.0);
        let mut cues = vec![
            (Cue::Antecedent, (antecedent / FAINT).ln_1p()),
            (Cue::SureAntecedent, antecedent),
            (Cue::Suits(fills, referents.use_of(members)), 1.0),
            (Cue::Faced, referents.attention_to(members)),
        ];
        let encloses = |&inner: &usize| members.iter().any(|&outer| referents.encloses(outer, inner));
        if fills == Fills::Location && self.spoken.iter().any(encloses) {
            cues.push((Cue::Encloses, 1.0));
        }

        let Some((_, mention)) = referents.mentions().find(|(mentioned, _)| mentioned == members) else {
            cues.push((Cue::Unnamed, self.text.ungrounded + self.text.unspecified_thing));
            let crowd = (referents.objects.len() as f64).ln();
            cues.push((Cue::Crowd, crowd * (1.0 - antecedent.min(1.0).sqrt())));
            return cues;
        };
        cues.push((Cue::Mentioned, 1.0));
        cues.push((Cue::TurnsSince, 1.0 / (1 + transcript.turns_since(mention).max(1)) as f64));
        cues.push((Cue::TimeSince, (-mention.age / FRESHNESS_MS).exp()));
        if let Some(end) = transcript.end_of(mention).filter(|_| fills == Fills::Theme) {
            cues.push((Cue::WasObject, transcript.has_at(end, "をはも").into()));
            cues.push((Cue::WasPlace, transcript.has_at(end, "にへかの").into()));
        }
        cues
    }
}

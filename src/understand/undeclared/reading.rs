//! The predicates of an utterance, with what the text model says of their arguments in terms of the scene.

use std::collections::BTreeMap;

use super::evidence::{FAINT, Gap, Omission, TextEvidence};
use super::models::{FoundArgument, FoundPredicate, RUNNERS_UP, TextModels};
use super::referents::{Members, Referents};
use super::transcript::Transcript;
use super::words::{is_abstract, slot_of};
use crate::scene::{Candidate, Context};
use crate::syntax::{Case, Span};
use crate::understand::resolver::Resolved;
use crate::understand::speech::Speech;
use crate::{Error, Result};

/// Each verb weighs every object for each of its omitted arguments.
pub const MAX_VERBS_TIMES_OBJECTS: usize = 200_000;
/// A spoken argument that means an object with this probability rules it out for the other cases.
const SURE: f64 = 0.7;

/// A predicate of the utterance. Its spans count from the utterance's start.
pub struct Verb {
    pub predicate: Span,
    /// It modifies a noun, or is a noun with nothing after it.
    pub is_part_of_name: bool,
    pub spoken: Vec<(Case, Span, Resolved)>,
    /// With whether the text model says that the predicate has that argument.
    pub omitted: Vec<(Omission, bool)>,
    /// The omitted cases that are never an object, such as the ガ of 分かりました.
    pub not_objects: Vec<Case>,
}

pub struct Reading {
    pub verbs: Vec<Verb>,
    /// The network's posterior for a pronoun, if anyone has pointed at or handled anything.
    pub salience: Option<Vec<Candidate>>,
}

/// Reads the predicates that `is_wanted` accepts.
pub fn read(speech: &Speech, models: &dyn TextModels, is_wanted: &dyn Fn(&Span) -> bool) -> Result<Reading> {
    let context = speech.resolver.context(speech.options.now)?;
    let speaker = speech.options.speaker.as_deref().or(context.speaker.as_deref());
    let transcript = Transcript::new(speech.text, &context, speaker, models)?;
    let mut predicates = models.predicates(&transcript.tree, RUNNERS_UP)?;
    predicates.retain(|found| {
        let is_in_utterance = transcript.in_utterance(&found.predicate).is_some_and(|span| is_wanted(&span));
        is_in_utterance && heads_clause(found, &transcript)
    });
    let pairs = predicates.len().saturating_mul(context.objects.len());
    Error::check_limit("pairs of a verb and an object", pairs, MAX_VERBS_TIMES_OBJECTS)?;

    let mut reader = Reader::new(speech, &context, &transcript)?;
    let verbs = predicates.iter().map(|found| reader.verb(found)).collect::<Result<_>>()?;
    Ok(Reading { verbs, salience: reader.salience })
}

/// Not a noun that names an event, a reply such as はい, or an adjective before its noun.
fn heads_clause(found: &FoundPredicate, transcript: &Transcript) -> bool {
    let words = transcript.words_from_verb(&found.predicate);
    let Some(head) = words.first() else { return false };
    match head.pos.as_str() {
        _ if found.kind != "verbal" => false,
        "形容詞" => !modifies_noun(found),
        "動詞" | "名詞" => true,
        _ => slot_of(words, Case::Ga).is_some(),
    }
}

fn modifies_noun(found: &FoundPredicate) -> bool {
    let spoken = found.arguments.iter().filter(|argument| !argument.omitted);
    spoken.filter_map(|argument| argument.antecedent.as_ref()).any(|noun| noun.start >= found.predicate.end)
}

struct Reader<'a> {
    speech: &'a Speech<'a>,
    transcript: &'a Transcript,
    referents: Referents<'a>,
    salience: Option<Vec<Candidate>>,
    /// The nouns that have been resolved, by their ends.
    nouns: BTreeMap<usize, Resolved>,
}

impl<'a> Reader<'a> {
    fn new(speech: &'a Speech, context: &'a Context, transcript: &'a Transcript) -> Result<Self> {
        let salience = context.has_hands.then(|| speech.candidates("それ", None)).transpose()?;
        let referents = Referents::new(context, transcript);
        Ok(Self { speech, transcript, referents, salience, nouns: BTreeMap::new() })
    }

    fn verb(&mut self, found: &FoundPredicate) -> Result<Verb> {
        let predicate = self.transcript.in_utterance(&found.predicate).unwrap_or_else(|| found.predicate.clone());
        let words = self.transcript.words_from_verb(&found.predicate);
        let is_bare_noun = words
            .iter()
            .all(|word| word.form.is_empty() && ["名詞", "接尾辞", "助詞", "特殊"].contains(&word.pos.as_str()));
        let is_part_of_name = is_bare_noun || modifies_noun(found);
        let mut verb =
            Verb { predicate, is_part_of_name, spoken: Vec::new(), omitted: Vec::new(), not_objects: Vec::new() };
        let mut taken = Members::new();
        for argument in found.arguments.iter().filter(|argument| !argument.omitted && argument.case != Case::Ga2) {
            let Some(noun) = &argument.antecedent else { continue };
            let Some(span) = self.transcript.in_utterance(&self.transcript.noun_phrase(noun)) else { continue };
            let resolved = self.resolve(noun)?;
            for sure in resolved.candidates.iter().filter(|candidate| candidate.probability >= SURE) {
                taken.extend(self.referents.members_of(&sure.ids));
            }
            verb.spoken.push((argument.case, span, resolved));
        }

        let salient: Vec<Members> =
            self.salience.iter().flatten().map(|one| self.referents.members_of(&one.ids)).collect();
        for case in [Case::Ga, Case::Wo, Case::Ni] {
            if verb.spoken.iter().any(|(spoken, ..)| *spoken == case) {
                continue;
            }
            let argument = found.arguments.iter().find(|argument| argument.case == case);
            match slot_of(words, case) {
                Some(slot) if argument.is_some() || slot.expects_object() => {
                    let gap = Gap { case, slot, text: self.text_evidence(argument)?, spoken: &taken };
                    let answers = gap.answers(&self.referents, self.transcript, salient.iter());
                    verb.omitted.push((Omission { case, answers }, argument.is_some()));
                }
                _ => verb.not_objects.extend(argument.map(|_| case)),
            }
        }
        Ok(verb)
    }

    fn text_evidence(&mut self, argument: Option<&FoundArgument>) -> Result<TextEvidence> {
        let mut evidence = TextEvidence::default();
        for answer in argument.map(FoundArgument::answers).unwrap_or_default() {
            match (&answer.antecedent, answer.exophor.as_deref()) {
                (Some(_), _) if answer.probability < FAINT => {}
                (Some(noun), _) => {
                    for (members, probability) in self.ground(noun)? {
                        let total = match members[..] {
                            [] => &mut evidence.ungrounded,
                            _ => evidence.referents.entry(members).or_default(),
                        };
                        *total += answer.probability * probability;
                    }
                }
                (None, Some("thing")) => evidence.unspecified_thing += answer.probability,
                (None, Some(_)) => evidence.person += answer.probability,
                (None, None) => {}
            }
        }
        Ok(evidence)
    }

    /// What a noun means: what a mention there is known to have meant, or else what the network makes of it.
    fn ground(&mut self, noun: &Span) -> Result<Vec<(Members, f64)>> {
        let ends_in_noun = |end: usize| noun.start < end && end <= noun.end;
        let mut mentions = self.referents.mentions();
        if let Some((members, _)) = mentions.find(|(_, one)| self.transcript.end_of(one).is_some_and(ends_in_noun)) {
            return Ok(vec![(members.clone(), 1.0)]);
        }
        drop(mentions);
        let candidates = self.resolve(noun)?.candidates;
        Ok(candidates.iter().map(|one| (self.referents.members_of(&one.ids), one.probability)).collect())
    }

    fn resolve(&mut self, noun: &Span) -> Result<Resolved> {
        if let Some(known) = self.nouns.get(&noun.end) {
            return Ok(known.clone());
        }
        if self.transcript.words_from_head(noun).first().is_some_and(is_abstract) {
            let nothing = Candidate { ids: Vec::new(), probability: 1.0 };
            return Ok(Resolved { candidates: vec![nothing], ..Resolved::default() });
        }
        let phrase = self.transcript.noun_phrase(noun);
        let said_at =
            self.transcript.in_utterance(&phrase).and_then(|span| self.speech.time(&self.speech.bytes(&span)));
        let resolved = self.speech.resolver.resolve(&phrase.text, &self.speech.query(said_at))?;
        self.nouns.insert(noun.end, resolved.clone());
        Ok(resolved)
    }
}

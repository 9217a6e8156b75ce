//! Turns what a model decided into the public result.

use super::answers::{Analysis, Wanted};
use super::chains::{Chains, ScoredMention};
use super::document::{Document, Filler, Reach};
use super::{AnaphoraOptions, Argument, Exophor, Link, Pattern, Predicate, PredicateKind, RunnerUp, SubjectInSentence};
use crate::syntax::{Case, Span};
use crate::{Error, Result};

const DEFAULT_RUNNERS_UP: usize = 3;
/// A less likely answer is not worth listing.
const MIN_RUNNER_UP: f32 = 0.005;
const MAX_PATTERNS: usize = 6;
/// Each argument repeats the words of its antecedent, so one huge word could fill the memory.
const MAX_ANTECEDENT_BYTES: usize = 64 << 20;

/// What a model decided about one predicate.
#[derive(Debug, Clone)]
pub struct ArgumentStructure {
    pub predicate: usize,
    /// In the order of [`Case::ALL`].
    pub choices: Vec<Choice>,
    pub subject_in_sentence: Option<BestSubject>,
}

/// The best subject within the sentence, given that the subject is omitted.
#[derive(Debug, Clone, Copy)]
pub struct BestSubject {
    pub phrase: usize,
    pub probability: f32,
    /// Whether the probability passes the model's threshold.
    pub is_accepted: bool,
}

/// The filler of one case.
#[derive(Debug, Clone)]
pub struct Choice {
    pub case: Case,
    pub filler: Filler,
    pub probability: f32,
    /// Best first.
    pub others: Vec<(Filler, f32)>,
    /// Every pattern that voted, if an explanation was asked for.
    pub patterns: Option<Vec<Pattern>>,
}

/// What a model decided about a run of sentences.
#[derive(Debug, Default)]
pub struct Findings {
    /// The phrase after its last.
    pub end: usize,
    pub structures: Vec<ArgumentStructure>,
    pub mentions: Vec<ScoredMention>,
}

impl Findings {
    pub fn append(&mut self, next: Self) {
        self.end = next.end;
        self.structures.extend(next.structures);
        self.mentions.extend(next.mentions);
    }
}

/// Takes a document's findings in order, and remembers what its pronouns stand for.
pub struct Reporter<'a> {
    document: &'a Document<'a>,
    options: &'a AnaphoraOptions,
    wanted: Wanted,
    chains: Chains,
    /// Of the predicates and of the links so far.
    sizes: [Size; 2],
}

impl<'a> Reporter<'a> {
    pub fn new(document: &'a Document<'a>, options: &'a AnaphoraOptions, wanted: Wanted) -> Self {
        Self { document, options, wanted, chains: Chains::default(), sizes: Default::default() }
    }

    pub fn report(&mut self, Findings { structures, mentions, .. }: Findings) -> Result<Analysis> {
        let Self { document, options, wanted, chains, sizes: [of_predicates, of_links] } = self;
        let mut analysis = Analysis::default();
        for scored in &mentions {
            chains.add(document, scored);
            if let Some(link) = link(document, scored.mention, chains).filter(|_| *wanted != Wanted::Arguments) {
                of_links.add(link.antecedent.iter())?;
                analysis.links.push(link);
            }
        }
        for predicate in structures.into_iter().filter_map(|one| predicate(document, one, chains, options)) {
            for argument in &predicate.arguments {
                let others = argument.runners_up.iter().flat_map(|other| &other.antecedent);
                of_predicates.add(argument.antecedent.iter().chain(&argument.referent).chain(others))?;
            }
            of_predicates.add(predicate.subject_in_sentence.iter().map(|subject| &subject.antecedent))?;
            analysis.predicates.push(predicate);
        }
        Ok(analysis)
    }
}

/// Counts the bytes of the spans in a result.
#[derive(Default)]
struct Size(usize);

impl Size {
    fn add<'a>(&mut self, spans: impl Iterator<Item = &'a Span>) -> Result<()> {
        self.0 += spans.map(|span| span.text.len()).sum::<usize>();
        Error::check_limit("bytes in the antecedents of a result", self.0, MAX_ANTECEDENT_BYTES)
    }
}

fn link(document: &Document, mention: usize, chains: &Chains) -> Option<Link> {
    let &(filler, probability) = chains.links.get(&mention)?;
    Some(Link {
        mention: document.span(mention),
        antecedent: filler.phrase().map(|phrase| document.span(phrase)),
        exophor: filler.exophor(),
        probability: rounded(probability),
    })
}

/// `None` if there is nothing to say.
fn predicate(
    document: &Document,
    structure: ArgumentStructure,
    chains: &Chains,
    options: &AnaphoraOptions,
) -> Option<Predicate> {
    let index = structure.predicate;
    let subject = structure.subject_in_sentence.filter(|_| options.subject_in_sentence == Some(true));
    if structure.choices.is_empty() && subject.is_none() {
        return None;
    }
    Some(Predicate {
        predicate: document.predicate_span(index),
        kind: if document.is_verbal(index) { PredicateKind::Verbal } else { PredicateKind::Nominal },
        arguments: structure
            .choices
            .into_iter()
            .map(|choice| argument(document, index, choice, chains, options))
            .collect(),
        subject_in_sentence: subject.map(|BestSubject { phrase, probability, is_accepted }| SubjectInSentence {
            antecedent: document.span(phrase),
            probability: rounded(probability),
            accepted: is_accepted,
        }),
    })
}

fn argument(
    document: &Document,
    predicate: usize,
    choice: Choice,
    chains: &Chains,
    options: &AnaphoraOptions,
) -> Argument {
    let span = |filler: Filler| filler.phrase().map(|phrase| document.span(phrase));
    let runners_up = (choice.others.into_iter().filter(|&(_, probability)| probability >= MIN_RUNNER_UP))
        .take(options.runners_up.unwrap_or(DEFAULT_RUNNERS_UP))
        .map(|(filler, p)| RunnerUp { antecedent: span(filler), exophor: filler.exophor(), probability: rounded(p) });
    let referent = choice.filler.phrase().and_then(|phrase| chains.referent(document, phrase));
    // The parties of a quotation are not those of the sentence that holds it.
    let speaker = match choice.filler.exophor().filter(|_| document.phrases[predicate].quotation.is_none()) {
        Some(Exophor::Writer) => document.speaker(predicate),
        Some(Exophor::Reader) => document.addressee(predicate),
        _ => None,
    };
    Argument {
        case: choice.case,
        omitted: document.reach(predicate, choice.filler) != Reach::Direct,
        antecedent: span(choice.filler),
        exophor: choice.filler.exophor(),
        person: document.person(predicate, choice.filler) as u8,
        referent: referent.map(|phrase| document.span(phrase)),
        speaker: speaker.map(str::to_owned),
        probability: rounded(choice.probability),
        runners_up: runners_up.collect(),
        patterns: choice.patterns.map(strongest),
    }
}

fn strongest(mut patterns: Vec<Pattern>) -> Vec<Pattern> {
    patterns.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
    patterns.truncate(MAX_PATTERNS);
    for pattern in &mut patterns {
        pattern.weight = (pattern.weight * 1e3).round() / 1e3;
    }
    patterns
}

/// Down to four places, so that the probabilities of one argument never add up to more than 1.
fn rounded(probability: f32) -> f64 {
    (f64::from(probability) * 1e4).floor().min(1e4) / 1e4
}

//! A tree as the models see it: one row of base phrases, numbered across sentences.

use std::borrow::Cow;
use std::ops::Range;

use super::Exophor;
use super::children::Children;
use super::person::Person;
use super::phrase::{BasePhrase, MAX_PATH_STEPS, ancestors};
use super::quotations::{self, Quotation};
use crate::syntax::{Relation, Span, Tree, Word};

/// What can fill a case of a predicate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Filler {
    /// The base phrase with this number.
    Phrase(usize),
    /// A referent outside the text.
    Exophor(Exophor),
    /// The predicate has no such argument.
    Nothing,
}

/// Where a filler stands, seen from its predicate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// One depends on the other.
    Direct,
    /// Elsewhere in the sentence.
    Sentence,
    /// In another sentence.
    Earlier,
    /// An exophor, or nothing.
    Outside,
}

/// The way through the tree from one phrase up to a common head and down to another.
#[derive(Debug, Default)]
pub struct Path {
    /// From the first phrase upwards, without `top`.
    pub up: Vec<usize>,
    /// `None` if the two are not connected; `up` and `down` then end at their roots.
    pub top: Option<usize>,
    /// From the second phrase upwards, without `top`.
    pub down: Vec<usize>,
}

pub struct Document<'a> {
    pub tree: &'a Tree,
    pub phrases: Vec<BasePhrase<'a>>,
    /// The phrases of each sentence.
    pub sentences: Vec<Range<usize>>,
    pub quotations: Vec<Quotation>,
    /// For each phrase that is a pronoun of the first or second person, which.
    pub pronouns: Vec<Option<Person>>,
    children: Children,
    depths: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut phrases = Vec::with_capacity(tree.sentences.iter().map(|sentence| sentence.phrases.len()).sum());
        let mut sentences = Vec::new();
        let mut quoted = Vec::new();
        let mut openings = Vec::new();
        for (number, sentence) in tree.sentences.iter().enumerate() {
            let first = phrases.len();
            phrases.extend((0..sentence.phrases.len()).map(|index| BasePhrase::new(sentence, number, index, first)));
            sentences.push(first..phrases.len());
            let is_head_final = sentence.phrases.iter().zip(0..).all(|(one, at)| one.head.is_none_or(|head| head > at));
            for quotation in quotations::find(&phrases, first..phrases.len(), &mut openings) {
                if is_head_final && quotation.0 >= first {
                    quotations::separate_sentences(&mut phrases, quotation);
                }
                quoted.push(quotation);
            }
        }
        let children = Children::new(&phrases);
        let depths = depths_of(&phrases, &children);
        let quotations = quotations::mark(&mut phrases, &children, &quoted);
        let pronouns = phrases.iter().map(Person::of_pronoun).collect();
        Self { tree, phrases, sentences, quotations, pronouns, children, depths }
    }

    pub fn children(&self, phrase: usize) -> &[usize] {
        &self.children[phrase]
    }

    /// The head, the head's head and so on.
    pub fn ancestors(&self, phrase: usize) -> impl Iterator<Item = usize> {
        ancestors(&self.phrases, phrase)
    }

    /// Whether the phrase heads a clause: it inflects, ends a sentence or a quotation, is coordinated with such a one,
    /// or is the verb of お帰りになる.
    pub fn is_verbal(&self, index: usize) -> bool {
        let phrase = &self.phrases[index];
        let is_coordinated_with_copula = || {
            let head = phrase.head.map(|head| &self.phrases[head]);
            phrase.relation == Relation::P
                && phrase.ends_bunsetsu
                && phrase.particle.is_empty()
                && head.is_some_and(|head| head.inflects || head.head.is_none())
        };
        phrase.inflects
            || phrase.head.is_none()
            || phrase.ends_utterance()
            || is_coordinated_with_copula()
            || self.is_honorific_verb(index)
    }

    /// Whether it is the お帰り of お帰りになる, which parsers take for a noun that depends on the verb.
    pub fn is_honorific_verb(&self, index: usize) -> bool {
        let phrase = &self.phrases[index];
        let head = phrase.head.filter(|&head| head == index + 1).map(|head| self.phrases[head].stem().lemma.as_str());
        phrase.has_polite_prefix()
            && matches!(
                (phrase.particle, head),
                ("に", Some("なる")) | ("", Some("願う" | "くださる" | "下さる" | "いただく" | "頂く"))
            )
    }

    /// The phrases of the bunsetsu that holds this one.
    pub fn bunsetsu_around(&self, index: usize) -> Range<usize> {
        let continues = |at: &usize| !self.phrases[*at].ends_bunsetsu;
        let before = (0..index).rev().take(MAX_PATH_STEPS).take_while(continues).count();
        let after = (index..self.phrases.len()).take(MAX_PATH_STEPS).take_while(continues).count();
        index - before..index + after + 1
    }

    /// Whether a demonstrative such as その modifies the phrase.
    pub fn is_pointed_out(&self, index: usize) -> bool {
        self.children(index).iter().any(|&child| self.phrases[child].stem().subpos == "連体詞形態指示詞")
    }

    pub fn reach(&self, predicate: usize, filler: Filler) -> Reach {
        let Filler::Phrase(index) = filler else { return Reach::Outside };
        let (from, to) = (&self.phrases[predicate], &self.phrases[index]);
        if from.head == Some(index) || to.head == Some(predicate) {
            Reach::Direct
        } else if from.sentence == to.sentence {
            Reach::Sentence
        } else {
            Reach::Earlier
        }
    }

    /// Fills `path`, whose buffers are reused. Phrases in the middle of a bunsetsu are left out.
    pub fn find_path(&self, from: usize, to: usize, path: &mut Path) {
        path.up.clear();
        path.down.clear();
        path.top = None;
        let (mut left, mut right) = (Some(from), Some(to));
        for _ in 0..MAX_PATH_STEPS {
            if left == right {
                path.top = left;
                return;
            }
            let depth = |at: Option<usize>| at.map(|at| self.depths[at]);
            let (at, steps) =
                if depth(left) >= depth(right) { (&mut left, &mut path.up) } else { (&mut right, &mut path.down) };
            let Some(index) = *at else { return };
            if steps.is_empty() || self.phrases[index].ends_bunsetsu {
                steps.push(index);
            }
            *at = self.phrases[index].head;
        }
    }

    /// The compound that the phrase's head word ends.
    pub fn span(&self, index: usize) -> Span {
        self.span_of(self.compound(index, self.phrases[index].head_word()))
    }

    /// The same, but up to the word whose cases the phrase has, so that 教えてもらう is not taken for 教える.
    pub fn predicate_span(&self, index: usize) -> Span {
        self.span_of(self.compound(index, self.phrases[index].last_predicate_word()))
    }

    fn span_of(&self, words: &[Word]) -> Span {
        Span { text: self.tree.spelling(words).into_owned(), start: words[0].start, end: words[words.len() - 1].end }
    }

    /// The text of [`Self::span`].
    pub fn name(&self, index: usize) -> Cow<'a, str> {
        self.tree.spelling(self.compound(index, self.phrases[index].head_word()))
    }

    fn compound(&self, index: usize, last: &Word) -> &'a [Word] {
        let first = self.phrases[self.compound_start(index)].first_word();
        self.tree.sentences[self.phrases[index].sentence].words_within(first.start..last.end)
    }

    fn compound_start(&self, index: usize) -> usize {
        let continues = |before: &usize| {
            let phrase = &self.phrases[*before];
            !phrase.ends_bunsetsu && phrase.head.is_some_and(|head| head <= index) && !phrase.has_bracket()
        };
        (0..index).rev().take(MAX_PATH_STEPS).take_while(continues).last().unwrap_or(index)
    }

    pub fn speaker(&self, phrase: usize) -> Option<&'a str> {
        self.tree.sentences[self.phrases[phrase].sentence].speaker.as_deref()
    }

    /// Whether one party says both phrases: they have one speaker, and are in the same quotation or in none.
    pub fn has_same_voice(&self, one: usize, other: usize) -> bool {
        self.speaker(one) == self.speaker(other) && self.phrases[one].quotation == self.phrases[other].quotation
    }

    /// The other party: whoever else spoke last before the phrase or, failing that, speaks next.
    pub fn addressee(&self, phrase: usize) -> Option<&'a str> {
        const MAX_SENTENCES: usize = 100;
        let speaker = self.speaker(phrase)?;
        let (before, after) = self.tree.sentences.split_at(self.phrases[phrase].sentence);
        let nearby = before.iter().rev().take(MAX_SENTENCES).chain(after.iter().take(MAX_SENTENCES));
        nearby.filter_map(|sentence| sentence.speaker.as_deref()).find(|&other| other != speaker)
    }

    /// The person of `filler`, for whoever says the phrase `said`.
    pub fn person(&self, said: usize, filler: Filler) -> Person {
        let as_said = || filler.phrase().and_then(|phrase| self.pronouns[phrase]);
        self.certain_person(said, filler).or_else(as_said).unwrap_or(Person::Other)
    }

    /// `None` for a personal pronoun seen from inside another quotation, since the text may not tell who says each.
    pub fn certain_person(&self, said: usize, filler: Filler) -> Option<Person> {
        let phrase = match filler {
            Filler::Phrase(phrase) => phrase,
            Filler::Exophor(Exophor::Writer) => return Some(Person::Speaker),
            Filler::Exophor(Exophor::Reader) => return Some(Person::Hearer),
            _ => return Some(Person::Other),
        };
        let quotation = self.phrases[said].quotation;
        if quotation.is_some_and(|quotation| self.quotations[quotation].speaker == Some(phrase)) {
            return Some(Person::Speaker);
        }
        let Some(person) = self.pronouns[phrase] else { return Some(Person::Other) };
        if quotation != self.phrases[phrase].quotation {
            return quotation.is_none().then_some(Person::Other);
        }
        Some(match (person, self.speaker(phrase)) {
            (_, speaker) if speaker == self.speaker(said) => person,
            (Person::Speaker, speaker) if speaker.is_none() || speaker == self.addressee(said) => Person::Hearer,
            (Person::Hearer, _) => Person::Speaker,
            _ => Person::Other,
        })
    }
}

/// For each phrase, those that depend on it.
/// For each phrase, the steps up to its root.
fn depths_of(phrases: &[BasePhrase], children: &Children) -> Vec<usize> {
    let mut depths = vec![0; phrases.len()];
    let mut open: Vec<_> = (0..phrases.len()).filter(|&index| phrases[index].head.is_none()).collect();
    while let Some(head) = open.pop() {
        for &child in &children[head] {
            depths[child] = depths[head] + 1;
            open.push(child);
        }
    }
    depths
}

impl Filler {
    pub fn phrase(self) -> Option<usize> {
        if let Self::Phrase(index) = self { Some(index) } else { None }
    }

    pub fn exophor(self) -> Option<Exophor> {
        if let Self::Exophor(exophor) = self { Some(exophor) } else { None }
    }

    /// The same referent, as the other party of a dialogue would call it.
    pub fn seen_by_other_party(self) -> Self {
        match self {
            Self::Exophor(Exophor::Writer) => Self::Exophor(Exophor::Reader),
            Self::Exophor(Exophor::Reader) => Self::Exophor(Exophor::Writer),
            other => other,
        }
    }
}

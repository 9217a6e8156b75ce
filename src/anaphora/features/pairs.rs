//! What is known about a predicate and one filler together, above all the path between them.

use super::described::Described;
use super::symbols::{Symbol, Symbols};
use super::traits::{Trait, Traits};
use crate::anaphora::document::{Filler, Path};
use crate::anaphora::person::Person;
use crate::syntax::Relation;

/// One fact about a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PairTrait {
    /// A dependent, the head, elsewhere in the sentence, some sentences back, or the exophor's name.
    Link,
    /// The paper's pattern: the function words on the way from the candidate to the predicate.
    Path,
    /// The steps up and down of that way.
    Shape,
    /// The function words of the predicate's side only.
    Descent,
    /// The function words of the candidate's side only.
    Ascent,
    /// The clause where the two sides meet, or that the candidate belongs to: its voice and particles.
    Meeting,
    /// In bunsetsu.
    Distance,
    /// Which of は, が and を stand between the two.
    Between,
    /// How many phrases with the candidate's particle are nearer.
    Rank,
    /// Whether the candidate repeats the predicate or one of its dependents.
    Repetition,
    /// How alike the word vectors of the candidate and the predicate are, in tenths.
    Affinity,
    /// The same for the candidate's own head and the predicate: like predicates share arguments.
    Parallel,
    /// Quotations and speakers.
    Speech,
    /// Whether the filler is the speaker or the hearer.
    Party,
    /// What a mention's words have in common with the candidate's. This and the following are only for coreference.
    Spelling,
    /// Whether the two have the same modifiers, and are parts of the same compound.
    Surroundings,
    /// What points the mention out, such as その.
    Determiner,
    /// The scripts of the two, which tell a reading or a translation from what it is of.
    Scripts,
    /// How the whole compounds of the two compare, and whether the two have the same place in them.
    Alignment,
}

impl PairTrait {
    pub const COUNT: usize = Self::Alignment as usize + 1;

    /// Its name in explanations.
    pub fn label(self) -> &'static str {
        match self {
            Self::Link => "position",
            Self::Path => "path",
            Self::Shape => "steps",
            Self::Descent => "path down",
            Self::Ascent => "path up",
            Self::Meeting => "its clause has",
            Self::Distance => "bunsetsu between",
            Self::Between => "particles between",
            Self::Rank => "nearer phrases so marked",
            Self::Repetition => "repeats",
            Self::Affinity => "word likeness",
            Self::Parallel => "likeness of predicates",
            Self::Speech => "speech",
            Self::Party => "party",
            Self::Spelling => "spelling",
            Self::Surroundings => "surroundings",
            Self::Determiner => "determiner",
            Self::Scripts => "scripts",
            Self::Alignment => "alignment",
        }
    }
}

/// Everything that a feature can be made of.
pub struct Pair<'a> {
    pub predicate: &'a Traits,
    /// `None` unless the filler is a phrase.
    pub candidate: Option<&'a Traits>,
    pub traits: [Symbol; PairTrait::COUNT],
}

/// Describes pairs, with a buffer that it reuses.
pub struct PairMaker<'a> {
    text: &'a Described<'a>,
    symbols: &'a Symbols,
    path: Path,
}

impl<'a> PairMaker<'a> {
    pub fn new(text: &'a Described<'a>, symbols: &'a Symbols) -> Self {
        Self { text, symbols, path: Path::default() }
    }

    /// For pairs that are never explained.
    pub fn nameless(text: &'a Described<'a>) -> Self {
        static NAMELESS: Symbols = Symbols::nameless();
        Self::new(text, &NAMELESS)
    }

    pub fn describe(&mut self, predicate: usize, filler: Filler) -> Pair<'a> {
        let (text, symbols) = (self.text, self.symbols);
        let mut traits = [Symbol::EMPTY; PairTrait::COUNT];
        let mut set = |name: PairTrait, value| traits[name as usize] = value;
        match filler {
            Filler::Nothing => set(PairTrait::Link, symbols.word("nothing")),
            Filler::Exophor(exophor) => {
                set(PairTrait::Link, symbols.word(["writer", "reader", "person", "thing"][exophor as usize]));
            }
            Filler::Phrase(candidate) => {
                text.document.find_path(candidate, predicate, &mut self.path);
                let (ascent, descent) = (self.side(&self.path.up), self.side(&self.path.down));
                let link = self.link(predicate, candidate);
                let turn = symbols.word(if self.path.top.is_some() { "↑ ↓" } else { "。" });
                let steps = |side: &[usize]| symbols.number(side.len().min(4));
                set(PairTrait::Link, link);
                set(PairTrait::Path, symbols.sequence([ascent, turn, descent]));
                set(PairTrait::Shape, symbols.sequence([steps(&self.path.up), turn, steps(&self.path.down)]));
                set(PairTrait::Ascent, ascent);
                set(PairTrait::Descent, descent);
                if let Some(&clause) = self.path.up.get(1).or(self.path.top.as_ref()) {
                    let clause = &text.traits[clause];
                    set(PairTrait::Meeting, symbols.join(clause[Trait::Voice], clause[Trait::Frame]));
                }
                let [distance, between, rank] = self.what_lies_between(predicate, candidate);
                set(PairTrait::Distance, distance);
                set(PairTrait::Between, between);
                set(PairTrait::Rank, rank);
                set(PairTrait::Repetition, self.repetition(predicate, candidate));
                set(PairTrait::Affinity, self.likeness(Some(candidate), predicate));
                set(PairTrait::Parallel, self.likeness(text.document.phrases[candidate].head, predicate));
                set(PairTrait::Speech, self.speech(predicate, candidate));
                set(PairTrait::Party, self.party(predicate, filler));
            }
        }
        Pair { predicate: &text.traits[predicate], candidate: filler.phrase().map(|at| &text.traits[at]), traits }
    }

    /// The junctures of one side of the path, upwards. Content words are dropped, as in the paper. A side of more
    /// than three steps keeps its first and its last two.
    fn side(&self, steps: &[usize]) -> Symbol {
        let label = |&index: &usize| {
            let juncture = self.text.traits[index][Trait::Juncture];
            match self.text.document.phrases[index].relation {
                Relation::P => self.symbols.join(juncture, self.symbols.word("&")),
                _ => juncture,
            }
        };
        match steps {
            [first, _, .., before_last, last] => {
                self.symbols.sequence([label(first), self.symbols.word("…"), label(before_last), label(last)])
            }
            _ => self.symbols.sequence(steps.iter().map(label)),
        }
    }

    fn link(&self, predicate: usize, candidate: usize) -> Symbol {
        let (from, to) = (&self.text.document.phrases[predicate], &self.text.document.phrases[candidate]);
        let (own, other) = (self.text.styles[from.sentence], self.text.styles[to.sentence]);
        self.symbols.word(match own.order.saturating_sub(other.order) {
            _ if to.head == Some(predicate) => "dependent",
            _ if from.head == Some(candidate) => "head",
            _ if from.sentence == to.sentence && candidate < predicate => "before",
            _ if from.sentence == to.sentence => "after",
            _ if other.is_aside => "in an aside",
            0 => "in the host",
            1 => "1 sentence back",
            2 => "2 sentences back",
            _ => "further back",
        })
    }

    fn what_lies_between(&self, predicate: usize, candidate: usize) -> [Symbol; 3] {
        const MAX_PHRASES: usize = 48;
        let phrases = &self.text.document.phrases;
        let between = predicate.min(candidate) + 1..predicate.max(candidate);
        let marker = self.text.traits[candidate][Trait::Marker];
        let (mut bunsetsu, mut rank, mut seen) = (0usize, 0, [""; 3]);
        for index in between.rev().take(MAX_PHRASES).filter(|&index| phrases[index].ends_bunsetsu) {
            bunsetsu += 1;
            rank += usize::from(self.text.traits[index][Trait::Juncture] == marker);
            match phrases[index].particle {
                "は" => seen[0] = "は",
                "が" => seen[1] = "が",
                "を" => seen[2] = "を",
                _ => {}
            }
        }
        let rounded = if bunsetsu < 4 { bunsetsu } else { 1 << bunsetsu.ilog2() };
        [self.symbols.number(rounded), self.symbols.words(seen), self.symbols.number(rank.min(2))]
    }

    fn repetition(&self, predicate: usize, candidate: usize) -> Symbol {
        const MAX_DEPENDENTS: usize = 12;
        let (document, traits) = (self.text.document, &self.text.traits);
        let is_same =
            |left: usize, right: usize| left != right && traits[left][Trait::Lemma] == traits[right][Trait::Lemma];
        let mut dependents = document.children(predicate).iter().rev().take(MAX_DEPENDENTS);
        if is_same(predicate, candidate) {
            self.symbols.word("the predicate")
        } else if let Some(&dependent) = dependents.find(|&&dependent| is_same(dependent, candidate)) {
            self.symbols.join(self.symbols.word("a dependent with"), traits[dependent][Trait::Juncture])
        } else if document.phrases[candidate].head.is_some_and(|head| is_same(head, predicate)) {
            self.symbols.word("argument of the same predicate")
        } else if document.phrases[predicate].head.is_some_and(|head| is_same(head, candidate)) {
            self.symbols.word("the head")
        } else {
            Symbol::EMPTY
        }
    }

    fn likeness(&self, other: Option<usize>, predicate: usize) -> Symbol {
        let entry = |phrase: usize| self.text.entries[phrase][0];
        let cosine = other.filter(|&other| other != predicate).and_then(|other| entry(other).cosine(&entry(predicate)));
        cosine.map_or(Symbol::EMPTY, |cosine| self.symbols.number((cosine * 10.0).clamp(0.0, 6.0) as usize))
    }

    fn party(&self, predicate: usize, filler: Filler) -> Symbol {
        self.symbols.word(match self.text.document.certain_person(predicate, filler) {
            Some(Person::Speaker) => "speaker",
            Some(Person::Hearer) => "hearer",
            Some(Person::Other) => "",
            None => "either",
        })
    }

    fn speech(&self, predicate: usize, candidate: usize) -> Symbol {
        let document = self.text.document;
        self.symbols.word(match (document.phrases[predicate].quotation, document.phrases[candidate].quotation) {
            (Some(own), _) if document.quotations[own].speaker == Some(candidate) => "the one quoted",
            (Some(own), Some(other)) if own == other => "in the same quotation",
            (Some(_), _) => "outside the quotation",
            (None, Some(_)) => "inside a quotation",
            (None, None) if document.speaker(predicate) != document.speaker(candidate) => "said by another",
            (None, None) => "",
        })
    }
}

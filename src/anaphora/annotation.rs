//! The answers in a KNP file. Coreference is read as rhoknp reads it, so that every mention of a referent is right.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::anaphora::Exophor;
use crate::anaphora::document::{Document, Filler};
use crate::syntax::Tree;
use crate::syntax::read::knp::{self, Rel};

/// The four cases, then other relations that the network learns on the side.
pub const ROLES: [&str; 12] = ["ガ", "ヲ", "ニ", "ガ２", "デ", "ト", "カラ", "ニヨッテ", "外の関係", "ノ", "=構", "="];

/// A role that only the large model's encoder learns: a phrase's head in the corpus, whatever the parser made of it.
pub const TRUE_HEAD: usize = ROLES.len();
/// The role of coreference: a phrase's earlier mentions or, without any, the writer or the reader that it is.
pub const ANTECEDENTS: usize = TRUE_HEAD + 1;

/// A tree with the arguments of its predicates.
#[derive(Debug, Clone)]
pub struct AnnotatedDocument {
    /// Its file's name without the extension.
    pub name: String,
    /// The words and dependencies.
    pub tree: Tree,
    /// By predicate and index into [`ROLES`].
    pub(in crate::anaphora) slots: BTreeMap<(usize, usize), Slot>,
    /// Whether a role without a slot is unknown. Otherwise the predicate has no such argument.
    pub(in crate::anaphora) is_partial: bool,
    /// By predicate, what a teacher model thinks of its likelier fillers.
    pub(in crate::anaphora) taught: BTreeMap<usize, Vec<(Filler, Shares)>>,
}

/// A filler's probability in each case.
pub type Shares = [f32; 4];

/// The answers for one role of one predicate.
#[derive(Debug, Clone, Default)]
pub struct Slot {
    /// What the tags name. Empty if the argument is optional.
    pub annotated: Vec<Filler>,
    /// Those and every other mention of their referents.
    pub accepted: Vec<Filler>,
    /// Whether it only says what kind of filler is right, so that not all of `accepted` are.
    pub is_vague: bool,
}

impl Slot {
    /// With these answers, none more natural than another.
    pub fn of(answers: Vec<Filler>) -> Self {
        Self { annotated: answers.clone(), accepted: answers, is_vague: false }
    }
}

/// Whether `filler` is a right answer. Without a slot, only nothing is.
pub fn accepts(slot: Option<&Slot>, filler: Filler) -> bool {
    let Some(slot) = slot else { return filler == Filler::Nothing };
    // A slot whose answers were all lost in a variant has no right answer, and teaches nothing.
    let is_optional = slot.annotated.is_empty() && !slot.accepted.is_empty();
    slot.accepted.contains(&filler) || filler == Filler::Nothing && is_optional
}

impl AnnotatedDocument {
    /// Reads one file.
    ///
    /// # Errors
    ///
    /// Those of [`knp::read`], which name the line.
    pub fn from_knp(name: &str, file: &str) -> Result<Self> {
        let knp::KnpDocument { tree, annotations } = knp::read(file)?;
        let document = Document::new(&tree);
        let sentences: FxHashMap<_, _> =
            annotations.iter().map(knp::Annotations::id).zip(&document.sentences).collect();
        let mut referents = Referents::new(document.phrases.len());
        let mut tags = Vec::new();
        for (annotations, own) in annotations.iter().zip(&document.sentences) {
            for (index, phrase) in own.clone().enumerate() {
                for rel in annotations.rels(index) {
                    let target = match rel.place {
                        None => Some(referents.outside(rel.target)),
                        Some(("", index)) => own.clone().nth(index),
                        Some((id, index)) => sentences.get(&Some(id)).and_then(|&other| other.clone().nth(index)),
                    };
                    tags.extend(target.map(|target| (phrase, rel, target)));
                }
            }
        }
        for &(phrase, rel, target) in &tags {
            if rel.kind.starts_with('=') && !matches!(rel.mode, "OR" | "？") {
                referents.link(phrase, target, rel.kind.ends_with('≒'));
            }
        }
        let mut slots = fill_slots(&document, &tags, &referents);
        slots.extend(antecedent_slots(document.phrases.len(), &referents));
        Ok(Self { name: name.to_owned(), tree, slots, is_partial: false, taught: BTreeMap::new() })
    }

    /// A variant of the document.
    pub(super) fn with(&self, tree: Tree, slots: BTreeMap<(usize, usize), Slot>) -> Self {
        Self { name: self.name.clone(), tree, slots, is_partial: self.is_partial, taught: BTreeMap::new() }
    }

    /// `None` if the document does not say what fills this role, and `Some(None)` if nothing does.
    pub(super) fn known_slot(&self, phrase: usize, role: usize) -> Option<Option<&Slot>> {
        Some(self.slots.get(&(phrase, role))).filter(|slot| slot.is_some() || !self.is_partial)
    }

    /// The same answers on another parse of the same text. A phrase becomes the one that holds its head word's end.
    pub fn on_tree(&self, tree: Tree) -> Self {
        let (own, other) = (Document::new(&self.tree), Document::new(&tree));
        let mut starts: Vec<_> = other.phrases.iter().map(|phrase| phrase.words[0].start).zip(0..).collect();
        starts.sort_unstable();
        let moved = |phrase: usize| {
            let before = starts.partition_point(|&(start, _)| start < own.phrases[phrase].head_word().end);
            Some(starts[before.checked_sub(1)?].1)
        };
        let slots = self.moved_slots(moved, |_, filler| match filler {
            Filler::Phrase(phrase) => moved(phrase).map(Filler::Phrase),
            outside => Some(outside),
        });
        self.with(tree, slots)
    }

    /// The slots with their predicates and fillers changed or dropped. `filler` is also told the old predicate.
    pub(super) fn moved_slots(
        &self,
        predicate: impl Fn(usize) -> Option<usize>,
        filler: impl Fn(usize, Filler) -> Option<Filler>,
    ) -> BTreeMap<(usize, usize), Slot> {
        let moved = self.slots.iter().filter_map(|(&(old, role), slot)| {
            let [annotated, accepted] =
                [&slot.annotated, &slot.accepted].map(|list| list.iter().filter_map(|&one| filler(old, one)).collect());
            Some(((predicate(old)?, role), Slot { annotated, accepted, is_vague: slot.is_vague }))
        });
        moved.collect()
    }
}

fn fill_slots(
    document: &Document,
    tags: &[(usize, Rel, usize)],
    referents: &Referents,
) -> BTreeMap<(usize, usize), Slot> {
    let mut slots: BTreeMap<_, Slot> = BTreeMap::new();
    let mentions = referents.mentions();
    for own_tags in tags.chunk_by(|a, b| a.0 == b.0) {
        for (at, &(predicate, rel, target)) in own_tags.iter().enumerate() {
            let name = rel.kind.trim_end_matches(['≒', '？']).trim_start_matches('判').replace('2', "２");
            let Some(role) = ROLES.iter().position(|&role| role == name) else { continue };
            // The target なし says that the arguments before it are only adverbial.
            if own_tags[at..].iter().any(|(_, later, _)| later.kind == rel.kind && later.target == "なし") {
                continue;
            }
            let sentence_end = document.sentences[document.phrases[predicate].sentence].end;
            let is_reachable = |filler: &Filler| filler.phrase().is_none_or(|at| at != predicate && at < sentence_end);
            let accepted = referents.entities_of(target).flat_map(|entity| &mentions[entity]).copied();
            let slot = slots.entry((predicate, role)).or_default();
            slot.accepted.extend(accepted.filter(is_reachable));
            if !rel.kind.ends_with('≒') && !rel.kind.starts_with('判') {
                slot.annotated.extend(referents.fillers[target].filter(is_reachable));
            }
        }
    }
    slots.retain(|_, slot| !slot.accepted.is_empty());
    slots
}

fn antecedent_slots(phrases: usize, referents: &Referents) -> Vec<((usize, usize), Slot)> {
    let mentions = referents.mentions();
    let slots = (0..phrases).filter_map(|phrase| {
        let same = mentions[referents.entity(phrase)].iter().copied();
        let mut answers: Vec<_> = same.clone().filter(|one| one.phrase().is_some_and(|at| at < phrase)).collect();
        if answers.is_empty() {
            answers.extend(same.filter(|one| matches!(one.exophor(), Some(Exophor::Writer | Exophor::Reader))));
        }
        (!answers.is_empty()).then(|| ((phrase, ANTECEDENTS), Slot::of(answers)))
    });
    slots.collect()
}

/// Phrases, then referents outside the text, joined into entities.
struct Referents<'a> {
    /// `None` for an outside referent that is not one of the four exophors.
    fillers: Vec<Option<Filler>>,
    parents: Vec<usize>,
    /// Links with ≒, which reach one step and join nothing.
    loose_links: Vec<(usize, usize)>,
    named: FxHashMap<&'a str, usize>,
}

impl<'a> Referents<'a> {
    fn new(phrases: usize) -> Self {
        let fillers = (0..phrases).map(|phrase| Some(Filler::Phrase(phrase))).collect();
        Self { fillers, parents: (0..phrases).collect(), loose_links: Vec::new(), named: FxHashMap::default() }
    }

    /// The writer, the reader and numbered referents such as 不特定:人１ are one each; any other is new every time.
    fn outside(&mut self, name: &'a str) -> usize {
        let kind = name.trim_end_matches(char::is_numeric);
        let new = self.fillers.len();
        let is_one = kind != name || !name.starts_with("不特定");
        let number = if is_one { *self.named.entry(name).or_insert(new) } else { new };
        if number == new {
            self.fillers.push(Exophor::ALL.into_iter().find(|exophor| exophor.knp_name() == kind).map(Filler::Exophor));
            self.parents.push(new);
        }
        number
    }

    fn entity(&self, mut referent: usize) -> usize {
        while self.parents[referent] != referent {
            referent = self.parents[referent];
        }
        referent
    }

    fn link(&mut self, from: usize, to: usize, is_loose: bool) {
        if is_loose {
            self.loose_links.extend([(from, to), (to, from)]);
        } else {
            let (from, to) = (self.entity(from), self.entity(to));
            self.parents[from.max(to)] = from.min(to);
        }
    }

    fn entities_of(&self, referent: usize) -> impl Iterator<Item = usize> {
        let is_phrase = self.fillers[referent].is_some_and(|filler| filler.phrase().is_some());
        let loose = self.loose_links.iter().filter(move |link| is_phrase && link.0 == referent).map(|link| link.1);
        std::iter::once(referent).chain(loose).map(|referent| self.entity(referent))
    }

    /// By entity.
    fn mentions(&self) -> Vec<Vec<Filler>> {
        let mut mentions = vec![Vec::new(); self.fillers.len()];
        for (referent, &filler) in self.fillers.iter().enumerate() {
            mentions[self.entity(referent)].extend(filler);
        }
        mentions
    }
}

//! The trees that the paper's classifiers see: paths between the gap and its candidates, beside plain features.

use serde::{Deserialize, Serialize};

use super::subtrees::LabelTree;
use crate::anaphora::document::{Filler, Path};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::pairs::{PairMaker, PairTrait};
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::traits::Trait;

/// Of a longer side of a path, only the top and the end are kept.
const MAX_SIDE_STEPS: usize = 6;

const PREDICATE_TRAITS: [(&str, Trait); 9] = [
    ("φ.family", Trait::Family),
    ("φ.class", Trait::Grammar),
    ("φ.ending", Trait::Juncture),
    ("φ.lemma", Trait::Lemma),
    ("φ.pos", Trait::PartOfSpeech),
    ("φ.voice", Trait::Voice),
    ("φ.dependents", Trait::Frame),
    ("φ.role", Trait::Role),
    ("φ.sentence", Trait::Place),
];
const CANDIDATE_TRAITS: [(&str, Trait); 11] = [
    ("lemma", Trait::Lemma),
    ("pos", Trait::PartOfSpeech),
    ("category", Trait::Category),
    ("family", Trait::Family),
    ("particle", Trait::Juncture),
    ("marker", Trait::Marker),
    ("role", Trait::Role),
    ("character", Trait::LastCharacter),
    ("punctuation", Trait::Punctuation),
    ("place", Trait::Place),
    ("mentions", Trait::Mentions),
];
const PAIR_TRAITS: [(&str, PairTrait); 7] = [
    ("position", PairTrait::Link),
    ("distance", PairTrait::Distance),
    ("between", PairTrait::Between),
    ("rank", PairTrait::Rank),
    ("likeness", PairTrait::Affinity),
    ("repeats", PairTrait::Repetition),
    ("quotation", PairTrait::Speech),
];

/// How much of the sentence's structure a classifier is shown: the paper's three conditions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Structure {
    /// None.
    Org,
    /// The paths, with each bunsetsu as it is written.
    Path,
    /// The paths, with content words dropped and function words as leaves.
    Tree,
}

/// Makes the trees about one predicate's gap.
#[derive(Clone, Copy)]
pub struct Gap<'a> {
    pub text: &'a Described<'a>,
    pub predicate: usize,
    pub structure: Structure,
}

/// The end of a path and its label.
type End = (usize, &'static str);

impl Gap<'_> {
    /// For a match of the tournament: T_L, T_R, T_I and the features of both candidates.
    pub fn duel(&self, left: usize, right: usize) -> LabelTree {
        let (left, right, gap) = ((left, "left"), (right, "right"), (self.predicate, "φ"));
        self.tree(&[("L", left, gap), ("R", right, gap), ("I", left, right)], &[left, right])
    }

    /// For the decision on one candidate: T_ANT and its features.
    pub fn claim(&self, candidate: usize) -> LabelTree {
        let candidate = (candidate, "candidate");
        self.tree(&[("ANT", candidate, (self.predicate, "φ"))], &[candidate])
    }

    fn tree(&self, paths: &[(&str, End, End)], candidates: &[End]) -> LabelTree {
        let (text, symbols) = (self.text, &self.text.symbols);
        let mut tree = LabelTree::default();
        tree.push(0, symbols.word("and"));
        for &(name, from, to) in paths.iter().filter(|_| self.structure != Structure::Org) {
            self.add_path(&mut tree, name, from, to);
        }
        let mut add = |owner: &str, name: &str, value: Symbol| {
            if value != Symbol::EMPTY {
                tree.push(1, symbols.feature(owner, name, value));
            }
        };
        for (name, which) in PREDICATE_TRAITS {
            add("", name, text.traits[self.predicate][which]);
        }
        let mut maker = PairMaker::new(text, symbols);
        for &(candidate, owner) in candidates {
            let pair = maker.describe(self.predicate, Filler::Phrase(candidate));
            for (name, which) in CANDIDATE_TRAITS {
                add(owner, name, text.traits[candidate][which]);
            }
            for (name, which) in PAIR_TRAITS {
                add(owner, name, pair.traits[which as usize]);
            }
        }
        tree
    }

    /// The part of the dependency tree that joins the two ends, as a child of the root.
    fn add_path(&self, tree: &mut LabelTree, name: &str, from: End, to: End) {
        let mut path = Path::default();
        self.text.document.find_path(from.0, to.0, &mut path);
        let Some(top) = path.top else { return };
        let sides = if from.0 < to.0 { [path.up, path.down] } else { [path.down, path.up] };
        let role = |phrase: usize| [from, to].into_iter().find(|end| end.0 == phrase).map_or("•", |end| end.1);
        tree.push(1, self.label(name, role(top), top));
        for mut side in sides {
            if side.len() > MAX_SIDE_STEPS {
                side.drain(1..side.len() - (MAX_SIDE_STEPS - 1));
            }
            let steps = || side.iter().rev().copied().enumerate().map(|(step, phrase)| (step as u8 + 2, phrase));
            for (depth, phrase) in steps() {
                tree.push(depth, self.label(name, role(phrase), phrase));
            }
            for (depth, phrase) in steps().rev() {
                self.add_function_words(tree, depth + 1, phrase);
            }
        }
        self.add_function_words(tree, 2, top);
    }

    fn label(&self, path: &str, role: &str, phrase: usize) -> Symbol {
        let symbols = &self.text.symbols;
        if self.structure == Structure::Tree {
            return symbols.feature(path, "", symbols.word(role));
        }
        let words = self.text.document.phrases[phrase].words.iter().map(|word| word.text.as_str());
        symbols.feature(path, role, symbols.words(words))
    }

    /// Juman makes て a form of the verb where the paper's ChaSen made it a particle, so the form counts as one.
    fn add_function_words(&self, tree: &mut LabelTree, depth: u8, phrase: usize) {
        let phrase = &self.text.document.phrases[phrase];
        let lemmas = phrase.tail().iter().map(|word| word.lemma.as_str());
        for word in lemmas.chain([phrase.form()]).filter(|word| self.structure == Structure::Tree && !word.is_empty()) {
            tree.push(depth, self.text.symbols.word(word));
        }
    }
}

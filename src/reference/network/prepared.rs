//! One node's words, with what can be worked out before the domains are: their fit to each object.

use std::sync::Arc;

use super::configuration::Concepts;
use super::situation::Situation;
use super::subnetworks::Subnetworks;
use super::unions::unions;
use super::{name_fit, object_fit, relations};
use crate::reference::graph::{Concept, Hit, Node, Number, Relation, Word};
use crate::reference::world::{Members, has, set_of};
use crate::words::labels::Role;

/// A concept's fit to each object, if that is the same in every domain.
type Table = Option<Vec<f64>>;

pub struct Prepared<'a> {
    pub situation: &'a Situation<'a>,
    /// With a word for the number added.
    pub node: Node,
    /// By word and concept.
    pub tables: Vec<Vec<Table>>,
    /// The objects that all the words with tables fit: what "the right one" is chosen among.
    pub fitting: Members,
    /// What a conjunction can refer to, with its fit.
    pub unions: Vec<(Members, f64)>,
}

/// When a word is fitted. Size is relative to the objects of the kind named, and "nearest" to those that the other
/// words leave.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Kind,
    WithinKind,
    Relation,
}

impl Stage {
    fn of(word: &Word) -> Self {
        match word.concept() {
            Concept::Related(Relation::Among, _) => Self::Kind,
            Concept::Size(_) | Concept::Not(_) | Concept::Within(..) | Concept::Line(_) => Self::WithinKind,
            Concept::Related(..) | Concept::Step(_) => Self::Relation,
            _ => Self::Kind,
        }
    }
}

impl<'a> Prepared<'a> {
    pub fn new(situation: &'a Situation<'a>, node: &Node, given: Option<Number>, inner: &dyn Subnetworks) -> Self {
        let is_extended = situation.configuration.concepts == Concepts::Extended;
        let mut node = with_names_joined(node);
        if is_extended && !node.words.is_empty() && !node.has(Concept::is_number) {
            let is_plural = given.map_or_else(|| names_a_set(situation, &node), |number| number == Number::Plural);
            let implied = if is_plural { Concept::Plural } else { Concept::Unmarked };
            node.words.push(Word::new("", implied));
        }
        // A model that was trained without the lexicon has no written words, and gains no factor that it never saw.
        if is_extended && situation.record.has_labels && !node.words.is_empty() {
            node.words.push(Word::new("", Concept::Prominent));
        }
        node.words.extend(given.map(|number| Word::new("", Concept::Given(number))));

        let mut tables = vec![Vec::new(); node.words.len()];
        let mut fitting = situation.board.everything.clone();
        for stage in [Stage::Kind, Stage::WithinKind, Stage::Relation] {
            for (word, tables) in node.words.iter().zip(&mut tables).filter(|(word, _)| Stage::of(word) == stage) {
                // In the paper's static fit table, no word depends on another.
                let rivals = if is_extended { &fitting } else { &situation.board.everything };
                let table = |concept: &Concept| match concept {
                    // Nothing belongs to someone who is not there.
                    Concept::Related(Relation::Belongs | Relation::Inside, owner) if is_absent(owner) => {
                        Some(vec![situation.coefficients.page.unseen_owner; situation.board.len()])
                    }
                    Concept::Related(relation, landmark) => {
                        let is_level =
                            matches!(relation, Relation::NextTo | Relation::Near | Relation::Direction([_, 0.0]));
                        if let Some(table) =
                            is_level.then(|| name_fit::table_of_row_mates(situation, landmark)).flatten()
                        {
                            return Some(table);
                        }
                        let landmarks = inner.referents(landmark);
                        let least = fit_by_unseen_landmark(situation, relation, landmark, &landmarks);
                        let table = relations::table(situation, relation, landmarks, rivals, &node);
                        Some(table.iter().map(|fit| (fit + least).min(1.0)).collect())
                    }
                    Concept::Phrase(names) => Some(name_fit::table(situation, names, &node)),
                    _ => object_fit::table(situation, concept, rivals, inner),
                };
                *tables = word.concepts.iter().map(table).collect();
                if tables.iter().all(Option::is_some) && *word.concept() != Concept::Prominent {
                    fitting = narrowed(situation, &fitting, word, tables);
                }
            }
        }
        let unions = match node.concepts().find(|concept| matches!(concept, Concept::Union(_))) {
            Some(list) => unions(list.nodes(), inner, situation),
            None => Vec::new(),
        };
        Self { situation, node, tables, fitting, unions }
    }

    /// Those of `members` that the words fit.
    pub fn fitting_among(&self, members: &[usize]) -> Members {
        members.iter().copied().filter(|&object| has(&self.fitting, object)).collect()
    }

    /// How well all the words with tables fit `object`.
    pub fn fit_of(&self, object: usize) -> f64 {
        let of_word = |tables: &Vec<Table>| {
            tables.iter().map(|table| table.as_ref().map_or(1.0, |table| table[object])).fold(0.0, f64::max)
        };
        self.tables.iter().map(of_word).product()
    }

    /// The `count` fitting objects that were mentioned last, if the latest references add up to just that many.
    pub fn lately_mentioned(&self, count: usize) -> Option<Members> {
        let mut together = Members::default();
        for reference in self.situation.history.referents() {
            let fitting = reference.members.iter().filter(|&&object| has(&self.fitting, object));
            together = set_of(together.iter().chain(fitting).copied());
            if together.len() >= count {
                break;
            }
        }
        (together.len() == count).then_some(together)
    }

    /// The fitting objects that have not been mentioned, handled or just circled.
    pub fn untouched(&self) -> Members {
        let traces = &self.situation.history.traces;
        let last_touched = |object: usize| traces[object].mentioned().max(traces[object].operated());
        self.uncircled().filter(|&object| !last_touched(object).is_finite()).collect()
    }

    /// The fitting objects but for those in focus or just circled.
    pub fn others(&self) -> Members {
        let focus = self.focus_among(&self.fitting);
        self.uncircled().filter(|&object| !has(&focus, object)).collect()
    }

    /// The fitting objects but for those just circled.
    fn uncircled(&self) -> impl Iterator<Item = usize> {
        let circled = self.situation.circled.as_deref().unwrap_or_default();
        self.fitting.iter().copied().filter(move |&object| !has(circled, object))
    }

    /// The part of `contrast` that was last talked about, handled or circled, or else pointed at.
    pub fn focus_among(&self, contrast: &[usize]) -> Members {
        let history = self.situation.history;
        let proper_part = |members: &[usize]| {
            let part: Members = members.iter().copied().filter(|&object| has(contrast, object)).collect();
            (!part.is_empty() && part.len() < contrast.len()).then_some(part)
        };
        let mut definite = history.referents().filter(|reference| !reference.either);
        let mentioned = definite.find_map(|reference| Some((proper_part(&reference.members)?, reference.time)));
        let (operated, operated_at) = &history.latest_operation;
        let talked_at = mentioned.as_ref().map_or(f64::NEG_INFINITY, |(_, time)| *time).max(*operated_at);
        let circled = self.situation.circled.as_deref().filter(|_| history.circled_at() > talked_at);
        if let Some(circled) = circled.and_then(proper_part) {
            return circled;
        }
        match (mentioned, proper_part(operated)) {
            (Some((_, mentioned_at)), Some(handled)) if *operated_at > mentioned_at => handled,
            (Some((mentioned, _)), _) => mentioned,
            (None, Some(handled)) => handled,
            (None, None) => {
                let hovered = history.hands.iter().find_map(|hand| proper_part(&hand.hovered));
                hovered.or_else(|| proper_part(&history.latest_hover.0)).unwrap_or_default()
            }
        }
    }
}

/// The node with its names as one word, where the first of them stood.
fn with_names_joined(node: &Node) -> Node {
    let (mut words, mut names, mut texts, mut place) = (Vec::new(), Vec::new(), Vec::new(), None);
    for word in &node.words {
        if let Some(name) = word.name() {
            place.get_or_insert(words.len());
            names.push(Arc::clone(name));
            texts.push(&*word.text);
        } else {
            words.push(word.clone());
        }
    }
    if let Some(place) = place {
        words.insert(place, Word::new(texts.join(" "), Concept::Phrase(names.into())));
    }
    Node { words }
}

/// Whether the node is just a name that people have coined, and only for sets.
fn names_a_set(situation: &Situation, node: &Node) -> bool {
    let is_of_set = |hit: &Hit| {
        let entity = &situation.board.entities[hit.object];
        entity.coined[hit.label - entity.stated.texts.len()].is_of_set
    };
    let mut coined = Vec::new();
    for concept in node.concepts() {
        match concept {
            Concept::Phrase(names) => {
                coined.extend(names.iter().flat_map(|name| &name.hits).filter(|hit| hit.role == Role::Coined));
            }
            Concept::Demonstrative(_) | Concept::Object => {}
            _ => return false,
        }
    }
    !coined.is_empty() && coined.into_iter().all(is_of_set)
}

/// Whether the node has names, and none of them fits any object.
fn is_absent(node: &Node) -> bool {
    let mut names = node.words.iter().filter_map(Word::name).peekable();
    names.peek().is_some() && !names.any(|name| name.is_found())
}

/// People take their bearings from text that a scene leaves out. Any object may lie beside that.
fn fit_by_unseen_landmark(
    situation: &Situation,
    relation: &Relation,
    landmark: &Node,
    found: &[(Members, f64)],
) -> f64 {
    if !relation.is_spatial() || !landmark.has(|concept| matches!(concept, Concept::Name(_))) {
        return 0.0;
    }
    let presence: f64 = found.iter().map(|(_, probability)| probability).sum();
    (1.0 - presence).max(0.0) * situation.coefficients.page.unseen_landmark
}

/// Those of `objects` that a word with these `tables` fits nearly as well as it fits any of them.
fn narrowed(situation: &Situation, objects: &[usize], word: &Word, tables: &[Table]) -> Members {
    let thresholds = &situation.coefficients.word;
    let fit = |object: usize| tables.iter().flatten().map(|table| table[object]).fold(0.0, f64::max);
    let best = objects.iter().map(|&object| fit(object)).fold(0.0, f64::max);
    // Even a name that fits nothing well leaves something to count among.
    let is_name = matches!(word.concept(), Concept::Phrase(_));
    let least = (thresholds.least_share * best).max(if is_name { 0.0 } else { thresholds.least_fit });
    objects.iter().copied().filter(|&object| fit(object) >= least).collect()
}

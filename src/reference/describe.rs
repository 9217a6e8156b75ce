//! Generation: builds true expressions, shortest first, and returns the first that the network takes back.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::answers::Description;
use super::graph::Concept;
use super::language::senses::{CONCEPTS, DIRECTIONS};
use super::network::axis::{LEVEL, one_for_each_rank};
use super::network::cuts::{by_place, neighbours};
use super::network::situation::Situation;
use super::network::subnetworks::Subnetworks;
use super::options::{Language, Options};
use super::order::{descending, highest_first};
use super::resolver::Resolver;
use super::world::{Members, has};
use crate::scene::Attribute;
use crate::scene::colour::Hue;
use crate::scene::geometry::{degrees_between, dot, minus};
use crate::{ErrorCode, Result};

/// An expression is safe when the network gives its referent this much.
const MARGIN: f64 = 0.9;
/// The neighbours that are tried as landmarks.
const LANDMARKS: usize = 4;
/// A list of more objects is a last resort, and one of very many would be longer than any expression may be.
const SHORT_LIST: usize = 3;
const LONGEST_LIST: usize = 60;

/// No more of an object's labels are tried.
const MOST_LABELS: usize = 8;
/// An object is said to point in a direction within this many degrees, and to lie in one within that many.
const FACING_ANGLE: f64 = 10.0;
const SIDE_ANGLE: f64 = 35.0;
/// An object is said to be next to another within this gap, in typical lengths.
const NEXT_TO_GAP: f64 = 0.5;
/// Places in [`DIRECTIONS`].
const RIGHT: usize = 0;
const LEFT: usize = 1;
const UP: usize = 2;

/// The cheapest expression is tried first. Its cost is its length in characters, and these for what is awkward to say.
mod penalty {
    /// Naming the shape, for each type that the object could be called by instead.
    pub const SHAPE: usize = 8;
    /// "The one", when there is a better noun.
    pub const VAGUE_NOUN: usize = 14;
    /// Leaving out a label, beyond the label's own length.
    pub const NO_LABEL: usize = 4;
    pub const FACING: usize = 3;
    /// A side, or a relation to a landmark.
    pub const PLACE: usize = 2;
    /// Each object that the hearer must count past, up to `MOST_COUNTED`.
    pub const COUNTING: usize = 4;
    pub const MOST_COUNTED: usize = 6;
    /// "The two on the left".
    pub const COUNTED_SET: usize = 4;
}

/// A noun phrase, and the objects that it is true of.
#[derive(Clone)]
struct Phrase {
    text: String,
    fitting: Members,
    /// Characters' worth of awkwardness, added to its length.
    penalty: usize,
}

struct Speaker<'a> {
    resolver: &'a Resolver<'a>,
    situation: Situation<'a>,
    phrases: &'a FxHashMap<String, String>,
    /// What each noun phrase so far is true of. An object and its neighbours share most of theirs.
    fitted: RefCell<Vec<(String, Members)>>,
}

pub fn describe(resolver: &Resolver, target: &Members) -> Result<Description> {
    if target.is_empty() {
        return Err(ErrorCode::InvalidArgument.because("ids: there is nothing to describe"));
    }
    let language = String::from(resolver.options.language.clone().unwrap_or(Language::Ja));
    let unspoken =
        || ErrorCode::InvalidArgument.because(format!("language: no lexicon has `say` lines for \"{language}\""));
    let phrases = resolver.model.dictionary.phrases.get(&language).ok_or_else(unspoken)?;
    let resolver = Resolver {
        options: Options { explain: None, number: None, ..resolver.options.clone() },
        scored: Vec::new(),
        start_byte: None,
        scenery: resolver.scenery.clone(),
        ..*resolver
    };
    let speaker =
        Speaker { resolver: &resolver, situation: resolver.situation(None), phrases, fitted: RefCell::default() };
    match **target {
        [object] => speaker.single(object, true),
        _ => speaker.set(target),
    }
    .ok_or_else(unspoken)
}

impl Speaker<'_> {
    /// The lexicon's phrase `name` around `inner`, with `{1}` filled by `detail`.
    fn say(&self, name: &str, inner: &str, detail: &str) -> Option<String> {
        let parts = self.phrases.get(name)?.split("{}").map(|part| part.replace("{1}", detail));
        Some(parts.collect::<Vec<_>>().join(inner))
    }

    fn definite(&self, text: &str) -> String {
        self.say("THE", text, "").unwrap_or_else(|| text.into())
    }

    fn probability(&self, text: &str, target: &[usize]) -> f64 {
        let ids = self.resolver.board.ids_of(target);
        let resolution = self.resolver.resolve(text).ok();
        resolution
            .iter()
            .flat_map(|found| &found.candidates)
            .find(|candidate| candidate.ids == ids)
            .map_or(0.0, |candidate| candidate.probability)
    }

    /// Replaces `best` with the cheapest safe candidate, or else with a likelier one. True once it is safe.
    fn choose(&self, candidates: Vec<(String, usize)>, target: &[usize], best: &mut Option<Description>) -> bool {
        let mut candidates = highest_first(candidates, |(text, penalty)| -((text.chars().count() + penalty) as f64));
        candidates.dedup();
        for (text, _) in candidates {
            let probability = self.probability(&text, target);
            if best.as_ref().is_none_or(|best| probability > best.probability + 1e-3 || probability >= MARGIN) {
                *best = Some(Description { text, probability });
            }
            if probability >= MARGIN {
                return true;
            }
        }
        false
    }

    fn phrase(&self, text: String, penalty: usize) -> Option<Phrase> {
        let mut fitted = self.fitted.borrow_mut();
        if let Some((_, fitting)) = fitted.iter().find(|(known, _)| *known == text) {
            return Some(Phrase { fitting: fitting.clone(), text, penalty });
        }
        let parsed = self.resolver.parse(&text).ok()?;
        let fitting = self.situation.fitting(&parsed.readings[0].node);
        fitted.push((text.clone(), fitting.clone()));
        Some(Phrase { fitting, text, penalty })
    }

    /// The nouns that are true of all of `target`, bare and with each set of adjectives that narrows them.
    fn noun_phrases(&self, target: &[usize]) -> Vec<Phrase> {
        let first = &self.resolver.board.entities[target[0]];
        let is_true = |phrase: &Phrase| target.iter().all(|&object| has(&phrase.fitting, object));
        let is_label = |text: &&String| first.stated.labels.contains(&crate::words::fold::fold(text));
        let labels = first
            .attributes
            .iter()
            .filter_map(|(key, value)| if let Attribute::Text(text) = value { Some((key, text)) } else { None });
        let is_name = |text: &str| first.name() == Some(text);
        let (types, labels): (Vec<_>, Vec<_>) = highest_first(labels, |(_, text)| f64::from(is_name(text)))
            .into_iter()
            .filter(|(_, text)| is_label(text))
            .take(MOST_LABELS)
            .partition(|(key, _)| matches!(key.as_str(), "type" | "role"));

        let shape =
            CONCEPTS.iter().find(|(_, concept)| first.shape().is_some_and(|shape| *concept == Concept::Shape(shape)));
        let typed = types.iter().map(|(_, text)| {
            self.say(&format!("\"{}\"", text.to_ascii_uppercase()), "", "").unwrap_or_else(|| text.to_string())
        });
        let mut nouns: Vec<(String, usize)> = typed.map(|noun| (noun, 0)).collect();
        nouns.extend(
            shape.and_then(|(name, _)| self.say(name, "", "")).map(|noun| (noun, penalty::SHAPE * nouns.len())),
        );
        nouns.extend(self.say("OBJ", "", "").map(|noun| (noun, penalty::VAGUE_NOUN * nouns.len().min(1))));
        // What has a label is best called by it, however long that is.
        let unlabelled = labels.first().map_or(0, |(_, text)| text.chars().count() + penalty::NO_LABEL);
        let mut phrases: Vec<Phrase> = nouns
            .into_iter()
            .filter_map(|(noun, penalty)| self.phrase(noun, penalty + unlabelled))
            .filter(is_true)
            .collect();

        let named = |names: &[&str]| names.iter().map(|name| (name.to_string(), "")).collect::<Vec<_>>();
        let colour = first.stated.colour.and_then(|colour| {
            Hue::basic_names().find(|name| Hue::named(name).is_some_and(|hue| hue.fit(colour) == 1.0))
        });
        let facing = DIRECTIONS[..4]
            .iter()
            .filter(|(_, way)| first.facings().iter().any(|&facing| degrees_between(facing, *way) < FACING_ANGLE));
        let classes = [
            (labels.iter().map(|(_, text)| ("LABEL".to_owned(), text.as_str())).collect(), 0),
            (named(colour.as_slice()), 0),
            (named(&["LARGE", "MEDIUM", "SMALL"]), 0),
            (facing.map(|(name, _)| (format!("FACING_{name}"), "")).collect(), penalty::FACING),
        ];
        for (adjectives, penalty) in classes {
            let narrowed = |inner: &Phrase, (name, detail): &(String, &str)| {
                let is_called = name == "LABEL" && (is_name(detail) || first.name().is_none());
                let outer = self.phrase(
                    self.say(name, &inner.text, detail)?,
                    inner.penalty + penalty - if is_called { unlabelled } else { 0 },
                )?;
                (is_true(&outer) && outer.fitting.len() < inner.fitting.len()).then_some(outer)
            };
            let added: Vec<Phrase> = phrases
                .iter()
                .flat_map(|inner| adjectives.iter().filter_map(|adjective| narrowed(inner, adjective)))
                .collect();
            phrases.extend(added);
        }
        phrases
    }

    /// How many of `among` lie clearly further than `object` in each of the four directions, counting level ones once.
    fn ranks(&self, object: usize, among: &[usize]) -> [usize; 4] {
        let board = self.resolver.board;
        std::array::from_fn(|side| {
            let lead = |&other: &usize| {
                dot(minus(board.entities[other].center, board.entities[object].center), DIRECTIONS[side].1) / board.unit
            };
            one_for_each_rank(descending(among.iter().map(lead).filter(|&lead| lead > LEVEL))).len()
        })
    }

    /// `text` placed on one side, at one end, or at a rank from it.
    fn placed(&self, text: &str, side: usize, rank: usize, rivals: usize) -> Option<String> {
        let name = DIRECTIONS[side].0;
        match rank {
            0 if rivals == 2 => self.say(name, text, ""),
            0 => self.say(&format!("MOST_{name}"), text, ""),
            _ => self.say(&format!("NTH_{name}"), text, &self.ordinal(rank)?),
        }
    }

    fn ordinal(&self, rank: usize) -> Option<String> {
        let number = (rank + 1).to_string();
        self.say(&format!("ORDINAL_{number}"), "", "").or_else(|| self.say("ORDINAL", "", &number))
    }

    fn single(&self, object: usize, is_alone: bool) -> Option<Description> {
        let (target, phrases) = ([object], self.noun_phrases(&[object]));
        let mut candidates: Vec<(String, usize)> = Vec::new();
        if is_alone {
            candidates.extend(["THAT", "THIS"].iter().filter_map(|name| Some((self.say(name, "", "")?, 0))));
        }
        let landmarks = if is_alone { self.landmarks(object) } else { Vec::new() };
        for Phrase { text, fitting, penalty } in &phrases {
            if fitting.len() == 1 {
                candidates.push((self.definite(text), *penalty));
                continue;
            }
            for (side, rank) in self.ranks(object, fitting).into_iter().enumerate() {
                let counting = penalty::COUNTING * rank.min(penalty::MOST_COUNTED);
                let ends =
                    self.placed(text, side, rank, fitting.len()).into_iter().chain(self.placed(text, side, rank, 0));
                candidates.extend(ends.map(|text| (self.definite(&text), penalty + penalty::PLACE + counting)));
            }
            let related = landmarks.iter().filter_map(|(relation, landmark)| self.say(relation, text, landmark));
            candidates.extend(related.map(|text| (self.definite(&text), penalty + penalty::PLACE)));
        }
        let mut best = None;
        if !self.choose(candidates, &target, &mut best)
            && let Some(narrowest) = phrases.iter().min_by_key(|phrase| (phrase.fitting.len(), phrase.penalty))
        {
            // In a grid it takes a row and a column.
            let ranks = self.ranks(object, &narrowest.fitting);
            let crossed = |side: usize| {
                let in_column = self.placed(&narrowest.text, side, ranks[side], 0)?;
                let in_row = if ranks[UP] == 0 {
                    self.placed(&in_column, UP, 0, 0)
                } else {
                    self.say("IN_ROW", &in_column, &self.ordinal(ranks[UP])?)
                };
                Some((self.definite(&in_row?), ranks[side]))
            };
            self.choose([LEFT, RIGHT].into_iter().filter_map(crossed).collect(), &target, &mut best);
        }
        best
    }

    /// The relations in which `object` stands to neighbours that a noun phrase alone picks out.
    fn landmarks(&self, object: usize) -> Vec<(String, String)> {
        let board = self.resolver.board;
        let mut found = Vec::new();
        for other in by_place(board, &neighbours(board, board.entities[object].center, LANDMARKS + 1)) {
            if other == object {
                continue;
            }
            let unique = self.noun_phrases(&[other]).into_iter().filter(|phrase| phrase.fitting.len() == 1);
            let Some(name) = unique.min_by_key(|phrase| phrase.text.chars().count() + phrase.penalty) else { continue };
            let offset = minus(board.entities[object].center, board.entities[other].center);
            let sides = DIRECTIONS[..4]
                .iter()
                .filter(|(_, way)| degrees_between(offset, *way) < SIDE_ANGLE)
                .map(|(side, _)| format!("{side}_OF"));
            let beside = (board.gap(object, other) < NEXT_TO_GAP * board.unit).then(|| "NEXT_TO".to_owned());
            found.extend(sides.chain(beside).map(|relation| (relation, self.definite(&name.text))));
        }
        found
    }

    fn set(&self, target: &Members) -> Option<Description> {
        let (board, count) = (self.resolver.board, target.len().to_string());
        let names = if target.len() == 2 {
            &["BOTH_OF_THEM", "THOSE", "REST", "FIG"][..]
        } else {
            &["THOSE", "REST", "FIG", "EVERYTHING"]
        };
        let mut candidates: Vec<(String, usize)> =
            names.iter().filter_map(|name| Some((self.say(name, "", "")?, 0))).collect();
        for Phrase { text, fitting, penalty } in self.noun_phrases(target) {
            if fitting == *target {
                candidates.extend(
                    self.say(if target.len() == 2 { "BOTH" } else { "ALL" }, &text, "").map(|text| (text, penalty)),
                );
            } else if target.len() <= SHORT_LIST {
                let ends =
                    DIRECTIONS[..4].iter().filter_map(|(side, _)| self.say(&format!("COUNT_{side}"), &text, &count));
                candidates.extend(ends.map(|text| (text, penalty + penalty::COUNTED_SET)));
            }
        }
        let list = |members: &[usize]| {
            let mut parts = members.iter().map(|&member| self.single(member, false).map(|part| part.text));
            let first = parts.next()??;
            parts.zip(2..).try_fold(first, |list, (part, place)| {
                self.say(if place == members.len() { "AND" } else { "LIST" }, &list, &part?)
            })
        };
        let outside: Vec<usize> = board.everything.iter().copied().filter(|&object| !has(target, object)).collect();
        let is_nearly_all = outside.len() < target.len().min(SHORT_LIST + 1);
        candidates.extend(is_nearly_all.then(|| Some((self.say("EXCEPT", &list(&outside)?, "")?, 0))).flatten());
        let listed = || list(target).map(|text| (text, 0));
        candidates.extend((target.len() <= SHORT_LIST).then(listed).flatten());
        let mut best = None;
        if !self.choose(candidates, target, &mut best) && (SHORT_LIST + 1..=LONGEST_LIST).contains(&target.len()) {
            self.choose(listed().into_iter().collect(), target, &mut best);
        }
        best
    }
}

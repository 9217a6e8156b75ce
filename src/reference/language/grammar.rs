//! Builds the readings of an expression: which words describe the target, and which a landmark.

use super::edges::{attach, edge, part_of};
use super::item::{Item, names_something};
use super::lists::{MAX_READINGS, conjunction, conjuncts};
use super::phrases::items;
use super::possession::{is_possessive, splits};
use super::senses::{Mark, Sense};
use super::token::Token;
use crate::reference::coefficients::ReadingCoefficients;
use crate::reference::graph::{Concept, Node, Reading, Relation, Word};
use crate::reference::limits::MAX_NESTING;
use crate::reference::order::highest_first;
use crate::{Error, Result};

/// Owners and containers are looked for only this deep, since each adds readings of the rest.
const DEEPEST_OWNER: usize = 4;

#[derive(Clone, Copy)]
struct Context<'a> {
    weights: &'a ReadingCoefficients,
    /// How many phrases enclose this one.
    depth: usize,
}

impl Context<'_> {
    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

/// The readings of `tokens`, the likeliest first. There is at least one.
pub fn readings(text: &str, tokens: &[Token], weights: &ReadingCoefficients) -> Result<Vec<Reading>> {
    let items = items(text, tokens);
    if items.iter().all(|item| matches!(item.sense, Sense::Mark(_)))
        && let Some(unknown) = tokens.iter().find(|token| token.sense.is_none())
    {
        return Ok(only(vec![Word::new(&text[unknown.bytes.clone()], Concept::Unknown)]));
    }
    let mut readings = phrase(&items, Context { weights, depth: 0 })?;
    let marks_no_plural = items.last().is_some_and(|item| item.head_final);
    for Reading { node, .. } in &mut readings {
        if selects_all(node, marks_no_plural) {
            node.words.push(Word::new("", Concept::All));
        }
    }
    Ok(readings)
}

/// "The second row" is all that is in it, and so are 2行目の画像 and 二千円以下の商品 unless a word picks one out.
fn selects_all(node: &Node, marks_no_plural: bool) -> bool {
    use Concept::*;
    let picks = |concept: &Concept| {
        concept.is_number() || matches!(concept, Toward(_) | Most(_) | Nth(..) | Step(_) | Another | Demonstrative(_))
    };
    let is_bare_line = matches!(&node.words[..], [word] if matches!(word.concept(), Line(_)));
    is_bare_line || (marks_no_plural && node.has(|concept| matches!(concept, Line(_) | Within(..))) && !node.has(picks))
}

/// The words of `tokens` as one node, whatever their order.
pub fn flat_words(text: &str, tokens: &[Token]) -> Vec<Word> {
    items(text, tokens).iter().filter_map(Item::word).collect()
}

fn only(words: Vec<Word>) -> Vec<Reading> {
    vec![Reading { weight: 1.0, node: Node { words } }]
}

fn phrase(items: &[Item], context: Context) -> Result<Vec<Reading>> {
    Error::check_limit("levels of nesting", context.depth, MAX_NESTING)?;
    let is_edge = |item: &Item| item.is(Mark::Pause) || item.is(Mark::Link) || item.is_joiner();
    let start = items.iter().position(|item| !is_edge(item)).unwrap_or(items.len());
    let end = items.iter().rposition(|item| !is_edge(item)).map_or(start, |last| last + 1);
    let items = &items[start..end];

    let partitive = |at: &usize| {
        items[*at].is(Mark::Among) && !items[..*at].iter().any(is_head_initial_relation) && !is_possessive(items, *at)
    };
    let readings = if let Some(at) = (0..items.len()).find(partitive) {
        among(items, at, context.deeper())?
    } else if let Some(parts) = conjuncts(items) {
        conjunction(&parts, context.weights, &|part| phrase(part, context.deeper()))?
    } else if let Some(at) = items.iter().position(is_head_initial_relation) {
        landmark_after(items, at, context.deeper())?
    } else if let Some(at) = (0..items.len()).rfind(|&at| takes_landmark_before(items, at)) {
        landmark_before(items, at, context.deeper())?
    } else {
        unit(items, context.deeper())?
    };
    let mut readings = highest_first([readings, owned(items, context.deeper())?].concat(), |reading| reading.weight);
    readings.truncate(MAX_READINGS);
    Ok(readings)
}

/// The readings in which one part of the phrase belongs to another, or is in it.
fn owned(items: &[Item], context: Context) -> Result<Vec<Reading>> {
    let mut readings = Vec::new();
    // A relation's landmark keeps its own owner: "left of the button for Mori", 加藤のボタンの右.
    let is_landmarks = |link: &Item| {
        let at = items.iter().position(|item| std::ptr::eq(item, link)).unwrap_or(0);
        items[..at].iter().any(is_head_initial_relation) || (at..items.len()).any(|at| takes_landmark_before(items, at))
    };
    if context.depth > DEEPEST_OWNER || conjuncts(items).is_some() {
        return Ok(readings);
    }
    for split in splits(items).into_iter().filter(|split| !is_landmarks(split.link)) {
        let weight = match split.relation {
            Relation::Inside => context.weights.containment,
            _ => context.weights.possession,
        };
        let (targets, landmarks) = (phrase(&split.target, context)?, phrase(split.landmark, context)?);
        readings.extend(attach(&targets, &landmarks, weight, |_, landmark| {
            Word::new(split.link.text.clone(), Concept::Related(split.relation.clone(), landmark))
        }));
    }
    Ok(readings)
}

/// One node. A pause between two nouns may also be an "and": 正方形、平行四辺形の2つ.
fn unit(items: &[Item], context: Context) -> Result<Vec<Reading>> {
    let mut readings = only(items.iter().filter_map(Item::word).collect());
    let lists = |at: &usize| {
        items[*at].is(Mark::Pause) && items[..*at].iter().any(Item::is_noun) && items[*at..].iter().any(Item::is_noun)
    };
    if let Some(at) = (0..items.len()).rfind(lists) {
        let mut listed = items.to_vec();
        listed[at].sense = Sense::Mark(Mark::Nor);
        readings.extend(
            phrase(&listed, context)?
                .into_iter()
                .map(|reading| Reading { weight: context.weights.pause_as_and * reading.weight, ..reading }),
        );
    }
    Ok(readings)
}

fn is_head_initial_relation(item: &Item) -> bool {
    item.is_relation() && !item.head_final
}

/// A relation does; so does a side after 正方形の or その.
fn takes_landmark_before(items: &[Item], at: usize) -> bool {
    let is_linked = |before: &Item| before.is(Mark::Link) || before.is(Mark::From) || before.is_demonstrative();
    let is_noun_phrase = || {
        let last = items[..at].iter().rfind(|item| !matches!(item.sense, Sense::Mark(_)));
        last.is_some_and(|last| {
            names_something(std::slice::from_ref(last))
                || last
                    .sense
                    .concept()
                    .is_some_and(|concept| concept.is_number() || matches!(concept, Concept::Colour(_)))
        })
    };
    let is_side =
        matches!(items[at].sense, Sense::Direction(_)) && at > 0 && is_linked(&items[at - 1]) && is_noun_phrase();
    items[at].head_final && (items[at].is_relation() || is_side)
}

fn landmark_of(relation: &Item, items: &[Item], context: Context) -> Result<Vec<Reading>> {
    let denied = |item: &Item| Item {
        sense: if item.is_joiner() { Sense::Mark(Mark::Nor) } else { item.sense.clone() },
        ..item.clone()
    };
    if relation.is(Mark::Not) {
        phrase(&items.iter().map(denied).collect::<Vec<_>>(), context)
    } else {
        phrase(items, context)
    }
}

/// 三角のうち右の方, "the larger of the two".
fn among(items: &[Item], at: usize, context: Context) -> Result<Vec<Reading>> {
    if at == 0
        && let Some(pause) = items.iter().position(|item| item.is(Mark::Pause)).filter(|_| !items[0].head_final)
    {
        // "of the two, the lower one"
        return phrase(&[&items[pause + 1..], &items[..pause]].concat(), context);
    }
    // 箱の中のりんご is no box.
    if items[at].head_final && items[..at].iter().any(Item::is_noun) && context.depth <= DEEPEST_OWNER {
        let mut readings = part_and_whole(items, at, context)?;
        let (containers, targets) = (phrase(&items[..at], context)?, phrase(&items[at + 1..], context)?);
        readings.extend(attach(&targets, &containers, 1.0, |_, container| {
            Word::new(items[at].text.clone(), Concept::Related(Relation::Inside, container))
        }));
        return Ok(readings);
    }
    part_and_whole(items, at, context)
}

fn part_and_whole(items: &[Item], at: usize, context: Context) -> Result<Vec<Reading>> {
    let (before, after) = (phrase(&items[..at], context)?, phrase(&items[at + 1..], context)?);
    let (parts, wholes) = if items[at].head_final { (after, before) } else { (before, after) };
    // "the rest of the pieces" and "kind of large" have no whole to choose from.
    let is_quantifier =
        |node: &Node| node.words.is_empty() || node.has(|concept| matches!(concept, Concept::Rest | Concept::Figure));
    if wholes[0].node.words.is_empty() || is_quantifier(&parts[0].node) {
        return phrase(&[&items[..at], &items[at + 1..]].concat(), context);
    }
    Ok(attach(&parts, &wholes, 1.0, |_, whole| part_of(&items[at], whole)))
}

/// "the triangle left of the square and above the red one": target, relation, landmark, and maybe more relations.
fn landmark_after(items: &[Item], at: usize, context: Context) -> Result<Vec<Reading>> {
    let (relation, rest) = (&items[at], &items[at + 1..]);
    // What follows "and" or a pause is about the target again.
    let resumes = |index: &usize| {
        let is_break = rest[*index].is(Mark::Pause)
            || (rest[*index].is(Mark::And) && rest.get(index + 1).is_some_and(Item::is_relation));
        is_break && (names_something(&rest[..*index]) || relation.is(Mark::Not))
    };
    let (landmark, more) = rest.split_at((0..rest.len()).find(resumes).unwrap_or(rest.len()));
    let targets = phrase(&[&items[..at], more].concat(), context)?;
    let landmarks = landmark_of(relation, landmark, context)?;
    let mut readings = attach(&targets, &landmarks, 1.0, |target, landmark| edge(relation, target, landmark));
    if let Sense::Relation(Relation::Direction(direction)) = relation.sense
        && landmarks[0].node.is_plural()
        && !items[..at].iter().any(Item::is_noun)
    {
        // "the left of the two triangles"
        let side = [&items[..at], &[Item { sense: Sense::Direction(direction), ..relation.clone() }]].concat();
        readings.extend(attach(&phrase(&side, context)?, &landmarks, context.weights.side_of_plural, |_, whole| {
            part_of(relation, whole)
        }));
    }
    Ok(readings)
}

/// 正方形の右の三角: landmark, relation, target. A side has a second reading, within the landmark or without one.
fn landmark_before(items: &[Item], at: usize, context: Context) -> Result<Vec<Reading>> {
    // What precedes a pause is about the target: 正方形の右で、平行四辺形の上の三角.
    let pause = (0..at).rfind(|&index| items[index].is(Mark::Pause) && names_something(&items[index..at]));
    let (earlier, landmark) = items[..at].split_at(pause.unwrap_or(0));
    let (relation, after) = (&items[at], &items[at + 1..]);
    let landmarks = landmark_of(relation, landmark, context)?;
    let mut targets = phrase(after, context)?;
    if !earlier.is_empty() {
        let more = phrase(earlier, context)?.swap_remove(0).node.words;
        for target in &mut targets {
            target.node.words.extend(more.iter().cloned());
        }
    }
    let mut readings = attach(&targets, &landmarks, 1.0, |target, landmark| edge(relation, target, landmark));
    if let (Sense::Direction(_), Some(side)) = (&relation.sense, relation.word()) {
        for target in &mut targets {
            target.node.words.insert(0, side.clone());
        }
        let (has_noun, weights) = (after.iter().any(Item::is_noun), context.weights);
        if !names_something(landmark)
            && let [word] = &landmarks[0].node.words[..]
            && matches!(word.concept(), Concept::Colour(_))
        {
            // 赤の右の三角 as "the red triangle on the right".
            let weight = if has_noun { weights.colour_of_target } else { weights.colour_of_bare_target };
            readings.extend(attach(&targets, &landmarks[..1], weight, |_, _| word.clone()));
        } else if landmark.iter().all(|item| item.is_demonstrative() || item.is(Mark::Pause)) {
            // その右の三角 as "that triangle on the right".
            readings.extend(attach(&targets, &landmarks, 1.0, |_, mut determiner| determiner.words.swap_remove(0)));
        } else {
            // 大きい三角の右の方 is one of the large triangles; with a noun of its own it seldom is.
            let weight = if has_noun { weights.named_side_within_landmark } else { weights.side_within_landmark };
            readings.extend(attach(&targets, &landmarks, weight, |_, whole| part_of(&items[at - 1], whole)));
        }
    }
    let total: f64 = readings.iter().map(|reading| reading.weight).sum();
    for reading in &mut readings {
        reading.weight /= total;
    }
    Ok(readings)
}

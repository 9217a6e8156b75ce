//! Noun phrases joined by "and", "or" and "nor".

use super::item::{Item, names_something};
use super::senses::{Mark, Sense};
use crate::Result;
use crate::reference::coefficients::ReadingCoefficients;
use crate::reference::graph::{Concept, Node, Reading, Relation, Word};
use crate::reference::order::highest_first;

/// Less likely readings than this many are dropped.
pub const MAX_READINGS: usize = 6;

/// The parts between each "and" that joins noun phrases.
pub fn conjuncts(items: &[Item]) -> Option<Vec<&[Item]>> {
    let is_between = |item: &Item| item.sense == Sense::Relation(Relation::Between);
    let is_and = |item: &&Item| item.is_joiner();
    let joins = |at: &usize| {
        let (before, after) = (&items[..*at], &items[at + 1..]);
        // The "and" of "between A and B" is the one nearest to that word.
        let owned_before =
            before.iter().rev().take_while(|item| !is_and(item)).any(|item| is_between(item) && !item.head_final);
        let owned_after = after.iter().take_while(|item| !is_and(item)).any(|item| is_between(item) && item.head_final);
        let next = after.iter().find(|item| !item.is(Mark::Pause));
        // A denial takes in the whole list: 三角と丸以外, "except the red one and the black one".
        let denies = |part: &[Item], head_final: bool| {
            part.iter().any(|item| item.is(Mark::Not) && item.head_final == head_final)
        };
        items[*at].is_joiner()
            && !denies(before, false)
            && !denies(after, true)
            && !owned_before
            && !owned_after
            && !next.is_some_and(Item::is_relation)
    };
    let last_and = (0..items.len()).rfind(joins)?;
    // In "A, B and C" a pause between two nouns is an "and" too.
    let lists = |at: &usize| {
        items[*at].is(Mark::Pause)
            && *at < last_and
            && names_something(
                items[..*at].rsplit(|item| item.is(Mark::Pause) || item.is_joiner()).next().unwrap_or_default(),
            )
    };
    let mut parts = Vec::new();
    let mut start = 0;
    for at in (0..items.len()).filter(|at| joins(at) || lists(at)).chain([items.len()]) {
        // Each part keeps the word that ends it, so that the union can be written with it.
        parts.extend(
            Some(&items[start..items.len().min(at + 1)]).filter(|part| part.iter().any(|item| item.word().is_some())),
        );
        start = at + 1;
    }
    (parts.len() > 1).then_some(parts)
}

/// The readings of a list. `read` gives those of one part.
pub fn conjunction(
    parts: &[&[Item]],
    weights: &ReadingCoefficients,
    read: &dyn Fn(&[Item]) -> Result<Vec<Reading>>,
) -> Result<Vec<Reading>> {
    let joiner = parts.iter().flat_map(|part| part.last()).find(|item| item.is_joiner());
    let joins_as = |mark| joiner.is_some_and(|joiner| joiner.is(mark));
    let and = joiner.map_or("&".into(), |item| item.text.clone());
    let mut unions = vec![(1.0, Vec::new())];
    for part in parts {
        let readings = read(part)?;
        let extend = |(weight, nodes): &(f64, Vec<Node>), reading: &Reading| {
            (weight * reading.weight, [&nodes[..], std::slice::from_ref(&reading.node)].concat())
        };
        let extended = unions.iter().flat_map(|union| readings.iter().map(move |reading| extend(union, reading)));
        unions = highest_first(extended, |&(weight, _)| weight);
        unions.truncate(MAX_READINGS);
    }
    let mut readings = Vec::new();
    for (weight, mut nodes) in unions {
        let is_bare =
            |node: &Node| !node.has(|concept| concept.is_head() || matches!(concept, Concept::Demonstrative(_)));
        let is_total = |word: &Word| *word.concept() == Concept::Both;
        let (last, others) = nodes.split_last_mut().expect("a conjunction has two parts");
        if others.iter().all(is_bare) {
            // "the big and red one" is one object. "The red and blue triangles" share their noun.
            let words = others.iter().chain([&*last]).flat_map(|node| node.words.iter().cloned()).collect();
            if joins_as(Mark::And) {
                let odds = if last.is_plural() { weights.joined_adjectives_plural } else { weights.joined_adjectives };
                readings.push(Reading { weight: odds * weight, node: Node { words } });
            }
            last.words.retain(|word| *word.concept() != Concept::Plural);
            let nouns = last.words.iter().filter(|word| word.concept().is_head() && !word.concept().is_number());
            for node in others {
                node.words.extend(nouns.clone().cloned());
            }
        }
        if joins_as(Mark::Or) {
            readings.extend(nodes.into_iter().map(|node| Reading { weight, node }));
            continue;
        }
        // "both A and B" and AとBの2つ count the parts, not the members of one.
        let counts_parts = parts[parts.len() - 1]
            .windows(2)
            .any(|pair| pair[0].is(Mark::Link) && pair[1].sense.concept() == Some(&Concept::Count(parts.len())));
        last.words.retain(|word| !(counts_parts && *word.concept() == Concept::Count(parts.len())));
        if nodes.len() == 2 && !nodes.iter().all(Node::is_plural) {
            for node in nodes.iter_mut().filter(|node| !node.has(|concept| *concept == Concept::Plural)) {
                node.words.retain(|word| !is_total(word));
            }
        }
        readings.push(Reading { weight, node: Node { words: vec![Word::new(and.clone(), Concept::Union(nodes))] } });
    }
    Ok(readings)
}

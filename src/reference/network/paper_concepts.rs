//! The paper's concepts: which ones there are, and the fits of those that depend on the domain (sections 5.4 and 5.7).

use super::number_fit;
use super::view::View;
use crate::reference::graph::{Axis, Concept, Node, Number, Reading, Word};
use crate::reference::world::board::Board;
use crate::reference::world::{has, ramp};
use crate::scene::geometry::dot;

/// Table 3's fit of FIG to a single piece.
const FIGURE_OF_ONE: f64 = 0.3;
/// Section 5.2's fit for "neither true nor false".
const UNDECIDED: f64 = 0.5;

/// The one unit expression that the paper is given: the likeliest reading that needs none but the paper's concepts,
/// or else the likeliest of all without its other words. Those are added to `unused`.
pub fn unit_expression(readings: &[Reading], unused: &mut Vec<String>) -> Node {
    let is_expressible = |reading: &&Reading| reading.node.words.iter().all(|word| in_paper_terms(word).is_some());
    let reading = readings.iter().find(is_expressible).unwrap_or(&readings[0]);
    let mut node = Node::default();
    for word in &reading.node.words {
        match in_paper_terms(word) {
            Some(word) => node.words.push(word),
            None => add_texts(word, unused),
        }
    }
    node
}

fn in_paper_terms(word: &Word) -> Option<Word> {
    let concepts: Vec<Concept> = word.concepts.iter().filter_map(counterpart).collect();
    (!concepts.is_empty()).then(|| Word { concepts: concepts.into(), ..word.clone() })
}

/// The concept of the paper's under which its dictionary would list the same words.
fn counterpart(concept: &Concept) -> Option<Concept> {
    use Concept::*;
    match concept {
        // The static fit table.
        Object | Shape(_) | Size(_) | Colour(_) | Label(_) | Attribute(..) | Unknown => Some(concept.clone()),
        Name(_) | Widget(_) | Scored(_) => Some(concept.clone()),
        Toward(Axis::Size(sign)) | Most(Axis::Size(sign)) => Some(Size(f64::from(*sign > 0.0))),
        Toward(side @ Axis::Direction(_)) | Most(side @ Axis::Direction(_)) => Some(Toward(side.clone())),
        Demonstrative(_) | Another | Rest | Both | Count(_) | Figure | All | Singular | Plural => Some(concept.clone()),
        _ => None,
    }
}

/// Adds the text of a word, and those of the nodes within it.
fn add_texts(word: &Word, texts: &mut Vec<String>) {
    if !word.text.is_empty() {
        texts.push(word.text.to_string());
    }
    let is_repeated = matches!(word.concept(), Concept::Readings(..));
    for inner in word.concept().nodes().iter().filter(|_| !is_repeated).flat_map(|node| &node.words) {
        add_texts(inner, texts);
    }
}

/// The fit to each referent of the domain.
pub fn in_domain(board: &Board, concept: &Concept, view: &View) -> Vec<f64> {
    let domain = view.domain;
    match concept {
        Concept::Toward(Axis::Direction(direction)) => {
            let places = || domain.members.iter().map(|&member| dot(board.entities[member].center, *direction));
            let (least, most) = (places().fold(f64::MAX, f64::min), places().fold(f64::MIN, f64::max));
            view.each(|members, _| {
                let place = dot(board.center_of(members), *direction);
                if most > least { ramp(place, least, most) } else { UNDECIDED }
            })
        }
        Concept::Another => view.each(|members, _| match (&domain.halves, members) {
            (Some([_, rest]), _) => f64::from(*members == **rest),
            (None, &[object]) => f64::from(domain.focus != Some(object) && has(&domain.members, object)),
            (None, _) => 0.0,
        }),
        Concept::Rest => {
            view.each(|members, _| f64::from(domain.halves.as_ref().is_some_and(|[_, rest]| **rest == *members)))
        }
        Concept::Both => view.each(|members, _| f64::from(members.len() == 2)),
        Concept::Count(count) => view.each(|members, _| f64::from(members.len() == *count)),
        Concept::Singular => number_fit::exactly(Number::Singular, view),
        Concept::Plural => number_fit::exactly(Number::Plural, view),
        Concept::Given(number) => number_fit::exactly(*number, view),
        Concept::Figure => view.each(|members, _| match members {
            [] | [_] => FIGURE_OF_ONE,
            [first, ..] => f64::from(board.group_around(*first, members).len() == members.len()),
        }),
        Concept::All => view.each(|members, _| f64::from(*members == *domain.members)),
        // OBJ fits everything, and salience alone resolves a demonstrative.
        _ => view.each(|_, _| 1.0),
    }
}

//! Makes the edges of a REX-graph: joins the readings of a target to those of its landmark.

use super::item::Item;
use super::senses::Sense;
use crate::reference::graph::{Axis, Concept, Deixis, Node, Reading, Relation, Word};

/// Every pairing of a target's reading with a landmark's, the landmark joined by the word that `edge` makes.
pub fn attach(
    targets: &[Reading],
    landmarks: &[Reading],
    weight: f64,
    edge: impl Fn(&Node, Node) -> Word,
) -> Vec<Reading> {
    let pair = |target: &Reading, landmark: &Reading| {
        let mut node = target.node.clone();
        let word = edge(&target.node, landmark.node.clone());
        if let Concept::Related(relation, place) = word.concept()
            && let [side] = &place.words[..]
            && let Concept::Related(Relation::Direction(_) | Relation::NextTo, inner) = side.concept()
        {
            // In 正方形の上にくっついてる, both relations are to the square.
            node.words.extend([
                side.clone(),
                Word::new(word.text.clone(), Concept::Related(relation.clone(), inner.clone())),
            ]);
        } else {
            count_from_landmark(&mut node, word.concept());
            node.words.push(word);
        }
        Reading { weight: weight * target.weight * landmark.weight, node }
    };
    let pooled = pooled(landmarks);
    let landmarks = pooled.as_ref().map_or(landmarks, std::slice::from_ref);
    targets.iter().flat_map(|target| landmarks.iter().map(move |landmark| pair(target, landmark))).collect()
}

/// A landmark that may have an owner, as one node. Solved apart, its worst reading would be as sure as its best.
fn pooled(landmarks: &[Reading]) -> Option<Reading> {
    let is_owner = |concept: &Concept| matches!(concept, Concept::Related(Relation::Belongs | Relation::Inside, _));
    let owned = landmarks.iter().find(|reading| reading.node.has(is_owner)).filter(|_| landmarks.len() > 1)?;
    let (weights, nodes) = landmarks.iter().map(|reading| (reading.weight, reading.node.clone())).unzip();
    let mut node = owned.node.clone();
    node.words.push(Word::new("", Concept::Readings(weights, nodes)));
    Some(Reading { weight: 1.0, node })
}

/// "The second button left of Save" counts leftwards, and "the next one after Save" takes only one step.
fn count_from_landmark(node: &mut Node, edge: &Concept) {
    let axis = match edge {
        Concept::Related(Relation::Direction(side @ ([-1.0, _] | [_, -1.0])), _) => {
            Axis::Direction(side.map(|part| -part))
        }
        Concept::Related(Relation::Beyond(sign), _) => {
            node.words.retain(|word| *word.concept() != Concept::Step(*sign));
            Axis::Lateness(-sign)
        }
        _ => return,
    };
    for word in &mut node.words {
        match word.concept() {
            Concept::Nth(Axis::Lateness(_), rank) => {
                *word = Word::new(word.text.clone(), Concept::Nth(axis.clone(), *rank))
            }
            Concept::Most(Axis::Lateness(-1.0)) => *word = Word::new(word.text.clone(), Concept::Most(axis.clone())),
            _ => {}
        }
    }
}

/// The word for `item`'s relation. Without a landmark, 隣の means beside what is salient.
pub fn edge(item: &Item, target: &Node, mut landmark: Node) -> Word {
    let relation = match &item.sense {
        Sense::Relation(relation) => relation.clone(),
        // トレイの上 is on the tray if anything is.
        Sense::Direction([0.0, -1.0]) if landmark.has(Concept::is_named) => Relation::Upon,
        Sense::Direction(direction) => Relation::Direction(*direction),
        _ => return Word::new(item.text.clone(), Concept::Not(landmark)),
    };
    // "closest to the left edge"
    if let ([side], Relation::Near | Relation::Far) = (&landmark.words[..], &relation)
        && let Some(Axis::Direction(way)) = side.concept().axis()
    {
        let sign = if relation == Relation::Near { 1.0 } else { -1.0 };
        return Word::new(item.text.clone(), Concept::Most(Axis::Direction(way.map(|part| sign * part))));
    }
    let concept = match (relation, landmark.words.is_empty()) {
        (Relation::Direction(direction), true) => Concept::Toward(Axis::Direction(direction)),
        (Relation::Upon, true) => Concept::Toward(Axis::Direction([0.0, -1.0])),
        (Relation::Beyond(_), true) if target.has(|concept| matches!(concept, Concept::Done(_))) => Concept::Earlier,
        (Relation::Beyond(sign), true) => Concept::Step(sign),
        (Relation::Deeper(sign), true) => Concept::Toward(Axis::Depth(sign)),
        (Relation::Exceeds(axis), true) => Concept::Toward(axis),
        (Relation::Between, true) => Concept::Toward(Axis::Centrality(1.0)),
        (Relation::Far, true) => Concept::Isolated,
        (Relation::Touching | Relation::NextTo, true)
            if target.is_plural() || target.has(|concept| *concept == Concept::Figure) =>
        {
            Concept::Figure
        }
        (relation, implicit) => {
            landmark.words.extend(implicit.then(|| Word::new("", Concept::Demonstrative(Deixis::That))));
            Concept::Related(relation.clone(), if relation == Relation::Between { plural(landmark) } else { landmark })
        }
    };
    Word::new(item.text.clone(), concept)
}

fn plural(mut node: Node) -> Node {
    if !node.has(Concept::is_number) {
        node.words.push(Word::new("", Concept::Plural));
    }
    node
}

pub fn part_of(item: &Item, whole: Node) -> Word {
    Word::new(item.text.clone(), Concept::Related(Relation::Among, plural(whole)))
}

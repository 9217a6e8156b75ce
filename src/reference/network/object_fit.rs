//! Concepts whose fit to an object is the same in every domain.

use super::message;
use super::prepared::{FITS, Prepared};
use super::salience::Cues;
use super::situation::Situation;
use crate::reference::graph::{Concept, Node, Test};
use crate::reference::world::board::Board;
use crate::reference::world::entity::{Entity, SAME_SIZE};
use crate::reference::world::shape::facing_fit;
use crate::reference::world::{has, ramp};
use crate::scene::Attribute;
use crate::scene::geometry::{length, minus};
use crate::words::fold::fold;
use crate::words::labels::has_part;

/// The fit to each object, or `None` for a concept that depends on the domain. `kind` is what the nouns fit.
pub fn table(situation: &Situation, concept: &Concept, kind: &[usize]) -> Option<Vec<f64>> {
    let Situation { board, history, cues, .. } = situation;
    let each = |fit: &dyn Fn(usize, &Entity) -> f64| {
        Some(board.entities.iter().enumerate().map(|(object, entity)| fit(object, entity)).collect())
    };
    match concept {
        Concept::Unknown => each(&|_, _| 0.0),
        Concept::Shape(shape) => each(&|_, entity| entity.shape().map_or(0.0, |actual| shape.fit(actual))),
        Concept::Colour(hue) => each(&|_, entity| entity.stated.colour.map_or(0.0, |colour| hue.fit(colour))),
        Concept::Label(label) => each(&|_, entity| label_fit(label, entity)),
        Concept::Attribute(key, test) => {
            each(&|_, entity| f64::from(entity.attributes.get(&**key).is_some_and(|value| passes(test, value))))
        }
        Concept::Size(class) => Some(size_table(board, *class, kind)),
        Concept::Facing(wanted) => each(&|_, entity| facing_fit(entity.facings(), *wanted)),
        Concept::Done(deed) => {
            let time = |object: usize| history.traces[object].last_done[*deed as usize];
            let latest = kind.iter().map(|&object| time(object)).fold(f64::MIN, f64::max);
            each(&|object, _| if time(object) >= latest { 1.0 } else { FITS * f64::from(time(object).is_finite()) })
        }
        Concept::Held => each(&|object, _| {
            let is_held = cues[object].has(Cues::OPERATION_NOW);
            if is_held { 1.0 } else { 0.05 * f64::from(has(&history.latest_operation.0, object)) }
        }),
        Concept::Pointed => each(&|object, _| {
            let is_under = cues[object].has(Cues::HOVER_NOW)
                || situation.circled.as_ref().is_some_and(|circled| has(circled, object));
            if is_under { 1.0 } else { 0.1 * f64::from(cues[object].has(Cues::HOVER_LATEST)) }
        }),
        Concept::Earlier => each(&|object, _| match cues[object] {
            cues if cues.has(Cues::MENTION_LATEST) || has(&history.latest_operation.0, object) => 1.0,
            cues if !cues.has(Cues::MENTION_NEVER) || !cues.has(Cues::OPERATION_NEVER) => 0.4,
            _ => 0.02,
        }),
        Concept::Previous => {
            let latest = history.referents().next();
            let previous = history
                .referents()
                .find(|earlier| Some(&earlier.members) != latest.map(|latest| &latest.members))
                .or(latest);
            each(&|object, _| if previous.is_some_and(|previous| has(&previous.members, object)) { 1.0 } else { 0.01 })
        }
        Concept::Isolated => {
            let reach = |object: usize, entity: &Entity| {
                let neighbour = board.nearest_to(entity.center).find(|&other| other != object);
                let spacing = neighbour.map_or(1.0, |other| length(minus(board.entities[other].center, entity.center)));
                spacing * f64::from(board.touching(object).is_empty())
            };
            let reaches: Vec<f64> = each(&reach)?;
            let widest = kind.iter().map(|&object| reaches[object]).fold(f64::MIN_POSITIVE, f64::max);
            each(&|object, _| {
                if reaches[object] > 0.0 { 0.3 + 0.7 * (reaches[object] / widest).min(1.0).powi(4) } else { 0.0 }
            })
        }
        Concept::Not(node) => Some(denial_table(situation, node, kind)),
        _ => None,
    }
}

fn label_fit(label: &str, entity: &Entity) -> f64 {
    let fit = |own: &String| {
        if own == label { 1.0 } else { 0.1 * f64::from(own.len() > label.len() && has_part(own, label)) }
    };
    entity.stated.labels.iter().map(fit).fold(0.0, f64::max)
}

fn passes(test: &Test, value: &Attribute) -> bool {
    match (test, value) {
        (Test::Equals(wanted), Attribute::Text(text)) => **wanted == fold(text),
        (Test::Equals(wanted), Attribute::Number(number)) => wanted.parse() == Ok(*number),
        (Test::Above(bound), Attribute::Number(number)) => number > bound,
        (Test::Below(bound), Attribute::Number(number)) => number < bound,
        _ => false,
    }
}

/// Large and small are the ends of the range of sizes among `kind`.
fn size_table(board: &Board, class: f64, kind: &[usize]) -> Vec<f64> {
    let range = |objects: &[usize]| {
        let sizes = objects.iter().map(|&object| board.entities[object].log_size);
        let (least, most) = sizes.fold((f64::MAX, f64::MIN), |(least, most), size| (least.min(size), most.max(size)));
        (most - least > SAME_SIZE).then_some((least, most))
    };
    // Where all of the kind are one size, the word compares them with the scene, and rules none of them out.
    let (range, floor) = range(kind).map_or((range(&board.everything), 0.1), |range| (Some(range), 0.0));
    let fit = |entity: &Entity| {
        let measured = range.map(|(least, most)| ramp(entity.log_size, least, most));
        let floor = if entity.stated.size_class.is_some() { 0.0 } else { floor };
        let miss = entity.stated.size_class.or(measured).map_or(0.0, |actual| (actual - class).abs());
        ramp(miss, if class == 0.5 { 0.48 } else { 0.58 }, 0.1).powi(2).max(floor)
    };
    board.entities.iter().map(fit).collect()
}

/// 正方形じゃない denies a property; それじゃない and 右の三角以外 exclude a referent.
fn denial_table(situation: &Situation, node: &Node, kind: &[usize]) -> Vec<f64> {
    let mut table = vec![1.0; situation.board.len()];
    if let [word] = &node.words[..]
        && let Some(fits) = self::table(situation, word.concept(), kind)
    {
        return fits.iter().map(|&fit| if fit >= FITS { 0.0 } else { 1.0 - fit }).collect();
    }
    let picks_one = |concept: &Concept| {
        use Concept::*;
        matches!(concept, Demonstrative(_) | Toward(_) | Most(_) | Nth(..) | Another | Rest | Figure | Count(_) | Both)
    };
    if let Some(Concept::Union(parts)) = node.concepts().find(|concept| matches!(concept, Concept::Union(_))) {
        for part in parts {
            table.iter_mut().zip(denial_table(situation, part, kind)).for_each(|(fit, other)| *fit *= other);
        }
    } else if node.has(picks_one) {
        for (members, probability) in message(situation, node) {
            members.iter().for_each(|&member| table[member] -= probability);
        }
        // Salience favours the very object that is denied, so a near-certain denial must count as certain.
        table.iter_mut().for_each(|fit| *fit = ramp(*fit, 0.15, 1.0));
    } else if !node.words.is_empty() {
        Prepared::new(situation, node, None).fitting.iter().for_each(|&object| table[object] = 0.0);
    }
    table
}

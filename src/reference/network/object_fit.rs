//! Concepts whose fit to an object is the same in every domain.

use super::salience::Cue;
use super::situation::Situation;
use super::subnetworks::Subnetworks;
use super::{name_fit, order_fit, prominence, widget_fit};
use crate::reference::coefficients::AppearanceCoefficients;
use crate::reference::graph::{Concept, Node, Test};
use crate::reference::world::entity::{Entity, SAME_SIZE};
use crate::reference::world::shape::{Shape, stands_on_corner};
use crate::reference::world::{has, quantities, ramp};
use crate::scene::geometry::{degrees_between, length, minus};
use crate::scene::{Attribute, Point};
use crate::words::fold::fold;
use crate::words::likeness::has_part;
use crate::words::numerals::amount_within;

/// The class of [`Concept::Size`] that lies between the ends.
const MEDIUM: f64 = 0.5;

/// The fit to each object, or `None` for a concept that depends on the domain. `kind` is what the nouns fit.
pub fn table(situation: &Situation, concept: &Concept, kind: &[usize], inner: &dyn Subnetworks) -> Option<Vec<f64>> {
    let (fits, page) = (&situation.coefficients.appearance, &situation.coefficients.page);
    let each = |fit: &dyn Fn(&Entity) -> f64| Some(situation.board.entities.iter().map(fit).collect());
    match concept {
        Concept::Unknown => each(&|_| situation.coefficients.name.in_bare_scene),
        Concept::Shape(named) => {
            let is_diamond_shown = *named == Shape::Diamond && situation.board.entities.iter().any(is_square_on_corner);
            each(&|entity| {
                let fit = match (named, entity.shape()) {
                    (Shape::Diamond, _) if is_square_on_corner(entity) => 1.0,
                    (_, Some(Shape::Parallelogram)) if is_diamond_shown => fits.similar_shape,
                    (_, actual) => actual.map_or(0.0, |actual| shape_fit(*named, actual, fits)),
                };
                if is_bounding_box(entity) { (fit * page.shape_of_box).max(page.unstated_shape) } else { fit }
            })
        }
        Concept::Colour(hue) => each(&|entity| match entity.stated.colour {
            Some(colour) => hue.fit(colour),
            None if situation.record.has_labels => page.unstated_colour,
            None => 0.0,
        }),
        Concept::Name(name) => Some(name_fit::table_of_alternative(situation, name)),
        Concept::Widget(widget) => Some(widget_fit::table(situation, *widget)),
        Concept::Prominent => Some(prominence::table(situation)),
        Concept::Scored(scores) => Some(scores.to_vec()),
        Concept::Label(label) => {
            let least = if situation.record.has_labels { page.unstated_shape } else { 0.0 };
            each(&|entity| label_fit(label, entity, fits).max(least))
        }
        Concept::Attribute(key, test) => {
            each(&|entity| f64::from(entity.attributes.get(&**key).is_some_and(|value| passes(test, value))))
        }
        Concept::Facing(wanted) => each(&|entity| facing_fit(*wanted, entity, fits)),
        Concept::Size(class) => Some(size_table(situation, *class, kind)),
        Concept::Within(word, range) => Some(quantities::range_table(situation.board, word, *range, kind)),
        Concept::Line(line) => Some(order_fit::line_table(situation, *line, kind)),
        Concept::Step(sign) => Some(order_fit::step_table(situation, *sign, kind)),
        Concept::Isolated => Some(isolation_table(situation, kind)),
        Concept::Not(node) => Some(denial_table(situation, node, kind, inner)),
        _ => history_table(situation, concept, kind),
    }
}

/// The concepts that recall what has happened to an object.
fn history_table(situation: &Situation, concept: &Concept, kind: &[usize]) -> Option<Vec<f64>> {
    let (Situation { history, cues, .. }, fits) = (situation, &situation.coefficients.history);
    let each = |fit: &dyn Fn(usize) -> f64| Some((0..situation.board.len()).map(fit).collect());
    let was_handled_last = |object: usize| has(&history.latest_operation.0, object);
    let is_circled = |object: usize| situation.circled.as_ref().is_some_and(|circled| has(circled, object));
    match concept {
        Concept::Done(deed) => {
            let time = |object: usize| history.traces[object].last_done[*deed as usize];
            let latest = kind.iter().map(|&object| time(object)).fold(f64::MIN, f64::max);
            each(&|object| match time(object) {
                time if time >= latest => 1.0,
                time if time.is_finite() => fits.done_earlier,
                _ => 0.0,
            })
        }
        Concept::Held => each(&|object| match cues[object] {
            cues if cues.has(Cue::OperationNow) => 1.0,
            _ if was_handled_last(object) => fits.held_last,
            _ => 0.0,
        }),
        Concept::Pointed => each(&|object| match cues[object] {
            cues if cues.has(Cue::HoverNow) || is_circled(object) => 1.0,
            cues if cues.has(Cue::HoverLatest) => fits.pointed_last,
            _ => 0.0,
        }),
        Concept::Earlier => each(&|object| match cues[object] {
            cues if cues.has(Cue::MentionLatest) || was_handled_last(object) => 1.0,
            cues if cues.has(Cue::MentionNever) && cues.has(Cue::OperationNever) => fits.earlier_never,
            _ => fits.earlier_not_last,
        }),
        Concept::Previous => {
            let mut referents = history.referents().map(|reference| &reference.members);
            let latest = referents.next();
            let previous = referents.find(|&earlier| Some(earlier) != latest).or(latest);
            each(&|object| if previous.is_some_and(|previous| has(previous, object)) { 1.0 } else { fits.not_previous })
        }
        _ => None,
    }
}

/// How well the name of a shape fits an object whose narrowest name is `actual`: the paper's static fit table.
fn shape_fit(named: Shape, actual: Shape, fits: &AppearanceCoefficients) -> f64 {
    use Shape::*;
    match (named, actual) {
        _ if named == actual => 1.0,
        (Rhombus, _) => shape_fit(Diamond, actual, fits),
        (Quadrilateral, Square | Rectangle) | (Parallelogram, Diamond) => 1.0,
        (Diamond, Parallelogram) => fits.diamond_for_parallelogram,
        (Quadrilateral, Parallelogram | Diamond | Trapezoid) | (Circle, Oval) | (Rectangle, Square) => fits.loose_shape,
        (Diamond, Square) | (Oval, Circle) | (Square, Rectangle) | (Circle, Polygon(8..=10)) => fits.similar_shape,
        (Rectangle | Trapezoid, Parallelogram) => fits.distant_shape,
        _ => 0.0,
    }
}

fn is_square_on_corner(entity: &Entity) -> bool {
    entity.shape() == Some(Shape::Square) && stands_on_corner(&entity.outline)
}

/// A labelled object with an upright box for its outline can have any shape.
fn is_bounding_box(entity: &Entity) -> bool {
    let [width, height] = entity.bounds.size();
    !entity.stated.texts.is_empty() && entity.stated.shape.is_none() && entity.area >= 0.99 * width * height
}

fn facing_fit(wanted: Point, entity: &Entity, fits: &AppearanceCoefficients) -> f64 {
    let fit = |&facing: &Point| ramp(degrees_between(facing, wanted), fits.facing_limit, fits.facing_tolerance).powi(2);
    entity.facings().iter().map(fit).fold(0.0, f64::max)
}

fn label_fit(word: &str, entity: &Entity, fits: &AppearanceCoefficients) -> f64 {
    let labels = &entity.stated.labels;
    if labels.iter().any(|label| label == word) {
        1.0
    } else if labels.iter().any(|label| label.len() > word.len() && has_part(label, word)) {
        fits.part_of_label
    } else {
        0.0
    }
}

fn passes(test: &Test, value: &Attribute) -> bool {
    match (test, value) {
        (Test::Equals(wanted), Attribute::Text(text)) => **wanted == fold(text),
        (Test::Equals(wanted), Attribute::Number(number)) => wanted.parse() == Ok(*number),
        (Test::Above(bound), Attribute::Number(number)) => number > bound,
        (Test::Below(bound), Attribute::Number(number)) => number < bound,
        (Test::Above(_) | Test::Below(_), Attribute::Text(text)) => {
            amount_within(text).is_some_and(|(amount, _)| passes(test, &Attribute::Number(amount.value)))
        }
    }
}

/// Large and small are the ends of the range of sizes among `kind`.
fn size_table(situation: &Situation, class: f64, kind: &[usize]) -> Vec<f64> {
    let (board, fits) = (situation.board, &situation.coefficients.appearance);
    let range_of = |objects: &[usize]| {
        let sizes = || objects.iter().map(|&object| board.entities[object].log_size);
        let (least, most) = (sizes().fold(f64::MAX, f64::min), sizes().fold(f64::MIN, f64::max));
        (most - least > SAME_SIZE).then_some((least, most))
    };
    let (range, least_fit) = match range_of(kind) {
        Some(range) => (Some(range), 0.0),
        // Where all of the kind are one size, the word compares them with the scene, and rules none of them out.
        None => (range_of(&board.everything), fits.size_of_equals),
    };
    let limit = if class == MEDIUM { fits.medium_limit } else { fits.size_limit };
    let fit_to = |actual: f64| ramp((actual - class).abs(), limit, fits.size_tolerance).powi(2);
    let fit = |entity: &Entity| match (entity.stated.size_class, range) {
        (Some(stated), _) => fit_to(stated),
        (None, Some((least, most))) => fit_to(ramp(entity.log_size, least, most)).max(least_fit),
        (None, None) => 1.0,
    };
    board.entities.iter().map(fit).collect()
}

/// An object that touches no other fits the better, the further its nearest neighbour is.
fn isolation_table(situation: &Situation, kind: &[usize]) -> Vec<f64> {
    let board = situation.board;
    let spacing = |object: usize| {
        if !board.touching(object).is_empty() {
            return 0.0;
        }
        let center = board.entities[object].center;
        let neighbour = board.nearest_to(center).find(|&other| other != object);
        neighbour.map_or(1.0, |other| length(minus(board.entities[other].center, center)))
    };
    let spacings: Vec<f64> = (0..board.len()).map(spacing).collect();
    let widest = kind.iter().map(|&object| spacings[object]).fold(f64::MIN_POSITIVE, f64::max);
    let least = situation.coefficients.appearance.isolated;
    let fit = |spacing: f64| least + (1.0 - least) * (spacing / widest).min(1.0).powi(4);
    spacings.iter().map(|&spacing| if spacing > 0.0 { fit(spacing) } else { 0.0 }).collect()
}

fn is_absent_name(concept: &Concept) -> bool {
    matches!(concept, Concept::Name(name) if !name.is_found())
}

/// 正方形じゃない denies a property; それじゃない and 右の三角以外 exclude a referent.
fn denial_table(situation: &Situation, node: &Node, kind: &[usize], inner: &dyn Subnetworks) -> Vec<f64> {
    let coefficients = situation.coefficients;
    if let [word] = &node.words[..]
        && !node.has(|concept| matches!(concept, Concept::Name(_)))
        && let Some(fits) = table(situation, word.concept(), kind, inner)
    {
        return fits.iter().map(|&fit| if fit >= coefficients.word.least_share { 0.0 } else { 1.0 - fit }).collect();
    }
    let picks_one = |concept: &Concept| {
        use Concept::*;
        matches!(concept, Demonstrative(_) | Toward(_) | Most(_) | Nth(..) | Another | Rest | Figure | Count(_) | Both)
    };
    let mut fits = vec![1.0; situation.board.len()];
    if let Some(list) = node.concepts().find(|concept| matches!(concept, Concept::Union(_))) {
        for part in list.nodes() {
            for (fit, of_part) in fits.iter_mut().zip(denial_table(situation, part, kind, inner)) {
                *fit *= of_part;
            }
        }
    } else if node.has(picks_one) {
        for (members, probability) in inner.referents(node) {
            for &member in members.iter() {
                fits[member] -= probability;
            }
        }
        // Salience favours the very object that is denied, so a near-certain denial must count as certain.
        for fit in &mut fits {
            *fit = ramp(*fit, coefficients.other.denial_doubt, 1.0);
        }
    } else if !node.words.is_empty() && !node.concepts().all(is_absent_name) {
        for &object in inner.fitting(node).iter() {
            fits[object] = 0.0;
        }
    }
    fits
}

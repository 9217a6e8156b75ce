//! From a frame to the clause that a caller gets.

use super::clause::{Argument, Clause, Direction, Place, Spin};
use super::frame::{Frame, Name};
use super::lexicon::Actions;
use super::lexicon::action::{AMOUNT, ANGLE, Action, DIRECTION, OBJECT, PLACE, ROTATION, TARGET};
use super::slots::{Mood, Side};
use crate::scene::Point;
use crate::syntax::{Case, Span};

/// What is left of an argument's probability when its clause has unknown words.
const DOUBT: f64 = 0.5;
const EDGE: &str = "edge";

pub fn clause(frame: &Frame, actions: &Actions) -> Clause {
    let action = actions.of(&frame.slots);
    let mut arguments = match action {
        Some(action) => declared_arguments(frame, action),
        None => said_arguments(frame),
    };
    for argument in arguments.iter_mut().filter(|_| !frame.unknown_words.is_empty()) {
        argument.probability *= DOUBT;
        for candidate in &mut argument.candidates {
            candidate.probability *= DOUBT;
        }
    }
    let name_if =
        |moods: &[Mood]| action.filter(|_| moods.contains(&frame.slots.mood)).map(|action| action.name.to_string());
    let gap = frame.wording.gap;
    Clause {
        predicate: frame.wording.verb.clone().unwrap_or(Span { text: String::new(), start: gap, end: gap }),
        action: name_if(&[Mood::Order]),
        forbidden: name_if(&[Mood::Denied, Mood::Forbidden]),
        arguments,
        unknown_words: frame.unknown_words.clone(),
    }
}

fn declared_arguments(frame: &Frame, action: &Action) -> Vec<Argument> {
    let mut arguments = Vec::new();
    for roles in &action.roles {
        let filled = roles.names.iter().filter(|role| action.is_filled(role, frame));
        let count = arguments.len();
        arguments.extend(filled.map(|role| argument(frame, role)));
        if arguments.len() == count && !roles.is_optional {
            let role = &roles.names[0];
            arguments.push(Argument {
                role: role.to_string(),
                case: case_of(role),
                omitted: true,
                ..Argument::default()
            });
        }
    }
    arguments
}

/// Without an action there are no roles, so each part has the usual one.
fn said_arguments(frame: &Frame) -> Vec<Argument> {
    let way = &frame.slots.way;
    let is_place = frame.has_destination() || way.relation.is_some() || way.is_edge;
    let roles = [
        (OBJECT, frame.object.is_some()),
        (if is_place { PLACE } else { DIRECTION }, frame.has_way()),
        (AMOUNT, frame.slots.has_amount()),
    ];
    roles.into_iter().filter(|(_, is_said)| *is_said).map(|(role, _)| argument(frame, role)).collect()
}

fn case_of(role: &str) -> Option<Case> {
    match role {
        OBJECT => Some(Case::Wo),
        TARGET | PLACE | DIRECTION | ROTATION => Some(Case::Ni),
        _ => None,
    }
}

fn argument(frame: &Frame, role: &str) -> Argument {
    let (slots, wording) = (&frame.slots, &frame.wording);
    let mut argument = Argument { role: role.into(), case: case_of(role), probability: 1.0, ..Argument::default() };
    let mut name: Option<&Name> = None;
    let words = match role {
        OBJECT | TARGET => {
            name = if role == OBJECT { frame.object.as_ref() } else { frame.landmark.as_ref() };
            &None
        }
        PLACE => {
            (name, argument.place) = (frame.landmark.as_ref(), Some(place(frame)));
            &wording.way
        }
        DIRECTION | ROTATION => {
            argument.direction = Some(direction(frame, role == ROTATION));
            &wording.way
        }
        AMOUNT | ANGLE => {
            argument.amount = Some(slots.amount.clone());
            &wording.amount
        }
        _ => {
            argument.value = slots.values.iter().find(|(own, _)| own == role).map(|(_, value)| value.to_string());
            &wording.value
        }
    };
    argument.span = name.and_then(|name| name.span.clone()).or_else(|| words.clone());
    argument.omitted = argument.span.is_none();
    argument.gap = (role == OBJECT && argument.omitted).then_some(wording.gap);
    if let Some(name) = name {
        argument.probability = name.candidates.first().map_or(0.0, |best| best.probability);
        (argument.ids, argument.candidates) = (name.ids().to_vec(), name.candidates.clone());
    }
    argument
}

fn vector(side: Side) -> Point {
    side.map(f64::from)
}

fn place(frame: &Frame) -> Place {
    let way = &frame.slots.way;
    let is_edge = (way.is_edge || way.is_extreme) && frame.landmark.is_none();
    let name = way.place.as_deref().or(is_edge.then_some(EDGE));
    Place { relation: way.relation, side: way.side.map(vector), name: name.map(Into::into), point: frame.point }
}

fn direction(frame: &Frame, is_rotation: bool) -> Direction {
    let way = &frame.slots.way;
    match (way.spin, way.side) {
        (Some(spin), _) => Direction { vector: None, spin: Some(spin) },
        (_, Some([1, 0])) if is_rotation => Direction { vector: None, spin: Some(Spin::Clockwise) },
        (_, Some([-1, 0])) if is_rotation => Direction { vector: None, spin: Some(Spin::Anticlockwise) },
        (_, side) => Direction { vector: side.map(vector), spin: None },
    }
}

//! What belongs to a landmark: what is in it, what shares its card, or what lies on its row.

use rustc_hash::FxHashMap;

use super::layout::{X, Y, is_box, overlap, share_a_row};
use super::situation::Situation;
use crate::reference::order::highest_first;
use crate::reference::world::board::Board;
use crate::reference::world::entity::{Entity, encloses};
use crate::reference::world::has;
use crate::scene::geometry::contains;

/// Only so many of the containers around a landmark are looked through.
const MOST_LEVELS: usize = 8;

/// Whether `entity` is in `holder` or stands on it. From the side, only the foot of a cup is within its table.
pub fn holds(holder: &Entity, entity: &Entity) -> bool {
    let foot = [entity.center[X], entity.bounds.max[Y]];
    let stands_on = || is_box(holder) && is_box(entity) && holder.area > entity.area && contains(&holder.outline, foot);
    encloses(holder, entity) || (foot[Y] > holder.bounds.min[Y] && stands_on())
}

/// How truly each object belongs to `owner`. `rivals` are those that the other words fit.
pub fn table(situation: &Situation, owner: usize, rivals: &[usize]) -> Vec<f64> {
    let (board, fits) = (situation.board, &situation.coefficients.belonging);
    let entities = &board.entities;
    let within = |container: usize| {
        let is_within = move |&object: &usize| object != owner && encloses(&entities[container], &entities[object]);
        board.everything.iter().copied().filter(is_within)
    };
    let around = board.everything.iter().copied().filter(|&object| encloses(&entities[object], &entities[owner]));
    let mut containers = highest_first(around, |&object| -entities[object].area);
    containers.truncate(MOST_LEVELS);

    let mut table = vec![0.0; board.len()];
    let is_candidate = |object: usize| has(rivals, object) && !containers.contains(&object);
    // A cell may hold nothing but the name, so the first container with a candidate is the one that counts.
    let shared = [owner].iter().chain(&containers).copied().find(|&container| within(container).any(is_candidate));
    let members: Vec<usize> = shared.map_or_else(|| board.everything.to_vec(), |shared| within(shared).collect());
    if shared != Some(owner) && within(owner).next().is_some() {
        // A row or a card has only what is in it.
        by_place(situation, owner, None, &members, &mut table);
        for truth in &mut table {
            *truth *= fits.beside_container;
        }
    } else if shared == Some(owner) || (shared.is_some() && !is_list(board, &members)) {
        for &object in &members {
            table[object] = 1.0;
        }
    } else {
        let card = containers.first().map(|&card| &entities[card]);
        by_place(situation, owner, card, &members, &mut table);
    }
    // "The card for Mori" is the smallest card around the name.
    let mut truth = 1.0;
    for &container in &containers {
        table[container] = truth;
        truth *= if has(rivals, container) { fits.outer_container } else { 1.0 };
    }
    table[owner] = 0.0;
    table
}

/// Whether a container repeats some control from row to row, as a list does and a card does not.
fn is_list(board: &Board, members: &[usize]) -> bool {
    let mut seen: FxHashMap<Role, Vec<usize>> = FxHashMap::default();
    for &member in members.iter().filter(|&&member| role(&board.entities[member]) != (None, None)) {
        seen.entry(role(&board.entities[member])).or_default().push(member);
    }
    seen.values().any(|twins| {
        let by_height = highest_first(twins.iter().copied(), |&twin| board.entities[twin].center[Y]);
        by_height.windows(2).any(|pair| overlap(board, pair[0], pair[1], Y) <= 0.0)
    })
}

/// An object's kind and name. Each row of a list has one object in each role.
type Role<'a> = (Option<&'a str>, Option<&'a str>);

fn role(entity: &Entity) -> Role<'_> {
    (entity.kind(), entity.name())
}

/// Without a container of its own, `owner` has the nearest object of each role on its row, and perhaps what is near.
fn by_place(situation: &Situation, owner: usize, card: Option<&Entity>, members: &[usize], table: &mut [f64]) {
    let (board, fits) = (situation.board, &situation.coefficients.belonging);
    let entities = &board.entities;
    let is_other_card = |entity: &&Entity| card.is_some_and(|card| card.id != entity.id && card.is_like(entity));
    let other_cards: Vec<&Entity> = members.iter().map(|&member| &entities[member]).filter(is_other_card).collect();
    let is_free = |object: usize| !other_cards.iter().any(|other| encloses(other, &entities[object]));
    // A name comes before its controls more often than after them.
    let remoteness = |object: usize| {
        let is_before = entities[object].center[X] < entities[owner].center[X];
        (1.0 + board.gap(object, owner) / board.unit) * if is_before { fits.before_name } else { 1.0 }
    };

    let (in_row, elsewhere): (Vec<usize>, Vec<usize>) =
        members.iter().partition(|&&object| share_a_row(board, object, owner));
    let mut nearest: FxHashMap<Role, f64> = FxHashMap::default();
    for &object in in_row.iter().filter(|&&object| object != owner) {
        let least = nearest.entry(role(&entities[object])).or_insert(f64::MAX);
        *least = least.min(remoteness(object));
    }
    for object in in_row.into_iter().filter(|&object| object != owner && is_free(object)) {
        table[object] = if remoteness(object) <= nearest[&role(&entities[object])] { 1.0 } else { fits.further_twin };
    }
    // A caption belongs to the picture above it.
    for object in elsewhere.into_iter().filter(|&object| overlap(board, object, owner, X) > 0.0 && is_free(object)) {
        let gap = board.gap(object, owner) / board.unit;
        table[object] = fits.in_column / (1.0 + (gap / fits.column_reach).powi(4));
    }
}

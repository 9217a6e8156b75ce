//! How sure the built-in model is in a scene with labels. The less it understands, the flatter its posterior.

use super::prominence::is_filmed;
use super::situation::Situation;
use crate::reference::world::entity::Entity;
use crate::words::labels::Role;

/// Further unknown words make an answer no less sure.
const MOST_DOUBTED_WORDS: usize = 3;

/// The power to which the posterior is raised.
pub fn sharpness(situation: &Situation, is_pronoun: bool, unknown_words: usize) -> f64 {
    let page = &situation.coefficients.page;
    let by_labels = page.sharpness_unnamed.powf(unnamed_share(&situation.board.entities));
    let by_words = page.sharpness_per_unknown.powi(unknown_words.min(MOST_DOUBTED_WORDS) as i32);
    let by_camera = if is_filmed(situation) { page.sharpness_filmed } else { 1.0 };
    let by_gesture = if is_pronoun && situation.history.hands.is_empty() { page.sharpness_unseen_gesture } else { 1.0 };
    page.sharpness * by_labels * by_words * by_camera * by_gesture
}

/// The share of the objects of which the scene says neither what is written on them nor what they are.
fn unnamed_share(entities: &[Entity]) -> f64 {
    let has_captions = entities.iter().any(|entity| entity.has_label(Role::Caption));
    let is_named = |entity: &&Entity| {
        entity.has_label(if has_captions { Role::Caption } else { Role::Detail })
            || (entity.has_label(Role::Kind) && entity.stated.widget.is_none())
    };
    1.0 - entities.iter().filter(is_named).count() as f64 / entities.len() as f64
}

//! How sure the built-in model is in a scene with labels. The less it understands, the flatter its posterior.

use super::inference::Inference;

/// The power to which the posterior is raised.
pub fn sharpness(inference: &Inference, is_pronoun: bool, has_unknown_words: bool) -> f64 {
    let situation = inference.network.situation;
    let page = &situation.coefficients.page;
    let by_labels = page.sharpness_unnamed.powf(situation.record.unnamed_share);
    let is_nothing = inference.ranked(1.0).first() == Some(&inference.network.space.nothing());
    let by_words = if is_nothing && has_unknown_words { page.sharpness_of_nothing } else { 1.0 };
    let by_camera = if situation.record.filmed_since.is_some() { page.sharpness_filmed } else { 1.0 };
    let by_gesture = if is_pronoun && situation.history.hands.is_empty() { page.sharpness_unseen_gesture } else { 1.0 };
    page.sharpness * by_labels * by_words * by_camera * by_gesture
}

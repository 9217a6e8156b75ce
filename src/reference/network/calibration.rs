//! How sure the built-in model is in a scene with labels. The less it understands, the flatter its posterior.

use super::situation::Situation;

/// Further unknown words make an answer no less sure.
const MOST_DOUBTED_WORDS: usize = 3;

/// The power to which the posterior is raised.
pub fn sharpness(situation: &Situation, is_pronoun: bool, unknown_words: usize) -> f64 {
    let page = &situation.coefficients.page;
    let by_labels = page.sharpness_unnamed.powf(situation.record.unnamed_share);
    let by_words = page.sharpness_per_unknown.powi(unknown_words.min(MOST_DOUBTED_WORDS) as i32);
    let by_camera = if situation.record.filmed_since.is_some() { page.sharpness_filmed } else { 1.0 };
    let by_gesture = if is_pronoun && situation.history.hands.is_empty() { page.sharpness_unseen_gesture } else { 1.0 };
    page.sharpness * by_labels * by_words * by_camera * by_gesture
}

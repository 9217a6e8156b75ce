//! How likely each object of a page or a room is to be spoken of, whatever the words.

use super::salience::Cue;
use super::situation::Situation;
use crate::reference::world::entity::Entity;
use crate::reference::world::history::NEVER;
use crate::words::labels::Role;

/// A box that is this many times as long as it is wide is a rule or a divider.
const SLIVER: f64 = 40.0;
/// One with this many times a typical object's area is a backdrop.
const BACKDROP: f64 = 40.0;

pub fn table(situation: &Situation) -> Vec<f64> {
    let (fits, history) = (&situation.coefficients.prominence, situation.history);
    let reported_since = situation.record.filmed_since.unwrap_or(NEVER);
    let has_mentions = situation.history.referents().next().is_some();
    let fit = |(object, entity): (usize, &Entity)| {
        let cues = situation.cues[object];
        let by_mention = match () {
            () if !has_mentions || cues.has(Cue::MentionLatest) => 1.0,
            () if cues.has(Cue::MentionNever) => fits.unmentioned,
            () => fits.mentioned_earlier,
        };
        let placed = history.traces[object].placed;
        // An object that never moved was seen when the scene began.
        let unseen_seconds = (reported_since - placed.max(0.0)).max(0.0) / 1000.0;
        let by_sight = if placed < reported_since {
            fits.out_of_sight / (1.0 + unseen_seconds / fits.sight_half_life)
        } else {
            1.0
        };
        let is_plain =
            situation.record.has_captions && !entity.has_label(Role::Kind) && !entity.has_label(Role::Caption);
        let by_labels = match (entity.stated.texts.is_empty(), is_plain) {
            (true, _) => fits.blank,
            (false, true) => fits.plain,
            (false, false) => 1.0,
        };
        by_mention * by_sight * by_labels * of_background(situation, entity)
    };
    situation.board.entities.iter().enumerate().map(fit).collect()
}

/// Less than 1 for dividers and backdrops, which nobody names unless they have a caption.
pub fn of_background(situation: &Situation, entity: &Entity) -> f64 {
    let is_background = entity.elongation() > SLIVER || entity.area > BACKDROP * situation.board.unit.powi(2);
    if is_background && !entity.has_label(Role::Caption) { situation.coefficients.prominence.background } else { 1.0 }
}

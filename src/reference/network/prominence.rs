//! How likely each object of a page or a room is to be spoken of, whatever the words.

use super::salience::Cue;
use super::situation::Situation;
use crate::reference::world::entity::Entity;
use crate::reference::world::history::{History, NEVER};
use crate::reference::world::widget::Widget;
use crate::words::labels::Role;

/// A box that is this many times as long as it is wide is a rule or a divider.
const SLIVER: f64 = 40.0;
/// One with this many times a typical object's area is a backdrop.
const BACKDROP: f64 = 40.0;
/// A camera reports together all that it sees. Positions this many milliseconds apart are of one such report.
const ONE_REPORT: f64 = 500.0;

pub fn table(situation: &Situation) -> Vec<f64> {
    let (fits, history) = (&situation.coefficients.prominence, situation.history);
    let reported_since = if is_filmed(situation) { latest_report(history) } else { NEVER };
    let has_mentions = situation.history.referents().next().is_some();
    let fit = |(object, entity): (usize, &Entity)| {
        let cues = situation.cues[object];
        let by_mention = match () {
            () if !has_mentions || cues.has(Cue::MentionLatest) => 1.0,
            () if cues.has(Cue::MentionNever) => fits.unmentioned,
            () => fits.mentioned_earlier,
        };
        let by_sight = if history.traces[object].placed < reported_since { fits.out_of_sight } else { 1.0 };
        let by_labels = if entity.stated.texts.is_empty() { fits.blank } else { 1.0 };
        by_mention * by_sight * by_labels * of_background(situation, entity)
    };
    situation.board.entities.iter().enumerate().map(fit).collect()
}

/// When the latest report of positions began.
fn latest_report(history: &History) -> f64 {
    history.traces.iter().map(|trace| trace.placed).fold(f64::MIN, f64::max) - ONE_REPORT
}

/// Whether the positions come as a camera's do: several at once, with no hand that moves them, and not on a page.
pub fn is_filmed(Situation { history, board, .. }: &Situation) -> bool {
    let since = latest_report(history);
    history.hands.is_empty()
        && history.traces.iter().filter(|trace| trace.placed >= since).count() > 1
        && board.entities.iter().all(|entity| !entity.stated.widget.is_some_and(Widget::is_pressed))
}

/// Less than 1 for dividers and backdrops, which nobody names unless they have a caption.
pub fn of_background(situation: &Situation, entity: &Entity) -> f64 {
    let is_background = entity.elongation() > SLIVER || entity.area > BACKDROP * situation.board.unit.powi(2);
    if is_background && !entity.has_label(Role::Caption) { situation.coefficients.prominence.background } else { 1.0 }
}

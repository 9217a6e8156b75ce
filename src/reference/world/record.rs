//! How good a record of a page or a room the scene is.

use super::board::Board;
use super::entity::Entity;
use super::history::History;
use super::widget::Widget;
use crate::words::labels::Role;

/// A camera reports together all that it sees. Positions this many milliseconds apart are of one such report.
const ONE_REPORT: f64 = 500.0;

/// A scene with labels is a rough record, and people's words go beyond it. One without labels is pure geometry.
#[derive(Debug, Clone, Copy, Default)]
pub struct Record {
    pub has_labels: bool,
    /// It is a page with captions. There a `name` is a programmer's; elsewhere it serves as a caption.
    pub has_captions: bool,
    /// The share of the objects of which it says neither what is written on them nor what they are.
    pub unnamed_share: f64,
    /// When the latest report began, if positions come as a camera's do: several at once, with no hand that moves
    /// them, and not on a page.
    pub filmed_since: Option<f64>,
}

impl Record {
    pub fn of(board: &Board, history: &History) -> Self {
        let entities = &board.entities;
        if entities.iter().all(|entity| entity.stated.texts.is_empty()) {
            return Self::default();
        }
        let is_page = entities.iter().any(|entity| entity.stated.widget.is_some_and(|widget| widget != Widget::Image));
        let has_captions = is_page && entities.iter().any(|entity| entity.has_label(Role::Caption));
        let is_named = |entity: &&Entity| {
            entity.has_label(Role::Caption)
                // A card goes by what is in it.
                || entity.stated.widget == Some(Widget::Card)
                || (entity.has_label(Role::Detail) && !has_captions)
                || (entity.has_label(Role::Kind) && entity.stated.widget.is_none())
        };
        let unnamed_share = 1.0 - entities.iter().filter(is_named).count() as f64 / entities.len() as f64;

        let since = history.traces.iter().map(|trace| trace.placed).fold(f64::MIN, f64::max) - ONE_REPORT;
        let is_filmed = history.hands.is_empty()
            && history.traces.iter().filter(|trace| trace.placed >= since).count() > 1
            && !is_page;
        Self { has_labels: true, has_captions, unnamed_share, filmed_since: is_filmed.then_some(since) }
    }
}

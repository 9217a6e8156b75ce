//! What a hand can do on the board.

use serde::{Deserialize, Serialize};

use super::{Piece, Pose, snap::snap};
use crate::scene::{Point, SceneObject, geometry};
use crate::{ErrorCode, Result};

/// The size of a board, whose top left corner is the origin. The default is 1000 by 700.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[allow(missing_docs)]
pub struct Area {
    pub width: f64,
    pub height: f64,
}

impl Default for Area {
    fn default() -> Self {
        Self { width: 1000.0, height: 700.0 }
    }
}

impl Area {
    /// Refuses a board that the pieces cannot be spread out on.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidArgument`] unless both sides are from 400 to 100,000.
    pub fn checked(self) -> Result<Self> {
        let fits = [self.width, self.height].iter().all(|side| (400.0..=100_000.0).contains(side));
        let refusal = || ErrorCode::InvalidArgument.because("area: width and height must be from 400 to 100000");
        fits.then_some(self).ok_or_else(refusal)
    }

    pub(super) fn middle(self) -> Point {
        [self.width / 2.0, self.height / 2.0]
    }

    /// The nearest pose at which the whole piece is on the board.
    pub fn keep_inside(self, piece: Piece, pose: Pose) -> Pose {
        let corners = piece.outline(Pose { x: 0.0, y: 0.0, ..pose });
        let keep = |place: f64, axis: usize, end: f64| {
            corners.iter().fold(place, |place, corner| place.max(-corner[axis]).min(end - corner[axis]))
        };
        Pose { x: keep(pose.x, 0, self.width), y: keep(pose.y, 1, self.height), ..pose }
    }
}

/// A change to one piece. Its parts apply in the order of the fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Adjustment {
    /// Exchange left and right.
    pub flip: bool,
    /// Clockwise steps of 45 degrees.
    pub turns: i32,
    /// To the right.
    pub dx: f64,
    /// Downwards.
    pub dy: f64,
    /// Close a small gap to the other pieces, or a small overlap.
    pub snap: bool,
}

/// The outline of piece `id` after the change. It stays on the board.
///
/// # Errors
///
/// [`ErrorCode::UnknownId`] unless `id` is one of the seven pieces and is among `objects`. [`ErrorCode::InvalidScene`]
/// if its outline is not that piece's. [`ErrorCode::InvalidArgument`] if `dx` or `dy` is not finite.
pub fn adjust(objects: &[SceneObject], id: &str, change: Adjustment, area: Area) -> Result<Vec<Point>> {
    let piece = Piece::from_id(id)?;
    if !(change.dx.is_finite() && change.dy.is_finite()) {
        return Err(ErrorCode::InvalidArgument.because("dx and dy must be finite"));
    }
    let (_, outline) = named_outlines(objects)
        .find(|(other, _)| *other == id)
        .ok_or_else(|| ErrorCode::UnknownId.because(format!("no object with an outline has the id \"{id}\"")))?;
    let pose = piece.pose_of(outline)?;
    let pose = if change.flip { pose.mirrored() } else { pose };
    let mut pose = area.keep_inside(piece, pose.turned(change.turns).moved(change.dx, change.dy));
    if change.snap {
        let others = named_outlines(objects)
            .filter(|(other, _)| *other != id)
            .map(|(other, outline)| Piece::from_id(other)?.pose_of(outline).map(|_| outline));
        let others = others.take(Piece::ALL.len()).collect::<Result<Vec<_>>>()?;
        if let Some([dx, dy]) = snap(&piece.outline(pose), &others) {
            pose = area.keep_inside(piece, pose.moved(dx, dy));
        }
    }
    Ok(piece.outline(pose))
}

/// The id of the last object under `point`, or else of the nearest within `reach`: fingers miss small pieces.
pub fn piece_at(objects: &[SceneObject], point: Point, reach: f64) -> Option<&str> {
    let distances = named_outlines(objects).rev().map(|(id, outline)| (id, geometry::distance(outline, &[point])));
    distances.filter(|(_, distance)| *distance <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

fn named_outlines(objects: &[SceneObject]) -> impl DoubleEndedIterator<Item = (&str, &[Point])> {
    objects.iter().filter_map(|object| Some((object.id.as_str(), object.outline.as_deref()?)))
}

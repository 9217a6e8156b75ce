//! Whether an arrangement of the pieces can be a goal.

use std::fmt;

use serde::Serialize;

use super::{Piece, outlines, overlap};
use crate::scene::{Point, SceneObject, geometry};
use crate::{ErrorCode, Result};

/// An overlap up to this depth comes from rounding.
const DEEPEST_OVERLAP: f64 = 1.0;
/// Two pieces touch across a gap up to this width.
const WIDEST_GAP: f64 = 1.5;

/// What keeps the pieces from being one connected figure without overlaps.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum GoalFlaw {
    /// Some pieces lie on each other.
    Overlapping {
        /// The ids of each two that do.
        pairs: Vec<[String; 2]>,
    },
    /// The pieces make several figures.
    Apart {
        /// Those outside the largest.
        ids: Vec<String>,
    },
}

impl fmt::Display for GoalFlaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overlapping { pairs } => {
                let clauses: Vec<_> = pairs.iter().map(|[a, b]| format!("pieces {a} and {b} overlap")).collect();
                formatter.write_str(&clauses.join("; "))
            }
            Self::Apart { ids } => write!(formatter, "its pieces do not all touch (apart: {})", ids.join(", ")),
        }
    }
}

/// The seven pieces in the order of their ids.
///
/// # Errors
/// `InvalidScene` if `given` is anything but the seven, each turned by a multiple of 45 degrees.
pub fn checked_pieces(given: &[SceneObject]) -> Result<Vec<SceneObject>> {
    if given.len() != Piece::ALL.len() {
        return Err(ErrorCode::InvalidScene.because(format!("it has {} objects, and a tangram has 7", given.len())));
    }
    let mut pieces = Vec::new();
    for piece in Piece::ALL {
        let object = given.iter().find(|object| object.id == piece.id());
        let Some(outline) = object.and_then(|object| object.outline.as_ref()) else {
            return Err(ErrorCode::InvalidScene.because(format!("piece {} has no outline", piece.id())));
        };
        pieces.push(piece.object(piece.pose_of(outline)?));
    }
    Ok(pieces)
}

/// `None` if the arrangement can be a goal.
///
/// # Errors
/// As [`checked_pieces`].
pub fn goal_flaw(objects: &[SceneObject]) -> Result<Option<GoalFlaw>> {
    let pieces = checked_pieces(objects)?;
    let outlines: Vec<_> = outlines(&pieces).collect();
    let id_of = |index: usize| pieces[index].id.clone();

    let mut pairs = Vec::new();
    for later in 0..outlines.len() {
        for earlier in 0..later {
            if overlap(outlines[earlier], outlines[later]) > DEEPEST_OVERLAP {
                pairs.push([id_of(earlier), id_of(later)]);
            }
        }
    }
    if !pairs.is_empty() {
        return Ok(Some(GoalFlaw::Overlapping { pairs }));
    }

    let mut largest = Vec::new();
    for first in 0..outlines.len() {
        let figure = figure_around(first, &outlines);
        if figure.len() > largest.len() {
            largest = figure;
        }
    }
    let ids: Vec<_> = (0..outlines.len()).filter(|index| !largest.contains(index)).map(id_of).collect();
    Ok((!ids.is_empty()).then_some(GoalFlaw::Apart { ids }))
}

/// The indices of `first` and of the pieces that touch it, directly or through others.
fn figure_around(first: usize, outlines: &[&[Point]]) -> Vec<usize> {
    let mut figure = vec![first];
    let mut unvisited = vec![first];
    while let Some(member) = unvisited.pop() {
        for (other, outline) in outlines.iter().enumerate() {
            if !figure.contains(&other) && geometry::distance(outlines[member], outline) <= WIDEST_GAP {
                figure.push(other);
                unvisited.push(other);
            }
        }
    }
    figure
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The flaw of the square once its top triangle has slid down by `dy`.
    fn flaw_after_slide(dy: f64) -> Option<GoalFlaw> {
        let slide = |piece: Piece| if piece.id() == "1" { dy } else { 0.0 };
        goal_flaw(&Piece::ALL.map(|piece| piece.object(piece.home().moved(0.0, slide(piece))))).unwrap()
    }

    #[test]
    fn a_slip_within_rounding_is_no_flaw() {
        for dy in [-2.0, 0.0, 1.0] {
            assert_eq!(flaw_after_slide(dy), None, "{dy}");
        }
    }

    #[test]
    fn a_flaw_names_its_pieces() {
        assert_eq!(flaw_after_slide(-3.0), Some(GoalFlaw::Apart { ids: vec!["1".into()] }));
        let message = flaw_after_slide(3.0).unwrap().to_string();
        assert_eq!(
            message,
            "pieces 1 and 2 overlap; pieces 1 and 4 overlap; pieces 1 and 5 overlap; pieces 1 and 6 overlap"
        );
    }
}

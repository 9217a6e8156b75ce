//! Pieces that move as one.

use std::f64::consts::FRAC_PI_4;

use super::snap::SLACK;
use super::{Area, Piece, Pose, overlap};
use crate::scene::geometry::{self, Bounds, length, minus};
use crate::scene::{Point, SceneObject};
use crate::{ErrorCode, Result};

#[derive(Debug, Clone, Default)]
pub(super) struct Body(pub Vec<(Piece, Pose)>);

impl Body {
    /// Refuses anything but different pieces of the seven.
    pub fn of(objects: &[SceneObject]) -> Result<Self> {
        let mut body = Self::default();
        for object in objects {
            let piece = Piece::from_id(&object.id)?;
            if body.has(piece) {
                return Err(ErrorCode::InvalidScene.because(format!("piece {} is there twice", piece.id())));
            }
            body.0.push((piece, piece.pose_of(object.outline.as_deref().unwrap_or_default())?));
        }
        Ok(body)
    }

    /// Those of its pieces that have these ids. There must be at least one.
    pub fn select(&self, ids: &[String]) -> Result<Self> {
        let is_absent = |id: &&String| self.0.iter().all(|(piece, _)| piece.id() != *id);
        match ids.iter().find(is_absent) {
            Some(id) => Err(ErrorCode::UnknownId.because(format!("no piece has the id \"{id}\""))),
            None if ids.is_empty() => Err(ErrorCode::InvalidArgument.because("at least one id is needed")),
            None => Ok(self.filtered(|piece, _| ids.iter().any(|id| id == piece.id()))),
        }
    }

    pub fn filtered(&self, keeps: impl Fn(Piece, Pose) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|&(piece, pose)| keeps(piece, pose)).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        self.filtered(|piece, _| !other.has(piece))
    }

    pub fn with(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0[..]].concat())
    }

    /// Each piece as a body of its own.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.0.iter().map(|part| Self(vec![*part]))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, piece: Piece) -> bool {
        self.0.iter().any(|(own, _)| *own == piece)
    }

    pub fn ids(&self) -> Vec<String> {
        self.0.iter().map(|(piece, _)| piece.id().into()).collect()
    }

    pub fn objects(&self) -> Vec<SceneObject> {
        self.0.iter().map(|(piece, pose)| piece.object(*pose)).collect()
    }

    pub fn outlines(&self) -> Vec<Vec<Point>> {
        self.0.iter().map(|(piece, pose)| piece.outline(*pose)).collect()
    }

    pub fn corners(&self) -> Vec<Point> {
        self.outlines().concat()
    }

    /// The mean of the pieces' centroids.
    pub fn center(&self) -> Point {
        let sum = self.0.iter().fold([0.0; 2], |[x, y], (_, pose)| [x + pose.x, y + pose.y]);
        scaled(sum, 1.0 / self.0.len() as f64)
    }

    /// The vector from its centre to the other's.
    pub fn way_to(&self, other: &Self) -> Point {
        minus(other.center(), self.center())
    }

    /// How deep it lies in the other: zero when they touch, negative when they are apart.
    pub fn depth_in(&self, other: &Self) -> f64 {
        let (own, others) = (self.outlines(), other.outlines());
        own.iter().flat_map(|a| others.iter().map(|b| overlap(a, b))).fold(f64::NEG_INFINITY, f64::max)
    }

    /// Whether it has the other's shape and facing, wherever they lie.
    pub fn matches(&self, other: &Self) -> bool {
        let (own, others) = (self.moved(self.way_to(other)).corners(), other.corners());
        own.len() == others.len() && own.iter().all(|a| others.iter().any(|b| length(minus(*a, *b)) < 1.0))
    }

    /// Whether it covers the other exactly.
    pub fn lies_on(&self, other: &Self) -> bool {
        length(self.way_to(other)) < 1.0 && self.matches(other)
    }

    pub fn moved(&self, [dx, dy]: Point) -> Self {
        self.mapped(|pose| pose.moved(dx, dy))
    }

    /// Turned about its centre by clockwise steps of 45 degrees.
    pub fn turned(&self, steps: i32) -> Self {
        let (center, (sin, cos)) = (self.center(), (f64::from(steps % 8) * FRAC_PI_4).sin_cos());
        self.mapped(|pose| {
            let [x, y] = minus([pose.x, pose.y], center);
            Pose { x: center[0] + x * cos - y * sin, y: center[1] + x * sin + y * cos, ..pose.turned(steps) }
        })
    }

    /// With left and right exchanged.
    pub fn mirrored(&self) -> Self {
        let [middle, _] = self.center();
        self.mapped(|pose| Pose { x: 2.0 * middle - pose.x, ..pose.mirrored() })
    }

    /// The shortest slide that brings it onto the board.
    pub fn way_into(&self, area: Area) -> Point {
        let Bounds { min, max } = Bounds::of(self.corners());
        let slide = |axis: usize, end: f64| (-min[axis]).max(0.0).min(end - max[axis]);
        [slide(0, area.width), slide(1, area.height)]
    }

    /// On the board. Pieces that are spread wider than it come closer together.
    pub fn kept_in(&self, area: Area) -> Self {
        let slid = self.moved(self.way_into(area));
        Self(slid.0.into_iter().map(|(piece, pose)| (piece, area.keep_inside(piece, pose))).collect())
    }

    /// Where it stops on its way along `path`: just before it would first go into an obstacle, or at the end.
    pub fn pushed(&self, path: Point, obstacles: &Self) -> Self {
        const STRIDE: f64 = 8.0;
        // What it already lies in cannot stop it.
        let ahead = obstacles.filtered(|piece, pose| self.depth_in(&Self(vec![(piece, pose)])) < 1.0);
        let allowed = self.depth_in(&ahead).max(0.0) + SLACK / 2.0;
        let is_blocked = |share: f64| self.moved(scaled(path, share)).depth_in(&ahead) > allowed;
        let strides = (length(path) / STRIDE).ceil().max(1.0);
        let Some(stride) = (1..=strides as u32).map(f64::from).find(|stride| is_blocked(stride / strides)) else {
            return self.moved(path);
        };
        let (mut free, mut blocked) = ((stride - 1.0) / strides, stride / strides);
        for _ in 0..12 {
            let middle = free.midpoint(blocked);
            *(if is_blocked(middle) { &mut blocked } else { &mut free }) = middle;
        }
        self.moved(scaled(path, free))
    }

    fn mapped(&self, change: impl Fn(Pose) -> Pose) -> Self {
        Self(self.0.iter().map(|(piece, pose)| (*piece, change(*pose))).collect())
    }
}

/// Every turn, the smallest first.
pub(super) const TURNS: [i32; 8] = [0, 1, -1, 2, -2, 3, -3, 4];

pub(super) fn scaled(vector: Point, factor: f64) -> Point {
    vector.map(|part| part * factor)
}

/// A vector of this length in the same direction. One without length points right.
pub(super) fn resized(vector: Point, size: f64) -> Point {
    if length(vector) < 1e-9 { [size, 0.0] } else { scaled(vector, size / length(vector)) }
}

/// 1 for vectors of the same direction, 0 at right angles, and -1 for opposite ones.
pub(super) fn agreement(a: Point, b: Point) -> f64 {
    geometry::degrees_between(a, b).to_radians().cos()
}

/// The first of the items with the least cost.
pub(super) fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    items.into_iter().map(|item| (cost(&item), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// The first of the longest sides of an outline.
pub(super) fn longest_side(outline: &[Point]) -> (Point, Point) {
    cheapest(geometry::edges(outline), |(a, b)| -length(minus(*a, *b)).round()).unwrap_or_default()
}

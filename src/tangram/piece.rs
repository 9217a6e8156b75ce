//! The shapes of the pieces, and where a piece lies.

use std::f64::consts::FRAC_PI_4;

use serde::{Deserialize, Serialize};

use crate::scene::{Point, SceneObject, geometry};
use crate::{ErrorCode, Result};

const IDS: [&str; 7] = ["1", "2", "3", "4", "5", "6", "7"];

/// The pieces as they lie in their square.
const SQUARE: [&[Point]; 7] = [
    &[[0.0, 0.0], [200.0, 0.0], [100.0, 100.0]],
    &[[0.0, 200.0], [0.0, 0.0], [100.0, 100.0]],
    &[[200.0, 100.0], [200.0, 200.0], [100.0, 200.0]],
    &[[200.0, 0.0], [200.0, 100.0], [150.0, 50.0]],
    &[[150.0, 150.0], [50.0, 150.0], [100.0, 100.0]],
    &[[150.0, 50.0], [200.0, 100.0], [150.0, 150.0], [100.0, 100.0]],
    &[[50.0, 150.0], [150.0, 150.0], [100.0, 200.0], [0.0, 200.0]],
];

/// How far a corner may be from its true place, so that files rounded to whole units still open.
const ROUNDING: f64 = 1.0;

/// One of the seven. Ids 1 and 2 are the large triangles, 3 the medium one, 4 and 5 the small ones,
/// 6 the square and 7 the parallelogram. Together they fill a square of side 200.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece(usize);

/// Where a piece lies: it is flipped, then turned, then its centroid is put at `x`, `y`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Of the centroid.
    pub x: f64,
    /// Of the centroid.
    pub y: f64,
    /// Clockwise steps of 45 degrees, 0 to 7.
    pub turns: u8,
    /// Whether it lies on its other face.
    pub flipped: bool,
}

impl Pose {
    /// Slid without turning.
    pub fn moved(self, dx: f64, dy: f64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Turned about the centroid by clockwise steps of 45 degrees.
    pub fn turned(self, steps: i32) -> Self {
        Self { turns: (self.turns % 8 + steps.rem_euclid(8) as u8) % 8, ..self }
    }

    /// With left and right exchanged.
    pub fn mirrored(self) -> Self {
        Self { turns: (8 - self.turns % 8) % 8, flipped: !self.flipped, ..self }
    }
}

impl Piece {
    /// In the order of their ids.
    pub const ALL: [Self; 7] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// The piece with this id.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::UnknownId`] unless it is `"1"` to `"7"`.
    pub fn from_id(id: &str) -> Result<Self> {
        let index = IDS.iter().position(|known| *known == id);
        index.map(Self).ok_or_else(|| ErrorCode::UnknownId.because(format!("the pieces are 1 to 7, not \"{id}\"")))
    }

    /// Its id in a scene.
    pub fn id(self) -> &'static str {
        IDS[self.0]
    }

    /// Where it lies when the seven make their square, whose top left corner is the origin.
    pub fn home(self) -> Pose {
        let [x, y] = geometry::centroid(SQUARE[self.0]);
        Pose { x, y, ..Pose::default() }
    }

    /// Its corners, rounded to hundredths to keep recordings small.
    pub fn outline(self, pose: Pose) -> Vec<Point> {
        let home = self.home();
        let (sin, cos) = (f64::from(pose.turns) * FRAC_PI_4).sin_cos();
        let round = |value: f64| (value * 100.0).round() / 100.0;
        let place = |corner: &Point| {
            let (x, y) = (corner[0] - home.x, corner[1] - home.y);
            let x = if pose.flipped { -x } else { x };
            [round(pose.x + x * cos - y * sin), round(pose.y + x * sin + y * cos)]
        };
        SQUARE[self.0].iter().map(place).collect()
    }

    /// The piece as an object of a scene.
    pub fn object(self, pose: Pose) -> SceneObject {
        SceneObject { id: self.id().into(), outline: Some(self.outline(pose)), ..SceneObject::default() }
    }

    /// A pose that gives this outline, whatever the order of its corners. Refuses any other shape.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidScene`] unless the outline is this piece, turned by a multiple of 45 degrees.
    pub fn pose_of(self, outline: &[Point]) -> Result<Pose> {
        let refusal = || {
            let id = self.id();
            ErrorCode::InvalidScene.because(format!("the outline is not piece {id} turned by a multiple of 45 degrees"))
        };
        if outline.len() != SQUARE[self.0].len() {
            return Err(refusal());
        }
        // For triangles and parallelograms this is the centroid, and it needs no order.
        let [x, y] = [0, 1].map(|axis| outline.iter().map(|corner| corner[axis]).sum::<f64>() / outline.len() as f64);
        let is_given = |a: &Point| outline.iter().any(|b| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) <= ROUNDING);
        (0..16)
            .map(|index| Pose { x, y, turns: index % 8, flipped: index >= 8 })
            .find(|pose| x.is_finite() && y.is_finite() && self.outline(*pose).iter().all(is_given))
            .ok_or_else(refusal)
    }
}

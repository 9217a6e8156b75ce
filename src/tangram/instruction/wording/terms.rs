//! What every language needs to put a motion into words.

use std::f64::consts::FRAC_PI_4;

use serde::Deserialize;

use crate::tangram::instruction::amount;
use crate::tangram::{Area, Motion};

/// A language that motions can be put into.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Language {
    #[default]
    Ja,
    En,
}

/// What a sentence does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    /// "Turn it."
    #[default]
    Request,
    /// "Turned it."
    Report,
}

/// How to put a motion into words.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Wording {
    /// The default is Japanese.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "\"ja\" | \"en\""))]
    pub language: Language,
    /// The default is a request.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "\"request\" | \"report\""))]
    pub mood: Mood,
    /// The name of the pieces that move. Without one, they are "it", or left unsaid.
    pub object: String,
    /// The name of the motion's landmark.
    pub landmark: String,
    /// The board, whose middle has a name.
    pub area: Area,
}

/// How far a motion goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Tiny,
    Little,
    Usual,
    Lot,
    All,
    Pixels(i32),
}

/// The parts of a motion that have words.
pub struct Terms {
    /// Its direction or side, in steps of 45 degrees clockwise from the right.
    pub compass: Option<usize>,
    pub extent: Extent,
    /// Whether it goes to the middle of the board.
    pub is_to_middle: bool,
}

/// As in [`Terms::compass`].
pub const RIGHT: usize = 0;
pub const DOWN: usize = 2;

impl Terms {
    pub fn of(motion: &Motion, area: Area) -> Self {
        use Motion::*;
        let way = match *motion {
            Face { direction } | Lay { direction } | Slide { direction, .. } | Push { direction } => Some(direction),
            Beside { side, .. } | Fit { side } | Fill { side, .. } => side,
            _ => None,
        };
        let extent = match *motion {
            Slide { distance, exact: true, .. } if distance != amount::ALL => Extent::Pixels(distance.round() as i32),
            Slide { distance, .. } | Approach { distance, .. } => match distance.abs() {
                amount::TINY => Extent::Tiny,
                amount::LITTLE => Extent::Little,
                amount::USUAL => Extent::Usual,
                amount::LOT => Extent::Lot,
                amount::ALL => Extent::All,
                other => Extent::Pixels(other.round() as i32),
            },
            _ => Extent::Usual,
        };
        let compass = way.map(|[x, y]| ((y.atan2(x) / FRAC_PI_4).round() as i32).rem_euclid(8) as usize);
        Self { compass, extent, is_to_middle: *motion == To { point: area.middle() } }
    }
}

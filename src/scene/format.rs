//! The scene format: the interface's input, a study's recording and a training corpus.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The version of the scene format that this release writes. A scene without one has version 1.
pub const SCENE_VERSION: u32 = 1;

/// `[x, y]`. y grows downwards.
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
pub type Point = [f64; 2];

/// The middle of an object: `[x, y]`, or `[x, y, depth]`. Depth grows away from the viewer.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Center {
    pub point: Point,
    pub depth: Option<f64>,
}

impl From<Point> for Center {
    fn from(point: Point) -> Self {
        Self { point, depth: None }
    }
}

/// Objects, and what has happened to them.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scene {
    /// The version of the format.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// In a corpus, the scene's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// In a corpus, the pair or speaker. Training holds out whole groups.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The state before the first event.
    pub objects: Vec<SceneObject>,
    /// In order of time.
    #[serde(default)]
    pub events: Vec<SceneEvent>,
    /// The present, in milliseconds. The default is the time of the last event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<f64>,
}

/// Something that people can refer to. It has an `outline`, or a `center` and maybe a `size`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SceneObject {
    /// Unique in the scene, and otherwise without meaning.
    pub id: String,
    /// The vertices of a polygon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outline: Option<Vec<Point>>,
    /// The middle of a box, or a point. Beside an outline, it gives only the depth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Point | [number, number, number]"))]
    pub center: Option<Center>,
    /// The width and height of a box.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<Point>,
    /// Anything else that words can name. `shape`, `size` and `facing` override what the outline says.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, string | number>"))]
    pub attributes: BTreeMap<String, Attribute>,
}

/// The value of an attribute.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Attribute {
    /// A measurement.
    Number(f64),
    /// A name or a label.
    Text(String),
}

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs, reason = "`t` is the time in milliseconds; `by` tells hands or cursors apart")]
pub enum SceneEvent {
    /// Where the cursor is. On-mouse state and gestures follow from it.
    Pointer {
        t: f64,
        x: f64,
        y: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<String>,
    },
    /// On-mouse state from a caller that does its own hit test. No `ids` is off.
    Hover {
        t: f64,
        ids: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<String>,
    },
    /// The start or the end of handling objects.
    Operation {
        t: f64,
        ids: Vec<String>,
        action: Action,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<String>,
    },
    /// Where an object now is.
    Position {
        t: f64,
        id: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        outline: Option<Vec<Point>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "Point | [number, number, number]"))]
        center: Option<Center>,
    },
    /// An object appears. It has no history, even if an object that was removed had its id.
    Add { t: f64, object: SceneObject },
    /// An object disappears. Later events cannot name it.
    Remove { t: f64, id: String },
    /// All the attributes that an object now has.
    Attributes {
        t: f64,
        id: String,
        #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, string | number>"))]
        attributes: BTreeMap<String, Attribute>,
    },
    /// Something said.
    Utterance {
        t: f64,
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        speaker: Option<String>,
    },
    /// A reference whose answer is known.
    Mention(Mention),
}

impl SceneEvent {
    /// When it happened, in milliseconds.
    pub fn time(&self) -> f64 {
        match self {
            Self::Pointer { t, .. }
            | Self::Hover { t, .. }
            | Self::Operation { t, .. }
            | Self::Position { t, .. }
            | Self::Add { t, .. }
            | Self::Remove { t, .. }
            | Self::Attributes { t, .. }
            | Self::Utterance { t, .. }
            | Self::Mention(Mention { t, .. }) => *t,
        }
    }
}

/// A reference whose answer is known. In a corpus, each is an example.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mention {
    /// Milliseconds.
    pub t: f64,
    /// The referent: one object, a set, or nothing.
    pub ids: Vec<String>,
    /// The expression.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Who said it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Where it starts in the latest utterance, in UTF-16 units.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<usize>,
    /// Any one of `ids` is right.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub either: bool,
    /// Labels for scoring. The resolver never reads them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

/// What a hand does. `release` ends any of the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Action {
    Grab,
    Move,
    Rotate,
    Flip,
    Hold,
    Release,
}

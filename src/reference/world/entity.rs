//! One object: its checked outline, and what follows from that and from its attributes.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::shape::{Shape, facings};
use super::widget::Widget;
use crate::reference::limits::{MAX_COORDINATE, MAX_VERTICES};
use crate::scene::colour::Colour;
use crate::scene::geometry::{self, Bounds, minus};
use crate::scene::{Attribute, Center, Point, SceneObject};
use crate::words::labels::{Label, Role};
use crate::{Error, ErrorCode, Result};

/// Objects whose areas differ by less than this, as a logarithm, are one size.
pub const SAME_SIZE: f64 = 0.15;
const REMEMBERED_NAMES: usize = 6;

/// The attributes that may hold an object's name, the likeliest first.
pub const NAME_KEYS: [&str; 3] = ["label", "name", "title"];

/// What attributes say in place of the outline.
#[derive(Debug, Clone, Default)]
pub struct Stated {
    /// `Some(None)` is a shape that the lexicon does not know.
    pub shape: Option<Option<Shape>>,
    pub facing: Option<Point>,
    /// 0 for small, 1 for large.
    pub size_class: Option<f64>,
    pub colour: Option<Colour>,
    /// Every other text attribute, folded as expressions are.
    pub labels: Vec<String>,
    /// The same texts, as open words are matched against them.
    pub texts: Vec<Label>,
    pub widget: Option<Widget>,
}

/// What someone has called an object.
#[derive(Debug, Clone)]
pub struct Coined {
    pub label: Label,
    /// They called a set that, of which the object was one.
    pub is_of_set: bool,
}

/// An object of the scene as it now is. Elsewhere, `object` is its index in the board.
#[derive(Debug, Clone)]
pub struct Entity {
    pub id: String,
    pub outline: Vec<Point>,
    pub center: Point,
    /// How far it is from the viewer, if its centre has a third coordinate.
    pub depth: Option<f64>,
    pub area: f64,
    /// The logarithm of the area, or of a numeric `size` attribute: people compare sizes as ratios.
    pub log_size: f64,
    pub bounds: Bounds,
    pub attributes: BTreeMap<String, Attribute>,
    pub stated: Stated,
    /// The latest last.
    pub coined: Vec<Coined>,
    /// Worked out when first asked for, since a drag sends many outlines that no word asks about.
    shape: OnceLock<Option<Shape>>,
    facings: OnceLock<Vec<Point>>,
}

impl Entity {
    pub(super) fn new(object: &SceneObject, stated: Stated) -> Result<Self> {
        let depth = checked_depth(object.center)?;
        let outline = match (&object.outline, object.center.map(|center| center.point), object.size) {
            (Some(outline), ..) => checked_outline(outline)?,
            (None, Some(center), None) => vec![checked_point(center).map_err(|error| error.at("center"))?],
            (None, Some(center), Some(size)) => {
                let [x, y] = checked_point(center).map_err(|error| error.at("center"))?;
                let [width, height] = checked_point(size).map_err(|error| error.at("size"))?;
                if width < 0.0 || height < 0.0 {
                    return Err(ErrorCode::InvalidScene.because("size: a width or height is negative"));
                }
                [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                    .map(|[u, v]| [x + u * width, y + v * height])
                    .into()
            }
            (None, None, _) => return Err(ErrorCode::InvalidScene.because("needs an outline or a center")),
        };
        check_attributes(&object.attributes)?;
        let (id, attributes, bounds) = (object.id.clone(), object.attributes.clone(), Bounds::of([]));
        let (center, area, log_size, shape, facings) = Default::default();
        let mut entity = Self {
            id,
            outline: Vec::new(),
            center,
            depth,
            area,
            log_size,
            bounds,
            attributes,
            stated,
            coined: Vec::new(),
            shape,
            facings,
        };
        entity.place(outline);
        Ok(entity)
    }

    /// Takes a new outline, or else shifts the present one. Without a new depth, it keeps its own.
    pub(super) fn move_to(&mut self, outline: Option<&[Point]>, center: Option<Center>) -> Result<()> {
        let depth = checked_depth(center)?.or(self.depth);
        let outline = match (outline, center.map(|center| center.point)) {
            (Some(outline), _) => checked_outline(outline)?,
            (None, Some(center)) => {
                let back = minus(self.center, checked_point(center).map_err(|error| error.at("center"))?);
                self.outline.iter().map(|&vertex| minus(vertex, back)).collect()
            }
            (None, None) => return Err(ErrorCode::InvalidScene.because("needs an outline or a center")),
        };
        self.depth = depth;
        self.place(outline);
        Ok(())
    }

    /// Replaces all its attributes.
    pub fn set_attributes(&mut self, attributes: &BTreeMap<String, Attribute>, stated: Stated) -> Result<()> {
        check_attributes(attributes)?;
        (self.attributes, self.stated) = (attributes.clone(), stated);
        // The size and the facing follow from both the attributes and the outline.
        let outline = std::mem::take(&mut self.outline);
        self.place(outline);
        Ok(())
    }

    fn place(&mut self, outline: Vec<Point>) {
        self.center = geometry::centroid(&outline);
        self.area = geometry::area(&outline);
        self.log_size = self.number("size").unwrap_or(self.area).max(f64::MIN_POSITIVE).ln();
        self.bounds = Bounds::of(outline.iter().copied());
        self.outline = outline;
        (self.shape, self.facings) = Default::default();
    }

    /// Remembers a name, and forgets the oldest if there are too many.
    pub fn coin(&mut self, name: Coined) {
        self.coined.retain(|earlier| earlier.label.words != name.label.words);
        self.coined.drain(..self.coined.len().saturating_sub(REMEMBERED_NAMES - 1));
        self.coined.push(name);
    }

    pub fn has_label(&self, role: Role) -> bool {
        self.stated.texts.iter().any(|label| label.role == role)
    }

    /// How many times as long as it is wide its box is.
    pub fn elongation(&self) -> f64 {
        let [width, height] = self.bounds.size();
        width.max(height) / width.min(height).max(f64::MIN_POSITIVE)
    }

    pub fn shape(&self) -> Option<Shape> {
        self.stated.shape.unwrap_or_else(|| *self.shape.get_or_init(|| Shape::of(&self.outline)))
    }

    /// Whether the two have one shape and one size.
    pub fn is_like(&self, other: &Self) -> bool {
        self.shape() == other.shape() && (self.log_size - other.log_size).abs() < SAME_SIZE
    }

    /// How much further from the viewer it is than `other`, or 0 if either has no depth.
    pub fn depth_beyond(&self, other: &Self) -> f64 {
        self.depth.zip(other.depth).map_or(0.0, |(own, others)| own - others)
    }

    /// The space between the two outlines.
    pub fn gap_across(&self, other: &Self) -> f64 {
        // A page has thousands of these, and comparing their sides one by one is slow.
        if self.is_upright_rectangle() && other.is_upright_rectangle() {
            return self.bounds.gap(&other.bounds);
        }
        geometry::distance(&self.outline, &other.outline)
    }

    fn is_upright_rectangle(&self) -> bool {
        let [width, height] = self.bounds.size();
        self.outline.len() == 4 && self.area > (1.0 - 1e-12) * width * height
    }

    /// The space between the two along the line of sight, if each is as thick as it is across.
    pub fn gap_in_depth(&self, other: &Self) -> f64 {
        (self.depth_beyond(other).abs() - self.area.sqrt().midpoint(other.area.sqrt())).max(0.0)
    }

    pub fn facings(&self) -> &[Point] {
        self.facings.get_or_init(|| self.stated.facing.map_or_else(|| facings(&self.outline), |facing| vec![facing]))
    }

    /// What sort of thing its attributes say it is.
    pub fn kind(&self) -> Option<&str> {
        self.first_text(&["type", "role", "kind", "class", "category"])
    }

    /// What its attributes call it.
    pub fn name(&self) -> Option<&str> {
        self.first_text(&NAME_KEYS)
    }

    fn first_text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|&key| match self.attributes.get(key)? {
            Attribute::Text(text) if !text.is_empty() => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        match self.attributes.get(key)? {
            Attribute::Number(number) => Some(*number),
            Attribute::Text(_) => None,
        }
    }
}

/// Whether `inner` is the smaller and has its centre within `outer`.
pub fn encloses(outer: &Entity, inner: &Entity) -> bool {
    outer.area > inner.area
        && outer.bounds.reaches(inner.center, 0.0)
        && geometry::contains(&outer.outline, inner.center)
}

pub fn checked_point(point: Point) -> Result<Point> {
    match point.iter().find(|value| value.is_nan() || value.abs() > MAX_COORDINATE) {
        Some(value) => {
            Err(ErrorCode::InvalidScene.because(format!("{value} is not a finite number within ±{MAX_COORDINATE}")))
        }
        None => Ok(point),
    }
}

fn checked_depth(center: Option<Center>) -> Result<Option<f64>> {
    let depth = center.and_then(|center| center.depth);
    checked_point([depth.unwrap_or(0.0); 2]).map_err(|error| error.at("center"))?;
    Ok(depth)
}

fn check_attributes(attributes: &BTreeMap<String, Attribute>) -> Result<()> {
    let not_finite = |(_, value): &(_, &Attribute)| matches!(value, Attribute::Number(n) if !n.is_finite());
    match attributes.iter().find(not_finite) {
        Some((key, _)) => Err(ErrorCode::InvalidScene.because(format!("attributes.{key}: not a finite number"))),
        None => Ok(()),
    }
}

fn checked_outline(outline: &[Point]) -> Result<Vec<Point>> {
    Error::check_limit("vertices", outline.len(), MAX_VERTICES)?;
    if outline.len() < 3 {
        return Err(
            ErrorCode::InvalidScene.because(format!("outline: needs 3 vertices or more, not {}", outline.len()))
        );
    }
    outline.iter().map(|&vertex| checked_point(vertex).map_err(|error| error.at("outline"))).collect()
}

//! The attributes that a model was trained on, and how an object's are read on their scales.

use serde::{Deserialize, Serialize};

use crate::reference::graph::Concept;
use crate::reference::language::senses::name_of;
use crate::reference::world::entity::Entity;
use crate::scene::Attribute;
use crate::scene::geometry::length;

/// Something about an object that is a number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quantity {
    Size,
    Attribute(String),
    /// A coordinate of the colour in Oklab.
    Colour(u8),
    /// A coordinate of the centre.
    Place(u8),
    /// A component of the direction in which it points.
    Facing(u8),
}

impl Quantity {
    pub fn of(&self, entity: &Entity) -> Option<f64> {
        match self {
            Self::Size => (entity.area > 0.0).then_some(entity.log_size),
            Self::Attribute(key) => entity.number(key),
            Self::Colour(axis) => entity
                .stated
                .colour
                .and_then(|colour| colour.coordinates().get(usize::from(*axis)).map(|&value| value.into())),
            Self::Place(axis) => entity.center.get(usize::from(*axis)).copied(),
            Self::Facing(axis) => {
                let facing = *entity.facings().first()?;
                Some(facing.get(usize::from(*axis))? / length(facing))
            }
        }
    }
}

/// A quantity with its mean and standard deviation in the corpus.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scale {
    pub quantity: Quantity,
    pub mean: f64,
    pub deviation: f64,
}

impl Scale {
    /// In standard deviations; 0 for an object without the quantity.
    pub fn of(&self, entity: &Entity) -> f32 {
        let value = self.quantity.of(entity).map_or(0.0, |value| (value - self.mean) / self.deviation);
        if value.is_nan() { 0.0 } else { value.clamp(-4.0, 4.0) as f32 }
    }
}

/// A text attribute and the values that it takes. The key `""` is the shape of the outline.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Category {
    pub key: String,
    pub values: Vec<String>,
}

impl Category {
    pub fn text_of(key: &str, entity: &Entity) -> Option<String> {
        match entity.attributes.get(key) {
            Some(Attribute::Text(text)) => Some(text.clone()),
            _ if key.is_empty() => entity.shape().map(|shape| name_of(&Concept::Shape(shape))),
            _ => None,
        }
    }

    pub fn index_of(&self, entity: &Entity) -> Option<usize> {
        let text = Self::text_of(&self.key, entity)?;
        self.values.iter().position(|value| *value == text)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Schema {
    /// x and y.
    pub places: Vec<Scale>,
    /// Quantities that nearly every object has.
    pub common: Vec<Scale>,
    /// The others, such as a vision system's probabilities. Their mean is taken as 0.
    pub occasional: Vec<Scale>,
    pub categories: Vec<Category>,
}

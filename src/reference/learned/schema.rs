//! Which attributes a corpus has, and on what scale.

use serde::{Deserialize, Serialize};

use crate::reference::Attribute;
use crate::reference::geometry::length;
use crate::reference::graph::Concept;
use crate::reference::language::senses::name_of;
use crate::reference::world::board::Piece;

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
    pub fn of(&self, piece: &Piece) -> Option<f64> {
        match self {
            Self::Size => (piece.area > 0.0).then(|| piece.log_size()),
            Self::Attribute(key) => piece.number(key),
            Self::Colour(axis) => piece
                .stated
                .colour
                .and_then(|colour| colour.coordinates().get(usize::from(*axis)).map(|&value| value.into())),
            Self::Place(axis) => piece.center.get(usize::from(*axis)).copied(),
            Self::Facing(axis) => {
                let facing = *piece.facings().first()?;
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
    pub fn of(&self, piece: &Piece) -> f32 {
        let value = self.quantity.of(piece).map_or(0.0, |value| (value - self.mean) / self.deviation);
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
    pub fn text_of(key: &str, piece: &Piece) -> Option<String> {
        match piece.attributes.get(key) {
            Some(Attribute::Text(text)) => Some(text.clone()),
            _ if key.is_empty() => piece.shape().map(|shape| name_of(&Concept::Shape(shape))),
            _ => None,
        }
    }

    pub fn index_of(&self, piece: &Piece) -> Option<usize> {
        let text = Self::text_of(&self.key, piece)?;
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

#[cfg(feature = "train")]
impl Schema {
    /// Keeps the feature vector, and so the model, small.
    const MOST: usize = 12;
    const MOST_VALUES: usize = 40;

    pub fn of(pieces: &[Piece]) -> Self {
        use std::collections::{BTreeMap, BTreeSet};

        let keys: BTreeSet<&str> =
            pieces.iter().flat_map(|piece| piece.attributes.keys()).map(String::as_str).collect();
        let mut categories = Vec::new();
        for key in keys.iter().copied().chain([""]).filter(|key| !key.is_empty() || !keys.contains("shape")) {
            let mut counts = BTreeMap::<String, usize>::new();
            pieces
                .iter()
                .filter_map(|piece| Category::text_of(key, piece))
                .for_each(|text| *counts.entry(text).or_default() += 1);
            let mut values: Vec<(String, usize)> =
                counts.into_iter().filter(|&(_, count)| count > 1 && count < pieces.len()).collect();
            values.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let values: Vec<String> = values.into_iter().take(Self::MOST_VALUES).map(|(value, _)| value).collect();
            categories.extend((!values.is_empty()).then(|| Category { key: key.into(), values }));
        }
        categories.truncate(Self::MOST);

        let measure = |quantity: Quantity| {
            let values: Vec<f64> = pieces.iter().filter_map(|piece| quantity.of(piece)).collect();
            let is_common = values.len() * 10 >= pieces.len() * 9;
            let mean = if is_common { values.iter().sum::<f64>() / values.len() as f64 } else { 0.0 };
            let deviation =
                (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt();
            (Scale { quantity, mean, deviation: if is_common { deviation } else { 1.5 * deviation } }, is_common)
        };
        let mut schema =
            Self { places: [0, 1].map(|axis| measure(Quantity::Place(axis)).0).into(), categories, ..Self::default() };
        // Colours that are a few names are categories already.
        let has_shades = pieces.iter().any(|piece| {
            piece.attributes.values().any(|value| matches!(value, Attribute::Text(text) if text.contains(['#', '('])))
        });
        let colours = (0..3).filter(|_| has_shades).map(Quantity::Colour);
        let attributes = keys.iter().map(|&key| Quantity::Attribute(key.into()));
        for (scale, is_common) in [Quantity::Size]
            .into_iter()
            .chain(colours)
            .chain(attributes)
            .chain([0, 1].map(Quantity::Facing))
            .map(measure)
        {
            if scale.deviation.is_finite() && scale.deviation > 1e-6 * scale.mean.abs() {
                if is_common { &mut schema.common } else { &mut schema.occasional }.push(scale);
            }
        }
        schema.common.truncate(Self::MOST);
        schema.occasional.truncate(Self::MOST_VALUES);
        schema
    }
}

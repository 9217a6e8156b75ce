//! Finds which attributes a corpus has, and measures their scales.

use std::collections::{BTreeMap, BTreeSet};

use crate::reference::learned::schema::{Category, Quantity, Scale, Schema};
use crate::reference::world::entity::Entity;
use crate::scene::Attribute;

impl Schema {
    /// Keeps the feature vector, and so the model, small.
    const MOST: usize = 12;
    const MOST_VALUES: usize = 40;

    pub fn of(entities: &[Entity]) -> Self {
        let keys: BTreeSet<&str> =
            entities.iter().flat_map(|entity| entity.attributes.keys()).map(String::as_str).collect();
        let mut categories = Vec::new();
        for key in keys.iter().copied().chain([""]).filter(|key| !key.is_empty() || !keys.contains("shape")) {
            let mut counts = BTreeMap::<String, usize>::new();
            entities
                .iter()
                .filter_map(|entity| Category::text_of(key, entity))
                .for_each(|text| *counts.entry(text).or_default() += 1);
            let mut values: Vec<(String, usize)> =
                counts.into_iter().filter(|&(_, count)| count > 1 && count < entities.len()).collect();
            values.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let values: Vec<String> = values.into_iter().take(Self::MOST_VALUES).map(|(value, _)| value).collect();
            categories.extend((!values.is_empty()).then(|| Category { key: key.into(), values }));
        }
        categories.truncate(Self::MOST);

        let measure = |quantity: Quantity| {
            let values: Vec<f64> = entities.iter().filter_map(|entity| quantity.of(entity)).collect();
            let is_common = values.len() * 10 >= entities.len() * 9;
            let mean = if is_common { values.iter().sum::<f64>() / values.len() as f64 } else { 0.0 };
            let deviation =
                (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt();
            (Scale { quantity, mean, deviation: if is_common { deviation } else { 1.5 * deviation } }, is_common)
        };
        let mut schema =
            Self { places: [0, 1].map(|axis| measure(Quantity::Place(axis)).0).into(), categories, ..Self::default() };
        // Colours that are a few names are categories already.
        let has_shades = entities.iter().any(|entity| {
            entity.attributes.values().any(|value| matches!(value, Attribute::Text(text) if text.contains(['#', '('])))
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

//! The crate counts offsets in UTF-16 units, and Python in code points.

use kosoado::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::convert::{from_json, to_json};

/// The fields of trees and results that hold an offset.
const OFFSET_FIELDS: [&str; 4] = ["at", "end", "gap", "start"];

/// Converts the offsets of one text. The two counts differ only after a character such as 𠮷, which is two units.
pub struct Offsets(Vec<AstralCharacter>);

/// Where it begins, in either count.
struct AstralCharacter {
    point: usize,
    unit: usize,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let points = text.chars().enumerate().filter(|(_, character)| character.len_utf16() == 2);
        Self(points.enumerate().map(|(earlier, (point, _))| AstralCharacter { point, unit: point + earlier }).collect())
    }

    pub fn to_units(&self, points: usize) -> usize {
        points.saturating_add(self.0.partition_point(|character| character.point < points))
    }

    fn to_points(&self, units: usize) -> usize {
        units - self.0.partition_point(|character| character.unit < units)
    }

    /// The JSON of a result about this text, for Python.
    pub fn write(&self, result: &impl Serialize) -> Vec<u8> {
        if self.0.is_empty() {
            return to_json(result);
        }
        let mut value = serde_json::to_value(result).expect("results have only strings for keys");
        convert_offsets(&mut value, &|units| self.to_points(units));
        to_json(&value)
    }

    /// The reverse, for a result that Python passes back. The other arguments are those of [`from_json`].
    pub fn read<T: DeserializeOwned>(&self, json: &[u8], name: &str, code: ErrorCode) -> kosoado::Result<T> {
        if self.0.is_empty() {
            return from_json(json, name, code);
        }
        let mut value = from_json(json, name, code)?;
        convert_offsets(&mut value, &|points| self.to_units(points));
        from_json(&to_json(&value), name, code)
    }
}

fn convert_offsets(value: &mut Value, convert: &dyn Fn(usize) -> usize) {
    match value {
        Value::Array(items) => {
            for item in items {
                convert_offsets(item, convert);
            }
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                match field.as_u64().filter(|_| OFFSET_FIELDS.contains(&name.as_str())) {
                    Some(offset) => *field = convert(offset as usize).into(),
                    None => convert_offsets(field, convert),
                }
            }
        }
        _ => {}
    }
}

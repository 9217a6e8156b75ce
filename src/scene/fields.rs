//! Reads events and attributes. serde's own tagged and untagged enums would buffer every field, unknown ones too, and
//! not name the one at fault.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Action, Attribute, Mention, Point, SceneEvent, SceneObject};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Pointer,
    Hover,
    Operation,
    Position,
    Add,
    Remove,
    Attributes,
    Utterance,
    Mention,
}

#[derive(Deserialize)]
#[serde(expecting = "an event")]
struct Fields {
    t: f64,
    #[serde(rename = "type")]
    kind: Kind,
    x: Option<f64>,
    y: Option<f64>,
    by: Option<String>,
    ids: Option<Vec<String>>,
    action: Option<Action>,
    id: Option<String>,
    outline: Option<Vec<Point>>,
    center: Option<Point>,
    object: Option<SceneObject>,
    attributes: Option<BTreeMap<String, Attribute>>,
    text: Option<String>,
    speaker: Option<String>,
    start: Option<usize>,
    either: Option<bool>,
    tags: Option<Vec<String>>,
}

impl<'de> Deserialize<'de> for SceneEvent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Fields {
            t,
            kind,
            x,
            y,
            by,
            ids,
            action,
            id,
            outline,
            center,
            object,
            attributes,
            text,
            speaker,
            start,
            either,
            tags,
        } = Fields::deserialize(deserializer)?;
        let missing = |name| move || D::Error::missing_field(name);
        let ids = || ids.ok_or_else(missing("ids"));
        let id = || id.ok_or_else(missing("id"));
        Ok(match kind {
            Kind::Pointer => Self::Pointer { t, x: x.ok_or_else(missing("x"))?, y: y.ok_or_else(missing("y"))?, by },
            Kind::Hover => Self::Hover { t, ids: ids()?, by },
            Kind::Operation => Self::Operation { t, ids: ids()?, action: action.ok_or_else(missing("action"))?, by },
            Kind::Position => Self::Position { t, id: id()?, outline, center },
            Kind::Add => Self::Add { t, object: object.ok_or_else(missing("object"))? },
            Kind::Remove => Self::Remove { t, id: id()? },
            Kind::Attributes => {
                Self::Attributes { t, id: id()?, attributes: attributes.ok_or_else(missing("attributes"))? }
            }
            Kind::Utterance => Self::Utterance { t, text: text.ok_or_else(missing("text"))?, speaker },
            Kind::Mention => {
                let (either, tags) = (either.unwrap_or(false), tags.unwrap_or_default());
                Self::Mention(Mention { t, ids: ids()?, text, speaker, start, either, tags })
            }
        })
    }
}

struct AttributeVisitor;

impl Visitor<'_> for AttributeVisitor {
    type Value = Attribute;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string or a number")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Attribute, E> {
        Ok(Attribute::Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Attribute, E> {
        Ok(Attribute::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Attribute, E> {
        Ok(Attribute::Number(number as f64))
    }

    fn visit_str<E>(self, text: &str) -> Result<Attribute, E> {
        Ok(Attribute::Text(text.into()))
    }
}

impl<'de> Deserialize<'de> for Attribute {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AttributeVisitor)
    }
}

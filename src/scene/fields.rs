//! Reads scenes, objects, events and attributes. serde's own tagged and untagged enums would buffer every field,
//! unknown ones too, and not name the one at fault.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::near_miss::{self, NoteUnknown};
use super::{Action, Attribute, Center, Mention, Point, Scene, SceneEvent, SceneObject};

/// The names of the fields that are absent.
fn lacking(fields: &[(&'static str, bool)]) -> Vec<&'static str> {
    fields.iter().filter(|(_, is_absent)| *is_absent).map(|(name, _)| *name).collect()
}

fn refuse_near_misses<E: Error>(unknown: &[String], lacking: impl Fn() -> Vec<&'static str>) -> Result<(), E> {
    if unknown.is_empty() {
        return Ok(());
    }
    near_miss::check(unknown.iter().map(String::as_str), &lacking()).map_err(E::custom)
}

#[derive(Deserialize)]
#[serde(expecting = "a scene")]
struct SceneFields {
    version: Option<u32>,
    id: Option<String>,
    group: Option<String>,
    objects: Vec<SceneObject>,
    events: Option<Vec<SceneEvent>>,
    now: Option<f64>,
}

impl Scene {
    /// The fields that matter to an answer and that a scene does without.
    pub(crate) fn lacking(has_events: bool, now: Option<f64>) -> Vec<&'static str> {
        lacking(&[("events", !has_events), ("now", now.is_none())])
    }
}

impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let unknown = &mut Vec::new();
        let SceneFields { version, id, group, objects, events, now } =
            SceneFields::deserialize(NoteUnknown { deserializer, unknown })?;
        refuse_near_misses(unknown, || Self::lacking(events.is_some(), now))?;
        Ok(Self { version, id, group, objects, events: events.unwrap_or_default(), now })
    }
}

/// An object's fields, and what people put on the object itself whose meaning is clear.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct ObjectFields {
    id: String,
    outline: Option<Vec<Point>>,
    center: Option<Center>,
    size: Option<Point>,
    attributes: Option<BTreeMap<String, Attribute>>,
    width: Option<Attribute>,
    height: Option<Attribute>,
    color: Option<Attribute>,
    colour: Option<Attribute>,
    fill: Option<Attribute>,
    shape: Option<Attribute>,
    facing: Option<Attribute>,
    label: Option<Attribute>,
    name: Option<Attribute>,
    text: Option<Attribute>,
    role: Option<Attribute>,
    r#type: Option<Attribute>,
}

impl SceneObject {
    /// The optional fields that would have been used.
    pub(crate) fn lacking(&self) -> Vec<&'static str> {
        let is_point = self.outline.is_none() && self.size.is_none();
        lacking(&[
            ("outline", is_point),
            ("center", self.outline.is_none() && self.center.is_none()),
            ("size", is_point),
            ("attributes", self.attributes.is_empty()),
        ])
    }
}

impl<'de> Deserialize<'de> for SceneObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let unknown = &mut Vec::new();
        let fields = ObjectFields::deserialize(NoteUnknown { deserializer, unknown })?;
        let size = match (fields.width, fields.height) {
            _ if fields.outline.is_some() || fields.size.is_some() => fields.size,
            (None, None) => None,
            (Some(Attribute::Number(width)), Some(Attribute::Number(height))) => Some([width, height]),
            _ => return Err(D::Error::custom("`width` and `height` must both be numbers, or give `size` instead")),
        };
        let mut attributes = fields.attributes.unwrap_or_default();
        let has_colour = ["color", "colour", "fill"].iter().any(|&key| attributes.contains_key(key));
        let misplaced = [
            ("color", fields.color.or(fields.colour).or(fields.fill).filter(|_| !has_colour)),
            ("shape", fields.shape),
            ("facing", fields.facing),
            ("label", fields.label),
            ("name", fields.name),
            ("text", fields.text),
            ("role", fields.role),
            ("type", fields.r#type),
        ];
        for (key, value) in misplaced {
            if let Some(value) = value.filter(|_| !attributes.contains_key(key)) {
                attributes.insert(key.into(), value);
            }
        }
        let object = Self { id: fields.id, outline: fields.outline, center: fields.center, size, attributes };
        refuse_near_misses(unknown, || object.lacking())?;
        Ok(object)
    }
}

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
struct EventFields {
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
    center: Option<Center>,
    object: Option<SceneObject>,
    attributes: Option<BTreeMap<String, Attribute>>,
    text: Option<String>,
    speaker: Option<String>,
    start: Option<usize>,
    either: Option<bool>,
    tags: Option<Vec<String>>,
}

impl SceneEvent {
    /// The optional fields that matter to an answer and that it does without.
    pub(crate) fn lacking(&self) -> Vec<&'static str> {
        match self {
            Self::Position { outline, center, .. } => {
                lacking(&[("outline", outline.is_none()), ("center", outline.is_none() && center.is_none())])
            }
            Self::Utterance { speaker, .. } => lacking(&[("speaker", speaker.is_none())]),
            Self::Mention(mention) => lacking(&[
                ("text", mention.text.is_none()),
                ("speaker", mention.speaker.is_none()),
                ("start", mention.start.is_none()),
                ("either", !mention.either),
            ]),
            _ => Vec::new(),
        }
    }
}

impl<'de> Deserialize<'de> for SceneEvent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let unknown = &mut Vec::new();
        let EventFields {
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
        } = EventFields::deserialize(NoteUnknown { deserializer, unknown })?;
        let missing = |name| move || D::Error::missing_field(name);
        let ids = || ids.ok_or_else(missing("ids"));
        let id = || id.ok_or_else(missing("id"));
        let event = match kind {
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
        };
        refuse_near_misses(unknown, || event.lacking())?;
        Ok(event)
    }
}

impl Serialize for Center {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.point.into_iter().chain(self.depth))
    }
}

struct CenterVisitor;

impl<'de> Visitor<'de> for CenterVisitor {
    type Value = Center;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("[x, y] or [x, y, depth]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Center, A::Error> {
        let mut next = |count| numbers.next_element()?.ok_or_else(|| A::Error::invalid_length(count, &self));
        let point = [next(0)?, next(1)?];
        let depth = numbers.next_element()?;
        if depth.is_some() && numbers.next_element::<f64>()?.is_some() {
            return Err(A::Error::custom("more than 3 coordinates"));
        }
        Ok(Center { point, depth })
    }
}

impl<'de> Deserialize<'de> for Center {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(CenterVisitor)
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

//! The parts of an ELAN file that an import reads.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub struct Document {
    header: Header,
    time_order: TimeOrder,
    #[serde(default)]
    tier: Vec<Tier>,
}

#[derive(Deserialize)]
struct Header {
    #[serde(default, rename = "PROPERTY")]
    properties: Vec<Property>,
}

#[derive(Deserialize)]
struct Property {
    #[serde(default, rename = "@NAME")]
    name: String,
    #[serde(default, rename = "$text")]
    value: String,
}

#[derive(Deserialize)]
struct TimeOrder {
    #[serde(default, rename = "TIME_SLOT")]
    slots: Vec<TimeSlot>,
}

#[derive(Deserialize)]
struct TimeSlot {
    #[serde(rename = "@TIME_SLOT_ID")]
    id: String,
    #[serde(rename = "@TIME_VALUE")]
    time: Option<u32>,
}

#[derive(Deserialize)]
struct Tier {
    #[serde(rename = "@TIER_ID")]
    name: String,
    #[serde(default, rename = "@PARENT_REF")]
    parent: String,
    #[serde(default, rename = "ANNOTATION")]
    annotations: Vec<Wrapper>,
}

#[derive(Deserialize)]
struct Wrapper {
    #[serde(rename = "ALIGNABLE_ANNOTATION", alias = "REF_ANNOTATION")]
    inner: Annotation,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Annotation {
    #[serde(rename = "@ANNOTATION_ID")]
    id: String,
    #[serde(rename = "@TIME_SLOT_REF1")]
    start: String,
    #[serde(rename = "@TIME_SLOT_REF2")]
    end: String,
    #[serde(rename = "@ANNOTATION_REF")]
    parent: String,
    #[serde(rename = "ANNOTATION_VALUE")]
    value: String,
}

/// An annotation of a time-aligned tier.
pub struct Aligned<'a> {
    pub id: &'a str,
    pub start: i64,
    pub end: i64,
    pub value: &'a str,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        let xml = kosoado::files::read_text(path)?;
        let mut reader = quick_xml::de::Deserializer::from_str(&xml);
        Self::deserialize(&mut reader).with_context(|| {
            let read = xml.bytes().take(reader.get_ref().get_ref().buffer_position() as usize);
            format!("line {}: not a whole ELAN file", 1 + read.filter(|&byte| byte == b'\n').count())
        })
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.header.properties.iter().find(|property| property.name == name).map(|property| property.value.trim())
    }

    pub fn number(&self, property: &str) -> Result<Option<i64>> {
        let number = self.property(property).map(str::parse).transpose();
        number.with_context(|| format!("the property {property} is not a number"))
    }

    pub fn has_tier(&self, name: &str) -> bool {
        self.tier.iter().any(|tier| tier.name.eq_ignore_ascii_case(name))
    }

    /// A time-aligned tier's annotations, in order of time.
    pub fn aligned(&self, name: &str) -> Result<Vec<Aligned<'_>>> {
        let tier = self.only_tier(name, |tier| tier.name.eq_ignore_ascii_case(name))?;
        let times: FxHashMap<_, _> = self.time_order.slots.iter().map(|slot| (&slot.id, slot.time)).collect();
        let mut annotations = Vec::new();
        for Wrapper { inner } in &tier.with_context(|| format!("the tier {name} is missing"))?.annotations {
            let time = |slot| {
                let time = times.get(slot).copied().flatten().map(i64::from);
                time.with_context(|| format!("{name}: {:?} has no time", inner.value))
            };
            let (start, end) = (time(&inner.start)?, time(&inner.end)?);
            annotations.push(Aligned { id: &inner.id, start, end, value: inner.value.trim() });
        }
        annotations.sort_by_key(|annotation| annotation.start);
        Ok(annotations)
    }

    /// The values of the child tier whose name ends in `suffix`, by the id of their parent annotation.
    pub fn children(&self, parent: &str, suffix: &str) -> Result<Option<FxHashMap<&str, &str>>> {
        let is_child =
            |tier: &Tier| tier.parent.eq_ignore_ascii_case(parent) && tier.name.to_lowercase().ends_with(suffix);
        let Some(tier) = self.only_tier(&format!("{parent}{suffix}"), is_child)? else { return Ok(None) };
        let mut values = FxHashMap::default();
        for Wrapper { inner: Annotation { parent, value, .. } } in &tier.annotations {
            ensure!(!parent.is_empty(), "the tier {} must be a symbolic association", tier.name);
            let is_first = values.insert(parent.as_str(), value.as_str()).is_none();
            ensure!(is_first, "{}: the annotation {parent} has two labels", tier.name);
        }
        Ok(Some(values))
    }

    fn only_tier(&self, name: &str, is_it: impl Fn(&Tier) -> bool) -> Result<Option<&Tier>> {
        let mut tiers = self.tier.iter().filter(|tier| is_it(tier));
        let first = tiers.next();
        ensure!(tiers.next().is_none(), "there is more than one tier {name}");
        Ok(first)
    }
}

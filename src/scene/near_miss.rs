//! Unknown fields are ignored, unless one looks meant for a field that is not there: ignoring that would silently
//! change the answer.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};

/// What people call a field when they do not misspell it.
const OTHER_NAMES: [(&str, &[&str]); 8] = [
    ("attributes", &["attr", "attrs", "props", "properties"]),
    ("events", &["history"]),
    ("explain", &["explanation"]),
    ("language", &["lang", "locale"]),
    ("model", &["lexicon"]),
    ("options", &["opts"]),
    ("outline", &["polygon", "vertices"]),
    ("size", &["w", "h", "radius", "dimensions"]),
];

/// In a shorter name, a wrong letter makes another word too often: `side` and `size`, `next` and `text`.
const LETTERS_FOR_A_WRONG_ONE: usize = 6;
/// The same for a letter too many or too few: `no` and `now`.
const LETTERS_FOR_A_MISSING_ONE: usize = 4;

/// Checks the `names` in some input against the optional fields that it is `lacking`.
///
/// # Errors
///
/// A message with the first name that is a near miss, and the field that it was meant for.
pub fn check<'a>(names: impl IntoIterator<Item = &'a str>, lacking: &[&str]) -> Result<(), String> {
    for name in names.into_iter().filter(|name| !lacking.contains(name)) {
        if let Some(field) = lacking.iter().find(|field| is_meant_for(name, field)) {
            return Err(format!("unknown field `{name}`; did you mean `{field}`?"));
        }
    }
    Ok(())
}

fn is_meant_for(name: &str, field: &str) -> bool {
    // People seldom get the first letter wrong, and `_center` is a program's own.
    let starts_alike = name.bytes().next().map(|first| first.to_ascii_lowercase()) == field.bytes().next();
    let is_other_name = OTHER_NAMES.iter().any(|(meant, others)| *meant == field && others.contains(&name));
    is_other_name || (starts_alike && is_one_slip_from(&letters(name), &letters(field)))
}

/// The name without its case and separators, so that `pronoun_rule` equals `pronounRule`.
fn letters(name: &str) -> Vec<u8> {
    name.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase()).collect()
}

fn is_one_slip_from(name: &[u8], field: &[u8]) -> bool {
    let same = name.iter().zip(field).take_while(|(a, b)| a == b).count();
    let (typed, meant) = (&name[same..], &field[same..]);
    let is_swap = matches!((typed, meant), ([a, b, x @ ..], [c, d, y @ ..]) if (a, b, x) == (d, c, y));
    let is_extra_or_missing = typed.get(1..) == Some(meant) || meant.get(1..) == Some(typed);
    typed == meant
        || is_swap
        || (field.len() >= LETTERS_FOR_A_MISSING_ONE && is_extra_or_missing)
        || (field.len() >= LETTERS_FOR_A_WRONG_ONE && typed.get(1..) == meant.get(1..))
}

/// Reads a struct with `deserializer`, and notes the names of its fields that the struct does not have.
pub struct NoteUnknown<'a, D> {
    /// Where the struct comes from.
    pub deserializer: D,
    /// Gets the unknown names.
    pub unknown: &'a mut Vec<String>,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for NoteUnknown<'_, D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_struct(name, fields, Watched { inner: visitor, fields, unknown: self.unknown })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// The struct's visitor, and then its map.
struct Watched<'a, Inner> {
    inner: Inner,
    fields: &'static [&'static str],
    unknown: &'a mut Vec<String>,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Watched<'_, V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(out)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Watched { inner: map, fields: self.fields, unknown: self.unknown })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(values)
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Watched<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        let Some(name) = self.inner.next_key::<compact_str::CompactString>()? else { return Ok(None) };
        if !self.fields.contains(&name.as_str()) {
            self.unknown.push(name.as_str().into());
        }
        seed.deserialize(name.as_str().into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

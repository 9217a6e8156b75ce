//! What a line of a lexicon says that its words mean.

use std::sync::Arc;

use compact_str::CompactString;

use super::action::{BUILT_IN_ROLES, Roles, identifier};
use super::kind::{CLASSES, Class, FORCES, Force, KINDS, Kind};
use crate::Result;
use crate::understand::clause::{Relation, Size, Spin};
use crate::understand::slots::{Against, CENTER, HERE, Mood, Repeat, Slots, Verb};
use crate::words::file::{Definition, invalid};

#[derive(Debug, Clone, PartialEq)]
pub struct Meaning {
    pub kind: Kind,
    pub class: Class,
    pub force: Force,
    pub slots: Slots,
}

/// The meaning of a line's words, and the roles that the line declares for its action.
#[derive(Debug, Clone)]
pub struct Line {
    pub meaning: Arc<Meaning>,
    pub roles: Arc<[Roles]>,
    /// It is a line for the resolver.
    pub is_borrowed: bool,
}

const RELATIONS: [(&str, Relation); 8] = [
    ("TOUCHING", Relation::Touching),
    ("NEAR", Relation::Near),
    ("TOWARD", Relation::Toward),
    ("AWAY", Relation::Away),
    ("BETWEEN", Relation::Between),
    ("ON", Relation::On),
    ("INSIDE", Relation::In),
    ("UNTIL", Relation::Until),
];

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}

impl Meaning {
    pub fn of(kind: Kind) -> Self {
        Self { kind, class: Class::Plain, force: Force::Unmarked, slots: Slots::default() }
    }

    /// Takes in one name of a line, and returns the kind of word that it makes, if it makes one.
    fn add(&mut self, name: &str) -> Result<Option<Kind>> {
        if let Some(class) = find(&CLASSES, name) {
            self.class = class;
            return Ok(None);
        }
        if let Some(force) = find(&FORCES, name) {
            self.force = force;
            return Ok(None);
        }
        let mut slots = Slots::default();
        let kind = match name.split_once('=') {
            Some((role, value)) => Some(set_value(&mut slots, identifier(role)?, identifier(value)?)?),
            None => set_built_in(&mut slots, name).or(find(&KINDS, name)),
        };
        self.slots.add(&slots);
        kind.map(Some).ok_or_else(|| invalid(format!("unknown meaning {name}")))
    }
}

fn set_value(slots: &mut Slots, role: CompactString, value: CompactString) -> Result<Kind> {
    Ok(match role.as_str() {
        "place" => {
            slots.way.place = Some(value);
            Kind::Place
        }
        "unit" => {
            slots.amount.unit = Some(value.into());
            Kind::Unit
        }
        _ if BUILT_IN_ROLES.contains(&role.as_str()) => {
            return Err(invalid(format!("{role}={value}: of the built-in roles, only place takes a name")));
        }
        _ => {
            slots.values.push((role, value));
            Kind::Value
        }
    })
}

/// Fills the slot that `name` stands for.
fn set_built_in(slots: &mut Slots, name: &str) -> Option<Kind> {
    let Slots { way, amount, repeat, against, mood, verb, .. } = slots;
    match name {
        "LEFT" => way.side = Some([-1, 0]),
        "RIGHT" => way.side = Some([1, 0]),
        "UP" | "TOP" => (way.side, way.is_extreme) = (Some([0, -1]), name == "TOP"),
        "DOWN" | "BOTTOM" => (way.side, way.is_extreme) = (Some([0, 1]), name == "BOTTOM"),
        "EDGE" => way.is_edge = true,
        "CENTER" => way.place = Some(CENTER.into()),
        "HERE" => way.place = Some(HERE.into()),
        "CLOCKWISE" => way.spin = Some(Spin::Clockwise),
        "ANTICLOCKWISE" => way.spin = Some(Spin::Anticlockwise),
        "TINY" => amount.size = Some(Size::Tiny),
        "LITTLE" => amount.size = Some(Size::Little),
        "LOT" => amount.size = Some(Size::Lot),
        "MORE" => *repeat = Some(Repeat::More),
        "AGAIN" => *repeat = Some(Repeat::Again),
        "ALSO" | "TOO" => *repeat = Some(Repeat::Also),
        "REVERSE" => *against = Some(Against::Reverse),
        "BACK" => *against = Some(Against::Back),
        "WITHDRAW" => *against = Some(Against::Withdrawal),
        "TOO_MUCH" => *against = Some(Against::TooMuch),
        "REPORT" | "QUESTION" => *mood = Mood::Report,
        "NOT" | "NOT_ONE" => *mood = Mood::Denied,
        "DONT" | "KEEP" => *mood = Mood::Forbidden,
        "VERB" => *verb = Some(Verb::Light),
        "ATTEND" => *verb = Some(Verb::Attend),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => {
            amount.number = Some(name.parse().ok().filter(|number: &f64| number.is_finite())?);
        }
        _ => way.relation = Some(find(&RELATIONS, name)?),
    }
    Some(find(&KINDS, name).unwrap_or(match slots {
        Slots { repeat: Some(_), .. } | Slots { against: Some(_), .. } | Slots { mood: Mood::Report, .. } => {
            Kind::Repeat
        }
        _ if slots.amount.size.is_some() => Kind::Size,
        _ if slots.amount.number.is_some() => Kind::Number,
        _ if slots.way.spin.is_some() => Kind::Spin,
        _ if slots.way.relation.is_some() => Kind::Relation,
        _ if name == "HERE" => Kind::Place,
        _ => Kind::Side,
    }))
}

fn is_built_in(name: &str) -> bool {
    name.chars()
        .all(|character| character.is_ascii_uppercase() || character.is_ascii_digit() || "_.".contains(character))
}

impl Line {
    /// A line for the resolver.
    pub fn borrowed(meaning: Meaning) -> Self {
        Self { meaning: Arc::new(meaning), roles: Arc::default(), is_borrowed: true }
    }

    /// An `action` or a `word` line.
    pub fn read(definition: Definition) -> Result<Self> {
        let (mut meaning, mut kind, mut roles) = (Meaning::of(Kind::State), None, Vec::new());
        let mut names = definition.names[1..].iter();
        if definition.names[0] == "action" {
            let name = names.next().ok_or_else(|| invalid("expected `action NAME ROLES: word, word`"))?;
            (meaning.slots.verb, kind) = (Some(Verb::Action(identifier(name)?)), Some(Kind::Verb));
        }
        for &name in names {
            if is_built_in(name) || name.contains('=') {
                let made = meaning.add(name)?;
                kind = kind.or(made);
            } else if meaning.slots.action().is_some() {
                roles.push(Roles::parse(name)?);
            } else {
                meaning.slots.implied = Some(identifier(name)?);
            }
        }
        meaning.slots.way.is_relation_weak = kind == Some(Kind::Verb) && meaning.slots.way.relation.is_some();
        meaning.kind = match kind {
            Some(Kind::Number) if meaning.slots.amount.unit.is_some() => Kind::Amount,
            None if meaning.slots.implied.is_none() => {
                return Err(invalid("expected `word MEANING: word, word`"));
            }
            _ => kind.unwrap_or(Kind::State),
        };
        Ok(Self { meaning: Arc::new(meaning), roles: roles.into(), is_borrowed: false })
    }
}

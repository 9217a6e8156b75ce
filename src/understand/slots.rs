//! What words say about an action, apart from its objects. A word fills a few slots, and a clause adds them up.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::clause::{Amount, Relation, Spin};

/// `[x, y]`, each -1, 0 or 1.
pub type Side = [i8; 2];

/// The built-in names of places.
pub const CENTER: &str = "center";
pub const HERE: &str = "here";

/// The action that a bare "put it back" or 「戻して」 asks for, if the lexicon has one of this name.
pub const UNDO: &str = "undo";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Slots {
    pub verb: Option<Verb>,
    /// An action that a word other than the verb calls for, as "facing" does.
    pub implied: Option<CompactString>,
    pub mood: Mood,
    pub way: Way,
    pub amount: Amount,
    /// The lexicon's own roles, with their values.
    pub values: Vec<(CompactString, CompactString)>,
    pub repeat: Option<Repeat>,
    pub against: Option<Against>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Verb {
    Action(CompactString),
    /// The other words tell the action: "make it vertical", 「右にして」.
    Light,
    /// It only draws attention to objects: "look at".
    Attend,
    Undeclared,
}

/// In order of strength: a clause has the strongest mood of its words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Order,
    /// It reports, asks or supposes.
    Report,
    /// It is what was not meant: "not left", 「赤じゃなくて」.
    Denied,
    Forbidden,
}

/// Where to, or which way round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Way {
    pub side: Option<Side>,
    /// The side was named as a place, "the top", and not as a direction, "up".
    pub is_extreme: bool,
    pub is_edge: bool,
    pub place: Option<CompactString>,
    pub relation: Option<Relation>,
    /// The relation is only the verb's, and gives way to one that is said.
    pub is_relation_weak: bool,
    pub spin: Option<Spin>,
}

/// How a clause takes up the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Repeat {
    More,
    Again,
    /// With other objects.
    Also,
}

/// How a clause goes against the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Against {
    Reverse,
    Back,
    TooMuch,
    /// "Never mind": it drops an order that waits, before one that was done.
    Withdrawal,
}

pub fn opposite([x, y]: Side) -> Side {
    [x, y].map(i8::saturating_neg)
}

impl Way {
    /// Whether it goes toward or away from something, and so can be done again with effect.
    pub fn is_gradual(&self) -> bool {
        matches!(self.relation, Some(Relation::Toward | Relation::Away))
    }

    /// Two sides make a diagonal. Otherwise the later word stands, unless it is the vaguer.
    fn add(&mut self, later: &Self) {
        self.side = match (self.side, later.side) {
            (Some(old), Some(new)) => Some([0, 1].map(|axis| if new[axis] == 0 { old[axis] } else { new[axis] })),
            (old, new) => new.or(old),
        };
        self.is_extreme |= later.is_extreme;
        self.is_edge |= later.is_edge;
        if self.place.is_none() || later.place.as_ref().is_some_and(|place| place != CENTER && place != HERE) {
            self.place.clone_from(&later.place);
        }
        let is_vaguer = later.is_relation_weak
            || (matches!(later.relation, Some(Relation::Touching | Relation::Near)) && !self.is_relation_weak);
        if later.relation.is_some() && (self.relation.is_none() || !is_vaguer) {
            (self.relation, self.is_relation_weak) = (later.relation, later.is_relation_weak);
        }
        self.spin = later.spin.or(self.spin);
    }
}

impl Slots {
    /// Takes in what later words say.
    pub fn add(&mut self, later: &Self) {
        if self.verb.is_none() || later.verb.as_ref().is_some_and(|verb| *verb != Verb::Light) {
            self.verb.clone_from(&later.verb);
        }
        self.implied = later.implied.clone().or(self.implied.take());
        self.mood = self.mood.max(later.mood);
        self.way.add(&later.way);
        self.amount.size = later.amount.size.or(self.amount.size);
        if let Some((number, unit)) = self.multiplied(later) {
            (self.amount.number, self.amount.unit) = (Some(number), unit);
        } else {
            self.amount.number = later.amount.number.or(self.amount.number);
            self.amount.unit = later.amount.unit.clone().or(self.amount.unit.take());
        }
        for (role, value) in &later.values {
            self.values.retain(|(other, _)| other != role);
            self.values.push((role.clone(), value.clone()));
        }
        self.repeat = self.repeat.max(later.repeat);
        self.against = later.against.or(self.against);
    }

    /// The number and the unit of "45 degrees twice", if one of the two is a count of times.
    pub fn multiplied(&self, other: &Self) -> Option<(f64, Option<String>)> {
        let product = Some(self.amount.number? * other.amount.number?).filter(|product| product.is_finite())?;
        match [&self.amount.unit, &other.amount.unit].map(Option::as_deref) {
            [Some("time"), Some(unit)] | [Some(unit), Some("time")] if unit != "time" => {
                Some((product, Some(unit.into())))
            }
            _ => None,
        }
    }

    /// The name of the verb's action.
    pub fn action(&self) -> Option<&CompactString> {
        match &self.verb {
            Some(Verb::Action(name)) => Some(name),
            _ => None,
        }
    }

    /// Whether it has a verb that tells what is done.
    pub fn has_full_verb(&self) -> bool {
        self.verb.as_ref().is_some_and(|verb| *verb != Verb::Light)
    }

    pub fn has_amount(&self) -> bool {
        self.amount != Amount::default()
    }

    /// Whether its amount can only be one of turning.
    pub fn has_angle(&self) -> bool {
        matches!(self.amount.unit.as_deref(), Some("degree" | "circle"))
    }
}

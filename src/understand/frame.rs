//! A clause on its way from words to objects.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::clause::Amount;
use super::slots::{Against, CENTER, HERE, Mood, Slots, UNDO, Verb, Way};
use crate::scene::{Candidate, Point};
use crate::syntax::Span;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    pub slots: Slots,
    /// It is a word about the talk itself, and has nothing else.
    pub remark: Option<Remark>,
    pub object: Option<Name>,
    /// The second object: a target, or what a place is relative to.
    pub landmark: Option<Name>,
    /// Where "here" is.
    pub point: Option<Point>,
    /// When "here" was said, if its words have times.
    pub point_time: Option<f64>,
    pub wording: Wording,
    pub unknown_words: Vec<String>,
    /// It has the words of an order, but may only state, wonder or ask: 「消そうかな」, "the door opens".
    pub is_tentative: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    Yes,
    No,
    /// A no that follows the correction: "the blue one instead".
    Instead,
    /// "Either will do".
    Any,
}

/// Where the parts of a frame were said. What it has from another frame has no span.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wording {
    pub verb: Option<Span>,
    pub way: Option<Span>,
    pub amount: Option<Span>,
    pub value: Option<Span>,
    /// Where an omitted object would stand.
    pub gap: usize,
}

/// An expression for objects.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Name {
    /// Empty if it was left unsaid.
    pub text: String,
    pub span: Option<Span>,
    /// When it was said, if its words have times.
    pub time: Option<f64>,
    /// Each member of a list whose words have times, as in 「これとこれ」, with its own.
    pub members: Vec<(String, f64)>,
    /// The number of "two mugs", and its other words.
    pub count: Option<(f64, String)>,
    pub is_pronoun: bool,
    /// It is a pronoun that an earlier clause of the utterance answers.
    pub looks_back: bool,
    /// It has a word such as "other".
    pub is_other: bool,
    /// What it can mean by itself, best first. It is asked once, since the pointer moves on.
    pub resolved: Option<Vec<Candidate>>,
    /// What it can mean in its clause, best first.
    pub candidates: Vec<Candidate>,
    /// What it was settled to mean.
    pub chosen: Option<Vec<String>>,
    /// Objects that it was taken for, wrongly.
    pub rejected: Vec<String>,
}

/// The candidates of what can only be `ids`.
pub fn certain(ids: &[String]) -> Vec<Candidate> {
    vec![Candidate { ids: ids.to_vec(), probability: 1.0 }]
}

impl Name {
    /// From now on it means `ids`.
    pub fn settle(&mut self, ids: &[String]) {
        (self.chosen, self.candidates) = (Some(ids.to_vec()), certain(ids));
    }

    /// What the resolver is asked. An object that is left unsaid is a zero pronoun, and is resolved as a pronoun is.
    pub fn expression(&self) -> &str {
        if self.text.is_empty() { "it" } else { &self.text }
    }

    /// The likeliest objects.
    pub fn ids(&self) -> &[String] {
        self.candidates.first().map_or(&[], |best| &best.ids)
    }

    /// The same name, as another clause takes it over.
    pub fn inherited(&self) -> Self {
        Self { span: None, ..self.clone() }
    }
}

impl Frame {
    /// Whether it says where to, or which way round.
    pub fn has_way(&self) -> bool {
        self.slots.way != Way::default() || self.landmark.is_some()
    }

    /// Whether it gives a place by more than a side.
    pub fn has_destination(&self) -> bool {
        self.landmark.is_some() || self.slots.way.place.is_some()
    }

    /// Whether it brings objects to a place, after which more of the same would change nothing.
    pub fn is_placing(&self) -> bool {
        let way = &self.slots.way;
        (self.has_destination() || way.is_edge || way.is_extreme) && !way.is_gradual()
    }

    /// Whether it says anything of how the action is done.
    pub fn has_details(&self) -> bool {
        self.has_way() || self.slots.has_amount() || !self.slots.values.is_empty() || self.slots.implied.is_some()
    }

    /// Whether it does no more than name objects.
    pub fn only_names(&self) -> bool {
        let Slots { verb, repeat, against, .. } = &self.slots;
        let is_idle = matches!(verb, None | Some(Verb::Light | Verb::Attend)) && repeat.is_none() && against.is_none();
        self.object.is_some() && is_idle && !self.has_details()
    }

    /// Whether it is a name and nothing else, not even "look at" or "not".
    pub fn is_bare_name(&self) -> bool {
        self.only_names() && self.slots.verb.is_none() && self.is_order()
    }

    /// Whether it is "undo" or a bare "back", said of no object.
    pub fn is_undo(&self) -> bool {
        let is_back = self.slots.against == Some(Against::Back) && !self.has_details();
        self.is_order() && self.object.is_none() && (is_back || self.slots.action().is_some_and(|name| name == UNDO))
    }

    pub fn is_order(&self) -> bool {
        self.slots.mood == Mood::Order && self.remark.is_none()
    }

    /// The words that named its object, if any did.
    pub fn said_object(&self) -> Option<&Name> {
        self.object.as_ref().filter(|name| !name.text.is_empty())
    }

    pub fn set_action(&mut self, name: &CompactString) {
        (self.slots.verb, self.slots.implied) = (Some(Verb::Action(name.clone())), None);
    }

    /// Takes in what the rest of the clause says.
    pub fn add(&mut self, later: Self) {
        self.slots.add(&later.slots);
        self.object = later.object.or(self.object.take());
        self.landmark = later.landmark.or(self.landmark.take());
        self.point = later.point.or(self.point);
        self.point_time = later.point_time.or(self.point_time);
        let (own, new) = (&mut self.wording, later.wording);
        let spans = [&mut own.verb, &mut own.way, &mut own.amount, &mut own.value];
        for (own, new) in spans.into_iter().zip([new.verb, new.way, new.amount, new.value]) {
            *own = new.or(own.take());
        }
        self.unknown_words.extend(later.unknown_words);
        self.is_tentative |= later.is_tentative;
    }

    /// The speaker has stood by it, so its doubtful words no longer count.
    pub fn accept(&mut self) {
        (self.unknown_words, self.is_tentative) = (Vec::new(), false);
    }

    /// This frame, with what a later one says instead.
    pub fn amended(self, later: &Self) -> Self {
        let is_other_action = later.slots.has_full_verb() && later.slots.verb != self.slots.verb;
        if is_other_action {
            return Self { object: later.object.clone().or(self.object), ..later.clone() };
        }
        let mut amended = self;
        let (old, new) = (&mut amended.slots, &later.slots);
        (old.mood, old.repeat, old.against) = (Mood::Order, None, None);
        if new.has_amount() {
            // After "30 degrees", a bare "45" has the same unit.
            let unit = old.amount.unit.take().filter(|_| new.amount.number.is_some());
            old.amount = Amount { unit, ..Amount::default() };
        }
        if new.way.place.is_some() || (later.landmark.is_some() && old.way.place.is_some()) {
            (old.way, amended.landmark, amended.point) = (Way::default(), None, None);
        } else if new.way.side.is_some() || new.way.spin.is_some() {
            // A side takes the place of "the middle" and "here", but only says where in a named place.
            old.way.place.take_if(|place| place == CENTER || place == HERE);
            (old.way.side, old.way.spin, old.way.is_extreme) = (None, None, false);
        }
        amended.add(later.clone());
        amended
    }

    /// What it does, without its object and its words, for a later clause to do too.
    pub fn lent(&self) -> Self {
        let slots = Slots { repeat: None, against: None, ..self.slots.clone() };
        let landmark = self.landmark.as_ref().map(Name::inherited);
        Self { slots, landmark, point: self.point, is_tentative: self.is_tentative, ..Self::default() }
    }
}

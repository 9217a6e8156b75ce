//! What a lexicon's words can mean, and the names by which its files say so.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;
use std::sync::Arc;

use crate::reference::graph::{Axis, Concept, Deixis, Line, Relation, Test};
use crate::reference::world::history::Deed;
use crate::reference::world::shape::Shape;
use crate::reference::world::widget::Widget;
use crate::scene::Point;
use crate::scene::colour::{Colour, Hue};
use crate::words::fold::fold;

/// One part of a word's meaning.
#[derive(Debug, Clone, PartialEq)]
pub enum Sense {
    /// Any of these.
    Concepts(Arc<[Concept]>),
    /// A side, a facing or a relation, as the words around it decide.
    Direction(Point),
    Relation(Relation),
    Number(usize),
    Mark(Mark),
}

/// A word's part in the grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Fillers and other words that change nothing.
    Ignore,
    Article,
    /// さん or "Mr": the word beside it is a person's name.
    Honorific,
    /// の between two nouns.
    Link,
    /// のうち, "of".
    Among,
    And,
    Or,
    /// An "or" within a denial, which denies each part.
    Nor,
    Not,
    /// What was just said is taken back.
    Repair,
    Most,
    From,
    Than,
    Facing,
    /// Between a thing and what it is in or on: "in", の中の.
    In,
    /// Between a thing and its owner.
    For,
    /// The same, but it ends a noun phrase of an utterance.
    With,
    Row,
    Column,
    /// Beside an amount.
    MoreThan,
    LessThan,
    AtLeast,
    AtMost,
    Currency,
    /// After a number, makes it a count.
    Counter,
    /// After a number, makes it an ordinal.
    Nth,
    /// After a noun and without a space, makes it plural.
    Suffix,
    /// The particles を and に, which the ranker looks at.
    Accusative,
    Dative,
    /// Any other word that ends a noun phrase unless a relation follows.
    Particle,
    Verb,
    /// A verb that takes a destination.
    Put,
    Pause,
    Stop,
}

impl From<Concept> for Sense {
    fn from(concept: Concept) -> Self {
        Self::Concepts(Arc::new([concept]))
    }
}

pub const DIRECTIONS: [(&str, Point); 8] = [
    ("RIGHT", [1.0, 0.0]),
    ("LEFT", [-1.0, 0.0]),
    ("UP", [0.0, -1.0]),
    ("DOWN", [0.0, 1.0]),
    ("UP_RIGHT", [DIAGONAL, -DIAGONAL]),
    ("UP_LEFT", [-DIAGONAL, -DIAGONAL]),
    ("DOWN_RIGHT", [DIAGONAL, DIAGONAL]),
    ("DOWN_LEFT", [-DIAGONAL, DIAGONAL]),
];

pub static CONCEPTS: [(&str, Concept); 60] = {
    use self::Shape as Form;
    use Concept::*;
    [
        ("OBJ", Object),
        ("FIG", Figure),
        ("TRI", Shape(Form::Triangle)),
        ("SQR", Shape(Form::Square)),
        ("PARALLELOGRAM", Shape(Form::Parallelogram)),
        ("RECTANGLE", Shape(Form::Rectangle)),
        ("DIAMOND", Shape(Form::Diamond)),
        ("RHOMBUS", Shape(Form::Rhombus)),
        ("TRAPEZOID", Shape(Form::Trapezoid)),
        ("QUADRILATERAL", Shape(Form::Quadrilateral)),
        ("PENTAGON", Shape(Form::Polygon(5))),
        ("HEXAGON", Shape(Form::Polygon(6))),
        ("HEPTAGON", Shape(Form::Polygon(7))),
        ("OCTAGON", Shape(Form::Polygon(8))),
        ("CIRCLE", Shape(Form::Circle)),
        ("OVAL", Shape(Form::Oval)),
        ("STAR", Shape(Form::Star)),
        ("CROSS", Shape(Form::Cross)),
        ("LARGE", Size(1.0)),
        ("MEDIUM", Size(0.5)),
        ("SMALL", Size(0.0)),
        ("LARGER", Toward(Axis::Size(1.0))),
        ("SMALLER", Toward(Axis::Size(-1.0))),
        ("LONG", Toward(Axis::Length(1.0))),
        ("SHORT", Toward(Axis::Length(-1.0))),
        ("TALL", Toward(Axis::Height(1.0))),
        ("FLAT", Toward(Axis::Height(-1.0))),
        ("LIGHT", Toward(Axis::Lightness(1.0))),
        ("DARK", Toward(Axis::Lightness(-1.0))),
        ("HIGH", Toward(Axis::Highness(1.0))),
        ("LOW", Toward(Axis::Highness(-1.0))),
        ("NEXT", Step(1.0)),
        ("PRECEDING", Step(-1.0)),
        ("FRONT", Toward(Axis::Depth(-1.0))),
        ("BACK", Toward(Axis::Depth(1.0))),
        ("CENTRAL", Toward(Axis::Centrality(1.0))),
        ("OUTER", Toward(Axis::Centrality(-1.0))),
        ("LAST", Most(Axis::Lateness(1.0))),
        ("HANDLED", Done(Deed::Handled)),
        ("MOVED", Done(Deed::Moved)),
        ("ROTATED", Done(Deed::Rotated)),
        ("FLIPPED", Done(Deed::Flipped)),
        ("HELD", Held),
        ("POINTED", Pointed),
        ("EARLIER", Earlier),
        ("MENTIONED", Done(Deed::Mentioned)),
        ("PREVIOUS", Previous),
        ("ISOLATED", Isolated),
        ("THIS", Demonstrative(Deixis::This)),
        ("THAT", Demonstrative(Deixis::That)),
        ("YON", Demonstrative(Deixis::Yon)),
        ("IT", Demonstrative(Deixis::It)),
        ("ANOTHER", Another),
        ("REST", Rest),
        ("BOTH", Both),
        ("ALL", All),
        ("SINGULAR", Singular),
        ("PLURAL", Plural),
        ("UNMARKED", Unmarked),
        ("UNKNOWN", Unknown),
    ]
};

static WIDGETS: [(&str, Widget); 17] = [
    ("BUTTON", Widget::Button),
    ("ICON", Widget::Icon),
    ("IMAGE", Widget::Image),
    ("TEXT", Widget::Text),
    ("HEADING", Widget::Heading),
    ("HYPERLINK", Widget::Link),
    ("TAB", Widget::Tab),
    ("MENU", Widget::Menu),
    ("CHOICE", Widget::Choice),
    ("FIELD", Widget::Field),
    ("CHECKBOX", Widget::Checkbox),
    ("RADIO", Widget::Radio),
    ("SWITCH", Widget::Switch),
    ("SLIDER", Widget::Slider),
    ("CARD", Widget::Card),
    ("ENTRY", Widget::Entry),
    ("ITEM", Widget::Item),
];

static RELATIONS: [(&str, Relation); 17] = [
    ("NEXT_TO", Relation::NextTo),
    ("TOUCHING", Relation::Touching),
    ("NEAR", Relation::Near),
    ("FAR", Relation::Far),
    ("BETWEEN", Relation::Between),
    ("INSIDE", Relation::Inside),
    ("UPON", Relation::Upon),
    ("BELONGS_TO", Relation::Belongs),
    ("AFTER", Relation::Beyond(1.0)),
    ("BEFORE", Relation::Beyond(-1.0)),
    ("IN_FRONT_OF", Relation::Deeper(-1.0)),
    ("BEHIND", Relation::Deeper(1.0)),
    ("SAME_ROW", Relation::SameRow),
    ("SAME_COLUMN", Relation::SameColumn),
    ("SAME_SIZE", Relation::SameSize),
    ("SAME_SHAPE", Relation::SameShape),
    ("SAME_COLOR", Relation::SameColour),
];

const MARKS: [(&str, Mark); 34] = [
    ("IGNORE", Mark::Ignore),
    ("ARTICLE", Mark::Article),
    ("HONORIFIC", Mark::Honorific),
    ("LINK", Mark::Link),
    ("AMONG", Mark::Among),
    ("AND", Mark::And),
    ("OR", Mark::Or),
    ("NOR", Mark::Nor),
    ("NOT", Mark::Not),
    ("REPAIR", Mark::Repair),
    ("MOST", Mark::Most),
    ("FROM", Mark::From),
    ("THAN", Mark::Than),
    ("FACING", Mark::Facing),
    ("IN", Mark::In),
    ("FOR", Mark::For),
    ("WITH", Mark::With),
    ("ROW", Mark::Row),
    ("COLUMN", Mark::Column),
    ("MORE_THAN", Mark::MoreThan),
    ("LESS_THAN", Mark::LessThan),
    ("AT_LEAST", Mark::AtLeast),
    ("AT_MOST", Mark::AtMost),
    ("CURRENCY", Mark::Currency),
    ("COUNTER", Mark::Counter),
    ("NTH", Mark::Nth),
    ("PLURAL_SUFFIX", Mark::Suffix),
    ("ACCUSATIVE", Mark::Accusative),
    ("DATIVE", Mark::Dative),
    ("PARTICLE", Mark::Particle),
    ("VERB", Mark::Verb),
    ("PUT", Mark::Put),
    ("PAUSE", Mark::Pause),
    ("STOP", Mark::Stop),
];

fn look_up<T: Clone>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())
}

fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: &T) -> Option<&'static str> {
    table.iter().find(|(_, known)| known == value).map(|&(name, _)| name)
}

impl Sense {
    /// The sense that a lexicon file writes as `written`.
    pub fn parse(written: &str) -> Option<Self> {
        let name = written.to_ascii_uppercase();
        let relation_to_side = || look_up(&DIRECTIONS, name.strip_suffix("_OF")?).map(Relation::Direction);
        (parse_concept(written).map(Self::from))
            .or_else(|| look_up(&DIRECTIONS, &name).map(Self::Direction))
            .or_else(|| look_up(&RELATIONS, &name).or_else(relation_to_side).map(Self::Relation))
            .or_else(|| look_up(&MARKS, &name).map(Self::Mark))
            .or_else(|| name.parse().ok().map(Self::Number))
            .or_else(|| written.split('/').map(parse_concept).collect::<Option<_>>().map(Self::Concepts))
    }

    pub fn concept(&self) -> Option<&Concept> {
        match self {
            Self::Concepts(concepts) => concepts.first(),
            _ => None,
        }
    }
}

fn parse_concept(written: &str) -> Option<Concept> {
    if let Some(label) = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return Some(Concept::Label(fold(label).into())).filter(|_| !label.contains('"'));
    }
    let Some(condition) = written.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
        let name = written.to_ascii_uppercase();
        return look_up(&CONCEPTS, &name)
            .or_else(|| look_up(&WIDGETS, &name).map(Concept::Widget))
            .or_else(|| Hue::named(&name).map(Concept::Colour));
    };
    let at = condition.find(['=', '<', '>', '~']).or_else(|| condition.rfind(['+', '-']))?;
    let (key, value) = (condition[..at].trim().into(), condition[at + 1..].trim());
    Some(match (&condition[at..=at], value) {
        _ if condition.contains(']') => return None,
        ("=", _) => Concept::Attribute(key, Test::Equals(fold(value).into())),
        (">", _) => Concept::Attribute(key, Test::Above(value.parse().ok()?)),
        ("<", _) => Concept::Attribute(key, Test::Below(value.parse().ok()?)),
        ("~", _) => Concept::Colour(Hue::Near(Colour::parse(value)?)),
        ("+", "") => Concept::Toward(Axis::Attribute(key, 1.0)),
        ("-", "") => Concept::Toward(Axis::Attribute(key, -1.0)),
        _ => return None,
    })
}

/// The name of a concept, for explanations.
pub fn name_of(concept: &Concept) -> String {
    let direction = |vector: &Point| name_in(&DIRECTIONS, vector).unwrap_or("DIRECTION");
    let axis = |axis: &Axis| match axis {
        Axis::Direction(vector) => direction(vector).into(),
        Axis::Attribute(key, sign) => format!("[{key}{}]", if *sign > 0.0 { '+' } else { '-' }),
        other => name_in(&CONCEPTS, &Concept::Toward(other.clone())).unwrap_or("ORDER").to_owned(),
    };
    match concept {
        Concept::Colour(hue) => hue.name().into(),
        Concept::Label(label) => format!("\"{label}\""),
        Concept::Name(name) => format!("\"{}\"", name.word),
        Concept::Phrase(names) => format!("\"{}\"", names.iter().map(|name| &*name.word).collect::<Vec<_>>().join(" ")),
        Concept::Widget(widget) => name_in(&WIDGETS, widget).unwrap_or("WIDGET").into(),
        Concept::Prominent => "PROMINENT".into(),
        Concept::Scored(_) => "SCORES".into(),
        Concept::Line(Line { from, .. }) => if from[0] == 0.0 { "ROW" } else { "COLUMN" }.into(),
        Concept::Attribute(key, _) | Concept::Within(key, _) => format!("[{key}]"),
        Concept::Facing(vector) => format!("FACING {}", direction(vector)),
        Concept::Toward(along) => axis(along),
        Concept::Most(along) => format!("MOST {}", axis(along)),
        Concept::Nth(along, rank) => format!("{rank} NTH {}", axis(along)),
        Concept::Count(count) => format!("{count} COUNTER"),
        Concept::Given(_) => "NUMBER".into(),
        Concept::Not(_) => "NOT".into(),
        Concept::Union(_) => "AND".into(),
        Concept::Related(Relation::Direction(vector), _) => format!("{}_OF", direction(vector)),
        Concept::Related(Relation::Exceeds(along), _) => format!("{} THAN", axis(along)),
        Concept::Related(Relation::Among, _) => "AMONG".into(),
        Concept::Related(relation, _) => name_in(&RELATIONS, relation).unwrap_or("RELATION").into(),
        other => name_in(&CONCEPTS, other).unwrap_or("LEARNED").into(),
    }
}

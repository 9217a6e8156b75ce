//! REX-graphs: the words of an expression and the concepts that they stand for.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::world::history::Deed;
use super::world::shape::Shape;
use super::world::widget::Widget;
use crate::scene::Point;
use crate::scene::colour::Hue;
use crate::words::labels::Role;
use crate::words::likeness::Likeness;

/// One way to read an expression, with its probability before the scene is looked at.
#[derive(Debug, Clone)]
pub struct Reading {
    pub weight: f64,
    pub node: Node,
}

/// A unit referring expression: words about one referent.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    pub words: Vec<Word>,
}

/// An observed W, with the values of its C other than ELSE.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    pub text: Arc<str>,
    pub concepts: Arc<[Concept]>,
    /// The paper's N: how many expressions the dictionary has for the concept.
    pub wordings: u32,
}

/// Something that can be true of a referent, to a degree.
#[derive(Debug, Clone, PartialEq)]
pub enum Concept {
    /// Anything at all.
    Object,
    /// Something that no scene has: what an expression of unknown words names.
    Unknown,
    Shape(Shape),
    Colour(Hue),
    /// A text attribute, under any key.
    Label(Arc<str>),
    /// An open word, with the labels that it fits.
    Name(Arc<Name>),
    /// All the names of one node. The network fits them together.
    Phrase(Arc<[Arc<Name>]>),
    /// A kind of element of a page.
    Widget(Widget),
    /// Likely to be spoken of at all. Every phrase about a scene with labels implies it.
    Prominent,
    /// The caller's own fit to each object.
    Scored(Arc<[f64]>),
    Attribute(Arc<str>, Test),
    /// A number from one bound to the other, in the attribute that the word names, if it names one.
    Within(Arc<str>, [f64; 2]),
    /// 0 for small, 0.5 for medium, 1 for large.
    Size(f64),
    Facing(Point),
    Done(Deed),
    Held,
    Pointed,
    /// Mentioned or handled before.
    Earlier,
    /// The referent before the latest.
    Previous,
    Isolated,
    Demonstrative(Deixis),
    Toward(Axis),
    Most(Axis),
    Nth(Axis, usize),
    Line(Line),
    /// The next in reading order for 1, and the one before for -1.
    Step(f64),
    Another,
    Rest,
    Both,
    Count(usize),
    Singular,
    Plural,
    /// The number that the caller gave.
    Given(Number),
    /// Neither singular nor plural is said.
    Unmarked,
    All,
    Figure,
    Not(Node),
    /// An edge of the graph, to a landmark's node.
    Related(Relation, Node),
    /// The referents of these nodes together.
    Union(Vec<Node>),
    /// In a landmark, all the ways to read the words before it, with their weights. The scene decides among them.
    Readings(Vec<f64>, Vec<Node>),
}

/// A row or a column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    /// The side from which it is counted: up or down for a row.
    pub from: Point,
    /// From 1, or `None` for the middle one.
    pub rank: Option<usize>,
}

/// Grammatical number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", rename = "GrammaticalNumber")]
pub enum Number {
    /// One object.
    Singular,
    /// A set.
    Plural,
}

/// The case particle that follows an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Particle {
    /// を
    Accusative,
    /// に
    Dative,
}

/// A word that is matched against labels.
#[derive(Debug, Clone, PartialEq)]
pub struct Name {
    /// Folded.
    pub word: String,
    pub emphasis: Emphasis,
    /// It qualifies a noun that follows it.
    pub is_modifier: bool,
    /// In the order of the objects.
    pub hits: Vec<Hit>,
    /// Some label has this very word, in one of its forms.
    pub is_written: bool,
}

/// How much it says against an object that a name does not fit it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    /// Little: it is a verb or a side, which a label happens to have.
    Hint,
    Plain,
    /// Much: it is a person's name, or an owner.
    Proper,
}

/// One label that a name fits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub object: usize,
    /// Which of the object's labels.
    pub label: usize,
    pub role: Role,
    pub likeness: Likeness,
    /// How much of the label the name accounts for, from 0 to 1.
    pub share: f64,
}

impl Name {
    pub fn is_found(&self) -> bool {
        !self.hits.is_empty()
    }
}

/// A condition on one attribute.
#[derive(Debug, Clone, PartialEq)]
pub enum Test {
    Equals(Arc<str>),
    Above(f64),
    Below(f64),
}

/// The series of demonstratives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Deixis {
    /// こ
    This,
    /// そ
    That,
    /// あ
    Yon,
    /// A pronoun that looks back more than it points.
    It,
}

/// An order among objects.
#[derive(Debug, Clone, PartialEq)]
pub enum Axis {
    /// Position along a unit vector.
    Direction(Point),
    /// The others take a sign: 1 for more, -1 for less.
    Size(f64),
    Length(f64),
    Height(f64),
    Lightness(f64),
    Centrality(f64),
    /// Away from the viewer.
    Depth(f64),
    /// The objects' value or price, or their height on the board if they have neither.
    Highness(f64),
    /// Reading order.
    Lateness(f64),
    /// Who had this done to it first.
    Earliest(Deed),
    Attribute(Arc<str>, f64),
}

/// How a referent stands to a landmark.
#[derive(Debug, Clone, PartialEq)]
pub enum Relation {
    Direction(Point),
    NextTo,
    Touching,
    Near,
    Far,
    /// The nearest but so many less one.
    NthNearest(usize),
    Between,
    Inside,
    /// Lying on it, or above it if nothing does.
    Upon,
    /// In it, in one card with it, or on its row.
    Belongs,
    /// Later in reading order for 1, and earlier for -1.
    Beyond(f64),
    /// Behind for 1, and in front for -1.
    Deeper(f64),
    SameRow,
    SameColumn,
    SameSize,
    SameShape,
    SameColour,
    /// Further along the axis.
    Exceeds(Axis),
    /// One of the landmark's members.
    Among,
}

impl Concept {
    /// Whether it can stand alone for a referent, as a noun or pronoun does.
    pub fn is_head(&self) -> bool {
        use Concept::*;
        matches!(
            self,
            Object
                | Shape(_)
                | Label(_)
                | Name(_)
                | Phrase(_)
                | Widget(_)
                | Scored(_)
                | Attribute(_, Test::Equals(_))
                | Figure
                | Union(_)
                | Both
                | All
                | Rest
        )
    }

    /// Whether it is a noun that goes by an object's attributes, and not by its outline.
    pub fn is_named(&self) -> bool {
        self.is_head() && !self.is_number() && !matches!(self, Self::Object | Self::Shape(_))
    }

    /// Whether it is a word that only the scene gives a meaning to.
    pub fn is_open_word(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Label(_))
    }

    /// Whether it says how many objects there are.
    pub fn is_number(&self) -> bool {
        use Concept::*;
        matches!(self, Both | Count(_) | Singular | Plural | Given(_) | Unmarked | All | Rest | Figure | Union(_))
    }

    /// The nodes within it: a landmark, a denied phrase, or the parts of a list.
    pub fn nodes(&self) -> &[Node] {
        match self {
            Self::Not(node) | Self::Related(_, node) => std::slice::from_ref(node),
            Self::Union(nodes) | Self::Readings(_, nodes) => nodes,
            _ => &[],
        }
    }

    /// The order that a superlative or a comparative of it goes by.
    pub fn axis(&self) -> Option<Axis> {
        match self {
            Self::Toward(axis) | Self::Most(axis) => Some(axis.clone()),
            Self::Size(class) if *class != 0.5 => Some(Axis::Size(2.0 * class - 1.0)),
            _ => None,
        }
    }
}

impl Relation {
    /// Whether it says where something is, as against what it is like or belongs to.
    pub fn is_spatial(&self) -> bool {
        matches!(
            self,
            Self::Direction(_)
                | Self::Upon
                | Self::Beyond(_)
                | Self::NextTo
                | Self::Touching
                | Self::Near
                | Self::Between
        )
    }
}

impl Word {
    /// The name, if the word is that and nothing else.
    pub fn name(&self) -> Option<&Arc<Name>> {
        if let [Concept::Name(name)] = &self.concepts[..] { Some(name) } else { None }
    }

    pub fn new(text: impl Into<Arc<str>>, concept: Concept) -> Self {
        Self { text: text.into(), concepts: Arc::new([concept]), wordings: 1 }
    }

    /// The first of its concepts, which decides its part in the grammar.
    pub fn concept(&self) -> &Concept {
        &self.concepts[0]
    }
}

impl Node {
    pub fn concepts(&self) -> impl Iterator<Item = &Concept> {
        self.words.iter().flat_map(|word| word.concepts.iter())
    }

    pub fn has(&self, test: impl Fn(&Concept) -> bool) -> bool {
        self.concepts().any(test)
    }

    /// How many concepts it has, those of its landmarks and parts included.
    pub fn size(&self) -> usize {
        self.concepts().map(|concept| 1 + concept.nodes().iter().map(Self::size).sum::<usize>()).sum()
    }

    /// How many objects the words ask for, if they say.
    pub fn count(&self) -> Option<usize> {
        self.concepts().find_map(|concept| match concept {
            Concept::Both => Some(2),
            Concept::Count(count) => Some(*count),
            _ => None,
        })
    }

    /// Whether the words ask for a set.
    pub fn is_plural(&self) -> bool {
        self.count().map_or_else(
            || self.has(|concept| matches!(concept, Concept::Plural | Concept::All | Concept::Given(Number::Plural))),
            |count| count > 1,
        )
    }

    /// The ways to read it: just one, unless it has [`Concept::Readings`].
    pub fn readings(&self) -> Vec<Reading> {
        for (at, word) in self.words.iter().enumerate() {
            if let Concept::Readings(weights, nodes) = word.concept() {
                let whole = |node: &Node| Node { words: [&node.words, &self.words[at + 1..]].concat() };
                return weights
                    .iter()
                    .zip(nodes)
                    .map(|(&weight, node)| Reading { weight, node: whole(node) })
                    .collect();
            }
        }
        vec![Reading { weight: 1.0, node: self.clone() }]
    }

    /// Whether the words choose by rank, so that a relation must leave them several objects to count.
    pub fn is_ranked(&self) -> bool {
        self.has(|concept| matches!(concept, Concept::Nth(..) | Concept::Most(_) | Concept::Line(_)))
    }

    /// A demonstrative with nothing that describes: それ, そのピース, "those two".
    pub fn is_pronoun(&self) -> bool {
        use Concept::*;
        self.has(|concept| matches!(concept, Demonstrative(_)))
            && !self.has(|concept| {
                !matches!(
                    concept,
                    Demonstrative(_)
                        | Object
                        | Widget(self::Widget::Item)
                        | Both
                        | Count(_)
                        | Singular
                        | Plural
                        | Given(_)
                        | Unmarked
                )
            })
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("(")?;
        // One written word can stand for several concepts in a row; only the first carries the text.
        for (index, word) in self.words.iter().filter(|word| !word.text.is_empty()).enumerate() {
            out.write_str(if index == 0 { "" } else { " " })?;
            match word.concept() {
                Concept::Not(node) | Concept::Related(_, node) => write!(out, "({} {node})", word.text)?,
                Concept::Union(nodes) => {
                    write!(out, "({}", word.text)?;
                    nodes.iter().try_for_each(|node| write!(out, " {node}"))?;
                    out.write_str(")")?;
                }
                _ => out.write_str(&word.text)?,
            }
        }
        out.write_str(")")
    }
}

//! A scene's own words: the text attributes of its objects.

use std::sync::Arc;

use super::dictionary::Dictionary;
use super::fold::fold;
use super::lexicon::Lexicon;
use super::senses::Sense;
use crate::reference::graph::Concept;
use crate::reference::world::board::Board;
use crate::reference::world::piece::Stated;
use crate::scene::colour::Colour;
use crate::scene::{Attribute, SceneObject};

/// Reads `shape`, `size`, `facing` and `color` in any language of the lexicon. Other texts are labels.
pub fn read_attributes(object: &SceneObject, lexicon: &Lexicon) -> Stated {
    let mut stated = Stated::default();
    for (key, value) in &object.attributes {
        let Attribute::Text(text) = value else { continue };
        let folded = fold(text);
        let sense = lexicon.words.get(&folded).and_then(|entry| entry.senses.first());
        match (key.to_ascii_lowercase().as_str(), sense, sense.and_then(Sense::concept)) {
            ("shape", _, Some(Concept::Shape(shape))) => stated.shape = Some(Some(*shape)),
            ("size", _, Some(Concept::Size(class))) => stated.size_class = Some(*class),
            ("facing", Some(Sense::Direction(direction)), _) => stated.facing = Some(*direction),
            ("color" | "colour" | "fill", _, named) => {
                let by_name = || if let Some(Concept::Colour(hue)) = named { Some(hue.typical()) } else { None };
                stated.colour =
                    Colour::parse(text).or_else(|| Colour::parse(&folded.replace(' ', ""))).or_else(by_name);
                stated.labels.extend(stated.colour.is_none().then_some(folded));
            }
            (key, ..) => {
                stated.shape = if key == "shape" { Some(None) } else { stated.shape };
                stated.labels.push(folded);
            }
        }
    }
    stated
}

/// The labels of a scene, which an expression can use without any lexicon.
#[derive(Debug, Clone)]
pub struct Labels {
    pub words: Dictionary<Arc<str>>,
    /// All of them, a line each.
    text: String,
}

impl Labels {
    pub fn of(board: &Board) -> Self {
        let mut labels = Self { words: Dictionary::new(), text: String::new() };
        for label in board.pieces.iter().flat_map(|piece| &piece.stated.labels).filter(|label| !label.is_empty()) {
            if labels.words.insert(label, label.as_str().into()).is_none() {
                labels.text.extend([label, "\n"]);
            }
        }
        labels
    }

    /// Whether `folded` is a part of some label, as 保存 is of 名前を付けて保存.
    pub fn have_part(&self, folded: &str) -> bool {
        folded.chars().nth(1).is_some() && has_part(&self.text, folded)
    }
}

/// Whether `part` occurs in `label` other than within an alphabetic word or a number.
pub fn has_part(label: &str, part: &str) -> bool {
    let joins = |a: Option<char>, b: Option<char>| [a, b].iter().all(|c| c.is_some_and(|c| c.is_ascii_alphanumeric()));
    label.match_indices(part).any(|(at, _)| {
        !joins(label[..at].chars().last(), part.chars().next())
            && !joins(part.chars().last(), label[at + part.len()..].chars().next())
    })
}

//! Reads the text attributes of an object as concepts or as labels.

use super::dictionary::ConceptDictionary;
use super::senses::Sense;
use crate::reference::graph::Concept;
use crate::reference::world::entity::Stated;
use crate::reference::world::shape::Shape;
use crate::reference::world::widget::Widget;
use crate::scene::colour::Colour;
use crate::scene::{Attribute, SceneObject};
use crate::words::fold::fold;
use crate::words::labels::{Label, Role};

/// Reads `shape`, `size`, `facing` and `color` in any language of the lexicon. Other texts are labels.
pub fn read_attributes(object: &SceneObject, dictionary: &ConceptDictionary) -> Stated {
    let mut stated = Stated::default();
    for (key, value) in &object.attributes {
        let Attribute::Text(text) = value else { continue };
        let folded = fold(text);
        let sense = dictionary.words.get(&folded).and_then(|entry| entry.senses.first());
        let (key, label_count) = (key.to_ascii_lowercase(), stated.labels.len());
        match (key.as_str(), sense, sense.and_then(Sense::concept)) {
            ("shape", _, Some(Concept::Shape(Shape::Rhombus))) => stated.shape = Some(Some(Shape::Diamond)),
            ("shape", _, Some(Concept::Shape(shape))) => stated.shape = Some(Some(*shape)),
            ("size", _, Some(Concept::Size(class))) => stated.size_class = Some(*class),
            ("facing", Some(Sense::Direction(direction)), _) => stated.facing = Some(*direction),
            ("color" | "colour" | "fill" | "色", _, named) => {
                let by_name = || if let Some(Concept::Colour(hue)) = named { Some(hue.typical()) } else { None };
                stated.colour =
                    Colour::parse(text).or_else(|| Colour::parse(&folded.replace(' ', ""))).or_else(by_name);
                stated.labels.extend(stated.colour.is_none().then_some(folded));
            }
            (key, _, concept) => {
                if Role::of(key) == Role::Kind && stated.widget.is_none() {
                    let named = if let Some(Concept::Widget(widget)) = concept { Some(*widget) } else { None };
                    stated.widget = Widget::of_role(&folded).or(named);
                }
                stated.shape = if key == "shape" { Some(None) } else { stated.shape };
                stated.labels.push(folded);
            }
        }
        if stated.labels.len() > label_count {
            // An attribute may list several texts.
            stated.texts.extend(text.split("; ").map(|part| Label::new(part, Role::of(&key))));
        }
    }
    stated
}

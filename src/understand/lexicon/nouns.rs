//! What the grammar of instructions needs to know of the resolver's words.
//!
//! They have to stay whole: でかい does not begin with the particle で, and 青いやつ holds no いや.

use super::kind::{Class, Kind};
use super::meaning::Meaning;
use crate::understand::slots::Verb;

const NOUNS: &str = "OBJ FIG TRI SQR RECTANGLE QUADRILATERAL PARALLELOGRAM DIAMOND TRAPEZOID PENTAGON HEXAGON HEPTAGON \
    OCTAGON CIRCLE OVAL STAR CROSS BUTTON ICON IMAGE TEXT HEADING HYPERLINK TAB MENU CHOICE FIELD CHECKBOX RADIO SWITCH \
    SLIDER CARD ENTRY ITEM ROW COLUMN";
const COLOURS: &str = "RED ORANGE YELLOW GREEN BLUE PURPLE PINK BROWN BLACK WHITE GRAY";
/// In an instruction, these may be about the action and not about its object.
const OF_ACTIONS_TOO: &str = "RIGHT LEFT UP DOWN UP_RIGHT UP_LEFT DOWN_RIGHT DOWN_LEFT CENTRAL OUTER FACING RIGHT_OF \
    LEFT_OF UP_OF DOWN_OF UPON NEXT_TO NEAR FAR BETWEEN COUNTER NTH LINK PLURAL_SUFFIX";

/// These name nothing. Between two names they stay in the expression, which is read as it was written.
const NAMING_NOTHING: &str = "IGNORE AND OR NOR AMONG IN FOR WITH FROM THAN ARTICLE ACCUSATIVE DATIVE PARTICLE";

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

/// The meaning of the words for these concepts, unless the built-in instructions have their own.
pub fn meaning_of(concepts: &[&str]) -> Option<Meaning> {
    if concepts.iter().any(|concept| is_among(OF_ACTIONS_TOO, concept)) {
        return None;
    }
    let mut meaning = Meaning::of(Kind::Name);
    match concepts[0] {
        number if number.starts_with(|first: char| first.is_ascii_digit()) => return None,
        mark if is_among(NAMING_NOTHING, mark) => meaning.kind = Kind::Filler,
        "PAUSE" => meaning.kind = Kind::Pause,
        "REPAIR" => meaning.kind = Kind::No,
        _ if is_among("VERB PUT", concepts[concepts.len() - 1]) && concepts[0] != "NOT" => {
            (meaning.kind, meaning.slots.verb) = (Kind::Verb, Some(Verb::Undeclared));
        }
        "ANOTHER" | "ANOTHER/REST" => meaning.class = Class::Other,
        "MOVED" | "ROTATED" | "FLIPPED" | "HANDLED" | "HELD" => meaning.class = Class::Deed,
        colour if is_among(COLOURS, colour) || colour.starts_with("[color") => meaning.class = Class::Colour,
        _ if concepts.iter().any(|noun| is_among(NOUNS, noun) || noun.starts_with('"')) => meaning.class = Class::Noun,
        _ => {}
    }
    Some(meaning)
}

//! Motions in English.

use super::terms::{DOWN, Extent, Mood, RIGHT, Terms, Wording};
use crate::tangram::Motion;

const WAYS: [&str; 8] = [
    "to the right",
    "down and to the right",
    "down",
    "down and to the left",
    "to the left",
    "up and to the left",
    "up",
    "up and to the right",
];
const SIDES: [&str; 8] = ["right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right"];

/// A verb and its past.
type Verb = (&'static str, &'static str);
const TURN: Verb = ("Turn", "Turned");
const FLIP: Verb = ("Flip", "Flipped");
const MOVE: Verb = ("Move", "Moved");
const PUT: Verb = ("Put", "Put");
const ALIGN: Verb = ("Align", "Aligned");
const SWAP: Verb = ("Swap", "Swapped");

pub fn sentence(motion: &Motion, terms: &Terms, wording: &Wording) -> String {
    let ((present, past), rest) = predicate(motion, terms, &wording.landmark);
    let verb = if wording.mood == Mood::Report { past } else { present };
    let object = if wording.object.is_empty() { "it" } else { &wording.object };
    format!("{}.", format!("{verb} {object} {rest}").trim_end())
}

/// The verb, and what follows its object.
fn predicate(motion: &Motion, terms: &Terms, landmark: &str) -> (Verb, String) {
    let way = terms.compass.map_or("", |compass| WAYS[compass]);
    let side_of = terms.compass.map(|compass| format!("the {} of ", SIDES[compass])).unwrap_or_default();
    let distance = match terms.extent {
        Extent::Tiny => "a tiny bit ".into(),
        Extent::Little => "a little ".into(),
        Extent::Usual => String::new(),
        Extent::Lot => "a long way ".into(),
        Extent::All => "all the way ".into(),
        Extent::Pixels(1) => "1 pixel ".into(),
        Extent::Pixels(count) => format!("{count} pixels "),
    };
    match motion {
        Motion::Turn { turns } => {
            let spin = if *turns < 0 { "counterclockwise" } else { "clockwise" };
            (TURN, format!("{}° {spin}", 45 * (turns % 8).abs()))
        }
        Motion::Flip { vertical: true } => (FLIP, "vertically".into()),
        Motion::Flip { .. } => (FLIP, String::new()),
        Motion::Face { .. } => (TURN, format!("to point {way}")),
        Motion::Lay { .. } => match terms.compass.map(|compass| compass % 4) {
            Some(RIGHT) => (TURN, "to lie flat".into()),
            Some(DOWN) => (TURN, "upright".into()),
            _ => (TURN, "diagonally".into()),
        },
        Motion::Slide { .. } => (MOVE, format!("{distance}{way}")),
        Motion::Push { .. } => (MOVE, format!("{way} until it stops")),
        Motion::To { .. } if terms.is_to_middle => (PUT, "in the middle".into()),
        Motion::To { .. } => (PUT, "there".into()),
        Motion::Amid { landmark: ids } if ids.len() > 1 => (PUT, format!("between {landmark}")),
        Motion::Amid { .. } => (PUT, format!("over the middle of {landmark}")),
        Motion::Approach { distance: ..0.0, .. } => (MOVE, format!("{distance}away from {landmark}")),
        Motion::Approach { .. } => (MOVE, format!("{distance}toward {landmark}")),
        Motion::Beside { gap: 0.0, .. } => (PUT, format!("against {side_of}{landmark}")),
        Motion::Beside { .. } => (PUT, format!("near {side_of}{landmark}")),
        Motion::Align { .. } => (ALIGN, format!("with {landmark}")),
        Motion::Swap { .. } => (SWAP, format!("with {landmark}")),
        Motion::Fit { .. } => (MOVE, format!("into {side_of}the goal")),
        Motion::Fill { side: None, .. } => (MOVE, format!("into the gap next to {landmark}")),
        Motion::Fill { .. } => (MOVE, format!("into the gap at {side_of}{landmark}")),
    }
}

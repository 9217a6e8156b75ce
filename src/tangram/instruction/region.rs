//! What people call the parts of the built-in goals.

use crate::scene::Point;
use crate::tangram::beside::ON_THAT_SIDE;
use crate::tangram::body::{Body, agreement};

/// For each goal, its parts by their names in the lexicon, each with the ids of its slots.
const REGIONS: [(&str, &[(&str, &str)]); 8] = [
    ("bridge", &[("head", "6"), ("roof", "6"), ("body", "3457"), ("foot", "12")]),
    ("chapel", &[("head", "46"), ("roof", "347"), ("neck", "6"), ("body", "12"), ("foot", "125")]),
    ("duck", &[("beak", "5"), ("head", "56"), ("neck", "47"), ("body", "123"), ("tail", "2")]),
    ("fish", &[("beak", "12"), ("head", "12"), ("body", "456"), ("wing", "3457"), ("tail", "37")]),
    ("fox", &[("beak", "3"), ("head", "3"), ("neck", "2"), ("body", "12"), ("tail", "7"), ("foot", "456")]),
    ("lamp", &[("head", "12"), ("roof", "12"), ("neck", "456"), ("body", "456"), ("foot", "37")]),
    (
        "rocket",
        &[("beak", "3"), ("head", "3"), ("roof", "3"), ("body", "12"), ("wing", "45"), ("tail", "67"), ("foot", "6")],
    ),
    ("teapot", &[("beak", "57"), ("head", "4"), ("roof", "4"), ("body", "12"), ("handle", "3"), ("foot", "6")]),
];

/// The slots of a part of the goal called `name`, if it has such a part. A side is within the part, as in "the left
/// wing". Where the part has no slot on that side, as in "under the head", it is the slots that touch it there.
pub fn slots_of(goal: &Body, name: &str, region: &str, side: Option<Point>) -> Option<Body> {
    let (_, regions) = REGIONS.iter().find(|(known, _)| *known == name)?;
    let (_, ids) = regions.iter().find(|(known, _)| *known == region)?;
    let own = goal.filtered(|slot, _| ids.contains(slot.id()));
    let Some(side) = side else { return Some(own) };
    let is_on_side = |slot: &Body| !slot.lies_on(&own) && agreement(own.way_to(slot), side) > ON_THAT_SIDE;
    let outside = goal.without(&own);
    let adjoining = outside.parts().filter(|slot| is_on_side(slot) && slot.depth_in(&own) > -1.0);
    let adjoining = adjoining.fold(Body::default(), |all, slot| all.with(&slot));
    let is_within = adjoining.is_empty() || own.parts().any(|slot| is_on_side(&slot));
    Some(if is_within { own } else { adjoining })
}

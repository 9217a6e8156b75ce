//! The tangram board's rules. js/tangram.js gives them their defaults.

use wasm_bindgen::prelude::*;

use super::convert::{from_js, string_from_js, to_js};
use crate::ErrorCode::{InvalidArgument, InvalidScene};
use crate::scene::{Point, SceneObject, geometry};
use crate::tangram::{self, Area, Follower, Motion, Puzzle};

fn area_from_js(area: &JsValue) -> crate::Result<Area> {
    from_js::<Option<Area>>(area, "area", InvalidArgument)?.unwrap_or_default().checked()
}

pub(super) fn seed_from_js(seed: &JsValue) -> crate::Result<u32> {
    let fresh = || getrandom::u32().map_err(|_| InvalidArgument.because("seed: needed where crypto is unavailable"));
    from_js::<Option<u32>>(seed, "seed", InvalidArgument)?.map_or_else(fresh, Ok)
}

/// The size of the board when none is given.
#[wasm_bindgen(js_name = defaultArea, unchecked_return_type = "Area")]
pub fn default_area() -> Result<JsValue, JsValue> {
    Ok(to_js(&Area::default())?)
}

/// The seven pieces, turned at random and apart from each other. A seed always gives the same layout.
#[wasm_bindgen(unchecked_return_type = "SceneObject[]")]
pub fn scatter(
    #[wasm_bindgen(unchecked_param_type = "number | undefined")] seed: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Area | undefined")] area: &JsValue,
) -> Result<JsValue, JsValue> {
    Ok(to_js(&tangram::scatter(seed_from_js(seed)?, area_from_js(area)?))?)
}

/// The goal in the middle of the board, and the pieces scattered around it.
#[wasm_bindgen(js_name = newPuzzle, unchecked_return_type = "Puzzle")]
pub fn new_puzzle(
    #[wasm_bindgen(unchecked_param_type = "SceneObject[]")] goal: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "number")] seed: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Area")] area: &JsValue,
) -> Result<JsValue, JsValue> {
    let goal: Vec<SceneObject> = from_js(goal, "goal", InvalidScene)?;
    Ok(to_js(&Puzzle::new(&goal, seed_from_js(seed)?, area_from_js(area)?)?)?)
}

/// The ways to carry out a motion on the pieces `ids`, best first, each as the pieces that it moves.
#[wasm_bindgen(unchecked_return_type = "SceneObject[][]")]
pub fn outcomes(
    #[wasm_bindgen(unchecked_param_type = "Puzzle")] puzzle: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "string[]")] ids: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Motion")] motion: &JsValue,
) -> Result<JsValue, JsValue> {
    let puzzle: Puzzle = from_js(puzzle, "puzzle", InvalidScene)?;
    let ids: Vec<String> = from_js(ids, "ids", InvalidArgument)?;
    Ok(to_js(&puzzle.outcomes(&ids, &from_js(motion, "motion", InvalidArgument)?)?)?)
}

/// Whether the puzzle is solved, which pieces are in place, and what the others need.
#[wasm_bindgen(unchecked_return_type = "Progress")]
pub fn progress(#[wasm_bindgen(unchecked_param_type = "Puzzle")] puzzle: &JsValue) -> Result<JsValue, JsValue> {
    Ok(to_js(&from_js::<Puzzle>(puzzle, "puzzle", InvalidScene)?.progress()?)?)
}

/// What a clause of `understand` would do. `goal` is the name of a built-in goal, whose parts are then places.
#[wasm_bindgen(unchecked_return_type = "Attempt")]
pub fn attempt(
    #[wasm_bindgen(unchecked_param_type = "Puzzle")] puzzle: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Clause")] clause: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "string")] goal: &JsValue,
) -> Result<JsValue, JsValue> {
    let puzzle: Puzzle = from_js(puzzle, "puzzle", InvalidScene)?;
    let goal: Option<String> = from_js(goal, "goal", InvalidArgument)?;
    Ok(to_js(&puzzle.attempt(&from_js(clause, "clause", InvalidArgument)?, goal.as_deref())?)?)
}

/// The next thing to ask of the one who moves the pieces, or null once the puzzle is solved.
#[wasm_bindgen(js_name = nextStep, unchecked_return_type = "Step | null")]
pub fn next_step(
    #[wasm_bindgen(unchecked_param_type = "Puzzle")] puzzle: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Follower")] follower: &JsValue,
) -> Result<JsValue, JsValue> {
    let follower: Option<Follower> = from_js(follower, "follower", InvalidArgument)?;
    Ok(to_js(&from_js::<Puzzle>(puzzle, "puzzle", InvalidScene)?.next_step(&follower.unwrap_or_default())?)?)
}

/// A motion as a sentence.
#[wasm_bindgen(js_name = sentenceOf)]
pub fn sentence_of(
    #[wasm_bindgen(unchecked_param_type = "Motion")] motion: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Wording")] wording: &JsValue,
) -> Result<String, JsValue> {
    Ok(from_js::<Motion>(motion, "motion", InvalidArgument)?.sentence(&from_js(wording, "wording", InvalidArgument)?))
}

/// The outline of piece `id` after the change. It stays on the board.
#[wasm_bindgen(unchecked_return_type = "Point[]")]
pub fn adjust(
    #[wasm_bindgen(unchecked_param_type = "SceneObject[]")] objects: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] id: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Adjustment")] change: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Area | undefined")] area: &JsValue,
) -> Result<JsValue, JsValue> {
    let objects: Vec<SceneObject> = from_js(objects, "objects", InvalidScene)?;
    let change = from_js(change, "change", InvalidArgument)?;
    Ok(to_js(&tangram::adjust(&objects, &string_from_js(id, "id")?, change, area_from_js(area)?)?)?)
}

/// The id of the last object under `point`, or else of the nearest within `reach`.
#[wasm_bindgen(js_name = pieceAt)]
pub fn piece_at(
    #[wasm_bindgen(unchecked_param_type = "SceneObject[]")] objects: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
    reach: f64,
) -> Result<Option<String>, JsValue> {
    let objects: Vec<SceneObject> = from_js(objects, "objects", InvalidScene)?;
    Ok(tangram::piece_at(&objects, from_js(point, "point", InvalidArgument)?, reach).map(str::to_owned))
}

/// The centroid of an outline.
#[wasm_bindgen(js_name = centerOf, unchecked_return_type = "Point")]
pub fn center_of(#[wasm_bindgen(unchecked_param_type = "Point[]")] outline: &JsValue) -> Result<JsValue, JsValue> {
    Ok(to_js(&geometry::centroid(&from_js::<Vec<Point>>(outline, "outline", InvalidArgument)?))?)
}

/// How deep two convex outlines lie in each other: zero when they touch, negative when they are apart.
#[wasm_bindgen]
pub fn overlap(
    #[wasm_bindgen(unchecked_param_type = "Point[]")] a: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Point[]")] b: &JsValue,
) -> Result<f64, JsValue> {
    let a: Vec<Point> = from_js(a, "a", InvalidArgument)?;
    Ok(tangram::overlap(&a, &from_js::<Vec<Point>>(b, "b", InvalidArgument)?))
}

//! The rules that the study's server shares with the static pages. They are in the board's wasm, which those pages
//! load anyway.

use wasm_bindgen::prelude::*;

use super::convert::{from_js, string_from_js, to_js};
use super::tangram::seed_from_js;
use crate::ErrorCode::{InvalidArgument, InvalidScene};
use crate::scene::{SceneObject, UtteranceSpan, timing};
use crate::tangram;

/// What keeps the seven pieces from being a goal, which is one connected figure without overlaps.
#[wasm_bindgen(js_name = goalFlaw, unchecked_return_type = "GoalFlaw | null")]
pub fn goal_flaw(
    #[wasm_bindgen(unchecked_param_type = "SceneObject[]")] objects: &JsValue,
) -> Result<JsValue, JsValue> {
    let objects: Vec<SceneObject> = from_js(objects, "objects", InvalidScene)?;
    Ok(to_js(&tangram::goal_flaw(&objects).map_err(|error| error.at("objects"))?)?)
}

/// The solo task's item for `round`, which counts from 1, when that many `descriptions` are on offer to pick from.
#[wasm_bindgen(js_name = soloItem, unchecked_return_type = "SoloItem")]
pub fn solo_item(
    #[wasm_bindgen(unchecked_param_type = "number")] round: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "number")] descriptions: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "number")] seed: &JsValue,
) -> Result<JsValue, JsValue> {
    let round = from_js(round, "round", InvalidArgument)?;
    let descriptions = from_js(descriptions, "descriptions", InvalidArgument)?;
    Ok(to_js(&tangram::solo_item(round, descriptions, seed_from_js(seed)?))?)
}

/// The utterance and the mention that a description of the pieces `ids` makes. It was `sent` that many milliseconds
/// after the item was shown, and `ago` says for each UTF-16 unit how long before that it was typed.
#[wasm_bindgen(js_name = descriptionEvents, unchecked_return_type = "SceneEvent[]")]
pub fn description_events(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "number[]")] ago: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "number")] sent: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "string[]")] ids: &JsValue,
) -> Result<JsValue, JsValue> {
    let text = string_from_js(text, "text")?;
    let ago: Vec<u32> = from_js(ago, "ago", InvalidArgument)?;
    let sent = from_js(sent, "sent", InvalidArgument)?;
    let ids = from_js(ids, "ids", InvalidArgument)?;
    Ok(to_js(&tangram::description_events(text, &ago, sent, ids))?)
}

/// The text with a `*` for each character of an e-mail address, a phone number or one of `workerIds`.
#[wasm_bindgen]
pub fn mask(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(js_name = workerIds, unchecked_param_type = "string[]")] worker_ids: &JsValue,
) -> Result<String, JsValue> {
    let worker_ids: Vec<String> = from_js(worker_ids, "workerIds", InvalidArgument)?;
    let worker_ids: Vec<&str> = worker_ids.iter().map(String::as_str).collect();
    Ok(tangram::mask(&string_from_js(text, "text")?, &worker_ids))
}

/// The time of a mention whose first character was `typed` then: not before its `utterance`, nor after the `next`.
#[wasm_bindgen(js_name = mentionTime)]
pub fn mention_time(
    #[wasm_bindgen(unchecked_param_type = "number | undefined")] typed: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "number")] utterance: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "number")] next: &JsValue,
) -> Result<f64, JsValue> {
    let typed = from_js(typed, "typed", InvalidArgument)?;
    let utterance = from_js(utterance, "utterance", InvalidArgument)?;
    Ok(timing::mention_time(typed, utterance, from_js(next, "next", InvalidArgument)?))
}

/// For each of `spans`, whether it shares a character with any of `others`.
#[wasm_bindgen(js_name = spansOverlap, unchecked_return_type = "boolean[]")]
pub fn spans_overlap(
    #[wasm_bindgen(unchecked_param_type = "UtteranceSpan[]")] spans: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "UtteranceSpan[]")] others: &JsValue,
) -> Result<JsValue, JsValue> {
    let spans: Vec<UtteranceSpan> = from_js(spans, "spans", InvalidArgument)?;
    let others: Vec<UtteranceSpan> = from_js(others, "others", InvalidArgument)?;
    let overlaps_any = |span: UtteranceSpan| others.iter().any(|&other| span.overlaps(other));
    Ok(to_js(&spans.into_iter().map(overlaps_any).collect::<Vec<_>>())?)
}

/// The indices of the `spans` that give way to a new label on `span`, the nearest first.
#[wasm_bindgen(js_name = displacedSpans, unchecked_return_type = "number[]")]
pub fn displaced_spans(
    #[wasm_bindgen(unchecked_param_type = "UtteranceSpan[]")] spans: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "UtteranceSpan")] span: &JsValue,
) -> Result<JsValue, JsValue> {
    let spans: Vec<UtteranceSpan> = from_js(spans, "spans", InvalidArgument)?;
    let span: UtteranceSpan = from_js(span, "span", InvalidArgument)?;
    Ok(to_js(&span.displaces(&spans))?)
}

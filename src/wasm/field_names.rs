//! The names of a JavaScript object's fields.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::scene::near_miss;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Object, catch)]
    fn keys(object: &JsValue) -> Result<Array, JsValue>;
}

/// serde asks a JavaScript object only for the fields that it knows, so the others are looked at here.
pub fn refuse_near_misses(value: &JsValue, lacking: &[&str]) -> Result<(), String> {
    if lacking.is_empty() {
        return Ok(());
    }
    near_miss::check(names_in(value).split('\0'), lacking)
}

/// The names of its own fields, joined by NUL: one string crosses the boundary faster than several.
pub fn names_in(value: &JsValue) -> String {
    keys(value).map(|names| names.join("\0").into()).unwrap_or_default()
}

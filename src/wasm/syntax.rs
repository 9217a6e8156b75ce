//! `readTree` and `parse`, and trees as arguments.

use wasm_bindgen::prelude::*;

use super::convert::{string_from_js, to_js};
use crate::syntax;

/// Reads the output of KNP, CaboCha or a CoNLL-U parser as one document.
#[cfg(feature = "scene")]
#[wasm_bindgen(js_name = readTree, unchecked_return_type = "Tree")]
pub fn read_tree(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "\"knp\" | \"cabocha\" | \"conllu\"")] format: &JsValue,
) -> Result<JsValue, JsValue> {
    let format = string_from_js(format, "format")?.parse()?;
    Ok(to_js(&syntax::read_tree(&string_from_js(text, "text")?, format)?)?)
}

/// Checks a tree that a caller passed.
#[cfg(feature = "text")]
pub fn tree_from_js(tree: &JsValue) -> crate::Result<syntax::Tree> {
    super::convert::from_js::<syntax::TreeJson>(tree, "tree", crate::ErrorCode::InvalidTree)?.try_into()
}

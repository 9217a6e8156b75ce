//! `readTree` and `fillOmissions`, and trees as arguments.

use wasm_bindgen::prelude::*;

use super::convert;
use crate::syntax;

/// Reads the output of KNP, CaboCha or a CoNLL-U parser as one document.
#[cfg(feature = "scene")]
#[wasm_bindgen(js_name = readTree, unchecked_return_type = "Tree")]
pub fn read_tree(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "\"knp\" | \"cabocha\" | \"conllu\"")] format: &JsValue,
) -> Result<JsValue, JsValue> {
    let text = convert::text_from_js(text, "text", syntax::read::MAX_FILE_BYTES)?;
    let name = if format.is_null_or_undefined() { None } else { Some(convert::string_from_js(format, "format")?) };
    let format = syntax::TreeFormat::named_or_detected(name.as_deref(), &text)?;
    Ok(convert::to_js(&syntax::TreeJson::from(syntax::read_tree(&text, format)?))?)
}

/// The format that a file's first lines show, or null for plain text.
#[cfg(feature = "scene")]
#[wasm_bindgen(js_name = treeFormat, unchecked_return_type = "\"knp\" | \"cabocha\" | \"conllu\" | null")]
pub fn tree_format(#[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue) -> Result<JsValue, JsValue> {
    let format = syntax::TreeFormat::detect(&convert::text_from_js(text, "text", syntax::read::MAX_FILE_BYTES)?);
    Ok(format.map_or(JsValue::NULL, |format| format.name().into()))
}

/// The tree's text with the omitted arguments that `zeroAnaphora` found written out, where a reader lacks them.
#[cfg(feature = "text")]
#[wasm_bindgen(js_name = fillOmissions, unchecked_return_type = "FilledText")]
pub fn fill_omissions(
    #[wasm_bindgen(unchecked_param_type = "Tree")] tree: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Predicate[]")] predicates: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "FillOptions")] options: &JsValue,
) -> Result<JsValue, JsValue> {
    let tree = tree_from_js(tree)?;
    let predicates: Vec<_> = convert::from_js(predicates, "predicates", crate::ErrorCode::InvalidArgument)?;
    let options: Option<_> = convert::from_js(options, "options", crate::ErrorCode::InvalidArgument)?;
    Ok(convert::to_js(&crate::filled_text::fill_omissions_with(&tree, &predicates, &options.unwrap_or_default())?)?)
}

/// Checks a tree that a caller passed.
#[cfg(feature = "anaphora")]
pub fn tree_from_js(tree: &JsValue) -> crate::Result<syntax::Tree> {
    // One string crosses the boundary faster than many fields do. The slow way names the field at fault, and takes
    // what JSON cannot hold or turns into null.
    let json = js_sys::JSON::stringify(tree).ok().and_then(|json| json.as_string());
    match json.filter(|json| !json.contains(":null")).and_then(|json| serde_json::from_str(&json).ok()) {
        Some(json) => json,
        None => convert::from_js::<syntax::TreeJson>(tree, "tree", crate::ErrorCode::InvalidTree)?,
    }
    .try_into()
}

//! `parse`, and the parser that `load("parser")` brings.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::convert::text_from_js;
use crate::syntax::{MAX_TEXT_LENGTH, Parser, TreeJson};
use crate::{ErrorCode, Result};

thread_local! {
    static PARSER: RefCell<Option<Parser>> = const { RefCell::new(None) };
}

/// Replaces the parser, unless the file is refused.
pub(super) fn load_parser(bytes: &[u8]) -> Result<()> {
    PARSER.set(Some(Parser::from_bytes(bytes)?));
    Ok(())
}

/// Finds the sentences, words, phrases and dependencies of Japanese text. It needs `await load("parser")`.
#[wasm_bindgen(unchecked_return_type = "Tree")]
pub fn parse(#[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue) -> std::result::Result<JsValue, JsValue> {
    let text = text_from_js(text, "text", MAX_TEXT_LENGTH)?;
    let missing = || ErrorCode::ModelNotLoaded.because("the parser is not loaded; await load(\"parser\") first");
    let tree = PARSER.with_borrow(|parser| parser.as_ref().ok_or_else(missing)?.parse(&text))?;
    // One string crosses the boundary faster than many fields do.
    js_sys::JSON::parse(&serde_json::to_string(&TreeJson::from(tree)).expect("a tree has no maps"))
}

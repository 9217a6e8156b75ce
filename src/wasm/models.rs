//! `loadModel`, which `load` calls with a downloaded file.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::string_from_js;
use crate::{Error, ErrorCode, model_file::MAX_UNPACKED_BYTES};

/// Checks a model file and keeps it under `name`. A refused file changes nothing.
#[wasm_bindgen(js_name = loadModel)]
pub fn load_model(
    #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Uint8Array")] bytes: &JsValue,
) -> Result<(), JsValue> {
    let name = string_from_js(name, "name")?;
    let not_bytes = || ErrorCode::InvalidArgument.because("expected a Uint8Array").at("bytes");
    let bytes = bytes.dyn_ref::<Uint8Array>().ok_or_else(not_bytes)?;
    Error::check_limit("bytes in a model", bytes.length() as usize, MAX_UNPACKED_BYTES)?;
    let bytes = bytes.to_vec();
    let loaded = match name.as_str() {
        #[cfg(feature = "scene")]
        "meanings" => super::meanings::load_meanings(&bytes),
        #[cfg(feature = "text")]
        "parser" => super::syntax_parser::load_parser(&bytes),
        #[cfg(feature = "text")]
        _ => super::anaphora::load_anaphora(&name, &bytes),
        #[cfg(not(feature = "text"))]
        _ => Err(ErrorCode::InvalidArgument.because(format!("name: this wasm file runs no model \"{name}\""))),
    };
    Ok(loaded?)
}

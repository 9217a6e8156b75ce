//! Values and errors across the boundary.

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

use crate::{Error, ErrorCode, Result};

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.message);
        // Setting a property of a new Error cannot fail.
        let _ = js_sys::Reflect::set(&thrown, &"code".into(), &error.code.as_str().into());
        thrown.into()
    }
}

/// Reads the argument called `name`. A refusal has `code` and names the field at fault.
pub fn from_js<T: DeserializeOwned>(value: &JsValue, name: &str, code: ErrorCode) -> Result<T> {
    serde_path_to_error::deserialize(serde_wasm_bindgen::Deserializer::from(value.clone())).map_err(|error| {
        code.because(error.inner().to_string().trim_start_matches("Error: ")).at_field(name, &error.path().to_string())
    })
}

/// Reads a string argument. wasm-bindgen's own `&str` would trap on any other type.
pub fn string_from_js(value: &JsValue, name: &str) -> Result<String> {
    value.as_string().ok_or_else(|| ErrorCode::InvalidArgument.because("expected a string").at(name))
}

/// The same for a string with a limit in UTF-16 units. A longer one is not copied in, since the memory never shrinks.
#[cfg(any(feature = "scene", feature = "text", feature = "understand"))]
pub fn text_from_js(value: &JsValue, name: &str, limit: usize) -> Result<String> {
    let length = wasm_bindgen::JsCast::dyn_ref::<js_sys::JsString>(value).map_or(0, js_sys::JsString::length);
    Error::check_limit("characters", length as usize, limit).map_err(|error| error.at(name))?;
    string_from_js(value, name)
}

/// A plain object, with `null` for what is absent.
#[cfg(any(feature = "scene", feature = "board", feature = "understand"))]
pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .map_err(|error| ErrorCode::LimitExceeded.because(error.to_string()))
}

/// The same by way of JSON, since one string crosses the boundary faster than many fields do.
#[cfg(feature = "text")]
pub fn json_to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(&serde_json::to_string(value).expect("no result has a map"))
}

#[cfg(feature = "text")]
pub fn object<const N: usize>(fields: [(&str, &JsValue); N]) -> Result<js_sys::Object, JsValue> {
    let object = js_sys::Object::new();
    for (name, value) in fields {
        js_sys::Reflect::set(&object, &name.into(), value)?;
    }
    Ok(object)
}

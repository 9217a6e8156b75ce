//! Downloads of models.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::ErrorCode;

#[wasm_bindgen]
extern "C" {
    // The global function, which pages, Workers and Node all have; web-sys offers it only on Window.
    #[wasm_bindgen(js_name = fetch)]
    fn global_fetch(url: &str) -> Promise;
}

/// The body of a successful reply.
#[wasm_bindgen(js_name = fetchBytes)]
pub async fn fetch_bytes(url: String) -> Result<Uint8Array, JsValue> {
    let failed = |cause: String| JsValue::from(ErrorCode::FetchFailed.because(format!("cannot fetch {url}: {cause}")));
    let rejected = |cause: JsValue| failed(cause.unchecked_into::<js_sys::Error>().message().into());
    let response: web_sys::Response = global_fetch(&url).await.map_err(rejected)?.unchecked_into();
    if !response.ok() {
        return Err(failed(format!("HTTP {}", response.status())));
    }
    Ok(Uint8Array::new(&response.array_buffer()?.await.map_err(rejected)?))
}

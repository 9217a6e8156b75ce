//! Downloads of models.

use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{ReadableStreamDefaultReader, ReadableStreamReadResult, Response};

use crate::{Error, ErrorCode, model_file::MAX_UNPACKED_BYTES};

#[wasm_bindgen]
extern "C" {
    // The global function, which pages, Workers and Node all have; web-sys offers it only on Window.
    #[wasm_bindgen(js_name = fetch)]
    fn global_fetch(url: &str, options: &JsValue) -> Promise;
}

/// The body of a successful reply. `report` hears of the bytes so far, and of their total if that is known.
#[wasm_bindgen(js_name = fetchBytes)]
pub async fn fetch_bytes(
    url: String,
    #[wasm_bindgen(unchecked_param_type = "object | undefined")] options: JsValue,
    #[wasm_bindgen(unchecked_param_type = "(loaded: number, total?: number) => void")] report: Function,
) -> Result<Vec<u8>, JsValue> {
    let failed = |cause: String| JsValue::from(ErrorCode::FetchFailed.because(format!("cannot fetch {url}: {cause}")));
    // Browsers do not tell a script why a request was refused.
    let hint = "check the network, CORS and the Content-Security-Policy's connect-src";
    let rejected = |cause: JsValue| failed(format!("{}; {hint}", cause.unchecked_into::<js_sys::Error>().message()));
    let response: Response = global_fetch(&url, &options).await.map_err(rejected)?.unchecked_into();
    let body = response.body().filter(|_| response.ok());
    let body = body.ok_or_else(|| failed(format!("HTTP {}", response.status())))?;
    let announced = response.headers().get("content-length")?.and_then(|length| length.parse::<usize>().ok());

    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    let mut bytes = Vec::new();
    loop {
        let chunk = reader.read().await.map_err(rejected)?.unchecked_into::<ReadableStreamReadResult>().get_value();
        let Some(chunk) = chunk.dyn_ref::<Uint8Array>() else { return Ok(bytes) };
        let size = announced.unwrap_or(0).max(bytes.len() + chunk.length() as usize);
        if let Err(error) = Error::check_limit("bytes", size, MAX_UNPACKED_BYTES) {
            let _ = reader.cancel();
            return Err(error.at(&url).into());
        }
        bytes.extend(chunk.to_vec());
        // The length of a compressed reply is not that of its body.
        let total = announced.filter(|&total| total >= bytes.len());
        report.call2(&JsValue::NULL, &bytes.len().into(), &total.into())?;
    }
}

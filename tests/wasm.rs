//! The boundary with JavaScript, in a real browser: `npm test wasm`.

#![cfg(target_arch = "wasm32")]

use std::{cell::RefCell, rc::Rc};

use js_sys::{Function, Reflect};
use kosoado::wasm::fetch::fetch_bytes;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn field(value: &JsValue, name: &str) -> String {
    Reflect::get(value, &name.into()).unwrap().as_string().unwrap()
}

#[wasm_bindgen_test]
async fn downloads_and_reports_progress() {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&heard);
    let report = Closure::<dyn Fn(u32)>::new(move |loaded| log.borrow_mut().push(loaded)).into_js_value();
    let bytes = fetch_bytes("data:,kosoado".into(), JsValue::UNDEFINED, report.unchecked_into()).await.unwrap();
    assert_eq!(bytes, b"kosoado");
    assert_eq!(heard.borrow().last(), Some(&7));
}

#[wasm_bindgen_test]
async fn a_failed_download_is_an_error_with_a_code() {
    let error =
        fetch_bytes("/no-such-model.bin".into(), JsValue::UNDEFINED, Function::new_no_args("")).await.unwrap_err();
    assert!(error.is_instance_of::<js_sys::Error>());
    assert_eq!(field(&error, "code"), "fetch_failed");
    assert_eq!(field(&error, "message"), "cannot fetch /no-such-model.bin: HTTP 404");
}

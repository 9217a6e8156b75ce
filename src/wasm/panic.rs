//! Development builds print a panic's message; a trap alone says only "unreachable".

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start, private)]
fn print_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

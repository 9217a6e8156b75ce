//! The only code that knows JavaScript.

#[cfg(feature = "text")]
mod anaphora;
mod convert;
#[cfg(any(feature = "scene", feature = "understand"))]
mod field_names;
#[cfg(feature = "understand")]
mod js_resolver;
#[cfg(feature = "understand")]
mod js_text_models;
#[cfg(feature = "scene")]
mod meanings;
#[cfg(any(feature = "scene", feature = "text"))]
mod models;
#[cfg(debug_assertions)]
mod panic;
#[cfg(feature = "scene")]
mod reference;
#[cfg(feature = "scene")]
mod reference_scene;
#[cfg(feature = "board")]
mod study;
#[cfg(any(feature = "scene", feature = "text"))]
mod syntax;
#[cfg(feature = "text")]
mod syntax_parser;
#[cfg(feature = "board")]
mod tangram;
#[cfg(feature = "understand")]
mod understand;

//! The only code that knows JavaScript.

#[cfg(feature = "anaphora")]
mod anaphora;
mod convert;
#[cfg(feature = "scene")]
mod meanings;
#[cfg(any(feature = "scene", feature = "anaphora"))]
mod models;
#[cfg(debug_assertions)]
mod panic;
#[cfg(feature = "scene")]
mod reference;
#[cfg(feature = "scene")]
mod reference_scene;
#[cfg(feature = "board")]
mod study;
#[cfg(any(feature = "scene", feature = "anaphora"))]
mod syntax;
#[cfg(feature = "text")]
mod syntax_parser;
#[cfg(feature = "board")]
mod tangram;

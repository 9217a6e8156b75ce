//! The only code that knows JavaScript.

mod convert;
#[cfg(feature = "text")]
pub mod fetch;
#[cfg(debug_assertions)]
mod panic;
mod syntax;
#[cfg(feature = "text")]
mod syntax_parser;
#[cfg(feature = "scene")]
mod tangram;

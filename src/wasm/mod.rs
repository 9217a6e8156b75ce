//! The only code that knows JavaScript.

mod convert;
mod fetch;
mod syntax;

//! `resolve`, `describe` and `findExpressions`, through the crate's public interface.
#![cfg(feature = "scene")]

mod coefficients;
mod describe;
mod expressions;
mod input;
mod live;
mod paper;
mod scenes;
mod understanding;

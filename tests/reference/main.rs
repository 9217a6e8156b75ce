//! `resolve`, `describe` and `findExpressions`, through the crate's public interface.
#![cfg(feature = "scene")]

mod coefficients;
mod depth;
mod describe;
mod expressions;
mod gaze;
mod input;
mod live;
mod meanings;
mod names;
mod near_misses;
mod order;
mod paper;
mod rewind;
mod scenes;
mod structure;
mod understanding;

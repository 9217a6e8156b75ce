//! `understand` and `Conversation`, through the crate's public interface.
#![cfg(all(feature = "scene", feature = "understand"))]

mod clauses;
mod conversation;
mod fuzz;
mod lexicon;
mod negation;
mod requests;
mod room;
mod times;

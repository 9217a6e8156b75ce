//! A crowdsourced tangram collection: the server, its store and the researcher's tools.

#![deny(missing_docs, unsafe_code)]
#![warn(clippy::missing_errors_doc)]

pub mod corpus;
pub mod goal;
#[cfg(test)]
mod page_types;
pub mod people;
pub mod protocol;
mod random;
pub mod record;
pub mod rehearsal;
pub mod server;
pub mod session;
pub mod settings;
pub mod sound;
pub mod store;

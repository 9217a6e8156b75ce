//! A crowdsourced tangram collection: the server, its store and the researcher's tools.

#![deny(missing_docs, unsafe_code)]

pub mod record;
pub mod store;

//! From recordings to a corpus: annotators' labels, their agreement, export, and import from ELAN.

mod agreement;
mod chat;
mod elan;
mod export;
mod label;
mod names;
mod refusal;
mod routes;
mod scene;
pub mod sheets;
mod worker_ids;

pub use elan::{ImportOptions, Imported, import};
pub use export::{ExportOptions, Format, Report, export, remove_unfinished_export};
pub use label::Label;
pub(crate) use routes::{Caller, routes};
#[cfg(test)]
pub(crate) use {
    refusal::CorpusRefusal,
    routes::{Catalogue, Comparison, Saved},
};

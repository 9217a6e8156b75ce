//! From recordings to a corpus: transcripts, annotators' labels, their agreement, export and import.

mod agreement;
mod audio;
mod carry;
mod chat;
mod correction;
mod draft;
mod elan;
mod export;
mod import;
mod import_options;
mod label;
mod message;
mod names;
mod recognised;
mod refusal;
mod routes;
mod scene;
pub mod sheets;
mod transcript;
mod worker_ids;

pub use correction::{TranscriptEdit, correct};
pub use draft::{Affected, Revised};
pub use export::{ExportOptions, Format, Report, export, remove_unfinished_export};
pub use import::{import, importable};
pub use import_options::{ImportOptions, Imported};
pub use label::Label;
pub(crate) use routes::{Caller, routes};
pub use transcript::Line;
#[cfg(test)]
pub(crate) use {
    refusal::CorpusRefusal,
    routes::{Catalogue, Comparison, Corrected, Saved},
};

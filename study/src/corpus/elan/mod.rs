//! ELAN files (EAF 3.0) with the tiers of the REX-J corpus. A file holds one annotator's labels on one dialogue.

mod document;
mod history;
mod import;
mod merge;
mod read;
mod seal;
mod speech;
mod write;

pub use history::Remembered;
pub use import::import_file;
pub use seal::is_as_exported;
pub use write::write_files;

use crate::record::Role;

const SPEAKERS: [Role; 2] = [Role::Solver, Role::Operator];

/// The version of the tiers and properties that this release writes. Version 1 lacks [`LABELS_PROPERTY`].
const VERSION: u32 = 2;

// Properties of the header. ELAN keeps them when it saves.
const VERSION_PROPERTY: &str = "kosoado:version";
const DIALOGUE_PROPERTY: &str = "kosoado:dialogue";
const ANNOTATOR_PROPERTY: &str = "kosoado:annotator";
const REVISION_PROPERTY: &str = "kosoado:revision";
/// The revision of a spoken dialogue's transcript that the file was exported from.
const TRANSCRIPT_PROPERTY: &str = "kosoado:transcript";
/// The labels as they were exported, in JSON. An import takes only what differs from them.
const LABELS_PROPERTY: &str = "kosoado:labels";

/// The text with a replacement character for each character that XML cannot hold, so that offsets stay.
fn without_controls(text: &str) -> String {
    text.replace(
        |c: char| (c.is_control() && !"\n\t".contains(c)) || "\u{2028}\u{FFFE}\u{FFFF}".contains(c),
        "\u{FFFD}",
    )
}

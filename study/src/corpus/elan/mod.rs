//! ELAN files (EAF 3.0) with the tiers of the REX-J corpus. A file holds one annotator's labels on one dialogue.

mod document;
mod import;
mod write;

pub use import::{ImportOptions, Imported, import};
pub use write::{earlier_files, write_files};

use crate::record::Role;

const SPEAKERS: [Role; 2] = [Role::Solver, Role::Operator];

/// The version of the tiers and properties that this release writes.
const VERSION: u32 = 1;

// Properties of the header. ELAN keeps them when it saves.
const VERSION_PROPERTY: &str = "kosoado:version";
const DIALOGUE_PROPERTY: &str = "kosoado:dialogue";
const ANNOTATOR_PROPERTY: &str = "kosoado:annotator";
const REVISION_PROPERTY: &str = "kosoado:revision";

/// The text with a replacement character for each character that XML cannot hold, so that offsets stay.
fn without_controls(text: &str) -> String {
    text.replace(
        |c: char| (c.is_control() && !"\n\t".contains(c)) || "\u{2028}\u{FFFE}\u{FFFF}".contains(c),
        "\u{FFFD}",
    )
}

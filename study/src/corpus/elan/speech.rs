//! The transcript in an ELAN file's `UT` tiers.

use anyhow::{Result, ensure};

use super::SPEAKERS;
use super::document::Document;
use crate::corpus::chat::Chat;
use crate::corpus::names::abbreviation;
use crate::corpus::transcript::{Edit, Line};

/// The dialogue as the file has it, given how it was `exported`. A speaker who has no tier keeps their lines.
pub fn read_transcript(document: &Document, exported: &Chat) -> Result<Chat> {
    if exported.transcript.is_none() {
        return Ok(exported.clone());
    }
    let tiers = SPEAKERS.map(|role| (role, format!("{}-UT", abbreviation(role))));
    ensure!(tiers.iter().any(|(_, tier)| document.has_tier(tier)), "it has no tier SV-UT or OP-UT for the transcript");
    let mut lines = Vec::new();
    for (role, tier) in tiers {
        if document.has_tier(&tier) {
            let annotations = document.aligned(&tier)?;
            lines.extend(annotations.iter().map(|it| exported.new_line(role, it.start, it.end, it.value)));
        } else {
            lines.extend(exported.lines().iter().filter(|line| line.speaker == role).cloned());
        }
    }
    // People mark out the speech first, and type it later.
    lines.retain(|line| !line.text.is_empty());
    exported.with_lines(lines)
}

/// Whether a `file` edits any line that the `last` one from its path did. If not, it may be another copy that was put in
/// its place, and must not undo those edits.
pub fn continues_lines(file: &[Line], last: &[Line], exported: &[Line]) -> bool {
    let edit = Edit::between(exported, file);
    Edit::between(exported, last).lines().any(|line| edit.touches(line))
}

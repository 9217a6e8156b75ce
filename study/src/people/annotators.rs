//! Annotators' links. Each opens the masked recordings and one person's labels, and none of the researcher's controls.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::corpus::sheets::annotator_name;
use crate::random;
use crate::store::{self, Workers};

/// The annotator's link, without the server's address. It is the same each time, until it is revoked.
///
/// # Errors
/// If `name` cannot be an annotator's name, or the study cannot be opened or written.
pub fn invite_annotator(data: &Path, name: &str) -> Result<String> {
    store::open(data)?;
    let (workers, name) = (Workers::open(data)?, annotator_name(name)?);
    workers.0.execute("INSERT OR IGNORE INTO annotators VALUES (?, ?)", [&name, &random::letters(32)?])?;
    let secret: String =
        workers.0.query_row("SELECT secret FROM annotators WHERE name = ?", [&name], |row| row.get(0))?;
    Ok(format!("/www/annotate/#annotator={name}&secret={secret}"))
}

/// Ends an annotator's link at once, also on a running server.
///
/// # Errors
/// If the annotator has no link, or the study cannot be opened or written.
pub fn revoke_annotator(data: &Path, name: &str) -> Result<()> {
    store::open(data)?;
    let revoked = Workers::open(data)?.0.execute("DELETE FROM annotators WHERE name = ?", [annotator_name(name)?])?;
    ensure!(revoked > 0, "no annotator called {name:?} has a link");
    Ok(())
}

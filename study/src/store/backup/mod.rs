//! A copy of the data folder from one moment of a study that may be running.

mod databases;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{STUDY_FILE, WORKERS_FILE, create_folder};

/// Copies the study in `data` into `out`, a new or empty folder that only its owner will be able to read.
/// The copy is made beside `out`, and takes that name only once all of it is on disk.
///
/// # Errors
/// If `data` holds no study, `out` is not empty, or the copy cannot be written.
pub fn backup(data: &Path, out: &Path) -> Result<()> {
    // Links can be issued before the first server has made the recordings.
    let has_study = [STUDY_FILE, WORKERS_FILE].iter().any(|name| data.join(name).is_file());
    ensure!(has_study, "{} holds no study: there is no {STUDY_FILE} in it", data.display());
    let out = unused_folder(out)?;
    let (parent, name) = out.parent().zip(out.file_name()).context("name a new folder for the backup")?;
    create_folder(parent)?;
    let unfinished = private_folder(parent, &format!("{}.unfinished-", name.display()))?;

    settings::copy(data, unfinished.path())?;
    databases::copy(data, unfinished.path())?;

    sync_folder(unfinished.path())?;
    // Fails if anything has been put into `out` in the meantime.
    fs::rename(unfinished.path(), &out).with_context(|| format!("cannot create {}", out.display()))?;
    _ = unfinished.keep();
    sync_folder(parent)
}

/// The full path of `out`, unless a backup there would replace something.
fn unused_folder(out: &Path) -> Result<PathBuf> {
    if out.symlink_metadata().is_err() {
        return Ok(std::path::absolute(out)?);
    }
    let is_empty = fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_empty, "{} already exists, and a backup never overwrites: name a new folder", out.display());
    Ok(out.canonicalize()?)
}

/// It is deleted when it is dropped.
fn private_folder(parent: &Path, prefix: &str) -> Result<tempfile::TempDir> {
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    folder.prefix(prefix).tempdir_in(parent).with_context(|| format!("cannot write in {}", parent.display()))
}

/// Makes the names in a folder survive a power cut. Windows does so unasked, and cannot open a folder.
fn sync_folder(folder: &Path) -> Result<()> {
    if cfg!(unix) {
        let synced = fs::File::open(folder).and_then(|folder| folder.sync_all());
        synced.with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    Ok(())
}

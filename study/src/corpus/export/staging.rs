//! Where an export is written until it is whole. That is in the study's private folder, so that an export that is
//! killed leaves no chat in the folder that will be published.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const FOLDER: &str = "unfinished-export";
const LOCK_FILE: &str = "export.lock";

/// Removes what an export that was killed has left in the study's folder. An export that is running then fails.
///
/// # Errors
/// If the folder is there and cannot be removed.
pub fn remove_unfinished_export(data: &Path) -> Result<()> {
    let folder = data.join(FOLDER);
    match fs::remove_dir_all(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", folder.display())),
    }
}

pub struct Staging {
    folder: PathBuf,
    /// Makes a study's exports take turns. The system releases it when a process is killed.
    _lock: File,
}

impl Staging {
    pub fn create(data: &Path) -> Result<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let lock = options.append(true).create(true).open(data.join(LOCK_FILE));
        let lock = lock.with_context(|| format!("cannot write in {}", data.display()))?;
        lock.lock()?;
        remove_unfinished_export(data)?;
        let folder = data.join(FOLDER);
        crate::store::create_folder(&folder)?;
        Ok(Self { folder, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    pub fn publish(self, out: &Path) -> Result<()> {
        move_files(&self.folder, out)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // If this fails, the next export says why.
        _ = fs::remove_dir_all(&self.folder);
    }
}

fn move_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).with_context(|| format!("cannot create {}", to.display()))?;
    for entry in fs::read_dir(from)?.collect::<Result<Vec<_>, _>>()? {
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            move_files(&entry.path(), &target)?;
        } else {
            move_file(&entry.path(), &target).with_context(|| format!("cannot write {}", target.display()))?;
        }
    }
    Ok(())
}

/// Replaces a link at `to`, and never writes through it.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            // If it is there and stays, `create_new` says so.
            _ = fs::remove_file(to);
            io::copy(&mut File::open(from)?, &mut File::create_new(to)?).map(drop)
        }
        renamed => renamed,
    }
}

//! No command writes over what it reads. Each calls [`check`] before its work.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use same_file::Handle;

use crate::input;

/// Fails unless each of `outputs` is a file of its own in a folder that exists. Neither they nor standard output may
/// be one of `inputs`, under any name: a link, or another spelling of the path. The input `-` is standard input.
pub fn check(inputs: &[PathBuf], outputs: &[&Path]) -> Result<()> {
    let (mut places, mut written) = (Vec::new(), Vec::new());
    for &output in outputs {
        let (place, file) = (place_of(output)?, existing(output));
        let is_repeated = places.contains(&place) || written.iter().any(|(other, _)| Some(other) == file.as_ref());
        ensure!(!is_repeated, "cannot write two outputs to {}: give each a file of its own", output.display());
        places.push(place);
        written.extend(file.map(|file| (file, output.display().to_string())));
    }
    // After the others, since `--out /dev/stdout` is one output and not two.
    written.extend(regular(Handle::stdout()).map(|file| (file, "standard output".to_owned())));
    if written.is_empty() {
        return Ok(());
    }
    for path in inputs {
        let read = if path.as_os_str() == "-" { regular(Handle::stdin()) } else { existing(path) };
        if let Some((_, output)) = written.iter().find(|(file, _)| Some(file) == read.as_ref()) {
            let input = input::name_of(path);
            bail!("{output} would overwrite an input of this command, {input}: write to another file");
        }
    }
    Ok(())
}

/// The full path that `output` will have. Minutes of training must not end at a file that cannot be written.
fn place_of(output: &Path) -> Result<PathBuf> {
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match output.file_name() {
        Some(name) if folder.is_dir() && !output.is_dir() => Ok(folder.canonicalize()?.join(name)),
        _ => bail!("cannot write {}: name a file in a folder that exists", output.display()),
    }
}

fn existing(path: &Path) -> Option<Handle> {
    // Asked first, because opening a named pipe waits for its writer, and closing it ends the writer.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// A terminal or `/dev/null` can be both read and written without loss.
fn regular(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|found| found.is_file()))
}

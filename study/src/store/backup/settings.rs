//! The files of a study that are not databases: `study.toml`, the goals that it names, and the secret.

use std::fs;
use std::io::Write;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::Spanned;

use super::sync_folder;
use crate::settings::SETTINGS_FILE;
use crate::store::{create_folder, create_private};

/// Takes the goal files that lie outside the data folder.
const OUTSIDE_GOALS: &str = "outside-goals";

/// All that is read of `study.toml`, so that a setting which the server would refuse does not prevent a backup.
#[derive(Default, Deserialize)]
#[serde(default)]
struct NamedFiles {
    puzzles: Puzzles,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Puzzles {
    goals: Vec<Spanned<String>>,
}

pub(super) fn copy(data: &Path, out: &Path) -> Result<()> {
    let (secret, settings) = (data.join("secret"), data.join(SETTINGS_FILE));
    if secret.try_exists()? {
        copy_file(&secret, &out.join("secret"))?;
    }
    if settings.try_exists()? {
        let text = copy_goals(data, out).with_context(|| format!("in {}", settings.display()))?;
        write_file(&out.join(SETTINGS_FILE), text.as_bytes())?;
    }
    Ok(())
}

/// Returns the text of `study.toml`, in which a goal from outside the folder now names its copy.
fn copy_goals(data: &Path, out: &Path) -> Result<String> {
    let mut text = kosoado::files::read_text(&data.join(SETTINGS_FILE))?;
    let goals = toml::from_str::<NamedFiles>(&text)?.puzzles.goals;
    // From the last, so that a changed name does not move those still to come.
    for (index, goal) in goals.iter().enumerate().rev().filter(|(_, goal)| goal.get_ref().ends_with(".json")) {
        let name = Path::new(goal.get_ref());
        let is_inside = name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if is_inside {
            copy_file(&data.join(name), &out.join(name))?;
        } else {
            let new_name = format!("{OUTSIDE_GOALS}/{}-{}", index + 1, name.file_name().unwrap_or_default().display());
            copy_file(&data.join(name), &out.join(&new_name))?;
            // A string of JSON is one of TOML too.
            text.replace_range(goal.span(), &serde_json::to_string(&new_name)?);
        }
    }
    Ok(text)
}

fn copy_file(from: &Path, to: &Path) -> Result<()> {
    // A goal can be named twice.
    if to.exists() {
        return Ok(());
    }
    write_file(to, &fs::read(from).with_context(|| format!("cannot read {}", from.display()))?)
}

fn write_file(file: &Path, bytes: &[u8]) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    create_folder(folder)?;
    let written = create_private(file).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.with_context(|| format!("cannot write {}", file.display()))?;
    sync_folder(folder)
}

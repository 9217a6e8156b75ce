//! What every export calls dialogues, roles and times.

use std::path::{Path, PathBuf};

use crate::record::Role;

pub fn name_of_dialogue(id: i64) -> String {
    format!("D{id:04}")
}

/// Such as `D0001.solver.wav`.
pub fn sound_file(dialogue: i64, speaker: Role) -> String {
    format!("{}.{}.wav", name_of_dialogue(dialogue), speaker.as_str())
}

/// The dialogue and the speaker of a sound file, or of a file that a recogniser has named after one.
pub fn speaker_of_file(file: &Path) -> Option<(i64, Role)> {
    let name = file.file_name()?.to_str()?.to_ascii_lowercase();
    let mut parts = name.strip_prefix('d')?.split('.');
    let (dialogue, role) = (parts.next()?.parse::<u32>().ok()?, parts.next()?);
    Some((dialogue.into(), [Role::Solver, Role::Operator].into_iter().find(|it| it.as_str() == role)?))
}

/// The files in `folder` that are named after a dialogue and end in `extension`.
pub fn dialogue_files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let is_ours = |name: &str| {
        let number = name.strip_prefix('D').and_then(|rest| rest.split('.').next()).unwrap_or_default();
        number.len() >= 4 && number.bytes().all(|byte| byte.is_ascii_digit()) && name.ends_with(extension)
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| is_ours(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
}

/// The paper's name for a role.
pub fn abbreviation(role: Role) -> &'static str {
    match role {
        Role::Solver => "SV",
        Role::Operator => "OP",
    }
}

/// A time as ELAN shows it.
pub fn clock(ms: i64) -> String {
    format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}

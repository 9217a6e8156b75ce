//! What every export calls dialogues and roles.

use std::path::{Path, PathBuf};

use crate::record::Role;

pub fn name_of_dialogue(id: i64) -> String {
    format!("D{id:04}")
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

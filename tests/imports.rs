//! Imports run one way, between the crate's top modules and inside each of them.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// For a module, its parts in order. Each imports only those before it.
const LAYERS: [(&str, &str); 2] = [
    ("", "learning scene words syntax anaphora reference understand tangram wasm"),
    ("reference", "world graph language network learned model resolver describe dialogue train"),
];

/// Imports that the order would allow, but that would put both modules into one wasm file.
const KEPT_APART: [(&str, &str); 5] = [
    ("reference", "anaphora"),
    ("tangram", "anaphora"),
    ("tangram", "learning"),
    ("tangram", "reference"),
    ("tangram", "syntax"),
];

/// A path from the crate's root, such as `["reference", "world"]`.
type Module = Vec<String>;
/// For each module, the pairs of its parts in which the first imports the second. Its own file is the part `mod`.
type Imports = BTreeMap<String, BTreeSet<(String, String)>>;

/// The code of every file under `folder`, without comments and unit tests.
fn read_sources(folder: &Path, module: &Module, sources: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = [&module[..], std::slice::from_ref(&name)].concat();
        if path.is_dir() {
            read_sources(&path, &inner, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") && name != "tests" {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<&str> = lines.filter_map(|line| line.split("//").next()).collect();
            sources.insert(if name == "mod" || name == "lib" { module.clone() } else { inner }, code.join("\n"));
        }
    }
}

/// Every path in `code` that has a `::`, with groups such as `a::{b, c}` written out. Re-exports do not count,
/// and neither does the path in `pub(in path)`, which imports nothing.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let mut found = Vec::new();
    for statement in code.split(';').filter(|statement| !statement.contains("pub use ")) {
        let (mut groups, mut path) = (Vec::<Vec<&str>>::new(), Vec::new());
        let mut previous = "";
        for word in statement.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':') {
            let is_visibility = previous == "in " && word.ends_with(')');
            previous = word;
            let name = word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
            groups.last().unwrap_or(&Vec::new()).clone_into(&mut path);
            path.extend(name.split("::").filter(|part| !part.is_empty()));
            if word.ends_with("::{") {
                groups.push(path.clone());
            } else if !name.is_empty() && path.len() > 1 && !is_visibility {
                found.push(path.clone());
            }
            if word.ends_with('}') {
                groups.pop();
            }
        }
    }
    found
}

/// The file that defines what `path` names in the file `from`, if it is of this crate.
fn target(sources: &BTreeMap<Module, String>, from: &Module, path: &[&str]) -> Option<Module> {
    let (mut module, mut item) = (from.clone(), None);
    for &part in path {
        let child = [&module[..], &[part.to_owned()]].concat();
        match part {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if sources.contains_key(&child) => module = child,
            _ => {
                item = Some(part);
                break;
            }
        }
    }
    if module == *from {
        return None;
    }
    // A name that a module re-exports belongs to the file below it that defines it.
    let Some(item) = item else { return Some(module) };
    let defines = |code: &str| {
        let kinds = ["struct ", "enum ", "type ", "trait ", "fn ", "const ", "static "];
        let is_whole = |at: usize| !code[at + item.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_');
        code.match_indices(item).any(|(at, _)| is_whole(at) && kinds.iter().any(|kind| code[..at].ends_with(kind)))
    };
    let definer = sources.iter().find(|(inner, code)| inner.starts_with(&module) && defines(code));
    Some(definer.map_or(module, |(inner, _)| inner.clone()))
}

fn imports(sources: &BTreeMap<Module, String>) -> Imports {
    let mut imports = Imports::new();
    for (from, code) in sources {
        let targets = BTreeSet::from_iter(paths(code)).into_iter().filter_map(|path| target(sources, from, &path));
        for to in targets.filter(|to| to != from) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let part = |module: &Module| module.get(shared).map_or("mod", String::as_str).to_owned();
            imports.entry(from[..shared].join("::")).or_default().insert((part(from), part(&to)));
        }
    }
    imports
}

fn faults(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let mut faults = Vec::new();
    for (module, mut pairs) in imports(sources) {
        let layers = LAYERS.iter().find(|(name, _)| *name == module).map_or("", |(_, layers)| layers);
        let place = |part: &str| layers.split(' ').position(|layer| layer == part);
        for (from, to) in &pairs {
            let is_upward = place(from).zip(place(to)).is_some_and(|(from, to)| from < to);
            if is_upward || (module.is_empty() && KEPT_APART.contains(&(from, to))) {
                faults.push(format!("crate::{module}: {from} must not import {to}"));
            }
        }
        // An import is in no circle if nothing leads to it or from it. Dropping those leaves the circles.
        loop {
            let before = pairs.clone();
            pairs.retain(|(from, to)| before.iter().any(|(_, b)| b == from) && before.iter().any(|(a, _)| a == to));
            if pairs == before {
                break;
            }
        }
        if !pairs.is_empty() {
            faults.push(format!("crate::{module}: a circle among {pairs:?}"));
        }
    }
    faults
}

#[test]
fn imports_run_one_way() {
    let mut sources = BTreeMap::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut sources);
    let faults = faults(&sources);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_upward_import_and_a_circle_through_a_re_export_are_found() {
    let files = [
        ("scene", "use crate::{Error, words::Trie};"),
        ("words", "pub use trie::Trie; use width::narrow;"),
        ("words width", "pub(in crate::words) fn narrow() {}"),
        ("words trie", "use super::{fold::fold}; pub struct Trie;"),
        ("words fold", "pub fn fold(trie: super::Trie) {}"),
    ];
    let sources = files.map(|(module, code)| (module.split(' ').map(String::from).collect(), code.to_owned()));
    let wanted = [
        "crate::: scene must not import words",
        r#"crate::words: a circle among {("fold", "trie"), ("trie", "fold")}"#,
    ];
    assert_eq!(faults(&sources.into()), wanted);
}

//! Adds the senses of word files. The head of lexicons/meanings.txt describes its lines.

use std::collections::BTreeMap;

use super::draft::{Draft, Name};
use crate::words::file::{self, Definition};
use crate::words::meanings::graph::Role;
use crate::{ErrorCode, Result};

/// Of a word that only `loosely` has a sense.
const LOOSE_WEIGHT: f32 = 0.6;
/// Each link's weights from what was said, and from a label.
const LINKS: [(&str, [f32; 2]); 4] =
    [("is", [0.5, 0.8]), ("in", [0.55, 0.25]), ("shows", [0.9, 0.8]), ("like", [0.55, 0.55])];
/// Of each further sense that an icon shows, to the one before it.
const LATER_SHARE: f32 = 0.8;
const ROLES: [(&str, Role); 5] = [
    ("FILLER", Role::Filler),
    ("NEGATION", Role::Negation),
    ("GENERIC", Role::Generic),
    ("PREPOSITION", Role::Preposition),
    ("VERB", Role::Verb),
];

#[derive(Clone)]
struct Line {
    sense: String,
    weight: f32,
    links: Vec<(String, [f32; 2])>,
}

/// What the file says of a word.
#[derive(Default)]
pub struct Listing {
    pub senses: Vec<(Name, f32)>,
    pub role: Option<Role>,
}

/// By folded word.
pub type Listed = BTreeMap<String, Listing>;

/// A word's senses, each with a weight. They are none if it is not listed.
pub fn senses_of<'a>(listed: &'a Listed, word: &str) -> &'a [(Name, f32)] {
    listed.get(word).map_or(&[], |listing| &listing.senses)
}

fn read_line(definition: Definition) -> Result<Line> {
    let mut line = Line { sense: definition.names[0].into(), weight: 1.0, links: Vec::new() };
    let mut link = None;
    for &name in &definition.names[1..] {
        if name == "loosely" {
            line.weight = LOOSE_WEIGHT;
        } else if let Some(&named) = LINKS.iter().find(|(keyword, _)| *keyword == name) {
            link = Some(named);
        } else {
            let unlinked =
                || ErrorCode::InvalidLexicon.because(format!("expected is, in, shows or like before {name}"));
            let (keyword, weights) = link.as_mut().ok_or_else(unlinked)?;
            line.links.push((name.into(), *weights));
            if *keyword == "shows" {
                *weights = weights.map(|weight| weight * LATER_SHARE);
            }
        }
    }
    Ok(line)
}

pub fn add(draft: &mut Draft, files: &[(String, String)]) -> Result<Listed> {
    let mut words = Vec::new();
    for (name, text) in files {
        words.extend(file::read(text, read_line).map_err(|error| error.at(name))?.words);
    }
    let mut listed = Listed::new();
    for (word, line) in &words {
        let listing = listed.entry(word.clone()).or_default();
        if let Some(&(_, role)) = ROLES.iter().find(|(name, _)| *name == line.sense) {
            listing.role = Some(role);
        } else {
            let sense = Name::Listed(line.sense.clone());
            draft.add_same(&Name::Word(word.clone()), &sense, line.weight);
            listing.senses.push((sense, line.weight));
        }
    }
    for (_, line) in &words {
        for (target, weights) in &line.links {
            let linked = Name::Listed(target.clone());
            if !draft.has(&linked) {
                return Err(ErrorCode::InvalidLexicon.because(format!("{}: no line defines {target}", line.sense)));
            }
            draft.add_related(&Name::Listed(line.sense.clone()), &linked, *weights);
        }
    }
    Ok(listed)
}

/// Overrules what the dictionaries made of the listed words.
pub fn set_roles(draft: &mut Draft, listed: &Listed) {
    for (word, listing) in listed {
        let node = draft.node(&Name::Word(word.clone()));
        node.is_uninflected = true;
        node.role = listing.role.unwrap_or(if node.role == Role::Phrase { Role::Plain } else { node.role });
    }
}
